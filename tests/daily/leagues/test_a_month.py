"""Twelve simulated players' month, against a sum that shares no code with the site's."""

import csv
import io
import random

import pytest

from daily.services import rulings
from players.services import deletion
from rooms.services import joining
from tests.accounts.signing import signed_in
from tests.daily.playing import account, at, grade, lose, resign, win
from tests.rooms.forming import room_of

NAMES = ["ann", "ben", "cat", "dev", "eva", "fay", "gus", "hal", "ida", "jon", "kay", "lev"]
MARCH_FIRST = -9


def play(user, chance):
    """Play a game, and say what ranks it under each ranking: the higher the better."""
    # So few different values give many ties.
    accuracy, amount = chance.choice([62.5, 80.0, 80.1, 91.3, 100.0]), chance.randint(1, 3)
    kind = chance.choices(["won", "lost", "resigned"], [5, 4, 1])[0]
    if kind == "resigned":
        return resign(user), {"accuracy": (0, 0), "results": (0, 0)}
    choices = 4 if chance.random() < 0.1 else 15
    attempt = grade(win(user, amount) if kind == "won" else lose(user, amount), accuracy, choices=choices)
    by_accuracy = (2, accuracy) if choices >= 10 else (1, 0)
    return attempt, {"accuracy": by_accuracy, "results": (2 if kind == "won" else 1, -amount)}


def added_up(month, names, ranked_by):
    """A point for each of the day's players whom you equal or beat, yourself included."""
    earned = {name: [] for name in names}
    for games in month:
        for name, own in games.items():
            earned[name].append(sum(own[ranked_by] >= each[ranked_by] for each in games.values()))
    totals = {name: sum(sorted(points)[-20:]) for name, points in earned.items()}
    rows = [
        {
            "rank": 1 + sum(total > totals[name] for total in totals.values()),
            "name": name,
            "points": totals[name],
            "days": len(earned[name]),
        }
        for name in names
    ]
    return sorted(rows, key=lambda row: (row["rank"], row["name"]))


@pytest.mark.slow
@pytest.mark.postgres
def test_twelve_players_month_gives_the_table_of_an_independent_sum(db, clock, unscreened):
    chance, month, attempts = random.Random(17), [], {}
    players, outsider = {name: account(name) for name in NAMES}, account("outsider")
    clock.move_to(at(MARCH_FIRST, 0))
    leagues = [room_of(*list(players.values())[:-1], ranked_by=each) for each in ("accuracy", "results")]
    for date in range(31):
        clock.move_to(at(MARCH_FIRST + date, 23, 59))
        month.append({})
        for number, (name, user) in enumerate(players.items()):
            if chance.random() < 0.95 - 0.05 * number:
                attempts[date, name], month[-1][name] = play(user, chance)
        if date % 10 == 0:
            grade(win(outsider, 1), 100)
        if date < 12:
            month[-1].pop("lev", None)
        if date == 12:
            for league in leagues:
                joining.join(league.code, players["lev"])

    clock.move_to(at(MARCH_FIRST + 31, 1))
    grade(win(players["ben"], 1), 100)
    best_day = max(
        (date for date in range(31) if "ben" in month[date]), key=lambda d: month[d]["ben"]["accuracy"]
    )
    assert rulings.strike(attempts[best_day, "ben"].id, "Scouted")
    del month[best_day]["ben"]
    deletion.erase(players["ann"])
    players["Anonymous"] = players.pop("ann")
    month = [{name.replace("ann", "Anonymous"): game for name, game in games.items()} for games in month]

    client = signed_in(players["cat"])
    for league in leagues:
        expected = added_up(month, players, league.ranked_by)
        assert min(row["days"] for row in expected) < 20 < max(row["days"] for row in expected)
        assert any(len({game[league.ranked_by] for game in games.values()}) < len(games) for games in month)
        assert client.get(f"/api/v1/leagues/{league.code}/?month=2031-03").json()["results"] == expected
        page = client.get(f"/leagues/{league.code}/months/2031-03/")
        assert [(row.name, row.points) for row in page.context["table"].rows] == [
            (row["name"], row["points"]) for row in expected
        ]
        text = client.get(f"/leagues/{league.code}/months/2031-03.csv").content.decode("utf-8-sig")
        assert [row[:4] for row in csv.reader(io.StringIO(text))][1:] == [
            [str(value) for value in row.values()] for row in expected
        ]
        [(_march, champions)] = client.get(f"/leagues/{league.code}/champions/").context["rows"]
        assert [row.name for row in champions] == [row["name"] for row in expected if row["rank"] == 1]
