"""SQLite lets one writer in at a time, so only PostgreSQL can show these races."""

from contextlib import suppress
from functools import partial

import pytest

from core.refusals import Refusal
from games.models import Game, Seat
from games.services import actions
from players.services import deletion
from tests.lobby.test_races import at_once, heartbeats, in_line
from tests.tournaments import running
from tournaments.models import Entrant, Match, Tournament
from tournaments.services import entries, hosting, rounds
from tournaments.services.changes import place_of

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def trying(action, *arguments):
    def call():
        with suppress(Refusal):
            action(*arguments)

    return call


def test_each_round_and_game_is_made_once_however_many_advance_it_together(owner, later):
    everyone = running.people(8)
    code = running.tournament_of(owner, everyone)
    advancing = [partial(rounds.advance, code)] * 6
    at_once([trying(hosting.start, code, owner)] * 4 + advancing)
    for number, count in enumerate([4, 2, 1], 1):
        later(rounds.BREAK)
        running.attend(everyone)
        at_once(advancing)
        games = running.running_games(code)
        assert (running.stored(code).round, len(games)) == (number, count)
        at_once([partial(actions.resign, game, running.players_in(game)[0]) for game in games] + advancing)
        at_once(advancing)
    assert Match.objects.count() == Game.objects.count() == 7


def test_of_those_who_race_for_the_last_places_just_enough_get_in(owner, later, monkeypatch):
    monkeypatch.setattr(entries, "MOST_ENTRANTS", 5)
    code = running.tournament_of(owner, [])
    at_once([trying(entries.join, code, user) for user in running.people(8) * 2])
    assert Entrant.objects.count() == 5


def test_nobody_who_withdraws_or_is_deleted_as_it_starts_keeps_a_running_seat(owner, later):
    for attempt in range(3):
        leaver, deleted, *others = running.people(6, f"try{attempt}-")
        code = running.tournament_of(owner, [leaver, deleted, *others])
        leaving = [trying(entries.withdraw, code, leaver), partial(deletion.erase, deleted)]
        at_once([trying(hosting.start, code, owner), *leaving])
        seated = Seat.objects.filter(game__in=running.running_games(code))
        assert {seat.user for seat in seated} <= set(others)


def test_one_person_can_join_and_another_be_deleted_just_as_their_pages_are_heard_from(owner, later):
    stayer, leaver = running.people(2)
    code = running.tournament_of(owner, [stayer, leaver])
    heard = heartbeats([stayer, leaver], place_of(code))
    in_line(partial(entries.join, code, stayer), partial(deletion.erase, leaver), heard, held=Tournament)
    assert [entrant.user for entrant in Entrant.objects.all()] == [stayer]


def test_someone_in_two_tournaments_whose_rounds_begin_at_once_gets_one_clock(owner, later):
    wanted, *others = running.people(3)
    codes = [running.tournament_of(owner, [other, wanted]) for other in others]
    Tournament.objects.update(status="running")
    in_line(*(partial(rounds.advance, code) for code in codes), held=Tournament)
    assert Seat.objects.filter(user=wanted).count() == 1
