import pytest

from games.engine.rules import CLASSIC
from games.models import Game
from games.services import actions, audit, changes, gate
from games.services.loading import load
from lobby.models import RatingChange
from tests import starting
from tests.games.playing import move, once_both_have_rolled, play_to_the_end, refused, rig, roll, wake


@pytest.mark.parametrize(
    ("mode", "colours", "tokens"),
    [
        ("classic", ["blue", "red", "gold", "green"], 4),
        ("one-opponent", ["blue", "gold"], 4),
        ("quick", ["blue", "red", "gold", "green"], 2),
        ("duel", ["red", "violet"], 4),
    ],
)
def test_each_mode_plays_to_its_end_with_a_log_that_replays(owner, mode, colours, tokens):
    table = starting.against_computers(owner, mode)
    assert [seat.colour for seat in table.seats] == colours
    assert table.seat_in_turn.user == owner
    table = load(play_to_the_end(table.game.id).game.id)
    assert table.state.tokens[table.game.winner] == (56,) * tokens
    assert sorted(seat.result for seat in table.seats) == ["lost"] * (len(colours) - 1) + ["won"]
    assert table.record().seed is not None
    assert audit.fault(table) == ""


def test_the_audit_notices_a_position_or_a_die_that_the_log_and_seed_do_not_give(table):
    table = roll(rig(table, 3))
    assert audit.fault(rig(table, position="0,-1,-1,-1/-1,-1,-1,-1 1 0")).startswith("The log does not lead")
    table.steps().update(die=4)
    assert audit.fault(table) == "steps[0] shows a die that the seed does not give."


@pytest.mark.parametrize(("die", "turn"), [(4, 1), (6, 0)])
def test_a_roll_that_would_overshoot_is_passed_and_a_six_still_rolls_again(table, die, turn):
    table = roll(rig(table, die, position="53,56,56,56/-1,-1,-1,-1 0 0"))
    assert (table.game.die, table.state.turn, table.state.tokens[0][0]) == (None, turn, 53)


def test_auto_move_counts_tokens_on_one_spot_as_one_move(table):
    table = roll(rig(table, 6, 6), auto_move=True)
    assert table.state.tokens[0] == (0, -1, -1, -1)
    assert roll(table, auto_move=True).game.die == 6


def test_a_doubled_roll_rolls_once_even_when_a_six_keeps_the_turn(table):
    table = rig(table, 6)
    roll(table, auto_move=True)
    with refused(409, "stale"):
        roll(table, auto_move=True)
    assert load(table.game.id).game.rolls == 1


def test_of_two_changes_to_one_version_only_the_first_is_stored(table):
    first, second = load(table.game.id), load(table.game.id)
    gate.store(first)
    changes.end(second, "resigned", 0)
    with refused(409, "stale"):
        gate.store(second)
    assert load(table.game.id).game.ending == ""


def test_a_change_to_any_column_is_stored_and_no_other_is_written(table):
    table.game.idle_days, table.game.missed_turns[1] = 9, 2
    Game.objects.update(rated=True)
    gate.store(table)
    game = load(table.game.id).game
    assert (game.idle_days, game.missed_turns, game.rated) == (9, [0, 2], True)


def test_an_action_at_the_wrong_moment_is_refused(table, owner):
    table = rig(table, 3, position="4,-1,-1,-1/-1,-1,-1,-1 0 0")
    with refused(409, "not_rolled"):
        move(table, 0)
    table = roll(table)
    with refused(409, "already_rolled"):
        roll(table)
    with refused(400, "immovable"):
        move(table, 1)
    table = move(table, 0)
    with refused(409, "not_your_turn"):
        actions.roll(table.game.id, owner, table.game.version)
    assert load(table.game.id).game.version == 2


def test_a_stranger_cannot_act(table, stranger):
    with refused(403, "not_your_seat"):
        actions.resign(table.game.id, stranger)


@pytest.mark.parametrize(
    ("mode", "winner", "results"),
    [("one-opponent", 1, ["lost", "won"]), ("quick", None, ["lost", "", "", ""])],
)
def test_resigning_is_a_loss_and_gives_a_winner_only_with_two_seats(owner, mode, winner, results):
    game_id = starting.against_computers(owner, mode).game.id
    actions.resign(game_id, owner)
    table = load(game_id)
    assert (table.game.winner, [seat.result for seat in table.seats]) == (winner, results)
    with refused(409, "game_over"):
        actions.resign(game_id, owner)


def test_the_seat_that_is_not_in_turn_can_resign_a_duel(duel, other):
    duel = once_both_have_rolled(rig(duel, 1, 2))
    assert duel.state.turn == 0
    assert actions.resign(duel.game.id, other).game.winner == 0


@pytest.mark.parametrize("rolls", [0, 1])
def test_resigning_a_duel_before_both_have_rolled_is_void_as_walking_away_is(duel, owner, rolls):
    duel = rig(duel, 1)
    for _roll in range(rolls):
        roll(duel)
    ended = actions.resign(duel.game.id, owner)
    assert (ended.game.ending, ended.game.winner, [seat.result for seat in ended.seats]) == (
        "void",
        None,
        ["", ""],
    )
    assert not RatingChange.objects.exists()


def test_in_a_local_game_the_seat_in_turn_resigns(owner):
    table = roll(starting.local(owner), die=2)
    assert actions.resign(table.game.id, owner).game.winner == 0


def test_only_a_local_game_takes_a_die_and_it_needs_one(table, owner):
    with refused(400, "malformed"):
        roll(table, die=6)
    local = starting.local(owner, CLASSIC, 3, 2)
    with refused(400, "malformed"):
        roll(local)
    assert roll(local, die=6).game.die == 6


def test_a_hint_names_the_masters_move_and_marks_the_game(table, owner):
    table = roll(rig(table, 3, position="19,30,-1,-1/48,56,56,56 0 0"))
    table, hint = actions.hint(table.game.id, owner, table.game.version)
    assert (hint.best[0].token, hint.tempting[0].token) == (0, 1)
    assert load(table.game.id).game.assisted


@pytest.mark.parametrize("mode", ["daily", "duel"])
def test_there_is_no_hint_in_a_daily_or_a_duel(owner, mode):
    table = roll(rig(starting.start(mode, [owner, None]), 6))
    with refused(409, "no_hints"):
        actions.hint(table.game.id, owner, table.game.version)


@pytest.mark.parametrize("level", ["easy", "standard", "master"])
def test_a_computers_choice_does_not_change_when_the_future_dice_do(owner, level):
    moves = set()
    for future in [(1, 1), (3, 6), (6, 2)]:
        table = starting.against_computers(owner, "one-opponent", level)
        table = wake(roll(rig(table, 1, 4, *future, position="-1,-1,-1,56/3,14,30,44 0 0")).game.id)
        moves.add(table.state.tokens[1])
    assert len(moves) == 1
    assert sum(moves.pop()) == 3 + 14 + 30 + 44 + 4
