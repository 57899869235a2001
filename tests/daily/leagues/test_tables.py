import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import bots
from accounts.models import User
from daily.models import Attempt
from daily.services import days, rulings
from daily.services.leagues import months, ranking, tables
from games.models import Game
from players.services import merging, moderation
from rooms.models import Membership
from rooms.services import joining, owning
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import tab_of, table
from tests.daily.playing import DAY, account, at, begin, finish, grade, guest, lose, resign, win
from tests.ludo_site.histories import make_moderator
from tests.rooms.forming import membership, room_of

APRIL_FIRST = 22


def today(league):
    return [(row.rank, row.name, row.points) for row in tables.of_day([league], days.today())[league.id]]


def champions(league, viewer):
    rows = signed_in(viewer).get(f"/leagues/{league.code}/champions/").context["rows"]
    return {str(month): first and [row.name for row in first] for month, first in rows}


def test_a_day_is_ranked_by_accuracy_unless_the_owner_chooses_results(day):
    ann, ben, cat, dev, eva, fay = players = [account(n) for n in ("ann", "ben", "cat", "dev", "eva", "fay")]
    league = room_of(*players)
    grade(lose(ann, 30), 95)
    grade(win(ben, 5), 80)
    grade(win(cat, 6), 80)
    grade(win(dev, 4), 100, choices=9)
    resign(eva)
    begin(fay)
    assert today(league) == [(1, "ann", 5), (2, "ben", 4), (2, "cat", 4), (4, "dev", 2), (5, "eva", 1)]
    ranking.change(league.code, ann, "results")
    assert table(league) == [
        *[(1, "dev", 5, 1), (2, "ben", 4, 1), (3, "cat", 3, 1)],
        *[(4, "ann", 2, 1), (5, "eva", 1, 1), (6, "fay", 0, 0)],
    ]


def test_a_game_earns_nothing_by_accuracy_until_it_is_graded(league, owner, other):
    grade(win(owner), 70)
    waiting = win(other)
    assert today(league) == [(1, "ada", 1), (2, "bram", 0)]
    page = signed_in(other).get(f"/leagues/{league.code}/days/today/").text
    assert all(text in page for text in ('"rank">–<', "<b>…</b>", 'points">–<', "once its accuracy"))
    assert table(league) == [(1, "ada", 1, 1), (2, "bram", 0, 0)]
    grade(waiting, 90)
    assert today(league) == [(1, "bram", 2), (2, "ada", 1)]


@pytest.mark.parametrize("what", ["strike", "bar", "suspend", "bot", "unranked"])
def test_a_result_that_no_leaderboard_lists_counts_for_nothing(league, owner, other, what):
    grade(win(owner), 70)
    best = grade(win(guest() if what == "unranked" else other), 90)
    if what == "strike":
        rulings.strike(best.id, "Scouted")
    elif what == "bot":
        bots.declare(other)
    elif what == "unranked":
        merging.merge(best.user, other)
    else:
        moderation.impose(make_moderator(), other, what, "Two accounts")
    assert today(league) == [(1, "ada", 1)]
    assert table(league) == [(1, "ada", 1, 1), *[(2, "bram", 0, 0)] * (what in ("strike", "unranked"))]
    if what != "suspend":
        assert signed_in(other).get(tab_of(league)).context["day"].note


def test_results_count_from_the_day_of_joining_even_those_from_earlier_that_day(league, clock, stranger):
    grade(win(stranger), 90)
    clock.shift(DAY)
    grade(win(stranger), 90)
    joining.join(league.code, stranger)
    assert table(league)[0] == (1, "cleo", 1, 1)


def test_a_month_has_its_champions_once_its_last_day_has_closed(league, clock, owner, other):
    clock.move_to(at(APRIL_FIRST - 1, 23, 59))
    grade(win(owner), 80)
    late = begin(other)
    clock.move_to(at(APRIL_FIRST, 0, 59))
    assert champions(league, owner) == {"2031-03": None}
    assert "named at 01:00 UTC" in signed_in(owner).get(f"/leagues/{league.code}/months/2031-03/").text
    last = grade(finish(late), 80)
    assert table(league) == [(1, "ada", 0, 0), (1, "bram", 0, 0)]
    clock.move_to(at(APRIL_FIRST + 30, 1))
    assert champions(league, owner) == {"2031-04": [], "2031-03": ["ada", "bram"]}
    rulings.strike(last.id, "Scouted")
    assert champions(league, owner)["2031-03"] == ["ada"]


def test_joining_leaving_and_a_new_ranking_change_no_month_that_has_ended(
    league, clock, owner, other, stranger
):
    grade(win(owner, 5), 70)
    grade(win(other, 9), 80)
    grade(win(stranger, 1), 99)
    march = table(league)
    clock.move_to(at(APRIL_FIRST, 12))
    grade(win(other, 9), 80)
    joining.join(league.code, stranger)
    owning.remove(league.code, owner, membership(league, other))
    for ranked_by in ("results", "accuracy", "results"):
        ranking.change(league.code, owner, ranked_by)
    assert table(league, "2031-03") == march == [(1, "bram", 2, 1), (2, "ada", 1, 1)]
    april = table(league)
    assert [name for _rank, name, *_rest in april] == ["ada", "cleo"]
    clock.shift(30 * DAY)
    owning.allow_back(league.code, owner, membership(league, other))
    joining.join(league.code, other)
    assert (table(league, "2031-03"), table(league, "2031-04")) == (march, april)


def test_someone_who_leaves_and_returns_within_the_month_has_their_points_back(league, clock, other):
    grade(win(other), 80)
    clock.shift(DAY)
    joining.leave(league.code, other)
    assert table(league) == [(1, "ada", 0, 0)]
    joining.join(league.code, other)
    assert table(league)[0] == (1, "bram", 1, 1)


def test_months_turn_at_the_years_end_and_know_leap_days(clock):
    december, february = months.find("2030-12"), months.find("2028-02")
    assert (str(december.next), december.next.previous) == ("2031-01", december)
    assert (len(february.dates_so_far()), len(months.current().dates_so_far())) == (29, 10)


def add_players(first, count, league=None):
    """Each with a graded result today."""
    users = User.objects.bulk_create(User(username=f"p{n}") for n in range(first, first + count))
    games = Game.objects.bulk_create(Game(origin_key="daily", rules="classic") for _user in users)
    result = {
        "day_id": days.today(),
        "outcome": "won",
        "rolls": 70,
        "distance": 0,
        "score": 70,
        "listed": True,
    }
    Attempt.objects.bulk_create(
        Attempt(user=user, game=game, skill=user.id % 300, accuracy=80, **result)
        for user, game in zip(users, games, strict=True)
    )
    if league:
        Membership.objects.bulk_create(Membership(room=league, user=user) for user in users)


def test_every_page_takes_as_many_queries_with_500_members_as_with_3(league, clock, owner):
    grade(win(owner), 0)
    client, home = signed_in(owner), tab_of(league)
    parts = ["", "days/today/", "months/2031-03/", "months/2031-03.csv", "members/"]
    paths = [*(home + part for part in parts), f"/api/v1{home}", "/leagues/", "/daily/"]

    def counts():
        found = []
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found.append(len(queries))
        return found

    add_players(0, 1, league)
    # A first visit also fills caches.
    counts()
    few = counts()
    add_players(1, 497, league)
    assert counts() == few
    page = client.get(home)
    assert (page.context["table"].count, len(page.context["table"].rows)) == (500, 16)
    assert page.context["table"].rows[-1].name == page.context["day"].rows[-1][0].name == "ada"


@pytest.mark.sqlite
def test_the_database_does_no_more_work_for_a_league_when_the_site_grows(league, owner, stranger):
    add_players(0, 10, league)
    client = signed_in(owner)

    def instructions():
        """SQLite's own count of its steps, which does not depend on the machine's speed."""
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        try:
            for path in (tab_of(league), "/leagues/"):
                assert client.get(path).status_code == 200
        finally:
            connection.connection.set_progress_handler(None, 1)
        return len(steps)

    instructions()
    before = instructions()
    add_players(10, 499, room_of(stranger))
    assert instructions() < 1.1 * before
