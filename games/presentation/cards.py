"""The seats' cards. They are drawn with the page, and cards.js keeps them up to date from each script."""

from typing import Any

from games.presentation.levels import name_of
from games.presentation.scene import Scene


def cards(scene: Scene) -> list[dict[str, Any]]:
    """In the order of play, from the viewer's seat. A side is an arm, clockwise from the bottom."""
    view = scene.view
    sides = {scene.board.side(seat.index): seat for seat in view.seats}
    return [
        {
            "seat": seat,
            "side": side,
            # With the corner beside it empty, it has a whole row.
            "is_wide": scene.board.shape == "square" and 3 - side not in sides,
            "level": "" if seat.called == name_of(seat.level) else name_of(seat.level),
            "standing": scene.standings[seat.index],
            "homes": [count < seat.home for count in range(view.state.goal)],
            "may_pick_avatar": seat.index in view.you,
            "partner": None if (partner := view.state.partner(seat.index)) is None else view.seats[partner],
        }
        for side, seat in sorted(sides.items())
    ]
