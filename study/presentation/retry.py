"""Try again: one mistake as a question, and what to say to an answer."""

from django.utils.translation import gettext as _

from core.refusals import Malformed
from games.engine.plans import Plan, end_of, only_plan, plans
from games.engine.turns import IllegalMove
from study.presentation.mistakes import Mistake
from study.presentation.position import Position

# In place of a first try, when the answer was asked for.
GAVE_UP = "-1"
# A try, as `position.as_text` writes it.
TRY = r"^(-?[0-9]{1,9}|[0-9]:[0-9](,[0-9]:[0-9])?)$"


class Retry:
    """`answer` is the try just made, and `first` any earlier first try. Two dice are played one at a time.

    A move that loses no more than `error` will do. Raises Malformed.
    """

    def __init__(self, mistake: Mistake, error: float, answer: str, gave_up: bool, first: str) -> None:
        self.mistake, self.error, self.gave_up = mistake, error, gave_up
        self.tried = self._read(answer)
        if answer and not self.tried:
            raise Malformed(_("That token cannot move with this roll."), "immovable")
        self.is_found = self._is_whole_and_good(self.tried)
        self.is_wrong = bool(self.tried) and not self._is_good(self.tried)
        self.is_over = self.is_found or gave_up
        # A good first die is only half of a try, so the question goes on from it.
        self.so_far = self.tried[:1] if self._is_half(self._completed_if_forced(self.tried[:1])) else ()
        tries = (first, GAVE_UP if gave_up else answer)
        self.first = next((each for each in tries if each and not self._is_half(self._read(each))), "")
        self.score = int(self.is_over and self._is_whole_and_good(self._read(self.first)))

    def position(self) -> Position:
        mistake = self.mistake
        if not self.is_over:
            return mistake.drawn(self.so_far, choosing=True)
        if len(mistake.state.dice_left) == 1:
            return mistake.compared_with(plans(mistake.state))
        return mistake.compared_with([self.tried] if self.is_found else [])

    def said(self) -> str:
        mistake, has_one_die = self.mistake, self.mistake.state.rules.dice == 1
        best = {"best": (mistake.best[0].token or 0) + 1, "move": mistake.best_name()}
        if self.gave_up:
            return (
                _("Token %(best)d is the best move.") if has_one_die else _("The best move is %(move)s.")
            ) % best
        if self.is_found and not self._loss(self.tried):
            return _("Yes, that is the best move.")
        if self.is_found and has_one_die:
            return _("Good. Token %(best)d is only a little better.") % best
        if self.is_found:
            return _("Good. Another move is only a little better.")
        return self._why_wrong() if self.is_wrong else self._question()

    def _question(self) -> str:
        state = self.mistake.state
        dice = {"die": state.dice_left[0], "other": state.dice_left[-1]}
        if self.so_far:
            return _("The %(die)d is left to play.") % {"die": self.so_far[0].after.dice_left[0]}
        if len(state.dice_left) > 1:
            return _("Find the best way to play the %(die)d and the %(other)d.") % dice
        if state.moving != state.turn:
            return _("Find the best move with a %(die)d, among the partner’s tokens.") % dice
        return _("Find the best move with a %(die)d.") % dice

    def _why_wrong(self) -> str:
        tried, played = self.tried, self.mistake.played
        is_as_played = (end_of(tried), tried[-1].after.dice_left) in [
            (end_of(steps), steps[-1].after.dice_left) for steps in (played[:1], played)
        ]
        if self.mistake.state.rules.dice > 1:
            if is_as_played:
                return _("That is the move from the game. Try another.")
            return _("That is a mistake too. Try another.")
        number = {"number": (tried[0].token or 0) + 1}
        if is_as_played:
            return _("Token %(number)d is the move from the game. Try another.") % number
        return _("Token %(number)d is a mistake too. Try another.") % number

    def _read(self, text: str) -> Plan:
        """Empty unless it is a legal try."""
        left = self.mistake.state.dice_left
        parts = [part.rpartition(":") for part in text.split(",") if part]
        moves = [(int(die or left[0]), int(token)) for die, _colon, token in parts]
        if len(moves) > len(left):
            return ()
        try:
            return self._completed_if_forced(self.mistake.plan_of(moves))
        except IllegalMove:
            return ()

    def _completed_if_forced(self, steps: Plan) -> Plan:
        return steps and (*steps, *(only_plan(steps[-1].after) or ()))

    def _loss(self, steps: Plan) -> float:
        return round(self.mistake.chance(self.mistake.best) - self.mistake.chance(steps), 6)

    def _is_good(self, steps: Plan) -> bool:
        return bool(steps) and self._loss(steps) <= self.error

    def _is_whole_and_good(self, steps: Plan) -> bool:
        return self._is_good(steps) and steps[-1].ends_roll

    def _is_half(self, steps: Plan) -> bool:
        return self._is_good(steps) and not steps[-1].ends_roll
