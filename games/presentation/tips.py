"""What a house option has to say for itself when a step first shows it. The page shows each tip once."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.board import HOME, SAFE_SQUARES, YARD
from games.engine.outcome import Outcome
from games.engine.safety import protection
from games.presentation import words
from games.presentation.view import GameView


def of_step(view: GameView, outcome: Outcome, number: int) -> Iterator[str]:
    """Most important first."""
    state, after, rules = outcome.before, outcome.after, outcome.before.rules
    if outcome.finished is not None and not after.is_over:
        yield words.finish(view, outcome)
    if outcome.token is not None:
        yield from _of_move(view, outcome, outcome.token)
    if outcome.die == 6 and rules.third_six == "plays":
        yield _("Every 6 is played and earns a roll, even a third.")
    if number == 0 and rules.teams:
        yield _("Opposite seats are partners.")
    if number == 0 and rules.head_start:
        yield (
            _("Some tokens begin out of the yard.")
            if YARD in state.tokens[0]
            else _("Every token begins out of the yard.")
        )


def _of_move(view: GameView, outcome: Outcome, token: int) -> Iterator[str]:
    state, after, seat, end = outcome.before, outcome.after, outcome.moving, outcome.route[-1]
    is_ours = outcome.seat in view.you
    if after.column_is_open(seat) and not state.column_is_open(seat):
        yield _("A first capture opens the way home.")
    if outcome.extra_roll == "capture":
        yield _("Capture! Roll again.") if is_ours else _("A capture earns another roll.")
    if outcome.extra_roll == "home":
        yield _("Home! Roll again.") if is_ours else _("Getting home earns another roll.")
    if outcome.went_round:
        yield _("Capture first to go home.")
    if outcome.bounced:
        yield _("A roll too large bounces back from home.")
    if protection(after, seat, end) == "safe_stack":
        yield _("Two together are safe.")
    if protection(after, seat, end) == "blockade":
        yield _("Two together block the way.")
    if outcome.captured and end in SAFE_SQUARES:
        yield _("That square is not safe under these rules.")
    if state.tokens[seat][token] == YARD and outcome.die != 6:
        yield (
            _("Any roll brings a token out.")
            if state.rules.entry == "any"
            else _("A 1 brings a token out too.")
        )
    if end == HOME and state.goal < len(state.tokens[seat]) and outcome.finished is None:
        text = ngettext("%(count)d token home is enough.", "%(count)d tokens home are enough.", state.goal)
        yield text % {"count": state.goal}
