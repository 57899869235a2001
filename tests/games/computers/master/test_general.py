from dataclasses import replace

import numpy as np
import pytest

from games.computers import master
from games.computers.levels import choose, choose_move
from games.computers.master.files import WEIGHTS, load_general, save_general
from games.computers.master.general import inputs
from games.computers.master.pair_keys import pair_keys
from games.computers.master.positions import Positions
from games.computers.master.versions import master_for
from games.engine.house import OPTIONS, house_rules
from games.engine.state import from_text
from games.engine.turns import roll
from tests.games.computers.samples import between_rolls
from tests.games.engine.playouts import EXTENDED_SIZES, HOUSE_SIZES
from training.evaluation.comparison import compare, par
from training.evaluation.matches import Size, player


def at(text, **house):
    seats = text.split()[0].split("/")
    return from_text(house_rules(house=house, seats=len(seats), tokens=seats[0].count(",") + 1), text)


def chances(state):
    return master_for(state, master.VERSION).network.chances(Positions.of([state]))[0]


def general_for(seats):
    return load_general(WEIGHTS / "3" / f"general-{'two' if seats == 2 else 'more'}-seats.npz")


def test_every_value_of_every_option_but_the_head_start_changes_the_inputs():
    houses = [
        {name: value} for name, values in OPTIONS.items() if name != "head_start" for value in values[1:]
    ]
    told = {tuple(inputs(house_rules(house=house, seats=4), 4, 4)) for house in [{}, *houses]}
    assert len(told) == len(houses) + 1


@pytest.mark.parametrize("size", HOUSE_SIZES[:20] + EXTENDED_SIZES[:27])
def test_a_house_games_chances_add_up_and_end_as_its_places(size):
    rules, seats, _ = size
    general = general_for(seats)
    for keys, known in zip(pair_keys(rules, seats), (general.row_keys, general.group_keys), strict=True):
        assert np.isin(keys, known).all()
    states = between_rolls(size, 1)[::-5]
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


def test_a_seat_with_no_token_out_is_better_off_with_tries_to_come():
    first, last = (chances(at(f"-1,56/20,56 0 0{each}", tries=3))[0] for each in ("", " t3"))
    assert first > last + 0.01


def test_a_token_seven_squares_ahead_of_a_rival_is_in_more_danger_from_two_dice():
    def risk(dice):
        near, passed = (chances(at(f"40,56/{spot},56 1 0", dice=dice, safe="none"))[0] for spot in (7, 15))
        return passed - near

    assert risk(2) > risk(1)


def test_the_master_takes_both_dice_with_one_token_to_capture():
    assert choose_move("master", roll(at("1,20/33,-1 0 0", dice=2, safe="none"), (3, 3))) == (3, 0)


def test_the_master_captures_on_six_arms():
    # Orange's token on 72 is on square 59, and about to turn home.
    assert choose("master", at("20,56/-1,-1/-1,-1/-1,-1/-1,-1/72,82 0 0"), 3) == 1


def test_the_master_moves_its_partners_tokens_once_it_has_finished():
    # Gold's token on 7 can take Green's, which is about to turn home.
    assert choose("master", at("56,56/56,-1/30,7/49,56 0 0", teams=True), 3) == 1


@pytest.mark.parametrize("house", [{}, {"places": True}, {"teams": True}], ids=str)
def test_the_master_beats_random_movers_in_a_game_of_four(house):
    size = Size(house_rules("blitz", house, seats=4, tokens=2), 4, 2)
    score = compare(size, player("master", size), player("random", size), deals=20)
    assert score.mean - score.margin > par(size)


def test_a_saved_general_network_loads_unchanged(tmp_path):
    general = general_for(2)
    small = replace(general, rows=general.rows[:99], groups=general.groups[:, :99])
    save_general(small, tmp_path / "copy.npz")
    copy = load_general(tmp_path / "copy.npz")
    assert (copy.rows == small.rows).all()
    assert (copy.groups == small.groups).all()
    assert all((copy.layers[name] == shares).all() for name, shares in small.layers.items())
