import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.services import boards
from tests.daily.playing import DAY, account, begin, board, grade, guest, lose, resign, win


def test_winners_rank_by_rolls_then_losers_by_distance_then_resignations(day):
    resign(account("quit"))
    lose(account("far"), 40)
    win(account("slow"), 90)
    lose(account("near"), 2)
    win(account("fast"), 60)
    win(account("tied"), 60)
    begin(account("busy"))
    assert board() == [(1, "fast"), (1, "tied"), (3, "slow"), (4, "near"), (5, "far"), (6, "quit")]


@pytest.mark.parametrize("kind", ["results", "skill", "week"])
def test_pages_cover_every_player_once_even_where_ties_span_them(day, owner, kind):
    rolls = [3, 1, 2, 2, 2, 2, 2, 2, 2, 1, 4]
    for letter, count in zip("abcdefghjkm", rolls, strict=True):
        grade(win(account(f"player-{letter}"), count), 100 - count)
    pages = [boards.Board(day, kind, owner).page(number, size=3) for number in (1, 2, 3, 4)]
    rows = [row for page in pages for row in page.rows]
    assert [row.rank for row in rows] == [1, 1, *[3] * 7, 10, 11]
    assert len({row.name for row in rows}) == pages[0].count == 11
    assert pages[0].last == 4


def test_your_own_row_is_shown_on_every_page(day, owner):
    for name, rolls in [("one", 1), ("two", 2), ("four", 4), ("five", 5)]:
        win(account(name), rolls)
    win(owner, 3)
    shown = [
        [row.name for row in boards.Board(day, "results", owner).page(n, size=2).shown] for n in (1, 2, 3)
    ]
    assert shown == [["one", "two", "ada"], ["ada", "four"], ["ada", "five"]]


@pytest.mark.parametrize("kind", ["results", "skill", "week"])
def test_a_guest_sees_where_they_would_stand_but_is_not_listed(day, owner, other, kind):
    visitor = guest()
    for user, rolls in [(owner, 50), (visitor, 60), (other, 70)]:
        grade(win(user, rolls), 140 - rolls)
    page = boards.Board(day, kind, visitor).page()
    assert [(row.rank, row.name) for row in page.rows] == [(1, "ada"), (2, "bram")]
    assert (page.me.rank, page.me.listed) == (2, False)
    assert [row.name for row in page.shown] == ["ada", visitor.username, "bram"]


def test_the_skill_board_leaves_out_resignations_and_games_with_few_choices(day, owner, other, stranger):
    grade(win(owner), 70.0)
    grade(lose(other), 88.8, choices=10)
    grade(resign(stranger), 100.0)
    brief = account("brief")
    grade(win(brief), 100.0, choices=9)
    win(account("ungraded"))
    assert board("skill") == board("week") == [(1, "bram"), (2, "ada")]
    assert "too few real choices" in boards.Board(day, "skill", brief).page().me.note
    assert boards.Board(day, "skill", stranger).page().me.rank is None


def test_a_week_is_the_best_five_of_seven_days_with_missed_days_as_nought(day, clock, owner, other):
    for accuracy in (100, 90, 10, 80, 70, 20, 60, 50):
        clock.shift(DAY)
        attempt = grade(win(owner), accuracy)
    grade(win(other), 95)
    rows = boards.Board(attempt.day, "week", owner).page().rows
    assert [(row.name, row.accuracy, row.days) for row in rows] == [("ada", 70.0, 7), ("bram", 19.0, 1)]
    clock.shift(6 * DAY)
    assert board("week") == [(1, "bram"), (2, "ada")]
    clock.shift(DAY)
    assert board("week") == []


@pytest.mark.parametrize("kind", ["results", "skill", "week"])
def test_a_fuller_board_takes_no_more_queries(day, owner, kind):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            boards.Board(day, kind, owner).page()
        return len(captured)

    grade(win(owner), 50)
    alone = queries()
    for letter in "abcde":
        grade(lose(account(f"player-{letter}")), 60)
    assert queries() == alone
