"""What holds of stored games under any of the sixteen options, with two to six seats.

To be quick, each begins from a position near the end of a random game.
"""

import random
from dataclasses import replace

import pytest

from games.engine import dice, verify
from games.engine.house import OPTIONS
from games.engine.plans import is_real_choice
from games.engine.record import replay, to_json
from games.engine.rules import FACES
from games.engine.turns import moves
from games.services import actions, audit, setups, starting
from games.services.loading import Automatic, load
from tests.games.engine.playouts import playout, random_extended, read_back
from tests.games.playing import move, roll, wake

NUMBERS = range(12, 30)
STEPS_FROM_THE_END = 40
MOST_CHANGES = 2000


def begin(number, owner, other):
    """Each number of seats is played against computers, on one device, and as a slow game."""
    rules, seats, tokens = random_extended(number)
    seed = bytes([number]) * dice.SEED_BYTES
    late = [step.before for step in playout(rules, seats, tokens, seed) if step.starts_roll]
    start = late[-STEPS_FROM_THE_END:][0].with_roll(None)
    players = [setups.Computer(("easy", "standard")[seat % 2]) for seat in range(seats)]
    players[start.turn] = setups.Person(owner)
    setup = replace(setups.custom(owner, rules, seats, tokens), seats=players, start=start)
    if number // 6 % 3 == 1:
        setup = replace(setups.local(owner, rules, seats, tokens), start=start)
        return starting.start(setup)
    if number // 6 % 3 == 2:
        players[start.turn - 1] = setups.Person(other)
        setup = replace(setup, turn_hours=24)
    return starting.start(replace(setup, shared_dice=starting.new_dice(seed)))


def play_on(table, chance):
    game, automatic = table.game, Automatic(chance.random() < 0.5, chance.random() < 0.5)
    if not table.seat_in_turn.has_person:
        return wake(game.id)
    if game.die is None:
        faces = tuple(chance.choices(FACES, k=table.state.rules.dice)) if game.on_one_device else None
        return roll(table, die=faces, auto_move=automatic.move, automatic=automatic)
    assert is_real_choice(table.rolled) or not game.is_slow
    die, token = chance.choice(moves(table.rolled))
    after = move(table, token, die=die, pause="none", automatic=automatic)
    if after.game.undo_to is not None and chance.random() < 0.2:
        back = load(actions.undo(game.id, table.seat_in_turn.user, after.game.version).game.id)
        assert (back.rolled, back.game.die, audit.fault(back)) == (table.rolled, game.die, "")
        again = move(back, token, die=die, pause="none", automatic=automatic)
        assert (again.rolled, again.game.rolls) == (after.rolled, after.game.rolls)
        return again
    return after


def test_the_games_draw_on_every_value_of_every_option_and_every_number_of_seats():
    sizes = [random_extended(number) for number in NUMBERS]
    assert {seats for _, seats, _ in sizes} == {2, 3, 4, 5, 6}
    for name, values in OPTIONS.items():
        assert {getattr(rules, name) for rules, _, _ in sizes} == set(values)


@pytest.mark.parametrize("number", NUMBERS)
def test_a_game_ends_undo_brings_the_same_dice_and_the_record_replays(number, owner, other):
    table, chance = begin(number, owner, other), random.Random(number)
    for _change in range(MOST_CHANGES):
        if not table.game.ending:
            table = play_on(table, chance)
    table = load(table.game.id)
    assert (table.game.ending, audit.fault(table)) == ("home", "")
    record = read_back(to_json(table.record()))
    verify.check(record)
    assert [*replay(record)][-1].after == table.state
    assert bool(record.seed) != table.game.on_one_device
