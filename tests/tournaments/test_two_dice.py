"""Tournaments with two dice."""

from importlib import import_module

import pytest
from django.apps import apps

from games.engine.house import house_rules
from tests.accounts.signing import signed_in
from tests.tournaments.running import attend, grade_all, people, play_round, started, stored, work
from tournaments.models import Match, MatchPlayer, Status, Tournament
from tournaments.services import entries, hosting

pytestmark = pytest.mark.django_db


def test_tables_stay_at_four_and_a_tie_is_broken_by_accuracy(owner, time_machine):
    client = signed_in(owner)
    sent = {"title": "Lagos", "rules": "two-dice", "house": "goal:1,head_start:2", "seats": 6, "tokens": 2}
    client.post("/tournaments/new/", sent | {"format": "rounds", "rounds": 1})
    made, entrants = Tournament.objects.get(), people(8)
    assert (made.seats, made.rules_for(3).dice) == (4, 2)
    for entrant in entrants:
        entries.join(made.code, entrant)
    hosting.start(made.code, owner)
    time_machine.move_to(stored(made.code).begins_at)
    attend(entrants)
    work()
    play_round(made.code)
    assert stored(made.code).status == Status.RUNNING
    grade_all()
    work()
    assert stored(made.code).status == Status.FINISHED
    assert MatchPlayer.objects.filter(choices__gt=0).exists()
    assert ">Accuracy<" in client.get(made.get_absolute_url()).text


def test_one_that_began_before_the_master_knew_its_rules_is_graded_after_the_upgrade(owner, time_machine):
    rules, entrants = house_rules("two-dice", {"goal": 1}, seats=2, tokens=2), people(4)
    code = hosting.create(owner, hosting.Plan("Lagos", "knockout", rules, 2, 2)).code
    for entrant in entrants:
        entries.join(code, entrant)
    hosting.start(code, owner)
    known = started(owner, people(2, "q"))
    Tournament.objects.update(weights_version=2)
    time_machine.move_to(stored(code).begins_at)
    attend(entrants)
    work()
    play_round(code)
    Match.objects.update(grade_due=None)
    import_module("tournaments.migrations.0005_grade_every_rule").grade_every_rule(apps, None)
    assert Match.objects.filter(grade_due__isnull=False).count() == 2
    grade_all()
    assert [stored(each).weights_version for each in (code, known)] == [3, 2]
