import numpy as np
import pytest

from games.computers import master
from games.computers.levels import move_chances
from games.computers.master.fast_rules import different_rolls
from games.computers.master.positions import Positions
from games.computers.master.search import Search, deepen, rate_moves, rate_positions
from games.computers.master.versions import master_of
from games.engine.plans import plans
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import roll
from tests.games.computers.samples import (
    between_rolls,
    every_kind_of_size,
    every_size,
    position,
    real_choices,
    some_extended_sizes,
)
from training.evaluation.matches import states

CLASSIC_MASTER = master_of(master.VERSION, CLASSIC, 2, 4)


def engine_search(network, state, depth, is_greedy):
    """If it `is_greedy`, each seat plays the move that looks best without a search."""
    if depth == 0 or state.is_over:
        return network.chances(Positions.of([state]))[0]
    rolls, ways = different_rolls(state.rules.dice)
    found = []
    for dice in rolls.tolist():
        afters = [plan[-1].after for plan in plans(roll(state, dice))]
        if is_greedy or depth == 1:
            afters = [afters[network.chances(Positions.of(afters))[:, state.turn].argmax()]]
        each = [engine_search(network, after, depth - 1, is_greedy) for after in afters]
        found.append(max(each, key=lambda chances: chances[state.turn]))
    return np.average(found, 0, ways)


def assert_the_search_agrees(size, depth, some):
    network = master_of(master.VERSION, *size).network
    expected = np.array([engine_search(network, state, depth, is_greedy=False) for state in some])
    assert rate_positions(network, Positions.of(some), depth) == pytest.approx(expected, abs=1e-4)


@every_size
def test_the_search_agrees_with_a_plain_one_on_the_engine(size):
    met = between_rolls(size)
    assert_the_search_agrees(size, 1, met[::40] + met[-3:])
    assert_the_search_agrees(size, 2, [met[60], met[-2]])


@some_extended_sizes
def test_it_does_so_with_two_dice_and_on_six_arms(size):
    met = between_rolls(size, 1)
    assert_the_search_agrees(size, 1, met[:: len(met) // 5] + met[-3:])


def rated(network, rolls):
    dice = [state.roll.dice if state.roll else [die] for state, die in rolls]
    depth = 2 - len(dice[0])
    return rate_moves(network, Positions.of([state for state, _ in rolls]), np.array(dice), depth)


class Counting:
    def __init__(self, network):
        self.network, self.positions = network, 0

    def chances(self, positions):
        self.positions += len(positions)
        return self.network.chances(positions)


@every_kind_of_size
def test_the_deeper_search_agrees_with_a_plain_one_on_the_engine(size):
    network, dice = master_of(master.VERSION, *size).network, size[0].dice
    rolls = [(state, die) for state, die in real_choices(size, 1) if len(state.dice_left) != 1]
    rolls = [rolls[0], rolls[len(rolls) // 2], rolls[-1]]
    moves = deepen(network, rated(network, rolls), Search(2 - dice, margins=(1,), positions=10**6))
    for after, seat, own in zip(states(moves.after), moves.seat, moves.own, strict=True):
        assert own == pytest.approx(engine_search(network, after, 3 - dice, is_greedy=True)[seat], abs=1e-3)


@pytest.mark.parametrize("trims", [False, True])
def test_a_search_rates_no_more_positions_than_its_limit(trims):
    counts = []
    for each in real_choices((CLASSIC, 2, 4))[::12]:
        network = Counting(CLASSIC_MASTER.network)
        deepen(network, rated(network.network, [each]), Search(1, (1,) * 9, 700, trims))
        counts.append(network.positions)
    assert 350 < max(counts) <= 700


def test_a_search_that_trims_looks_further_at_the_best_moves_when_not_all_fit():
    network = CLASSIC_MASTER.network
    moves = rated(network, [(position("1,10,20,30/-1,-1,-1,-1 0 0"), 2)])
    whole, none, trimmed = (
        deepen(network, moves, Search(1, (1,), *limit)).own for limit in ([10**6], [100], [100, True])
    )
    best, *_, worst = np.argsort(-moves.own)
    assert (none == moves.own).all()
    assert trimmed[best] == pytest.approx(whole[best], abs=1e-6)
    assert trimmed[best] - trimmed[worst] == pytest.approx(moves.own[best] - moves.own[worst])


def test_a_roll_is_searched_alike_whether_alone_or_among_others():
    network, rolls = CLASSIC_MASTER.network, real_choices((CLASSIC, 2, 4))[::12]
    together = deepen(network, rated(network, rolls), CLASSIC_MASTER.search).own
    alone = [deepen(network, rated(network, [each]), CLASSIC_MASTER.search).own for each in rolls]
    assert together == pytest.approx(np.concatenate(alone), abs=1e-5)
    assert together != pytest.approx(rated(network, rolls).own, abs=1e-5)


def test_a_move_that_is_left_behind_never_becomes_the_best():
    network = CLASSIC_MASTER.network
    moves = rated(network, real_choices((CLASSIC, 2, 4))[::2])
    behind = moves.own < moves.own[moves.best[moves.roll]] - 0.002
    assert behind.sum() > 50
    assert not behind[deepen(network, moves, Search(margins=(0.002,), positions=2000)).best].any()


def test_a_winning_move_is_certain():
    assert move_chances(roll(position("53,56/55,56 0 0"), (3,))) == {(3, 0): 1}


def test_the_search_knows_that_a_third_six_would_take_a_duels_capture_back():
    after_capture, after_quiet_move = (
        move_chances(roll(position(f"20,5,56,56/-1,56,56,56 0 1 14,5,56,56/{was},56,56,56", DUEL), (6,)))
        for was in (46, -1)
    )
    assert after_capture[6, 0] < after_quiet_move[6, 0] - 0.01
