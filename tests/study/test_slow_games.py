"""A slow game shuts the master's help for its own position, and for no other."""

import pytest

from games.computers.levels import choose_move
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.services import actions, changes, fair_play
from games.services.loading import load
from study.services import positions
from study.services.positions import LinkedPosition
from tests.accounts.signing import signed_in
from tests.games.extended import OPEN, begin
from tests.games.playing import move, refused, rig, wake
from tests.games.slow import slow_game
from tests.study.test_fair_play import LINE, board_answers, from_a_position, review_statuses, reviewed


@pytest.fixture
def start(owner, other):
    """It is in the position of `LINE`."""
    return lambda: slow_game(owner, other, rolls=(6,), position="4,-1/28,9 0 0", tokens=2)


def statuses(user):
    return [answer.status_code for answer in board_answers(user)]


def test_the_position_is_shut_to_its_players_until_the_game_moves_on(start, owner, other, stranger):
    table = start()
    assert statuses(owner) == statuses(other) == [409] * 4
    assert "This position is shut for now" in board_answers(owner)[0].text
    assert statuses(stranger) == [200, 200, 200, 302]
    assert signed_in(owner).get("/analysis/").status_code == 200
    move(table, 0)
    assert statuses(owner) == [200, 200, 200, 302]


@pytest.mark.parametrize(
    ("changed", "status"),
    [
        ({"tokens": [[-1, 4], [9, 28]]}, 409),
        ({"tokens": [[28, 9], [4, -1]], "turn": 1}, 409),
        ({"tokens": [[56, 4, 56, -1], [28, 9, 56, 56]]}, 409),
        ({"rules": "house", "house": {"capture_bonus": True}}, 409),
        ({"die": 2, "level": "master"}, 409),
        ({"tokens": [[5, -1], [28, 9]]}, 200),
    ],
)
def test_it_is_shut_however_it_is_written(start, owner, changed, status):
    start()
    answer = signed_in(owner).post("/api/v1/analysis/", LINE | changed, "application/json")
    assert answer.status_code == status


def test_a_game_that_reaches_the_position_gives_no_hint_there_and_no_review(start, owner):
    copy = from_a_position(owner)
    table = start()
    with refused(409, "in_a_game"):
        actions.hint(copy.game.id, owner, copy.game.version)
    copy_id = reviewed(move(copy, 0), owner)
    elsewhere = LinkedPosition(from_text(CLASSIC, "5,-1/28,9 0 0"), 6)
    unlike = positions.play_on(owner, elsewhere, 0, "easy", keeps_die=True)
    unlike, _token = actions.hint(unlike.game.id, owner, unlike.game.version)
    unlike_id = reviewed(move(unlike, 0), owner)
    assert (review_statuses(owner, copy_id), review_statuses(owner, unlike_id)) == ({409}, {200})
    games = [load(each).game for each in (copy_id, unlike_id)]
    assert fair_play.without_copies(owner, games) == games[1:]
    move(table, 0)
    assert review_statuses(owner, copy_id) == {200}


@pytest.mark.parametrize("level", ["master", "eagle"])
def test_the_masters_network_does_not_show_its_move_by_playing_the_position(start, owner, monkeypatch, level):
    start()
    before = LinkedPosition(from_text(CLASSIC, "4,-1/28,8 1 0"), 1)
    copy = rig(positions.play_on(owner, before, 1, level, keeps_die=True), 1, 6, 1)
    asked = []
    monkeypatch.setattr(
        changes, "choose_move", lambda level, *rest: asked.append(level) or choose_move(level, *rest)
    )
    wake(move(copy, 1).game.id)
    assert asked == ["standard", level]


def test_a_roll_of_two_dice_is_shut_before_and_after_its_first_die_until_it_is_played(owner, other):
    table = begin(owner, other, faces=[[2, 5]], position=OPEN, turn_hours=24)

    def answers():
        lines = [([1, 10], [2, 5]), ([3, 10], [5]), ([3, 15], [5])]
        asked = [
            {"house": {"dice": 2}, "tokens": [[*own, -1, -1], [1, 10, -1, -1]], "die": die}
            for own, die in lines
        ]
        client = signed_in(owner)
        return [
            client.post("/api/v1/analysis/", line | {"turn": 0}, "application/json").status_code
            for line in asked
        ]

    assert answers() == [409, 409, 200]
    table = move(table, 0, die=2)
    assert answers() == [409, 409, 200]
    move(table, 0, die=5)
    assert answers() == [200, 200, 200]
