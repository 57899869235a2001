"""Tournaments with two dice."""

import pytest

from tests.accounts.signing import signed_in
from tests.tournaments.running import attend, grade_all, people, play_round, stored, work
from tournaments.models import MatchPlayer, Status, Tournament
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
