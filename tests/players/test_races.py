"""SQLite lets one writer in at a time, so only PostgreSQL can show these races."""

from contextlib import suppress
from functools import partial

import pytest

from accounts import blocks
from accounts.models import Block, User
from core.refusals import Refusal
from players.models import Report, ReportGroup
from players.services import deletion, reporting, rulings, targets
from tests.lobby.test_races import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def report_and_block(user, person):
    with suppress(Refusal):
        reporting.make(user, targets.on_profile(user, person.username), "name")
        blocks.add(user, person, person.username)


def test_people_who_report_and_block_each_other_twice_at_once_do_each_once(owner, other, stranger):
    people = [owner, other, stranger]
    at_once([partial(report_and_block, one, two) for one in people for two in people if one != two] * 2)
    assert (ReportGroup.objects.count(), Report.objects.count(), Block.objects.count()) == (3, 6, 6)


def test_reports_that_race_a_decision_stay_open(owner, other):
    boss, late = (
        User.objects.create_superuser("boss"),
        [User.objects.create(username=f"late{n}") for n in range(6)],
    )
    first = reporting.make(owner, targets.on_profile(owner, "bram"), "name")
    decide = partial(rulings.close, boss, first.group, first.pk, "Rude", "bar")
    at_once([*(partial(report_and_block, each, other) for each in late), decide, decide])
    still_open = Report.objects.filter(group__closed_at=None)
    assert ({each.reporter for each in still_open}, other.sanctions.count()) == (set(late), 1)


def test_someone_who_is_deleted_as_they_are_reported_leaves_nothing(other):
    people = [User.objects.create(username=f"early{number}") for number in range(6)]
    at_once([*(partial(report_and_block, each, other) for each in people), partial(deletion.erase, other)])
    assert (ReportGroup.objects.count(), Block.objects.count()) == (0, 0)
