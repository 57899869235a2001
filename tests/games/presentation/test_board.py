import re
from itertools import combinations, pairwise, product
from math import dist

import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import Roll, State, from_text, opening
from games.presentation.board import Board
from games.presentation.geometry import ROUND, SQUARE

FOUR = ("blue", "red", "gold", "green")
DRAWN = re.compile(
    r'translate\((\d+) (\d+)\) scale\(([\d.]+)\)"><g class="piece"><use href="#(\w+)-(\w+)"/><text>(\d)'
)


def party(seats, tokens=4):
    return opening(house_rules(seats=seats, tokens=tokens), seats, tokens)


@pytest.mark.parametrize(("seats", "count"), [(4, 8), (5, 12), (6, 12)])
def test_the_drawn_stars_are_the_engines_safe_squares_for_every_colour(seats, count):
    state = party(seats)
    track = state.board
    for near, seat in product(range(seats), repeat=2):
        board = Board.of(state, near)
        stars = {(int(x), int(y)) for x, y in re.findall(r'#star"[^>]* x="(\d+)" y="(\d+)"', board.ground())}
        safe = {board.point(seat, at) for at in range(track.last_on_track + 1) if not track.is_exposed(at)}
        assert stars == safe
        assert len(stars) == count


@pytest.mark.parametrize("side", range(4))
def test_a_tokens_way_is_a_chain_of_different_neighbouring_cells_on_the_cross(side):
    way = [SQUARE.point(side, at) for at in range(56)]
    assert len(set(way)) == 56
    assert all(240 < x < 360 or 240 < y < 360 for x, y in way)
    assert all(max(abs(x - a), abs(y - b)) == 40 for (x, y), (a, b) in pairwise(way))


@pytest.mark.parametrize("side", range(6))
def test_on_six_arms_a_tokens_way_is_a_chain_of_neighbouring_squares_that_do_not_overlap(side):
    way = [ROUND.point(side, at) for at in range(82)]
    assert all(38 < dist(one, other) < 57 for one, other in pairwise(way))
    assert all(dist(one, other) > 38 for one, other in combinations(way, 2))
    assert all(dist(at, (350, 350)) < 330 for at in way)


@pytest.mark.parametrize("seats", [5, 6])
def test_six_arms_are_turned_so_that_the_players_is_at_the_bottom_and_five_seats_leave_one_empty(seats):
    for near in range(seats):
        board = Board.of(party(seats), near)
        assert [board.point(near, at) for at in (76, 81)] == [(350, 674), (350, 474)]
        assert f'"side {board.colours[near]}" transform="rotate(0 ' in board.ground()
        assert re.findall(r'"side (\w+) vacant"', board.ground()) == ["orange"] * (6 - seats)


def test_a_mark_on_a_slanting_arm_is_turned_with_it():
    state = opening(house_rules("hunter", seats=6), 6, 4)
    board = Board.of(state)
    assert [mark[4:] for mark in board.marks(state) if mark[3] == "lock"] == [(), (-30,), (30,)] * 2
    assert board.pieces(state).count("rotate(-30 ") == 10


@pytest.mark.parametrize("geometry", [SQUARE, ROUND], ids=["square", "round"])
def test_on_any_square_the_colours_of_a_stack_are_apart_and_on_the_board(geometry):
    track, centre = geometry.track, geometry.size / 2
    for square, count in product(range(track.track_squares), range(2, track.arms + 1)):
        at = geometry.track_point(square)
        spots = geometry.stack(at, count)
        assert all(dist(one[:2], other[:2]) >= 33 * one[2] for one, other in combinations(spots, 2))
        assert min(dist(at, spot[:2]) for spot in spots) < 22
        for x, y, _scale in spots:
            out = max(abs(x - centre), abs(y - centre)) if geometry is SQUARE else dist((x, y), (centre,) * 2)
            assert out <= centre - 13


def test_piles_are_drawn_over_other_tokens():
    state = from_text(CLASSIC, "7,9,-1,-1/34,34,34,-1 0 0")
    shapes = [found[3] for found in DRAWN.findall(Board.of(state).pieces(state))]
    assert shapes == ["token"] * 5 + ["pile"] * 3


@pytest.mark.parametrize(
    ("dice", "left", "used"),
    [((6, 3), (6, 3), []), ((6, 3), (3,), ["6"]), ((6, 3), (6,), ["3"]), ((4, 4), (4,), ["4"])],
)
def test_both_dice_are_drawn_and_a_used_one_is_dimmed(dice, left, used):
    drawn = Board.of(house_position("1,2/3,4 0 0", dice=2)).dice(0, Roll(dice, left))
    assert re.findall(r"#face-(\d)", drawn) == [str(die) for die in dice]
    assert re.findall(r"used[^>]*#face-(\d)", drawn) == used


@pytest.mark.parametrize("counts", [each for each in product(range(5), repeat=4) if any(each)][::7])
def test_a_stack_shows_every_token_or_its_colours_count_and_is_drawn_the_same_while_choosing(counts):
    tokens = tuple(((8 - 13 * seat) % 52,) * count + (-1,) * (4 - count) for seat, count in enumerate(counts))
    state = State(CLASSIC, tokens)
    board = Board.of(state)
    drawn = sorted(set(DRAWN.findall(board.pieces(state))))
    assert sorted(set(DRAWN.findall(board.pieces(state, movable=range(4))))) == drawn
    seen, places = dict.fromkeys(FOUR, 0), []
    for x, y, scale, shape, colour, text in drawn:
        if float(scale) <= 1:
            seen[colour] += int(text) if shape == "pile" else 1
            places.append((int(x), int(y), float(scale)))
    assert tuple(seen.values()) == counts
    for (x, y, scale), (a, b, _scale) in combinations(places, 2):
        assert scale >= 0.72
        assert dist((x, y), (a, b)) >= 35 * scale


def test_rings_lie_under_every_token_and_a_stack_has_one():
    state = from_text(CLASSIC, "8,8,-1,-1/34,-1,-1,-1 0 0")
    under, _tokens, over = Board.of(state).pieces(state, movable=[0, 1]).partition('class="tokens"')
    assert (under.count('"#ring"'), over.count('"#ring"')) == (1, 0)


@pytest.mark.parametrize("near", [0, 1])
def test_a_blockade_is_drawn_under_its_tokens_from_either_side(near):
    state = from_text(DUEL, "1,-1,-1,-1/30,30,-1,-1 0 0")
    board = Board.of(state, near)
    assert board.marks(state) == [(*SQUARE.point(board.side(1), 30), "violet", "wall")]


def house_position(text, **options):
    return from_text(house_rules(house=options, seats=2, tokens=2), text)


@pytest.mark.parametrize(("safe", "stars"), [("stars-and-starts", 8), ("starts", 4), ("none", 0)])
def test_only_safe_squares_are_marked(safe, stars):
    assert Board.of(house_position("1,2/3,4 0 0", safe=safe)).ground().count("#star") == stars


def test_a_column_looks_shut_until_its_seat_has_captured():
    state = house_position("1,2/3,4 0 0 c1", capture_first=True)
    marks = Board.of(state).marks(state)
    assert {(x, y) for x, y, _colour, _shape in marks} == {SQUARE.point(0, at) for at in range(51, 56)}
    assert (*SQUARE.point(0, 51), "blue", "lock") in marks


@pytest.mark.parametrize(
    ("text", "options", "way"),
    [
        ("49,2/3,4 0 0", {"capture_first": True}, [50, 57, 0, 1]),
        ("54,2/3,4 0 0", {"overshoot": "bounce"}, [55, 56, 55, 54]),
    ],
)
def test_a_token_is_seen_to_go_round_or_bounce(text, options, way):
    state = house_position(text, **options)
    assert Board.of(state).route(state, 4, 0) == [SQUARE.point(0, at) for at in way]
    assert SQUARE.point(0, 57) == SQUARE.point(1, 38)
