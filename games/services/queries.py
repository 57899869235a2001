"""The two reads that every move and every fresh board need, in SQL.

Building them with `filter` and `select_related` each time made a move cost 1.7 times the benchmark's floor.
"""

from datetime import UTC
from typing import Any

from accounts.models import User
from games.models import DiceSequence, Game, Seat, Step

# In the order of the model's fields. A user's other fields are read if something asks for them.
_USER = ["id", "username", "is_guest", "is_bot", "avatar", "device_avatars"]
_SEAT = [field.attname for field in Seat._meta.fields]
_DICE = [field.attname for field in DiceSequence._meta.fields]
_JOINED = {"s": _SEAT, "u": _USER, "d": _DICE}
_COLUMNS = ", ".join(f'{table}."{name}" AS {table}_{name}' for table in _JOINED for name in _JOINED[table])
_GAMES = f"""
    SELECT g.*, {_COLUMNS}
    FROM games_game g
    JOIN games_seat s ON s.game_id = g.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    LEFT JOIN games_dicesequence d ON d.id = g.dice_id
    WHERE g.id IN ({{}}) ORDER BY s."index"
"""
_STEPS = """
    SELECT * FROM games_step
    WHERE game_id = %s AND version > %s AND version <= %s AND (taken_back_in IS NULL OR taken_back_in > %s)
    ORDER BY number
"""


def games_with_seats(game_ids: list[str]) -> dict[str, tuple[Game, list[Seat]]]:
    """By id: each game with its dice, and its seats with their users."""
    found: dict[str, tuple[Game, list[Seat]]] = {}
    for row in (
        Game.objects.raw(_GAMES.format(", ".join(["%s"] * len(game_ids))), game_ids) if game_ids else ()
    ):
        game, seats = found.setdefault(row.id, (row, []))
        seat = _joined(Seat, row, "s")
        seat.game = game
        if seat.user_id:
            seat.user = _joined(User, row, "u")
        if game.dice_id and not seats:
            game.dice = dice = _joined(DiceSequence, row, "d")
            # SQLite gives a joined column's time with no zone. Both databases give it in UTC.
            dice.reveal_at = dice.reveal_at and dice.reveal_at.replace(tzinfo=UTC)
        seats.append(seat)
    return found


def steps_between(game_id: str, after: int, version: int) -> list[Step]:
    """The steps that stood at `version`, and came after the version `after`."""
    return list(Step.objects.raw(_STEPS, [game_id, after, version, version]))


def _joined(model: Any, row: Game, table: str) -> Any:
    names = _JOINED[table]
    values = [getattr(row, f"{table}_{name}") for name in names]
    return model.from_db(Game.objects.db, names, values)
