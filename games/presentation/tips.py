"""What a house option has to say for itself when a step first shows it. The page shows each tip once."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.board import YARD
from games.engine.outcome import Outcome
from games.engine.safety import protection
from games.engine.turns import obstacles, with_die
from games.presentation import words
from games.presentation.view import GameView


def of_step(view: GameView, outcome: Outcome, number: int) -> Iterator[str]:
    """Most important first."""
    state, after, rules = outcome.before, outcome.after, outcome.before.rules
    is_ours = outcome.seat in view.you
    if outcome.finished is not None and not after.is_over:
        yield words.finish(view, outcome)
    if after.column_is_open(outcome.moving) and not state.column_is_open(outcome.moving):
        yield _("A first capture opens the way home.")
    if outcome.extra_roll == "capture":
        yield _("Capture! Roll again.") if is_ours else _("A capture earns another roll.")
    if outcome.extra_roll == "home":
        yield _("Home! Roll again.") if is_ours else _("Getting home earns another roll.")
    if outcome.token is not None:
        yield from _of_move(outcome, outcome.token)
    if outcome.extra_roll == "try":
        yield _("With no token out, you have three tries.")
    if rules.are_sixes(outcome.dice) and rules.third_six == "plays":
        yield (
            _("Every 6 is played and earns a roll, even a third.")
            if rules.dice == 1
            else _("Every double 6 is played and earns a roll, even a third.")
        )
    if (
        6 in outcome.dice
        and not rules.are_sixes(outcome.dice)
        and outcome.ends_roll
        and not outcome.extra_roll
    ):
        yield _("One 6 earns no extra roll. A double 6 does.")
    if outcome.token is not None and not outcome.ends_roll:
        yield _("Each die is a move of its own.")
    if number == 0 and rules.teams:
        yield _("Opposite seats are partners.")
    if number == 0 and rules.head_start:
        yield (
            _("Some tokens begin out of the yard.")
            if YARD in state.tokens[0]
            else _("Every token begins out of the yard.")
        )


def _of_move(outcome: Outcome, token: int) -> Iterator[str]:
    state, after, seat, end = outcome.before, outcome.after, outcome.moving, outcome.route[-1]
    if outcome.captor_went_home:
        yield _("A token that captures goes straight home.")
    if outcome.captured and state.rules.must_capture and _ruled_out_a_move(outcome):
        yield _("A capture that can be made must be made.")
    if outcome.went_round:
        yield _("Capture first to go home.")
    if outcome.bounced:
        yield _("A roll too large bounces back from home.")
    if protection(after, seat, end) == "safe_stack":
        yield _("Two together are safe.")
    if protection(after, seat, end) == "blockade":
        yield _("Two together block the way.")
    if outcome.captured and end in state.board.safe_squares:
        yield _("That square is not safe under these rules.")
    if state.tokens[seat][token] == YARD and outcome.die != 6:
        yield (
            _("Any roll brings a token out.")
            if state.rules.entry == "any"
            else _("A 1 brings a token out too.")
        )
    if outcome.end == state.board.home and state.goal < len(state.tokens[seat]) and outcome.finished is None:
        text = ngettext("%(count)d token home is enough.", "%(count)d tokens home are enough.", state.goal)
        yield text % {"count": state.goal}


def _ruled_out_a_move(capture: Outcome) -> bool:
    state = with_die(capture.before, capture.die)
    return any("must_capture" in obstacles(state, die) for die in state.dice_left)
