"""A puzzle as its page shows it: to be solved, or with its answer."""

from dataclasses import dataclass
from functools import cached_property

from games.computers import advice
from games.computers.reasons import reason
from games.presentation.options import CARDS
from games.presentation.rule_sets import RuleSet
from study import position_links
from study.models import Puzzle
from study.presentation import reasons
from study.presentation.position import Position
from study.services import puzzle_set
from study.services.positions import LinkedPosition


@dataclass(frozen=True)
class ShownPuzzle:
    """Until `played` is set, nothing here gives the answer away."""

    puzzle: Puzzle
    played: int | None = None

    @cached_property
    def position(self) -> Position:
        asked = advice.read_question(self.puzzle.position)
        if self.played is None:
            return Position(asked.state, asked.die, choosing=True)
        chances = {int(token): chance for token, chance in self.puzzle.chances.items()}
        if self.is_solved:
            return Position(asked.state, asked.die, best=self.played, chances=chances)
        return Position(asked.state, asked.die, best=self.puzzle.best, played=self.played, chances=chances)

    @property
    def is_solved(self) -> bool:
        return self.played is not None and self.puzzle.is_solved_by(self.played)

    @property
    def mover(self) -> str:
        return reasons.colour_names(self.position.state)[self.position.state.turn]

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.of(self.position.state)

    @property
    def rules_in_short(self) -> str:
        """Blank for classic rules."""
        card = self.rule_set.fields["rules"]
        return "" if card == "classic" else str(CARDS[card].summary)

    @property
    def kind_name(self) -> str:
        return str(reasons.NAMES[self.puzzle.kind])

    @cached_property
    def worse(self) -> int:
        """The move to compare the best with: the one played, if the board shows what is wrong with it."""
        state, die, best = self.position.state, self.position.die, self.puzzle.best
        if self.played is None or self.is_solved or reason(state, die, self.played, best).kind == "position":
            return self.puzzle.lure
        return self.played

    @property
    def points(self) -> float:
        """How far the best move is ahead of the one played, or if that was the best, of `worse`."""
        other = self.worse if self.is_solved else self.played
        return float(100 * (self.puzzle.chances[str(self.puzzle.best)] - self.puzzle.chances[str(other)]))

    def reason(self) -> str:
        best = self.puzzle.best if self.position.best is None else self.position.best
        return reasons.sentence(self.position.state, self.position.die, self.worse, best)

    @property
    def analysis_link(self) -> str:
        state = self.position.state
        return position_links.link(LinkedPosition(state, self.position.die, state.turn))


def kinds() -> list[tuple[str, str]]:
    """Those that the set has, with their names."""
    present = {puzzle.kind for puzzle in puzzle_set.shipped().values()}
    return [(kind, str(name)) for kind, name in reasons.NAMES.items() if kind in present]
