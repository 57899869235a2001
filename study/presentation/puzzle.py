"""A puzzle as its page shows it: to be solved, or with its answer."""

from games import explaining
from games.computers import advice
from games.computers.reasons import reason
from games.engine.turns import play
from games.presentation.options import CARDS
from study import position_links
from study.models import Puzzle
from study.presentation.position import Position
from study.services import puzzle_set
from study.services.positions import LinkedPosition


class ShownPuzzle:
    """A puzzle to be solved. Nothing in `position` gives the answer away."""

    def __init__(self, puzzle: Puzzle) -> None:
        asked = advice.read_question(puzzle.position)
        self.puzzle, self.position = puzzle, Position(asked.state, asked.die, choosing=True)
        card = self.position.rule_set.fields["rules"]
        self.rules_in_short = "" if card == "classic" else CARDS[card].summary


class AnsweredPuzzle(ShownPuzzle):
    def __init__(self, puzzle: Puzzle, played: int) -> None:
        super().__init__(puzzle)
        state, die = self.position.state, self.position.die
        chances = {int(token): chance for token, chance in puzzle.chances.items()}
        self.is_solved = puzzle.is_solved_by(played)
        # A right answer is compared with the wrong move that tempts most.
        self.best, self.worse = (played, puzzle.lure) if self.is_solved else (puzzle.best, played)
        marked = None if self.is_solved else played
        self.position = Position(state, die, best=self.best, played=marked, chances=chances)
        self.points = 100 * (chances[self.best] - chances[self.worse])
        worse, best = (play(state, die, self.worse),), (play(state, die, self.best),)
        self.reason = explaining.sentence(worse, best)
        self.kind = reason(worse, best).kind
        self.kind_name = explaining.NAMES[self.kind]
        self.analysis_link = position_links.link(LinkedPosition(state, die, state.turn))


def kinds() -> list[tuple[str, str]]:
    """Those that the set has, with their names."""
    present = {puzzle.kind for puzzle in puzzle_set.shipped().values()}
    return [(kind, str(name)) for kind, name in explaining.NAMES.items() if kind in present]
