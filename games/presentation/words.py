"""The sentences that say what happened, whose turn it is, and what each choice would do."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.board import HOME, LAST_ON_TRACK, STAR_SQUARES, START, START_SQUARES, YARD
from games.engine.turns import Outcome, held_up
from games.models import Ending, Mover, Result
from games.presentation.view import GameView, SeatView


def rolled(seat: SeatView, die: int) -> str:
    if seat.is_you:
        return _("You rolled %(die)d.") % {"die": die}
    return _("%(name)s rolled %(die)d.") % {"name": seat.called, "die": die}


def step(view: GameView, outcome: Outcome, mover: str) -> str:
    seat = view.seats[outcome.seat]
    effect = _passed(seat, outcome) if outcome.token is None else _moved(view, outcome, outcome.token)
    sentences = [rolled(seat, outcome.die), effect]
    if mover == Mover.AUTO and outcome.token is not None and held_up(outcome.before, outcome.die):
        sentences.append(_("A blockade holds up another."))
    if mover == Mover.CLOCK:
        sentences.append(_("(Played by the clock.)"))
    return " ".join(sentences)


def whose_turn(seat: SeatView) -> str:
    if seat.is_you:
        return _("Your turn")
    # A long name would push what to do off the line.
    name = seat.called if len(seat.called) <= 12 else f"{seat.called[:11]}…"
    return _("%(name)s’s turn") % {"name": name}


def prompt(view: GameView) -> str:
    """What the game is waiting for, or how it ended."""
    if view.ending:
        return headline(view)
    seat = view.seats[view.state.turn]
    if view.is_paused and view.acts_at is None:
        return _("%(name)s waits until you say go") % {"name": seat.called}
    if not view.your_turn:
        return whose_turn(seat)
    if view.die:
        return _("%(turn)s: choose a token") % {"turn": whose_turn(seat)}
    if view.state.sixes:
        return _("%(turn)s: roll again") % {"turn": whose_turn(seat)}
    return _("%(turn)s: roll the die") % {"turn": whose_turn(seat)}


def warning(view: GameView) -> str:
    """How near a forfeit is: the viewer's own, or failing that anyone's."""
    late = [seat for seat in view.seats if seat.missed_turns and not view.ending]
    if not late:
        return ""
    seat = max(late, key=lambda seat: seat.is_you)
    values = {"name": seat.called, "count": seat.missed_turns}
    if seat.is_you:
        return _("Turns that you have missed in a row: %(count)d. Three lose the game.") % values
    return _("Turns that %(name)s has missed in a row: %(count)d. Three lose the game.") % values


def headline(view: GameView) -> str:
    if view.winner is None:
        return _("Game over")
    winner = view.seats[view.winner]
    return _("You win!") if winner.is_you else _("%(name)s wins") % {"name": winner.called}


def ending(view: GameView) -> str:
    if view.ending == Ending.HOME:
        return _("Every token is home.")
    if view.ending == Ending.VOID:
        return _("The game was abandoned, so it counts for nobody.")
    if view.ending == Ending.EXPIRED:
        return _("The day closed before the game was finished.")
    loser = next(seat for seat in view.seats if seat.result == Result.LOST)
    if view.ending == Ending.RESIGNED:
        return _("You resigned.") if loser.is_you else _("%(name)s resigned.") % {"name": loser.called}
    if loser.is_you:
        return _("You ran out of time three turns in a row.")
    return _("%(name)s ran out of time three turns in a row.") % {"name": loser.called}


def choice(view: GameView, outcome: Outcome, token: int) -> tuple[str, str]:
    """A word for what moving this token would do, and the whole description."""
    end = outcome.after.tokens[outcome.seat][token]
    if outcome.captured:
        word, text = (
            _("Capture"),
            _("captures %(name)s") % {"name": view.seats[outcome.captured[0][0]].called},
        )
    elif end == START:
        word, text = _("Out"), _("out of the yard")
    elif end == HOME:
        word, text = _("Home"), _("home")
    elif end > LAST_ON_TRACK:
        word, text = _("Safe"), _("up the home column, safe")
    elif _makes_blockade(outcome, end):
        word, text = _("Block"), _("makes a blockade")
    elif end in STAR_SQUARES:
        word, text = _("Safe"), _("to a star, safe")
    elif end in START_SQUARES:
        word, text = _("Safe"), _("to a start square, safe")
    else:
        word, text = f"+{outcome.die}", _("to an open square, %(left)d from home") % {"left": HOME - end}
    return word, _labelled(token, text)


def held(token: int) -> tuple[str, str]:
    return _("Blocked"), _labelled(token, _("cannot move, a blockade is in its way"))


def place(token: int, progress: int) -> str:
    """Where a token stands, for the text view."""
    left = {"left": HOME - progress}
    if progress in (YARD, HOME):
        text = _("in the yard") if progress == YARD else _("home")
    elif progress > LAST_ON_TRACK:
        text = _("in the home column, %(left)d from home") % left
    elif progress in STAR_SQUARES | START_SQUARES:
        text = _("on a safe square, %(left)d from home") % left
    else:
        text = _("on an open square, %(left)d from home") % left
    return _labelled(token, text)


def _labelled(token: int, text: str) -> str:
    return _("Token %(number)d: %(what)s") % {"number": token + 1, "what": text}


def _makes_blockade(outcome: Outcome, end: int) -> bool:
    stacked = outcome.after.tokens[outcome.seat].count(end) > 1
    return outcome.after.rules.blockades and stacked and end <= LAST_ON_TRACK


def _passed(seat: SeatView, outcome: Outcome) -> str:
    before = outcome.before
    if outcome.third_six:
        if outcome.after.tokens != before.tokens:
            return _("Third 6: turn lost, and its moves are taken back.")
        return _("Third 6: turn lost.")
    if held_up(before, outcome.die):
        return _("No move: a blockade is in the way.")
    if set(before.tokens[outcome.seat]) <= {YARD, HOME}:
        return _("No move: you need a 6.") if seat.is_you else _("No move: it takes a 6.")
    return _("No move: home takes an exact roll.")


def _moved(view: GameView, outcome: Outcome, token: int) -> str:
    end = outcome.after.tokens[outcome.seat][token]
    values: dict[str, object] = {"number": token + 1, "count": len(outcome.captured)}
    if outcome.captured:
        victim = view.seats[outcome.captured[0][0]]
        values["name"] = victim.called
        if victim.is_you:
            text = ngettext(
                "Token %(number)d captures your token!",
                "Token %(number)d captures %(count)d of your tokens!",
                len(outcome.captured),
            )
        else:
            text = ngettext(
                "Token %(number)d captures %(name)s!",
                "Token %(number)d captures %(count)d of %(name)s’s tokens!",
                len(outcome.captured),
            )
    elif end == HOME:
        text = _("Token %(number)d is home!")
    elif end == START:
        text = _("Token %(number)d comes out.")
    elif _makes_blockade(outcome, end):
        text = _("Token %(number)d makes a blockade.")
    elif end > LAST_ON_TRACK:
        text = _("Token %(number)d goes up the home column.")
    elif end in STAR_SQUARES | START_SQUARES:
        text = _("Token %(number)d reaches a safe square.")
    else:
        text = _("Token %(number)d moves on.")
    return text % values
