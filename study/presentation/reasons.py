"""The kinds of mistake by name, and why one move is better than another, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.colours import COLOURS, colours_for
from games.computers.reasons import Kind, Reason, added_risk, reason, squares_come
from games.engine.state import State
from games.engine.turns import Outcome, play

NAMES = {
    "misses_finish": gettext_lazy("Missing the finish"),
    "misses_capture": gettext_lazy("Missing a capture"),
    "smaller_capture": gettext_lazy("Taking the smaller capture"),
    "moves_into_danger": gettext_lazy("Landing in front of a rival"),
    "leaves_exposed": gettext_lazy("Leaving a token in danger"),
    "misses_bonus": gettext_lazy("Missing an extra roll"),
    "stays_in_yard": gettext_lazy("Leaving a token in the yard"),
    "breaks_blockade": gettext_lazy("Breaking up a blockade"),
    "misses_blockade": gettext_lazy("Missing a blockade"),
    "breaks_pair": gettext_lazy("Breaking up a safe pair"),
    "misses_pair": gettext_lazy("Missing a safe pair"),
    "goes_round": gettext_lazy("Going round again"),
    "misses_home_column": gettext_lazy("Not turning for home"),
    "misses_safety": gettext_lazy("Missing a safe square"),
    "leaves_safety": gettext_lazy("Leaving a safe square"),
    "wastes_roll": gettext_lazy("Spending a roll in the home column"),
    "misses_chase": gettext_lazy("Not chasing a rival"),
    "position": gettext_lazy("Moving the wrong token"),
}

_PLAIN: dict[Kind, object] = {
    "misses_finish": gettext_lazy("Token %(best)d goes home, and it is the last one needed."),
    "misses_bonus": gettext_lazy("Token %(best)d goes home, which earns another roll."),
    "stays_in_yard": gettext_lazy("Token %(best)d can come out of the yard, and stays there."),
    "breaks_blockade": gettext_lazy("Moving token %(played)d breaks up a blockade."),
    "misses_blockade": gettext_lazy("Token %(best)d makes a blockade."),
    "breaks_pair": gettext_lazy("Moving token %(played)d breaks up a safe pair."),
    "misses_pair": gettext_lazy("Token %(best)d makes a safe pair."),
    "goes_round": gettext_lazy("Token %(played)d passes the shut home column, and must go round again."),
    "misses_home_column": gettext_lazy("Token %(best)d turns for home, where nothing can hit it."),
    "misses_safety": gettext_lazy("Token %(best)d reaches a safe square."),
    "leaves_safety": gettext_lazy("Token %(played)d gives up a safe square."),
    "wastes_roll": gettext_lazy(
        "Token %(played)d is already safe, so the roll is better spent on token %(best)d."
    ),
    "position": gettext_lazy("Moving token %(best)d leaves the tokens better placed."),
}


def colour_names(state: State) -> list[str]:
    return [str(COLOURS[colour]) for colour in colours_for(state.rules, len(state.tokens))]


def sentence(state: State, die: int, played: int, best: int, names: Sequence[str] = ()) -> str:
    """Why moving `best` beats moving `played`, in a sentence or three. Seats go by `names`, or by colour."""
    why, better = reason(state, die, played, best), play(state, die, best)
    name = "" if why.rival is None else (names or colour_names(state))[why.rival]
    values = {"played": played + 1, "best": best + 1, "name": name, "count": why.distance}
    if why.kind in ("misses_capture", "smaller_capture"):
        return " ".join(_capture(better, play(state, die, played), why, values))
    said = (str(_PLAIN[why.kind]) if why.distance is None else _distance(why.kind, why.distance)) % values
    if why.kind in ("moves_into_danger", "leaves_exposed"):
        risk = added_risk(state, die, played, best, played if why.kind == "moves_into_danger" else best)
        said += " " + _(
            "Its chance of being hit there is %(more)d%%, against %(less)d%% after the better move."
        ) % {
            "more": round(100 * risk.after_played),
            "less": round(100 * risk.after_best),
        }
    return said


def _distance(kind: Kind, squares: int) -> str:
    if kind == "moves_into_danger":
        return ngettext(
            "Token %(played)d lands in the open, %(count)d square ahead of %(name)s.",
            "Token %(played)d lands in the open, %(count)d squares ahead of %(name)s.",
            squares,
        )
    if kind == "leaves_exposed":
        return ngettext(
            "Token %(best)d is left in the open, %(count)d square ahead of %(name)s.",
            "Token %(best)d is left in the open, %(count)d squares ahead of %(name)s.",
            squares,
        )
    return ngettext(
        "Token %(best)d gets %(count)d square behind %(name)s, and threatens a capture.",
        "Token %(best)d gets %(count)d squares behind %(name)s, and threatens a capture.",
        squares,
    )


def _capture(better: Outcome, played: Outcome, why: Reason, values: dict[str, object]) -> list[str]:
    before = better.before
    squares = max(squares_come(before.tokens[seat][token]) for seat, token in better.captured)
    said = [
        ngettext(
            "Token %(best)d captures %(name)s, who loses %(count)d square.",
            "Token %(best)d captures %(name)s, who loses %(count)d squares.",
            squares,
        )
        % (values | {"count": squares})
    ]
    if why.kind == "smaller_capture":
        said.append(_("Token %(played)d captures less.") % values)
    if better.extra_roll and not played.extra_roll:
        said.append(_("That earns another roll."))
    if better.after.column_is_open(better.moving) and not played.after.column_is_open(better.moving):
        said.append(_("It also opens the home column."))
    return said
