"""Small boards for pages that explain, drawn from the engine so that they cannot disagree with it."""

from typing import Any

from django import template
from django.forms import BoundField

from games.engine import turns
from games.engine.board import YARD
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, RULES
from games.engine.state import Dice, opening
from games.engine.turns import choices, movable, play
from games.engine.validation import read_position
from games.option_text import options_from_text
from games.presentation.board import Board
from games.presentation.choices import held_back
from games.presentation.parts import joined

register = template.Library()

_CROPS = {"corner": "0 240 360 360"}
# The tokens in a look's picture: the seat, progress and number of each.
_PREVIEWED = ((0, YARD, 1), (0, 52, 0), (1, 41, 0), (2, 21, 0))


@register.inclusion_tag("games/_diagram.html")
def diagram(
    position: str,
    label: str = "",
    rules: str = "classic",
    die: int | Dice = (),
    after: str = "",
    crop: str = "",
    house: str = "",
) -> dict[str, Any]:
    """`position` is in the engine's notation. `after` plays rolls first, as "DIE:TOKEN DIE:-".

    `house` gives options, as in a link. With `die` (one, or a tuple), or dice in the position (`r63 d3`),
    the moves are marked. With no `label`, the board is only decoration.
    """
    seats = position.split()[0].split("/")
    options, tokens = options_from_text(house), seats[0].count(",") + 1
    is_house = house or len(seats) not in RULES[rules].seat_counts
    chosen = house_rules(house=options, seats=len(seats), tokens=tokens) if is_house else RULES[rules]
    state = read_position(chosen, position, may_be_rolled=True)
    for roll in after.split():
        rolled, token = roll.split(":")
        state = play(state, int(rolled), None if token == "-" else int(token)).after
    if die:
        state = turns.roll(state, (die,) if isinstance(die, int) else die)
    board, dice = Board.of(state), dict.fromkeys(state.dice_left)
    free = {token for each in dice for token in movable(state, each)}
    return {
        "label": label,
        "shape": board.shape,
        "classes": "cropped" * bool(crop) + " unnumbered" * (not label),
        "box": _CROPS[crop] if crop else board.box,
        "dice": board.dice(state.turn, state.roll),
        "ground": board.ground(),
        "trails": joined(board.trails(state, each, choices(state, each)) for each in dice),
        "pieces": board.pieces(state, free, held_back(state)),
    }


@register.inclusion_tag("games/_looks.html")
def looks(field: BoundField, is_named: bool = False) -> dict[str, Any]:
    """The preference's choices, each with a corner of a board. `is_named` if a heading already names it."""
    board = Board.of(opening(CLASSIC, 4, 4))
    tokens = [(board.colours[seat], *board.point(seat, at, token)) for seat, at, token in _PREVIEWED]
    return {"field": field, "is_named": is_named, "ground": board.ground(), "tokens": tokens}
