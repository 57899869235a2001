"""Who finished where, and who has captured."""

from games.engine.outcome import Outcome
from games.engine.record import final_places
from games.services.loading import LoadedGame


def ranks(loaded: LoadedGame) -> list[int | None]:
    """Each seat's place as results keep it: a seat that left has none, and those who stayed move up."""
    places = final_places(loaded.state, loaded.game.winner)
    stayed = [None if seat.left else place for seat, place in zip(loaded.seats, places, strict=True)]
    taken = sorted({place for place in stayed if place})
    return [place and taken.index(place) + 1 for place in stayed]


def have_captured(loaded: LoadedGame) -> list[bool]:
    if firsts := loaded.game.first_captures:
        return [first is not None for first in firsts]
    return [seat.index in loaded.state.captured for seat in loaded.seats]


def note_capture(first_captures: list[int | None], outcome: Outcome, number: int) -> None:
    """Bring `Game.first_captures` up to date with step `number`."""
    if outcome.captured and first_captures[outcome.seat] is None:
        first_captures[outcome.seat] = number
    elif outcome.third_six and outcome.before.turn_start:
        forget_captures(first_captures, number - outcome.before.sixes)


def forget_captures(first_captures: list[int | None], since: int) -> None:
    first_captures[:] = [None if first is None or first >= since else first for first in first_captures]
