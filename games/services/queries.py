"""The two reads that every move and every fresh board need."""

from accounts.models import User
from core import rows
from games.models import DiceSequence, Game, Seat, Step

_GAME, _SEAT, _DICE, _STEP = (
    rows.Columns(Game),
    rows.Columns(Seat),
    rows.Columns(DiceSequence),
    rows.Columns(Step),
)
_USER = rows.Columns(
    User,
    only=["id", "username", "allowed_name", "is_guest", "is_staff", "is_bot", "avatar", "device_avatars"],
)
_GAMES = f"""
    SELECT {_SEAT.sql}, {_USER.sql}, {_GAME.sql}, {_DICE.sql}
    FROM games_game
    JOIN games_seat ON game_id = games_game.id
    LEFT JOIN accounts_user ON accounts_user.id = user_id
    LEFT JOIN games_dicesequence ON games_dicesequence.id = dice_id
    WHERE games_game.id IN ({{}}) ORDER BY "index"
"""
_STEPS = f"""
    SELECT {_STEP.sql} FROM games_step
    WHERE game_id = %s AND version > %s AND version <= %s AND (taken_back_in IS NULL OR taken_back_in > %s)
    ORDER BY number
"""


def games_with_seats(game_ids: list[str]) -> dict[str, tuple[Game, list[Seat]]]:
    """By id: each game with its dice, and its seats with their users."""
    found: dict[str, tuple[Game, list[Seat]]] = {}
    for row in rows.select(_GAMES.format(", ".join(["%s"] * len(game_ids))), game_ids) if game_ids else ():
        seat = _SEAT.take(row)
        if seat.user_id:
            seat.user = _USER.take(row)
        else:
            del row[: len(_USER.names)]
        if seat.game_id not in found:
            game = _GAME.take(row)
            if game.dice_id:
                game.dice = _DICE.take(row)
            found[game.id] = (game, [])
        seat.game, seats = found[seat.game_id]
        seats.append(seat)
    return found


def steps_between(game_id: str, after: int, version: int) -> list[Step]:
    """The steps that stood at `version`, and came after the version `after`."""
    return [_STEP.take(row) for row in rows.select(_STEPS, [game_id, after, version, version])]
