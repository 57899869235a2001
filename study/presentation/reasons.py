"""The review's reasons in words. Each finishes the sentence "Played token 2, which …"."""

from django.utils.translation import gettext_lazy as _

from games.computers.reasons import reason
from games.engine.state import State
from games.presentation.view import GameView

PHRASES = {
    "misses_capture": _("misses a capture of %(name)s"),
    "smaller_capture": _("passes up a bigger capture of %(name)s"),
    "moves_into_danger": _("lands in the open, %(gap)d ahead of %(name)s"),
    "leaves_exposed": _("leaves a token %(gap)d ahead of %(name)s"),
    "stays_in_yard": _("leaves a token in the yard"),
    "breaks_blockade": _("breaks up a blockade"),
    "misses_blockade": _("misses a blockade"),
    "misses_home_column": _("leaves a token on the track that could have turned for home"),
    "misses_safety": _("misses a safe square"),
    "leaves_safety": _("gives up a safe square"),
    "wastes_roll": _("spends the roll on a token that was already safe"),
    "misses_chase": _("misses the chance to get %(gap)d behind %(name)s"),
    "position": _("leaves the tokens less well placed"),
}


def in_words(view: GameView, state: State, die: int, played: int, best: int) -> str:
    why = reason(state, die, played, best)
    name = "" if why.rival is None else view.seats[why.rival].called
    return str(PHRASES[why.kind]) % {"name": name, "gap": why.distance}
