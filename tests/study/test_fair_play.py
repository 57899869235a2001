"""Every way to the master's opinion of a position that a player chooses."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from daily.services import attempts
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.models import Game
from games.services import actions, fair_play
from players.services import export
from study.services import positions, puzzles, reviews
from study.services.positions import LinkedPosition
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.playing import move, refused, rig, roll
from tests.lobby.sitting import guest, start, table_of
from tests.ludo_site.histories import open_day, start_daily

LINE = {"rules": "classic", "tokens": [[4, -1], [28, 9]], "turn": 0, "die": 6}
POSITION = from_text(CLASSIC, "4,-1/28,9 0 0")
GAMES = {
    "daily": lambda owner, other: start_daily(owner),
    "duel": lambda owner, other: starting.start("duel", [other, owner]).game.id,
    "table with no clock": lambda owner, other: start(table_of(owner, other, turn_seconds=None)).game.id,
}


def from_a_position(user):
    position = LinkedPosition(POSITION, 6)
    return positions.play_on(user, position, 0, "master", keeps_die=True)


def reviewed(loaded, user):
    reviews.work_out(actions.resign(loaded.game.id, user).game.id)
    return loaded.game.id


def board_answers(user):
    client = signed_in(user)
    return [
        client.get("/analysis/?position=4,-1/28,9"),
        client.get("/analysis/board/?position=4,-1/28,9"),
        client.post("/api/v1/analysis/", LINE, "application/json"),
        client.post("/analysis/play/", {"position": "4,-1/28,9", "seat": 1, "level": "master"}),
    ]


def review_statuses(user, game_id):
    pages = [f"/games/{game_id}/review/{end}" for end in ("", "analysis/", "try/")]
    return {signed_in(user).get(path).status_code for path in [*pages, f"/api/v1{pages[0]}"]}


@pytest.mark.parametrize("kind", GAMES)
def test_the_board_is_shut_during_the_game_and_open_once_the_player_is_out_of_it(
    owner, other, stranger, kind
):
    game_id = GAMES[kind](owner, other)
    page, fragment, call, play_on = board_answers(owner)
    assert {answer.status_code for answer in (page, fragment, call, play_on)} == {409}
    assert set(call.json()) == {"code", "detail"}
    assert f'href="/games/{game_id}/"' in page.text
    assert "A second browser gets round that" in page.text
    assert Game.objects.count() == 1
    assert [answer.status_code for answer in board_answers(stranger)] == [200, 200, 200, 302]
    actions.resign(game_id, owner)
    assert [answer.status_code for answer in board_answers(owner)] == [200, 200, 200, 302]


def test_a_guests_daily_shuts_it_until_the_day_closes(db, time_machine):
    start_daily(visitor := guest())
    with refused(409, "in_a_game"):
        fair_play.check(visitor, POSITION)
    time_machine.move_to(open_day().closes_at)
    fair_play.check(visitor, POSITION)


def test_games_that_count_against_nobody_leave_it_open(owner, time_machine):
    day = open_day()
    time_machine.move_to(timezone.now() + timedelta(days=3))
    attempts.play(owner, day)
    starting.against_computers(owner, "duel")
    starting.against_computers(owner, "classic")
    starting.local(owner)
    start(table_of(owner))
    assert Game.objects.filter(ending="").count() == 5
    assert board_answers(owner)[2].status_code == 200


def test_someone_who_has_taken_a_place_may_analyse_while_the_others_play_on(owner, other, stranger):
    loaded = start(table_of(owner, other, stranger, seats=3, rules="family", tokens=2))
    loaded = rig(loaded, position="56,56/4,5/9,9 1 0 f0")
    fair_play.check(loaded.seats[0].user, POSITION)
    with refused(409, "in_a_game"):
        fair_play.check(loaded.seats[1].user, POSITION)


def test_a_game_from_a_position_gives_no_hint_meanwhile_but_an_ordinary_one_does(owner, table):
    begun, ordinary = from_a_position(owner), roll(rig(table, 6))
    start_daily(owner)
    with refused(409, "in_a_game"):
        actions.hint(begun.game.id, owner, begun.game.version)
    assert actions.hint(ordinary.game.id, owner, ordinary.game.version)[1].best[0].token == 0


def test_a_game_that_could_be_a_copy_shows_no_review_meanwhile_even_in_an_export(owner, other, table):
    earlier, begun = reviewed(starting.local(owner), owner), from_a_position(owner)
    daily = start_daily(owner)
    copies = [
        reviewed(move(roll(starting.local(owner), die=6), 0), owner),
        reviewed(starting.local(other), other),
        reviewed(move(begun, 0), owner),
    ]
    ordinary = reviewed(table, owner)

    def exported():
        games = json.loads("".join(export.as_json(owner)))["games"]
        return {game["id"] for game in games if game["review"]}

    assert [review_statuses(owner, each) for each in copies] == [{409}] * 3
    assert [review_statuses(owner, each) for each in (earlier, ordinary)] == [{200}] * 2
    assert exported() == {earlier, ordinary}
    actions.resign(daily, owner)
    assert [review_statuses(owner, each) for each in copies] == [{200}] * 3
    assert exported() == {earlier, ordinary, copies[0], copies[2]}


def test_puzzles_stay_open_meanwhile(owner):
    start_daily(owner)
    puzzle = puzzles.progress_of(owner).next_puzzle()
    answer = signed_in(owner).post(
        f"/api/v1/puzzles/{puzzle.id}/", {"token": puzzle.best}, "application/json"
    )
    assert answer.json()["solved"]
