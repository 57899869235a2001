"""The seats' cards. They are drawn with the page, and cards.js keeps them up to date from each script."""

from dataclasses import dataclass

from games.presentation.scene import Scene
from games.presentation.standings import Standing
from games.presentation.view import LEVEL_NAMES, SeatView


@dataclass(frozen=True, slots=True)
class Card:
    seat: SeatView
    # The corner of the board that has its yard, clockwise from 0 at the bottom left.
    side: int
    # Whether the corner beside it is empty, so that it has a whole row.
    is_wide: bool
    # Blank for a person.
    level: str
    standing: Standing
    # 0 before its first roll.
    die: int
    # For each token that it must bring home, whether one is there.
    homes: list[bool]
    may_pick_avatar: bool
    partner: SeatView | None


def cards(scene: Scene) -> list[Card]:
    """In the order of play, from the viewer's seat."""
    view = scene.view
    dice = {step["seat"]: step["die"] for step in scene.steps} | ({view.turn: view.die} if view.die else {})
    sides = [scene.board.side(seat.index) for seat in view.seats]
    found = [
        Card(
            seat,
            sides[seat.index],
            3 - sides[seat.index] not in sides,
            str(LEVEL_NAMES.get(seat.level, "")),
            standing,
            dice.get(seat.index, 0),
            [count < standing.home for count in range(view.state.goal)],
            may_pick_avatar=seat.index in view.you and not seat.computer,
            partner=None if (partner := view.state.partner(seat.index)) is None else view.seats[partner],
        )
        for seat, standing in zip(view.seats, scene.standings, strict=True)
    ]
    return sorted(found, key=lambda card: card.side)
