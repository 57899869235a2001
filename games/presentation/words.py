"""The sentences that say what happened, whose turn it is, and what each choice would do."""

from collections.abc import Iterator, Sequence
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from core.wording import listed
from games.engine.board import YARD
from games.engine.safety import protection
from games.engine.state import Dice, State
from games.engine.turns import Obstacle, Outcome, obstacles, with_die
from games.presentation.choices import held_back, stopped
from games.presentation.geometry import GEOMETRIES
from games.presentation.view import GameView, SeatView
from games.terms import MISSED_TURNS_TO_FORFEIT, Mover

PLACES = {
    1: gettext_lazy("1st place"),
    2: gettext_lazy("2nd place"),
    3: gettext_lazy("3rd place"),
    4: gettext_lazy("4th place"),
    5: gettext_lazy("5th place"),
    6: gettext_lazy("6th place"),
}


def rolled(seat: SeatView, dice: Dice) -> str:
    first, *others = dice
    values = {"name": seat.called, "die": first, "other": dice[-1]}
    if others:
        text = (
            _("You rolled %(die)d and %(other)d.")
            if seat.is_you
            else _("%(name)s rolled %(die)d and %(other)d.")
        )
    else:
        text = _("You rolled %(die)d.") if seat.is_you else _("%(name)s rolled %(die)d.")
    return text % values


def which_try(state: State) -> str:
    """Blank unless the seat in turn has several tries to bring a token out."""
    tries = state.rules.tries
    if tries == 1 or state.has_token_out(state.moving):
        return ""
    return _("Try %(number)d of %(count)d") % {"number": state.try_number, "count": tries}


def waiting_roll(view: GameView) -> str:
    text, left = rolled(view.seats[view.state.turn], view.faces), view.dice_left
    if left == view.faces:
        return text
    return text + " " + _("The %(die)d is left to play.") % {"die": left[0]}


def step(view: GameView, outcome: Outcome, mover: str) -> str:
    seat = view.seats[outcome.seat]
    sentences = []
    if outcome.starts_roll:
        attempt, roll = which_try(outcome.before), rolled(seat, outcome.dice)
        sentences.append(f"{attempt} · {roll}" if attempt else roll)
    sentences += _passed(seat, outcome) if outcome.token is None else _played(view, outcome, outcome.token)
    if outcome.finished is not None and not outcome.after.is_over:
        sentences.append(finish(view, outcome))
    elif outcome.extra_roll in ("capture", "home"):
        sentences.append(_("Roll again.") if seat.is_you else _("Another roll."))
    if mover == Mover.AUTO and outcome.token is not None:
        held = held_back(with_die(outcome.before, outcome.die)).values()
        if "must_capture" in held:
            sentences.append(_("A capture had to be made."))
        elif held:
            sentences.append(_("A blockade holds up another."))
    if mover == Mover.CLOCK:
        sentences.append(_("(Played by the clock.)"))
    return " ".join(sentences)


def finish(view: GameView, outcome: Outcome) -> str:
    """For a move with which a seat finishes, while the game goes on."""
    seat = view.seats[outcome.moving]
    if outcome.place:
        text = _("You take %(place)s!") if seat.is_you else _("%(name)s takes %(place)s!")
        return text % {"name": seat.called, "place": PLACES[outcome.place]}
    if seat.is_you:
        return _("You have finished, and now move your partner’s tokens.")
    return _("%(name)s has finished, and now rolls for the partner.") % {"name": seat.called}


def aims(view: GameView, state: State) -> list[str]:
    """For each yard of a house game: the seat's place, or its partner and how near it is to the goal."""
    if not (view.rule_set.is_house and GEOMETRIES[len(view.seats)].shows_aims):
        return []
    lines, so_far = [], _("%(home)d of %(goal)d home")
    for seat, place in enumerate(state.places):
        home = state.tokens[seat].count(state.board.home)
        if (partner := state.partner(seat)) is None:
            lines.append(str(PLACES[place]) if place else so_far % {"home": home, "goal": state.goal})
        else:
            ally = view.seats[partner]
            text = _("Your partner") if ally.is_you else _("With %(name)s") % {"name": ally.called}
            lines.append(f"{text} · {home}/{state.goal}")
    return lines


def whose_turn(seat: SeatView) -> str:
    if seat.is_you and seat.has_person:
        return _("Your turn")
    return _("%(name)s’s turn") % {"name": seat.called}


def prompt(view: GameView) -> str:
    """What the game is waiting for, or how it ended."""
    if view.ending:
        return headline(view)
    seat = view.seats[view.state.turn]
    if view.is_paused and view.acts_at is None:
        return _("%(name)s waits until you say go") % {"name": seat.called}
    if seat.is_you and not seat.has_person:
        return _("The computer plays for you")
    if not view.your_turn:
        return whose_turn(seat)
    if not view.die and view.state.try_number > 1 and (attempt := which_try(view.state)):
        return f"{whose_turn(seat)} · {attempt}"
    if not view.die and view.state.sixes:
        text = _("%(turn)s: roll again")
    elif not view.die:
        text = _("%(turn)s: roll the die") if view.state.rules.dice == 1 else _("%(turn)s: roll the dice")
    elif view.moving == view.turn:
        text = _("%(turn)s: choose a token")
    else:
        text = _("%(turn)s: move for your partner")
    return text % {"turn": whose_turn(seat)}


def progress(view: GameView) -> str:
    """How far the game has come, for a list of games."""
    if not (view.rolls or view.die):
        return _("Not begun")
    count = ceil(view.rolls / view.state.rules.dice)
    rolls = ngettext("%(count)d roll", "%(count)d rolls", count) % {"count": count}
    home = " – ".join(str(seat.home) for seat in view.seats)
    return _("%(rolls)s. Home: %(home)s") % {"rolls": rolls, "home": home}


def time_left(view: GameView) -> str:
    """For the person in turn in a slow game, or else blank."""
    if not (view.turn_hours and view.deadline):
        return ""
    minutes = max(1, ceil((view.deadline - timezone.now()).total_seconds() / 60))
    days, hours = divmod(minutes // 60, 24) if minutes >= 48 * 60 else (0, minutes // 60)
    parts = [
        days and ngettext("%(count)d day", "%(count)d days", days) % {"count": days},
        hours and ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours},
        minutes < 60 and ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes},
    ]
    return _("%(time)s left") % {"time": " ".join(part for part in parts if part)}


def absent(seat: SeatView) -> str:
    """For a seat that a computer has taken over."""
    if seat.is_you:
        return _("A computer is playing for you.")
    text = (
        _("%(name)s has left. A computer plays on.")
        if seat.left
        else _("A computer is playing for %(name)s.")
    )
    return text % {"name": seat.called}


def warning(view: GameView) -> str:
    """How near a forfeit is: the viewer's own, or failing that anyone's.

    It covers the prompt, which in a slow game would be for days. So there it is only for the one in turn.
    """
    late = [seat for seat in view.seats if seat.missed_turns and not (seat.place or view.ending)]
    if view.turn_hours:
        late = [seat for seat in late if seat.is_you and view.your_turn]
    if not late:
        return ""
    seat = max(late, key=lambda seat: seat.is_you)
    if seat.is_you and seat.missed_turns == MISSED_TURNS_TO_FORFEIT - 1:
        return _("You missed two turns. Miss the next one, and you lose.")
    if seat.is_you:
        return _("You missed a turn. Miss two more in a row, and you lose.")
    text = ngettext(
        "%(name)s missed %(count)d turn. Three in a row lose the game.",
        "%(name)s missed %(count)d turns. Three in a row lose the game.",
        seat.missed_turns,
    )
    return text % {"name": seat.called, "count": seat.missed_turns}


def headline(view: GameView) -> str:
    if (winner := view.winning_seat) is None:
        return _("Game over")
    if winner.left:
        return _("A computer wins in %(name)s’s seat") % {"name": winner.called}
    if (partner := view.state.partner(winner.index)) is not None:
        one, other = sorted([winner, view.seats[partner]], key=lambda seat: (not seat.is_you, seat.index))
        text = _("You and %(other)s win!") if one.is_you else _("%(name)s and %(other)s win")
        return text % {"name": one.called, "other": other.called}
    for seat in view.seats:
        if seat.is_you and seat.rank and seat.rank > 1 and view.state.finish_order:
            return _("You take %(place)s") % {"place": PLACES[seat.rank]}
    return _("You win!") if winner.is_you else _("%(name)s wins") % {"name": winner.called}


def resign_question(view: GameView) -> str:
    if view.on_one_device:
        return _resign_for_whom(view)
    if view.goes_on_without_one:
        return _("Leave this game? It counts as a loss. A computer takes your seat, and the others play on.")
    return str(view.origin.resign_question)


def _resign_for_whom(view: GameView) -> str:
    """On one device it is the person in turn who resigns, or the only one who is still playing."""
    people = [seat for seat in view.seats if seat.has_person and seat.index not in view.state.finish_order]
    seat = people[0] if len(people) == 1 else view.seats[view.state.turn]
    if seat not in people:
        return _("Wait for the turn of the player who wants to resign.")
    if view.goes_on_without_one:
        text = _("Resign for %(name)s? A computer takes the seat, and the others play on.")
    elif len(people) > 1 and len(view.seats) > 2:
        text = _("Resign for %(name)s? That ends the game for everyone.")
    else:
        text = _("Resign for %(name)s?")
    return text % {"name": seat.called}


def choice(names: Sequence[str], outcome: Outcome, token: int) -> tuple[str, str]:
    """A word for what moving this token would do, and the whole description. `names` are the seats'."""
    if outcome.captured:
        text = _("captures %(name)s, and goes home") if outcome.captor_went_home else _("captures %(name)s")
        word, what = _("Capture"), text % {"name": listed(names[seat] for seat in victims(outcome))}
    else:
        word, text, _afterwards = _effect(outcome, token)
        what = text % _left(outcome.before, outcome.route[-1])
    if len(outcome.dice) == 1:
        return word, _labelled(token, what)
    text = _("Token %(number)d, with the %(die)d: %(what)s")
    return word, text % {"number": token + 1, "die": outcome.die, "what": what}


def victims(outcome: Outcome) -> list[int]:
    """The seats that lost a token. Several can share an open square, once a safe pair has left it."""
    return list(dict.fromkeys(seat for seat, _token in outcome.captured))


def why_not(state: State, die: int) -> dict[int, str]:
    """For each of the mover's tokens that cannot move, a sentence that says why.

    It is about the dice that are left in the position, or else this die.
    """
    rules = state.rules
    reasons = {
        "home": _("it is already home"),
        "third_six": _("a third 6 is not played") if rules.dice == 1 else _("a third double 6 is not played"),
        "needs_entry_die": _("it takes a 6 to leave the yard")
        if rules.entry == "six"
        else _("it takes a 1 or a 6 to leave the yard"),
        "overshoot": _("it needs an exact roll to get home"),
        "blockade": _("a blockade is in its way"),
        "must_capture": _("another token can capture, and must"),
    }
    text = _("Token %(number)d cannot move: %(why)s.")
    found = stopped(with_die(state, die)).items()
    return {token: text % {"number": token + 1, "why": reasons[why]} for token, why in found}


def held(token: int, obstacle: Obstacle) -> tuple[str, str]:
    if obstacle == "must_capture":
        return _("Waits"), _labelled(token, _("cannot move, another token must capture"))
    return _("Blocked"), _labelled(token, _("cannot move, a blockade is in its way"))


def standing(state: State, seat: int, token: int) -> str:
    """Where a token stands, for the text view."""
    board, progress = state.board, state.tokens[seat][token]
    if progress in (YARD, board.home):
        text = _("in the yard") if progress == YARD else _("home")
    elif not board.is_on_track(progress):
        text = _("in the home column, %(left)d from home") % _left(state, progress)
    elif board.is_exposed(progress, state.rules.safe_squares):
        text = _("on an open square, %(left)d from home") % _left(state, progress)
    else:
        text = _("on a safe square, %(left)d from home") % _left(state, progress)
    return _labelled(token, text)


def _left(state: State, progress: int) -> dict[str, int]:
    return {"left": state.board.distance_left((progress,))}


def _labelled(token: int, text: str) -> str:
    return _("Token %(number)d: %(what)s") % {"number": token + 1, "what": text}


def _effect(outcome: Outcome, token: int) -> tuple[str, str, str]:
    """For a move that captures nothing: a word, what it would do, and what it did."""
    board, end = outcome.before.board, outcome.route[-1]
    safety = protection(outcome.after, outcome.moving, end)
    if outcome.before.tokens[outcome.moving][token] == YARD:
        return _("Out"), _("out of the yard"), _("Token %(number)d comes out.")
    if end == board.home:
        return _("Home"), _("home"), _("Token %(number)d is home!")
    if outcome.bounced:
        return _("Back"), _("bounces back, %(left)d from home"), _("Token %(number)d bounces back.")
    if safety == "safe_stack":
        return _("Pair"), _("makes a pair, safe"), _("Token %(number)d makes a safe pair.")
    if outcome.went_round:
        text = _("goes round again, since the home column is shut")
        return _("Round"), text, _("Token %(number)d goes round again.")
    if safety == "off_track":
        return _("Safe"), _("up the home column, safe"), _("Token %(number)d goes up the home column.")
    if safety == "blockade":
        return _("Block"), _("makes a blockade"), _("Token %(number)d makes a blockade.")
    if safety == "safe_square":
        text = _("to a star, safe") if end in board.star_squares else _("to a start square, safe")
        return _("Safe"), text, _("Token %(number)d reaches a safe square.")
    return f"+{outcome.die}", _("to an open square, %(left)d from home"), _("Token %(number)d moves on.")


def _passed(seat: SeatView, outcome: Outcome) -> Iterator[str]:
    roll = outcome.before.roll
    if outcome.third_six:
        if outcome.ends_roll:
            yield _turn_lost(outcome)
        return
    if not outcome.starts_roll:
        text = _("You cannot play the %(die)d.") if seat.is_you else _("%(name)s cannot play the %(die)d.")
        yield text % {"name": seat.called, "die": outcome.die}
    # If the roll's first die was passed too, its reason was for both.
    if outcome.starts_roll or (roll and roll.moved):
        yield _no_move(seat, with_die(outcome.before, outcome.die))


def _turn_lost(outcome: Outcome) -> str:
    is_single = len(outcome.dice) == 1
    if outcome.after.tokens == outcome.before.tokens:
        return _("Third 6: turn lost.") if is_single else _("Third double 6: turn lost.")
    if is_single:
        return _("Third 6: turn lost, and its moves are taken back.")
    return _("Third double 6: turn lost, and its moves are taken back.")


def _no_move(seat: SeatView, before: State) -> str:
    reasons = {obstacle for die in before.dice_left for obstacle in obstacles(before, die)}
    if "blockade" in reasons:
        return _("No move: a blockade is in the way.")
    if "overshoot" not in reasons and before.rules.entry != "six":
        return _("No move: it takes a 1 or a 6.")
    if "overshoot" not in reasons:
        return _("No move: you need a 6.") if seat.is_you else _("No move: it takes a 6.")
    return _("No move: home takes an exact roll.")


def _played(view: GameView, outcome: Outcome, token: int) -> Iterator[str]:
    seat = view.seats[outcome.seat]
    if len(outcome.dice) > 1:
        text = _("You play the %(die)d.") if seat.is_you else _("%(name)s plays the %(die)d.")
        yield text % {"name": seat.called, "die": outcome.die}
    yield _moved(view, outcome, token)
    if outcome.captor_went_home:
        yield _("That takes token %(number)d home!") % {"number": token + 1}


def _moved(view: GameView, outcome: Outcome, token: int) -> str:
    if not (count := len(outcome.captured)):
        _word, _beforehand, text = _effect(outcome, token)
        return text % {"number": token + 1}
    seats = [view.seats[seat] for seat in victims(outcome)]
    if len(seats) > 1:
        # The sentence then names the seats, and counts nobody's tokens.
        count = 1
    if len(seats) == 1 and seats[0].is_you:
        text = ngettext(
            "Token %(number)d captures your token!",
            "Token %(number)d captures %(count)d of your tokens!",
            count,
        )
    else:
        text = ngettext(
            "Token %(number)d captures %(name)s!",
            "Token %(number)d captures %(count)d of %(name)s’s tokens!",
            count,
        )
    return text % {"number": token + 1, "count": count, "name": listed(seat.called for seat in seats)}
