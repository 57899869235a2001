from dataclasses import replace

import numpy as np
import pytest

from games.computers import master
from games.computers.levels import choose
from games.computers.master.files import GENERAL, WEIGHTS, load_general, save_general, shipped
from games.computers.master.general import inputs
from games.computers.master.pair_keys import pair_keys
from games.computers.master.positions import Positions
from games.engine.house import BASIC_OPTIONS, house_rules
from games.engine.state import from_text
from tests.games.computers.samples import sample
from tests.games.engine.playouts import HOUSE_SIZES
from training.evaluation.comparison import compare, par
from training.evaluation.matches import Size, player


def at(text, **house):
    seats = text.split()[0].split("/")
    return from_text(house_rules(house=house, seats=len(seats), tokens=seats[0].count(",") + 1), text)


def chances(state):
    network = shipped(master.VERSION, state.rules, len(state.tokens), len(state.tokens[0]))
    return network.chances(Positions.of([state]))[0]


@pytest.fixture(scope="module")
def general():
    return load_general(WEIGHTS / str(master.VERSION) / GENERAL)


def test_every_value_of_every_basic_option_but_the_head_start_changes_the_inputs():
    houses = [
        {name: value}
        for name, values in BASIC_OPTIONS.items()
        if name != "head_start"
        for value in values[1:]
    ]
    told = {tuple(inputs(house_rules(house=house, seats=4), 4, 4)) for house in [{}, *houses]}
    assert len(told) == len(houses) + 1


@pytest.mark.parametrize("size", HOUSE_SIZES)
def test_a_house_games_chances_add_up_and_end_as_its_places(general, size):
    rules, seats, _ = size
    for keys, known in zip(pair_keys(rules, seats), (general.row_keys, general.group_keys), strict=True):
        assert np.isin(keys, known).all()
    states = [outcome.after for outcome in sample(size, 1)[::-5]]
    rated, places = general.network(*size).chances(Positions.of(states)), states[0].places
    if rules.plays_for_places(seats):
        total, last = seats / 2, [(seats - place) / (seats - 1) for place in places]
    else:
        total, last = 2 if rules.teams else 1, [place == 1 for place in places]
    assert rated.sum(1) == pytest.approx(total)
    assert 0 <= rated.min() <= rated.max() <= 1
    assert rated[0].tolist() == last


def test_partners_share_one_chance():
    rated = chances(at("50,40/3,-1/-1,-1/9,20 1 0", teams=True))
    assert (rated[0], rated[1]) == (rated[2], rated[3])


def test_a_place_that_is_taken_is_certain_and_the_rest_are_still_played_for():
    rated = chances(at("56,56/30,10/56,56/28,12 1 0 f20", places=True))
    assert rated[[2, 0]] == pytest.approx([1, 2 / 3])
    assert 0.05 < rated[1] < 1 / 3 - 0.05


def test_a_seat_that_has_captured_is_better_off_when_that_opens_its_column():
    tokens = "40,44/41,45 0 0"
    assert (
        chances(at(f"{tokens} c0", capture_first=True))[0] > chances(at(tokens, capture_first=True))[0] + 0.2
    )


def test_a_star_is_a_refuge_only_where_it_is_safe():
    def gain_from_the_star(safe):
        return chances(at("34,56/5,4 1 0", safe=safe))[0] - chances(at("35,56/5,4 1 0", safe=safe))[0]

    assert gain_from_the_star("stars-and-starts") > gain_from_the_star("none") + 0.05


def test_the_master_moves_its_partners_tokens_once_it_has_finished():
    # Gold's token on 7 can take Green's, which is about to turn home.
    assert choose("master", at("56,56/56,-1/30,7/49,56 0 0", teams=True), 3) == 1


@pytest.mark.parametrize("house", [{}, {"places": True}, {"teams": True}], ids=str)
def test_the_master_beats_random_movers_in_a_game_of_four(house):
    size = Size(house_rules("blitz", house, seats=4, tokens=2), 4, 2)
    score = compare(size, player("master", size), player("random", size), deals=7)
    assert score.mean - score.margin > par(size)


def test_a_saved_general_network_loads_unchanged(general, tmp_path):
    small = replace(general, rows=general.rows[:99], groups=general.groups[:, :99])
    save_general(small, tmp_path / "copy.npz")
    copy = load_general(tmp_path / "copy.npz")
    assert (copy.rows == small.rows).all()
    assert (copy.groups == small.groups).all()
    assert all((copy.layers[name] == shares).all() for name, shares in small.layers.items())
