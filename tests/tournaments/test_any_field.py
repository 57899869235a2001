"""Whole tournaments, through the services and real games, for any number of entrants and any no-shows."""

import random
import secrets
from collections import Counter

import pytest

from games.engine.board import HOME
from games.models import Seat
from games.services import actions
from games.services.loading import load
from tests.games.playing import play_to_the_end, rig
from tests.tournaments import running
from tournaments.models import Entrant, Match, MatchPlayer
from tournaments.services import entries, hosting, matches, rounds

# Each count from 2 to 40 is run. Small ones run in all ways, and for the others the ways take turns.
WAYS = [("knockout", 2), ("rounds", 4), ("knockout", 4), ("rounds", 2)]
FIELDS = [(count, *way) for count in range(2, 41) for way in (WAYS if count < 8 else [WAYS[count % 4]])]


def finish(game_id, chance):
    """Most end by resigning, and the rest from just short of home, which is quicker than playing."""
    people = running.players_in(game_id)
    if chance.random() < 0.05:
        actions.make_void(game_id)
        return
    for user in chance.sample(people, chance.randrange(len(people)) if len(people) > 2 else 1):
        actions.resign(game_id, user)
    if not (table := load(game_id)).game.ending:
        rig(table, position=table.game.position.replace("0,0", f"{HOME - 3},{HOME - 1}"))
        play_to_the_end(game_id, "easy")


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize(("count", "format", "seats"), FIELDS)
def test_it_ends_with_everyone_ranked_and_nobody_seated_twice(
    owner, later, monkeypatch, count, format, seats
):
    chance = random.Random(f"{count} {format}")
    monkeypatch.setattr(secrets, "SystemRandom", lambda: chance)
    monkeypatch.setattr(secrets, "token_bytes", chance.randbytes)
    everyone = running.people(count)
    code = running.tournament_of(owner, everyone, format, seats, rounds=2)
    never_come = set(chance.sample(everyone, round(count * chance.choice([0, 0.1, 0.3, 0.7]))))
    later(3600)
    hosting.start(code, owner)
    for _step in range(12):
        if running.stored(code).status == "finished":
            break
        later(rounds.BREAK)
        running.attend(user for user in everyone if user not in never_come and chance.random() < 0.95)
        if chance.random() < 0.3:
            entries.withdraw(code, chance.choice(everyone))
        running.work()
        later(matches.WAIT)
        running.work()
        seated = Counter(user for game in running.running_games(code) for user in running.players_in(game))
        assert set(seated.values()) <= {1}
        for game_id in running.running_games(code):
            finish(game_id, chance)
        running.work()
        later(rounds.LONGEST_GRADING if running.stored(code).round == running.stored(code).rounds else 0)

    tournament, rows = running.stored(code), running.results(code, owner).standings
    assert tournament.status == "finished"
    assert sorted(row.entrant.name for row in rows) == [user.username for user in everyone]
    given = [row.standing.rank for row in rows]
    best = 2 if running.results(code, owner).no_champion else 1
    assert given == [max(best, given.index(rank) + 1) for rank in given]
    points = [row.standing.points for row in rows]
    assert points == sorted(points, reverse=True)
    assert not Seat.objects.filter(user__in=never_come)
    assert not Match.objects.filter(ended_at=None)
    assert sorted({match.round for match in Match.objects.all()}) == list(range(1, tournament.round + 1))
    games = Counter(Seat.objects.values_list("user", "game"))
    drawn = MatchPlayer.objects.filter(seat__isnull=False).values_list("entrant__user", "match__game")
    assert games == Counter(drawn)
    if format == "knockout":
        champions = list(Entrant.objects.filter(out="").values_list("user__username", flat=True))
        assert champions in ([], [rows[0].entrant.name])
        assert given.count(1) <= 1
    elif Entrant.objects.filter(out="").count() > 1:
        assert tournament.round == 2
