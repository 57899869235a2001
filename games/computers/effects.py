"""What one way to play a roll does to the tokens of the seat that moves."""

from collections import Counter

from games.computers.hits import hit_chance
from games.engine.board import YARD
from games.engine.outcome import Outcome
from games.engine.plans import Plan
from games.engine.routes import route
from games.engine.rules import FACES
from games.engine.safety import is_stack
from games.engine.state import State
from games.engine.turns import movable


class Effects:
    """`starts` and `ends` have each token's progress, and `spent` the pips played with it."""

    def __init__(self, plan: Plan) -> None:
        self.before, self.after, self.seat = plan[0].before, plan[-1].after, plan[0].moving
        self.starts, self.ends = self.before.tokens[self.seat], self.after.tokens[self.seat]
        self.moves = [(step.token, step) for step in plan if step.token is not None]
        self.spent = Counter[int]()
        for token, step in self.moves:
            self.spent[token] += step.die
        self.finishes = any(step.finished is not None for step in plan)
        self.extra_roll = plan[-1].extra_roll
        self.captured = {each for step in plan for each in step.captured}
        self.squares_captured = sum(squares_taken(step) for step in plan)

    def risk(self, token: int, by: int | None = None) -> float:
        return hit_chance(self.after, self.seat, token, by)

    def threat_to(self, rival: int) -> float:
        return hit_chance(self.after, rival, by=self.seat)

    @property
    def goes_home(self) -> list[int]:
        """The tokens that get there with an exact roll, and not for a capture."""
        return [token for token, step in self.moves if step.route[-1] == self.before.board.home]

    @property
    def at_home(self) -> int:
        return self.ends.count(self.after.board.home)

    @property
    def ways_home(self) -> int:
        """How many faces of a die would bring a token home next."""
        after, home = self.after, self.after.board.home
        state = State(after.rules, after.tokens, self.seat, captured=after.captured)
        return sum(
            any(route(state, face, token)[-1] == home for token in movable(state, face)) for face in FACES
        )

    @property
    def comes_out(self) -> list[int]:
        return [token for token in self.spent if self.starts[token] == YARD]

    @property
    def turns_in(self) -> list[int]:
        """The tokens that leave the track by their home column."""
        board = self.before.board
        return [
            token
            for token, step in self.moves
            if board.is_on_track(step.before.tokens[self.seat][token]) and board.has_turned_in(step.route[-1])
        ]

    @property
    def on_safe_squares(self) -> list[int]:
        return [token for token, end in enumerate(self.ends) if end in self.after.rules.safe_squares]

    @property
    def stacks(self) -> set[int]:
        return useful_stacks(self.after, self.seat)

    @property
    def needed_distance(self) -> int:
        """The squares left to those tokens that are nearest home, of as many as have to get there."""
        return sum(sorted(squares_left(self.after, end) for end in self.ends)[: self.after.goal])


def useful_stacks(state: State, seat: int) -> set[int]:
    """Where the seat has a blockade, or a pair that makes an open square safe."""
    rules = state.rules
    stacks = {spot for spot in state.tokens[seat] if rules.stacks != "open" and is_stack(state, seat, spot)}
    return stacks if rules.stacks == "blockade" else stacks - rules.safe_squares


def squares_left(state: State, progress: int) -> int:
    return state.board.distance_left((progress,))


def squares_come(state: State, progress: int) -> int:
    """What a token loses by being captured. Its start square counts as one."""
    return squares_left(state, YARD) - squares_left(state, progress)


def squares_taken(step: Outcome, rival: int | None = None) -> int:
    """What the step's captures cost one rival, or all of them."""
    before = step.before
    return sum(
        squares_come(before, before.tokens[seat][token])
        for seat, token in step.captured
        if rival in (None, seat)
    )
