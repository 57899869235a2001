"""Fills a site's database, for `Site.fill`. The site's first user, whose id is 1, has a part in it all."""

import secrets
from dataclasses import replace
from datetime import timedelta
from typing import Any
from unittest import mock

from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from chat.models import Conversation, Message
from daily.models import Attempt, LeaderboardKind, Tally
from daily.services import days, scores, screening
from games import origins
from games.engine.rules import CLASSIC
from games.engine.turns import movable
from games.models import Game
from games.services import actions, setups, starting, timers
from games.services.loading import load
from rooms.models import Membership, Room

# Twelve digits, in no order, as real ids are in none.
_NEW_ID = "CAST(100000000000 + n * 618033988749 %% 899999999999 AS TEXT)"


def games(count: int, rolls: int) -> None:
    """Copies of a game that the first user resigned after so many rolls."""
    user, dice = User.objects.get(pk=1), starting.new_dice(bytes(range(32)))
    game = starting.start(replace(setups.against_computers(user, "one-opponent"), shared_dice=dice)).game
    while (loaded := load(game.id)).game.rolls < rolls:
        # The site's own worker may play the computer's turn first.
        if loaded.seat_in_turn.computer:
            timers.wake(game.id, loaded.game.version)
        elif loaded.game.die:
            actions.move(game.id, user, loaded.game.version, movable(loaded.state, loaded.game.die)[0])
        else:
            actions.roll(game.id, user, loaded.game.version)
    ended = actions.resign(game.id, user)
    with transaction.atomic():
        _copy(ended.game, 1, count, id=_NEW_ID)
        for row in (*ended.game.seats.all(), *ended.steps()):
            _copy(row, 1, count, game_id=_NEW_ID)
    _settle()


def duels(count: int) -> None:
    """Finished games from the queue, which the lobby would list if they were running."""
    games(count, 2)
    Game.objects.exclude(ending="").update(origin_key="online-duel", turn_seconds=30)
    _settle()


def slow_games(count: int) -> None:
    """Copies of a slow game of two, among a thousand new players. None is due for some hours."""
    first, players, size = 1_000_000, 1000, count // 100
    _copy(User(), first, first + players, id="n", username="'slow' || n")
    people = [setups.Person(user) for user in User.objects.filter(pk__in=[first, first + 1])]
    made = starting.start(setups.Setup(origins.CUSTOM, CLASSIC, people, turn_hours=72))
    assert made.game.due_at
    with transaction.atomic():
        for start in range(1, count + 1, size):
            made.game.due_at -= timedelta(minutes=20)
            _copy(made.game, start, start + size - 1, id=_NEW_ID)
        for seat in made.seats:
            _copy(seat, 1, count, game_id=_NEW_ID, user_id=f"{first + seat.index} + n %% {players}")
        for step in made.steps()[:2]:
            _copy(step, 1, count, game_id=_NEW_ID)
    _settle()


def results(players: int, day_count: int) -> None:
    """Each player has a result on each of the last days."""
    _copy(User(), 2, players, id="n", username="'player' || n")
    # Screening takes seconds for each day.
    with mock.patch.object(screening, "fair_seed", side_effect=lambda version: secrets.token_bytes(32)):
        for days_ago in reversed(range(day_count)):
            _results_of_a_day(days_ago, players)
    _settle()


def league(members: int, day_count: int) -> None:
    results(members, day_count)
    began = timezone.now() - timedelta(days=day_count)
    chat = Conversation.objects.create(kind="room")
    made = Room.objects.create(code="league", name="A league", created_at=began, conversation=chat)
    _copy(Membership(room=made, joined_at=began), 1, members, user_id="n")


def messages(count: int) -> None:
    """In the site's one chat, and all by a second user."""
    _copy(User(username="bram"), 2, 2, id="n")
    text = "Eight o'clock? The call is at https://meet.example.com/family"
    _copy(Message(conversation=Conversation.objects.get(), writer_id=2, text=text), 1, count, number="n")
    Conversation.objects.update(last_number=count)
    _settle()


@transaction.atomic
def _results_of_a_day(days_ago: int, players: int) -> None:
    """45% lose, the first user among them, 45% win, and 10% resign, which makes one huge tie."""
    day = days.publish(days.today() - timedelta(days=days_ago))
    game_id, position = f"'g' || (10000000000 + {days_ago * players} + n)", "56,56,56,56/0,0,0,0 0 0"
    _copy(Game(origin_key="daily", rules="classic", position=position, ending="home"), 1, players, id=game_id)
    # Sums of unrelated remainders give bell curves, whose tails fill up as more people play.
    rolls = "(55 + n * 7919 %% 31 + n * 104729 %% 37 + n * 1299709 %% 41)"
    distance = "(1 + n * 7919 %% 71 + n * 104729 %% 73 + n * 1299709 %% 79)"
    skill = "(n * 7919 %% 331 + n * 104729 %% 337 + n * 1299709 %% 317)"

    def by_outcome(won: object, lost: object, resigned: object) -> str:
        return f"CASE WHEN n %% 20 < 9 THEN {lost} WHEN n %% 20 < 18 THEN {won} ELSE {resigned} END"

    _copy(
        Attempt(day=day, listed=True),
        1,
        players,
        user_id="n",
        game_id=game_id,
        outcome=by_outcome("'won'", "'lost'", "'resigned'"),
        rolls=rolls,
        distance=distance,
        score=by_outcome(rolls, f"{scores.LOST} + {distance}", scores.GAVE_UP),
        skill=by_outcome(skill, skill, "NULL"),
        accuracy=f"(1000 - {skill}) / 10.0",
        moves="'moves' || n",
    )
    Tally.objects.bulk_create(
        Tally(date=day.date, board=board, score=score, players=count)
        for board, column in ((LeaderboardKind.RESULTS, "score"), (LeaderboardKind.SKILL, "skill"))
        for score, count in day.attempts.exclude(**{column: None}).values_list(column).annotate(Count("id"))
    )


def _copy(row: Any, first: int, last: int, **columns: str) -> None:
    """Insert a copy of a row for each `n` in a range, with some columns given as SQL."""
    names, values, parameters = [], [], []
    for field in row._meta.concrete_fields:
        if field.column in columns:
            values.append(columns[field.column])
        elif field.primary_key or field.generated or getattr(row, field.attname) is None:
            continue
        else:
            values.append("%s")
            parameters.append(field.get_db_prep_save(getattr(row, field.attname), connection))
        names.append(connection.ops.quote_name(field.column))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE counter(n) AS (SELECT CAST({first} AS BIGINT)"
            f" UNION ALL SELECT n + 1 FROM counter WHERE n < {last})"
            f" INSERT INTO {row._meta.db_table} ({', '.join(names)}) SELECT {', '.join(values)} FROM counter",
            parameters,
        )


def _settle() -> None:
    """Do now what each database would soon do by itself."""
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
