import numpy as np
import pytest

from games.computers.master.fast_rules import different_rolls, every_move, move_counts
from games.computers.master.positions import Positions
from games.engine import turns
from games.engine.plans import plans
from games.engine.rules import DUEL
from tests.games.computers.samples import sample
from tests.games.engine.playouts import EXTENDED_SIZES, HOUSE_SIZES, SIZES
from training.evaluation.matches import states


def some_rolls(size):
    """Few positions come just before a seat finishes, so all of those are kept."""
    steps = sample(size, 12 if size[0] is DUEL else 3 if size in SIZES else 1)
    firsts = [step for step in steps if step.starts_roll]
    every = 1 if size in SIZES else max(3, len(firsts) * size[0].dice ** 2 // 60)
    kept = firsts[::every] + firsts[-1:] + [step for step in firsts if step.finished is not None]
    return [step.before.with_roll(None) for step in kept]


def unnumbered(state):
    tokens, turn_start = ([sorted(own) for own in each or ()] for each in (state.tokens, state.turn_start))
    counts = state.turn, state.sixes, state.try_number, state.finish_order, state.is_over
    return tokens, turn_start, counts, sorted(state.captured), sorted(state.captured_before)


@pytest.mark.parametrize("size", SIZES + HOUSE_SIZES + EXTENDED_SIZES)
def test_arrays_play_every_roll_to_the_positions_that_the_engine_does(size):
    before = some_rolls(size)
    for dice in different_rolls(size[0].dice)[0]:
        rolls = Positions.of(before), np.tile(dice, (len(before), 1))
        roll, after = every_move(*rolls)
        each_roll = [list(plans(turns.roll(state, tuple(dice)))) for state in before]
        expected = [plan[-1].after for each in each_roll for plan in each]
        assert np.bincount(roll).tolist() == [len(each) for each in each_roll]
        assert (move_counts(*rolls) == 0).tolist() == [each[0][0].token is None for each in each_roll]
        if len(dice) == 1:
            assert list(states(after)) == expected
            for name in "turn_start", "captured_before", "places", "won":
                assert (getattr(after, name) == getattr(Positions.of(expected), name)).all()
        else:
            assert sorted(zip(roll, map(unnumbered, states(after)), strict=True)) == sorted(
                zip(roll, map(unnumbered, expected), strict=True)
            )


def test_the_different_rolls_of_two_dice_fall_in_36_ways():
    rolls, ways = different_rolls(2)
    assert (len(rolls), ways.sum(), ways[rolls[:, 0] == rolls[:, 1]].tolist()) == (21, 36, [1] * 6)
