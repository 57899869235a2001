"""Small boards for pages that explain, drawn from the engine so that they cannot disagree with it."""

from typing import Any

from django import template

from games.engine.house import house_rules
from games.engine.rules import RULES
from games.engine.turns import choices, held_up, movable, play
from games.engine.validation import read_position
from games.option_text import options_from_text
from games.presentation.board import Board

register = template.Library()

_CROPS = {"": "0 0 600 600", "corner": "0 240 360 360"}


@register.inclusion_tag("games/_diagram.html")
def diagram(
    position: str,
    label: str = "",
    rules: str = "classic",
    die: int = 0,
    after: str = "",
    crop: str = "",
    house: str = "",
) -> dict[str, Any]:
    """`position` is in the engine's notation. `after` plays rolls first, as "DIE:TOKEN DIE:-".

    `house` gives options for two seats, as in a link. With `die`, the moves that it allows are marked.
    With no `label`, the board is only decoration.
    """
    chosen = house_rules(house=options_from_text(house), seats=2) if house else RULES[rules]
    state = read_position(chosen, position)
    for roll in after.split():
        rolled, token = roll.split(":")
        state = play(state, int(rolled), None if token == "-" else int(token)).after
    board = Board.of(state)
    free, held = (movable(state, die), held_up(state, die)) if die else ((), ())
    return {
        "label": label,
        "box": _CROPS[crop],
        "die": die,
        "ground": board.ground(),
        "trails": board.trails(state, die, choices(state, die)) if die else "",
        "pieces": board.pieces(state, free, held),
    }
