from importlib import import_module

import pytest

from games.engine.rules import CLASSIC, DUEL
from games.engine.state import from_text, to_text
from games.engine.turns import play
from games.services import results
from tests.games.computers.samples import every_size
from tests.games.engine.playouts import playout

migration = import_module("games.migrations.0009_fill_in_origins_and_levels")


def kept_in_play(outcomes):
    firsts = [None] * len(outcomes[0].before.tokens)
    for number, outcome in enumerate(outcomes):
        results.note_capture(firsts, outcome, number)
    return firsts


def found_by_migration(outcomes):
    steps = [(outcome.seat, outcome.die, to_text(outcome.before)) for outcome in outcomes]
    return migration.first_captures(steps, to_text(outcomes[-1].after))


@every_size
def test_the_migration_finds_the_first_captures_that_play_would_have_kept(size):
    outcomes = playout(*size, bytes(32))
    for length in range(1, len(outcomes), 20):
        assert found_by_migration(outcomes[:length]) == kept_in_play(outcomes[:length])


@pytest.mark.parametrize(("rules", "firsts"), [(CLASSIC, [0, None]), (DUEL, [None, None])])
def test_only_a_duels_third_six_takes_back_a_first_capture(rules, firsts):
    state, outcomes = from_text(rules, "4,-1,-1,-1/36,-1,-1,-1 0 0"), []
    for token in (0, 1, None):
        outcomes.append(play(state, 6, token))
        state = outcomes[-1].after
    assert found_by_migration(outcomes) == kept_in_play(outcomes) == firsts
