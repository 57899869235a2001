import numpy as np
import pytest

from games.computers.master.positions import PASS, Positions, choices, play
from games.engine import turns
from games.engine.rules import DUEL
from tests.games.computers.samples import sample
from tests.games.engine.playouts import HOUSE_SIZES, SIZES
from training.evaluation.matches import states


@pytest.mark.parametrize("size", SIZES + HOUSE_SIZES)
def test_arrays_allow_and_play_every_move_as_the_engine_does(size):
    before = [outcome.before for outcome in sample(size, 12 if size[0] is DUEL else 3)]
    if size not in SIZES:
        # Few positions come just before a seat finishes, so all of those are kept.
        before = before[::9] + [outcome.before for outcome in sample(size, 3) if outcome.finished is not None]
    positions = Positions.of(before)
    for die in turns.FACES:
        allowed = [turns.choices(state, die) for state in before]
        legal = choices(positions, np.full(len(before), die))
        assert [tuple(np.flatnonzero(row)) for row in legal] == allowed

        moves = [(row, token) for row, tokens in enumerate(allowed) for token in tokens or [None]]
        after = play(
            positions.take(np.array([row for row, _ in moves])),
            np.full(len(moves), die),
            np.array([PASS if token is None else token for _, token in moves]),
        )
        expected = [turns.play(before[row], die, token).after for row, token in moves]
        assert list(states(after)) == expected
        assert (after.turn_start == Positions.of(expected).turn_start).all()
        assert after.won.tolist() == [state.winner is not None for state in expected]
        assert (after.captured_before == Positions.of(expected).captured_before).all()
        assert (after.places == Positions.of(expected).places).all()
