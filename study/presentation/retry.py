"""Try again: one mistake as a question, and what to say to an answer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.computers.review import MISTAKE
from study.presentation.mistakes import Mistake
from study.presentation.position import Position


@dataclass(frozen=True)
class Retry:
    """`token` is the move just chosen, which must be legal. With `gave_up`, the answer was asked for."""

    mistake: Mistake
    token: int | None = None
    gave_up: bool = False

    @property
    def is_found(self) -> bool:
        """Any move that the review would not call a mistake will do."""
        return self.token is not None and self._loss(self.token) <= MISTAKE

    @property
    def is_over(self) -> bool:
        return self.is_found or self.gave_up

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
            if not self._loss(token):
                return _("Yes, that is the best move.")
            return _("Good. Token %(best)d is only a little better.") % values
        own = mistake.state.tokens[mistake.state.moving]
        if own[token] == own[mistake.played]:
            return _("Token %(number)d is the move from the game. Try another.") % {"number": token + 1}
        return _("Token %(number)d is a mistake too. Try another.") % {"number": token + 1}

    def _loss(self, token: int) -> float:
        return round(self.mistake.chances[self.mistake.best] - self.mistake.chances[token], 6)
