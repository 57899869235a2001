"""Fills the benchmark's database with finished games: `python -m benchmarks.load.filler COUNT`."""

import argparse
from dataclasses import replace

import django
from django.db import connection, transaction
from django.db.models import Model

from games.engine.turns import movable


def copy(model: type[Model], count: int, where: str, **changed: str) -> None:
    """Insert `count` copies of the rows that match, with these columns as SQL of the copy's number, `n`."""
    columns = [str(field.column) for field in model._meta.concrete_fields]
    columns = [column for column in columns if column != "id" or column in changed]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count}) "
            f"INSERT INTO {table} ({names}) SELECT {values} FROM copies, {table} WHERE {where}"
        )


def fill(count: int, player: str, rolls: int) -> None:
    from accounts.models import User
    from games.models import Game, Seat, Step
    from games.services import actions, setups, starting, timers
    from games.services.loading import load

    user = User.objects.filter(username=player).first() or User.objects.create_user(player)
    dice = starting.new_dice(bytes(range(32)))
    game = starting.start(replace(setups.against_computers(user, "one-opponent"), shared_dice=dice)).game
    while (loaded := load(game.id)).game.rolls < rolls:
        # The site's own worker may play the computer's turn first.
        if loaded.seat_in_turn.computer:
            timers.wake(game.id, loaded.game.version)
        elif loaded.game.die:
            actions.move(game.id, user, loaded.game.version, movable(loaded.state, loaded.game.die)[0])
        else:
            actions.roll(game.id, user, loaded.game.version)
    actions.resign(game.id, user)
    # Twelve digits, in no order, as real ids are in none.
    new_id = "CAST(100000000000 + CAST(n AS BIGINT) * 618033988749 % 899999999999 AS TEXT)"
    with transaction.atomic():
        copy(Game, count, f"id = '{game.id}'", id=new_id)
        for model in (Seat, Step):
            copy(model, count, f"game_id = '{game.id}'", game_id=new_id)
    with connection.cursor() as cursor:
        cursor.execute(
            "CHECKPOINT" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
        cursor.execute("ANALYZE")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("count", type=int)
    parser.add_argument("--player", default="filler")
    parser.add_argument("--rolls", type=int, default=2, help="how long each game is")
    django.setup()
    fill(**vars(parser.parse_args()))
