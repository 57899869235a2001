"""The draws and the standings, without a database."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tournaments.formats import knockout, matching, pairs, standings
from tournaments.formats.results import MatchResult


def played(number, tables, lots):
    return [
        MatchResult(
            number, index, {each: place for place, each in enumerate(lots.sample(table, len(table)), 1)}
        )
        for index, table in enumerate(tables)
    ]


def rounds_of(count, seats, rounds, seed):
    """Yields the matches before each draw, and the draw."""
    lots, matches = random.Random(seed), []
    for number in range(1, rounds + 1):
        points = {each.entrant: each.points for each in standings.of_rounds(range(count), matches)}
        if seats == 2:
            tables = pairs.draw(points, matches, rounds + 1 - number, lots)
        else:
            tables = matching.draw(points, seats, matches, lots)
        yield list(matches), points, tables
        matches += played(number, tables, lots)


def met_in(matches):
    return {frozenset(pair) for match in matches for pair in combinations(match.places, 2)}


def can_all_meet_someone_new(field, met, rounds, unpaired=None):
    """By trying every schedule."""
    if unpaired == []:
        return rounds == 1 or can_all_meet_someone_new(field, met, rounds - 1)
    first, *rest = unpaired or field
    return any(
        can_all_meet_someone_new(field, met | {pair}, rounds, [each for each in rest if each not in pair])
        for pair in (frozenset([first, rival]) for rival in rest)
        if pair not in met
    )


def meetings(draws):
    return Counter(frozenset(table) for *_, tables in draws for table in tables)


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(2, [2]), (3, [3]), (4, [4]), (5, [3, 2]), (6, [3, 3]), (7, [4, 3]), (9, [3, 3, 3]), (13, [4, 3, 3, 3])],
)
def test_tables_of_four_become_threes_where_the_numbers_need_it(players, sizes):
    assert matching.table_sizes(players, 4) == sizes


@pytest.mark.parametrize(("size", "points"), [(1, [6]), (2, [6, 0]), (3, [6, 3, 0]), (4, [6, 4, 2, 0])])
def test_places_earn_the_published_points(size, points):
    match = MatchResult(1, 0, {entrant: entrant + 1 for entrant in range(size)})
    assert [match.points(entrant) for entrant in range(size)] == points


@pytest.mark.parametrize("count", range(4, 13))
def test_nobody_meets_twice_in_twos_or_has_two_byes_while_there_are_rivals_enough(count):
    for seed in range(12):
        rounds = min(10, count - 1 + count % 2) - seed % 2
        assert set(meetings(rounds_of(count, 2, rounds, seed)).values()) == {1}


@pytest.mark.parametrize("count", [5, 6])
def test_nobody_meets_a_third_time_before_everyone_has_met_twice(count):
    for seed in range(12):
        assert set(meetings(rounds_of(count, 2, 10, seed)).values()) == {2}


def test_a_draw_gives_up_like_points_only_where_they_would_force_a_later_repeat():
    places = [["ad", "be", "cf"], ["ae", "bf", "cd"]]
    earlier = [
        MatchResult(number, 0, {winner: 1, loser: 2})
        for number, tables in enumerate(places, 1)
        for winner, loser in tables
    ]
    points = {"a": 12, "b": 0, "c": 6, "d": 0, "e": 6, "f": 12}

    def third(rounds_left):
        return {
            "".join(sorted(table)) for table in pairs.draw(points, earlier, rounds_left, random.Random(0))
        }

    # After that draw, those who have not met are two threes: a, b and c, and d, e and f.
    assert third(rounds_left=1) == {"af", "bd", "ce"}
    assert third(rounds_left=2) in ({"ac", "bd", "ef"}, {"af", "bc", "de"})


def test_after_withdrawals_a_draw_keeps_any_schedule_that_has_no_repeat():
    checked = 0
    for seed in range(40):
        lots = random.Random(seed)
        *_, (before, points, _tables) = rounds_of(8, 2, 4, seed)
        field = lots.sample(range(8), 6)
        left = max(n for n in range(5) if not n or can_all_meet_someone_new(field, met_in(before), n))
        for number in range(left):
            tables = pairs.draw({each: points[each] for each in field}, before, 5 - number, lots)
            assert not met_in(before) & set(map(frozenset, tables))
            before += played(4 + number, tables, lots)
            checked += 1
    assert checked > 40


@pytest.mark.parametrize(("count", "seats", "rounds"), [(128, 2, 5), (128, 4, 4), (16, 4, 2), (31, 4, 3)])
def test_a_large_field_has_no_repeats(count, seats, rounds):
    for before, _points, tables in rounds_of(count, seats, rounds, 1):
        assert sorted(entrant for table in tables for entrant in table) == list(range(count))
        assert not met_in(before) & {frozenset(pair) for table in tables for pair in combinations(table, 2)}


def test_winners_meet_winners():
    for _before, points, tables in rounds_of(32, 2, 3, 2):
        assert all(points[one] == points[other] for one, other in tables)


@pytest.mark.parametrize("count", [3, 5, 7, 9])
def test_a_bye_goes_to_the_lowest_of_those_who_have_had_none(count):
    had = set()
    for before, points, tables in rounds_of(count, 2, count, count):
        (resting,) = tables[-1]
        assert resting not in had
        if len({match.round for match in before}) <= 1:
            assert points[resting] == min(points[each] for each in points.keys() - had)
        had.add(resting)


@pytest.mark.parametrize("count", [23, 30, 41])
def test_nobody_gets_a_second_table_of_three_while_others_have_had_none(count):
    threes = Counter(
        entrant
        for *_, tables in rounds_of(count, 4, 3, 3)
        for table in tables
        if len(table) == 3
        for entrant in table
    )
    assert set(threes.values()) == {1}


@pytest.mark.parametrize("count", range(2, 129, 7))
def test_a_bracket_has_its_byes_in_the_first_round_and_evenly_in_its_halves(count):
    tables = knockout.draw(range(count), 2, [], random.Random(count))
    sizes = [len(tables[number]) for number in range(len(tables))]
    assert sorted(entrant for table in tables.values() for entrant in table) == list(range(count))
    assert set(sizes) <= {1, 2}
    assert len(sizes).bit_count() == 1
    while (half := len(sizes) // 2) > 0:
        assert abs(sum(sizes[:half]) - sum(sizes[half:])) <= 1
        sizes = sizes[half:]


def test_a_bracket_keeps_its_shape_when_a_table_gives_no_winner():
    places = [{1: 1, 2: 2}, {3: None, 4: None}, {5: 2, 6: 1}, {7: 1, 8: None}]
    first = [MatchResult(1, number, each, going_on=1) for number, each in enumerate(places)]
    assert knockout.draw({1, 6, 7}, 2, first, random.Random(0)) == {0: [1], 1: [6, 7]}


def order_of(unranked, accuracy):
    return [(each.entrant, each.rank) for each in standings.ranked(unranked, accuracy)]


def test_ties_on_points_go_by_missed_games_then_rivals_then_accuracy():
    places = [
        [{"a": 1, "b": 2}, {"c": 1, "d": None}, {"e": 1, "f": 2}, {"g": 1, "h": 2}],
        [{"a": 1, "c": 2}, {"e": 1, "g": 2}, {"b": 1, "f": 2}, {"d": 1, "h": 2}],
    ]
    matches = [MatchResult(number, 0, each) for number, tables in enumerate(places, 1) for each in tables]
    unranked = standings.of_rounds("abcdefgh", matches)
    # a met 6 and 6, and e met 0 and 6. c met 6 and 12; b and g each met 12 and 0. f met 12 and 6; h 6 and 6.
    accuracy = {"e": 99.0, "a": 10.0, "b": 70.0, "g": 80.0, "d": 99.0, "h": 99.0}
    assert order_of(unranked, accuracy) == list(zip("aecgbdfh", range(1, 9), strict=True))
    assert standings.tied(unranked) == {"b", "g"}
    assert order_of(unranked, {})[3:6] == [("b", 4), ("g", 4), ("d", 6)]


def test_a_knockout_ranks_by_round_then_place_then_accuracy():
    matches = [
        MatchResult(1, 0, {"a": 1, "b": 2, "c": 3, "d": None}, going_on=2),
        MatchResult(1, 1, {"e": 1, "f": 2, "g": 3, "h": 4}, going_on=2),
        MatchResult(2, 0, {"a": 4, "b": 1, "e": 3, "f": 2}, going_on=1),
    ]
    unranked = standings.of_knockout("abcdefgh", matches, {"b"})
    assert [name for name, _rank in order_of(unranked, {"c": 50.0, "g": 60.0, "d": 99.0})] == list("bfeagchd")
