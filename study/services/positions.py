"""The analysis board's positions: checking one, and playing on from it."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict, Malformed
from core.wording import listed
from games.colours import COLOURS, colours_for
from games.computers import advice
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import Dice, Roll, State, from_text
from games.engine.turns import without_die
from games.engine.validation import BadPosition, ImpossiblePosition, check_position
from games.models import TakeBack
from games.services import fair_play, starting
from games.services.loading import LoadedGame
from games.services.setups import Computer, Person, Setup
from study import origins

# For a position that comes with none. It is the one that every token can use at the start.
USUAL_DIE = 6
USUAL_SECOND_DIE = 3


class Impossible(Malformed):
    code = "impossible_position"


@dataclass(frozen=True, slots=True)
class LinkedPosition:
    """What a link to the analysis board holds. `state` is well formed, but perhaps no game can be in it.

    A roll of two dice is in `state`, and `die` is then the first that is left.
    """

    state: State
    die: int
    # The seat whose yard is drawn at the bottom left.
    near: int = 0

    @classmethod
    def with_dice(cls, state: State, dice: Dice, near: int = 0) -> "LinkedPosition":
        """With the roll that `state` holds, or else as many of these dice as its rules take."""
        whole = (*dice, USUAL_SECOND_DIE)[: state.rules.dice]
        roll = state.roll or Roll(whole, whole)
        return cls(without_die(state.with_roll(roll)), roll.left[0], near)

    @property
    def dice(self) -> Dice:
        return self.state.roll.dice if self.state.roll else (self.die,)

    @property
    def is_between_dice(self) -> bool:
        return bool(self.state.roll and self.state.roll.moved)

    def checked(self) -> "LinkedPosition":
        """With what a link leaves out filled in, as for a line of `advise`. Raises Impossible."""
        given, state = self.state, question(advice.to_line(self.state, self.die)).state
        # A line says neither in which order seats finished, nor who had captured as the turn began.
        named = [seat for seat in given.finish_order if seat in state.finish_order]
        state = replace(state, finish_order=tuple(dict.fromkeys([*named, *state.finish_order])))
        with suppress(ImpossiblePosition):
            exact = replace(state, captured_before=given.captured_before)
            check_position(exact, may_be_rolled=True)
            state = exact
        return replace(self, state=state)


def question(line: object) -> advice.Question:
    """Read a line of `advise`. Raises Malformed, which for a fault in its tokens is in players' words."""
    try:
        return advice.read_question(line)
    except advice.BadQuestion as error:
        if isinstance(error.__cause__, ImpossiblePosition) and isinstance(line, dict):
            raise Impossible(_why_impossible(error.__cause__, _names(line))) from None
        if isinstance(error.__cause__, BadPosition):
            raise Malformed(_why_malformed(error.__cause__)) from None
        raise Malformed(str(error), error.code) from None


def in_game(loaded: LoadedGame, steps: int, near: int) -> LinkedPosition:
    """After so many steps, with the next die. The end of a won game gives its last move instead.

    Raises Conflict before the game is over.
    """
    if not loaded.game.ending:
        raise Conflict(_("A game can be analysed once it is over."), "still_playing")
    number = min(steps, loaded.game.rolls - loaded.state.is_over)
    if step := loaded.steps().filter(number=number).first():
        return LinkedPosition.with_dice(from_text(loaded.state.rules, step.before), (step.die,), near)
    return LinkedPosition.with_dice(loaded.state, (USUAL_DIE,), near)


def play_on(user: User, position: LinkedPosition, seat: int, level: str, keeps_die: bool) -> LoadedGame:
    """Start a game that counts for nothing, with computers in the other seats. Raises a Refusal."""
    fair_play.check(user, position.state)
    state = position.checked().state
    seats = range(len(state.tokens))
    if seat not in seats or seat in state.finish_order:
        raise Malformed(_("Choose a colour that is still playing."))
    setup = Setup(
        origins.FROM_A_POSITION,
        state.rules,
        [Person(user) if index == seat else Computer(level) for index in seats],
        len(state.tokens[0]),
        take_back=TakeBack.UNDO,
        # A roll that is half played stays, so that the start is refused.
        start=state if keeps_die or position.is_between_dice else state.with_roll(None),
        first_die=position.die if keeps_die and not state.roll else None,
    )
    return starting.start_once(user, setup)


def _names(line: dict[str, object]) -> list[str]:
    """The line is well formed. Of all rules, only the duel's have other colours."""
    assert isinstance(line["tokens"], list)
    rules = DUEL if str(line.get("rules")).strip().lower() == DUEL.name else CLASSIC
    return [str(COLOURS[colour]) for colour in colours_for(rules, len(line["tokens"]))]


def _why_malformed(error: BadPosition) -> str:
    sentences = {
        "progress": _("Each progress in %(where)s must be a whole number from -1 to %(highest)d."),
        "seat_count": _("Under these rules, the number of seats in %(where)s must be one of: %(counts)s."),
        "token_count": _("Every seat in %(where)s must have the same number of tokens, one of: %(counts)s."),
    }
    counts = listed([word for word in str(error.details.get("counts")).split() if word.isdigit()])
    return sentences.get(error.reason, str(error)) % (error.details | {"counts": counts})


def _why_impossible(error: ImpossiblePosition, names: list[str]) -> str:
    sentences = {
        "already_won": _("%(seat)s has already won, so the game is over."),
        "shared_square": _(
            "%(other)s and %(seat)s share a square that is not safe. "
            "The second to arrive would have captured."
        ),
        "column_shut": _("%(seat)s is in the home column or home, but these rules ask for a capture first."),
        "finished_seat": _(
            "%(seat)s has finished, so exactly %(goal)d must be home and the rest in the yard."
        ),
        "finished_in_turn": _("%(seat)s has already taken a place, so it must be another colour’s turn."),
        "finish_order": _("The order of finishing does not match the colours that have finished."),
        "turn_start": _("The 6s of this turn cannot have led here from where the turn began."),
    }
    reason = "turn_start" if error.details.get("where") == "turn_start" else error.reason
    named = {key: names[seat] for key in ("seat", "other") if isinstance(seat := error.details.get(key), int)}
    return sentences[reason] % (error.details | named)
