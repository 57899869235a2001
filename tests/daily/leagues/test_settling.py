"""A finished month is stored once, and only a moderator's ruling changes it."""

import json

import pytest

from accounts import bots
from daily import tasks
from daily.models import Attempt, MonthEntry
from daily.presentation import leagues
from daily.services import rulings
from daily.services.leagues import months, ranking, settling, tables
from players.services import deletion, export, moderation
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import tab_of, table
from tests.daily.playing import NOON, at, begin, grade, win
from tests.ludo_site.histories import make_moderator

APRIL_FIRST = 22
MARCH = [(1, "bram", 3, 1), (2, "cleo", 2, 1), (3, "ada", 1, 1)]


@pytest.fixture
def closed(league, clock, owner, other, stranger):
    """March has closed, and nothing has looked at it since. By results, the order would be the reverse."""
    joining.join(league.code, stranger)
    for user, rolls, accuracy in [(owner, 1, 70), (stranger, 2, 80), (other, 3, 90)]:
        grade(win(user, rolls), accuracy)
    clock.move_to(at(APRIL_FIRST, 1))
    return league


def march(league):
    return table(league, "2031-03")


def champions(league):
    found = tables.champions(league, months.find("2031-03"))
    return found and [row.name for row in found]


@pytest.mark.parametrize("was_settled", [False, True])
@pytest.mark.parametrize("event", ["deletion", "bot", "leaving", "ranking"])
def test_nothing_that_a_player_does_changes_a_finished_month(closed, owner, other, event, was_settled):
    if was_settled:
        tasks.settle_months()
        assert MonthEntry.objects.count() == 3
    {
        "deletion": lambda: deletion.erase(other),
        "bot": lambda: bots.declare(other),
        "leaving": lambda: joining.leave(closed.code, other),
        "ranking": lambda: ranking.change(closed.code, owner, "results"),
    }[event]()
    first = "Anonymous" if event == "deletion" else "bram"
    assert (march(closed), champions(closed)) == ([(1, first, 3, 1), *MARCH[1:]], [first])
    day = [(row.rank, row.name, row.points) for row in tables.of_day([closed], NOON.date())[closed.id]]
    assert day == [row[:3] for row in march(closed)]
    [(_membership, own, players)] = leagues.own_ranks(owner, NOON.date())
    assert (own.rank, own.points, players) == (3, 1, 3)


def test_a_settled_day_keeps_the_place_of_a_game_that_is_gone(closed, owner, other):
    tasks.settle_months()
    other.daily_attempts.get().game.delete()
    page = signed_in(owner).get(f"{tab_of(closed)}days/2031-03-10/")
    first, _attempt = page.context["day"].rows[0]
    assert (first.name, first.points) == ("bram", 3)
    assert ("Still playing" in page.text, "2031-03-10/bram/" in page.text) == (False, False)


def test_deleted_players_are_told_apart_and_lead_to_no_page(closed, owner, other, stranger):
    deletion.erase(other)
    deletion.erase(stranger)
    assert {name for _rank, name, *_rest in march(closed)} == {"Anonymous", "Anonymous 2", "ada"}
    client, home = signed_in(owner), tab_of(closed)
    for part in ("champions/", "months/2031-03/", "days/2031-03-10/"):
        page = client.get(home + part).text
        assert ("Anonymous" in page, "/Anonymous" in page, "Still playing" in page) == (True, False, False)
    assert client.get(f"{home}days/2031-03-10/Anonymous/").status_code == 404


@pytest.mark.parametrize("was_settled", [False, True])
@pytest.mark.parametrize("ruling", ["strike", "bar", "suspend"])
def test_a_ruling_changes_a_finished_month_until_it_is_undone(closed, other, stranger, ruling, was_settled):
    moderator, attempt = make_moderator(), other.daily_attempts.get()
    if was_settled:
        tasks.settle_months()
    if ruling == "strike":
        rulings.strike(attempt.id, "Scouted")
    else:
        moderation.impose(moderator, other, ruling, "Two accounts")
    deletion.erase(stranger)
    assert march(closed)[:2] == [(1, "Anonymous", 2, 1), (2, "ada", 1, 1)]
    if ruling == "strike":
        rulings.restore(attempt.id)
    else:
        moderation.lift(moderator, other, ruling, "On appeal")
    assert march(closed) == [MARCH[0], (2, "Anonymous", 2, 1), MARCH[2]]


@pytest.mark.parametrize("ruling", ["strike", "bar", "suspend"])
def test_deleting_an_account_does_not_undo_a_ruling(closed, other, ruling):
    if ruling == "strike":
        rulings.strike(other.daily_attempts.get().id, "Scouted")
    else:
        moderation.impose(make_moderator(), other, ruling, "Two accounts")
    deletion.erase(other)
    assert march(closed) == [(1, "cleo", 2, 1), (2, "ada", 1, 1)]


@pytest.mark.parametrize(
    ("tries", "before", "after"), [(0, None, "bram"), (settling.MOST_TRIES, ["ada"], "ada")]
)
def test_a_month_waits_for_an_accuracy_and_one_that_comes_too_late_changes_nothing(
    league, clock, owner, other, tries, before, after
):
    grade(win(owner), 70)
    late = win(other)
    Attempt.objects.filter(id=late.id).update(grade_tries=tries)
    clock.move_to(at(APRIL_FIRST, 1))
    page = signed_in(owner).get(f"/leagues/{league.code}/champions/").text
    assert (champions(league), "once the last accuracy" in page) == (before, before is None)
    grade(late, 90)
    assert champions(league) == [after]


def test_a_game_that_the_close_cut_short_counts_before_the_sweeper_has_ended_it(league, clock, owner, other):
    clock.move_to(at(APRIL_FIRST - 1, 23))
    grade(win(owner), 70)
    begin(other)
    clock.move_to(at(APRIL_FIRST, 1))
    assert march(league) == [(1, "ada", 2, 1), (2, "bram", 1, 1)]


def test_the_task_settles_every_month_that_has_closed_and_the_export_has_the_players_part(
    closed, clock, other
):
    clock.move_to(at(APRIL_FIRST + 61, 0, 59))
    for _run in range(2):
        tasks.settle_months()
    assert json.loads("".join(export.as_json(other)))["league_months"] == [
        {"league": "The office", "month": "2031-03", "places": {"2031-03-10": 1}},
        {"league": "The office", "month": "2031-04", "places": {}},
    ]
