"""Try again: one mistake as a question, and what to say to an answer."""

from django.utils.translation import gettext as _

from core.refusals import Malformed
from games.computers.levels import master_error
from study.presentation.mistakes import Mistake
from study.presentation.position import Position

# In place of a first try, when the answer was asked for.
GAVE_UP = -1


class Retry:
    """`token` is the move just chosen, and `first` any earlier first try. Raises Malformed."""

    def __init__(self, mistake: Mistake, token: int | None, gave_up: bool, first: int | None) -> None:
        if token is not None and token not in mistake.chances:
            raise Malformed(_("That token cannot move with this roll."), "immovable")
        self.mistake, self.token, self.gave_up = mistake, token, gave_up
        best = mistake.chances[mistake.best]
        self._losses = {each: round(best - chance, 6) for each, chance in mistake.chances.items()}
        # Any move that the review would not call a mistake will do.
        good = [each for each, loss in self._losses.items() if loss <= master_error(mistake.state)]
        self.is_found = token in good
        self.is_over = self.is_found or gave_up
        self.first = first if first is not None else GAVE_UP if gave_up else token
        self.score = int(self.is_over and self.first in good)

    def position(self) -> Position:
        mistake = self.mistake
        if not self.is_over:
            return mistake.drawn(choosing=True)
        return mistake.drawn(played=mistake.played, best=mistake.best, chances=mistake.chances)

    def said(self) -> str:
        mistake, token = self.mistake, self.token
        values = {"die": mistake.die, "best": mistake.best + 1, "name": mistake.seat.called}
        if self.gave_up:
            return _("Token %(best)d is the best move.") % values
        if token is None and mistake.state.moving != mistake.seat.index:
            return _("Find the best move with a %(die)d, among the partner’s tokens.") % values
        if token is None:
            return _("Find the best move with a %(die)d.") % values
        if self.is_found:
            if not self._losses[token]:
                return _("Yes, that is the best move.")
            return _("Good. Token %(best)d is only a little better.") % values
        own = mistake.state.tokens[mistake.state.moving]
        if own[token] == own[mistake.played]:
            return _("Token %(number)d is the move from the game. Try another.") % {"number": token + 1}
        return _("Token %(number)d is a mistake too. Try another.") % {"number": token + 1}
