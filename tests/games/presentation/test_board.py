import re
from itertools import combinations, pairwise, product

import pytest

from games.engine.board import is_exposed
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import State, from_text
from games.presentation import geometry
from games.presentation.board import Board

FOUR = ("blue", "red", "gold", "green")
DRAWN = re.compile(
    r'translate\((\d+) (\d+)\) scale\(([\d.]+)\)"><g class="piece"><use href="#(\w+)-(\w+)"/><text>(\d)'
)


@pytest.mark.parametrize("seat", range(4))
@pytest.mark.parametrize("near", range(4))
def test_the_drawn_stars_are_the_engines_safe_squares_for_every_colour(seat, near):
    board = Board(FOUR, near)
    stars = {(int(x), int(y)) for x, y in re.findall(r'#star"[^>]* x="(\d+)" y="(\d+)"', board.ground())}
    safe = {geometry.point(board.side(seat), at) for at in range(51) if not is_exposed(at)}
    assert stars == safe
    assert len(stars) == 8


@pytest.mark.parametrize("side", range(4))
def test_a_tokens_way_is_a_chain_of_different_neighbouring_cells_on_the_cross(side):
    way = [geometry.point(side, at) for at in range(56)]
    assert len(set(way)) == 56
    assert all(240 < x < 360 or 240 < y < 360 for x, y in way)
    assert all(max(abs(x - a), abs(y - b)) == 40 for (x, y), (a, b) in pairwise(way))


@pytest.mark.parametrize("counts", [each for each in product(range(5), repeat=4) if any(each)][::7])
def test_a_stack_shows_every_token_or_its_colours_count_and_is_drawn_the_same_while_choosing(counts):
    tokens = tuple(((8 - 13 * seat) % 52,) * count + (-1,) * (4 - count) for seat, count in enumerate(counts))
    state, board = State(CLASSIC, tokens), Board(FOUR)
    drawn = sorted(set(DRAWN.findall(board.pieces(state))))
    assert sorted(set(DRAWN.findall(board.pieces(state, movable=range(4))))) == drawn
    seen, places = dict.fromkeys(FOUR, 0), []
    for x, y, scale, shape, colour, text in drawn:
        if float(scale) <= 1:
            seen[colour] += int(text) if shape == "pile" else 1
            places.append((int(x), int(y), float(scale)))
    assert tuple(seen.values()) == counts
    for (x, y, scale), (a, b, _scale) in combinations(places, 2):
        assert scale >= 0.6
        assert abs(x - a) >= 27 * scale or abs(y - b) >= 32 * scale


def test_rings_lie_under_every_token_and_a_stack_has_one():
    state = from_text(CLASSIC, "8,8,-1,-1/34,-1,-1,-1 0 0")
    under, _tokens, over = Board.of(state).pieces(state, movable=[0, 1]).partition('class="tokens"')
    assert (under.count('"#ring"'), over.count('"#ring"')) == (1, 0)


@pytest.mark.parametrize("near", [0, 1])
def test_a_blockade_is_drawn_under_its_tokens_from_either_side(near):
    board, state = Board(("red", "violet"), near), from_text(DUEL, "1,-1,-1,-1/30,30,-1,-1 0 0")
    assert board.marks(state) == [(*geometry.point(board.side(1), 30), "violet", "wall")]


def house_position(text, **options):
    return from_text(house_rules(house=options, seats=2, tokens=2), text)


@pytest.mark.parametrize(("safe", "stars"), [("stars-and-starts", 8), ("starts", 4), ("none", 0)])
def test_only_safe_squares_are_marked(safe, stars):
    assert Board.of(house_position("1,2/3,4 0 0", safe=safe)).ground().count("#star") == stars


def test_a_column_looks_shut_until_its_seat_has_captured():
    state = house_position("1,2/3,4 0 0 c1", capture_first=True)
    marks = Board.of(state).marks(state)
    assert {(x, y) for x, y, _colour, _shape in marks} == {geometry.point(0, at) for at in range(51, 56)}
    assert (*geometry.point(0, 51), "blue", "lock") in marks


@pytest.mark.parametrize(
    ("text", "options", "way"),
    [
        ("49,2/3,4 0 0", {"capture_first": True}, [50, 57, 0, 1]),
        ("54,2/3,4 0 0", {"overshoot": "bounce"}, [55, 56, 55, 54]),
    ],
)
def test_a_token_is_seen_to_go_round_or_bounce(text, options, way):
    state = house_position(text, **options)
    assert Board.of(state).route(state, 4, 0) == [geometry.point(0, at) for at in way]
    assert geometry.point(0, 57) == geometry.point(1, 38)
