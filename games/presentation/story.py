"""What happened in a finished game, counted from its log. No computer is asked, so it needs no review."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from games.engine.outcome import Outcome
from games.engine.state import State
from games.presentation.standings import lead, squares_to_go

# A lead of one roll leaves a game open, and a capture that turns it is worth more than two.
OPEN_LEAD = 6
TURNING_GAIN = 13


@dataclass(frozen=True, slots=True)
class TurningPoint:
    # The step's number, from 0.
    number: int
    # None where the winner simply went ahead.
    capture: Outcome | None
    # The most that the winner had been behind, in squares.
    deficit: int


@dataclass(frozen=True)
class Story:
    steps: Sequence[Outcome]

    @cached_property
    def captures(self) -> dict[int, Outcome]:
        """By step number. Those that a third 6 took back are left out."""
        found = {}
        for number, step in enumerate(self.steps):
            if step.captured:
                found[number] = step
            elif step.third_six and step.ends_roll and step.before.turn_start:
                first = number + 1 - (step.before.sixes + 1) * len(step.dice)
                found = {kept: each for kept, each in found.items() if kept < first}
        return found

    def captured_by(self, seat: int) -> int:
        return sum(len(step.captured) for step in self.captures.values() if step.seat == seat)

    def sixes(self, seat: int) -> int:
        return sum(step.seat == seat and step.die == 6 for step in self.steps)

    def roll_number(self, number: int) -> int:
        """Of the roll that the step with this number belongs to, from 1."""
        return sum(step.starts_roll for step in self.steps[: number + 1])

    def positions(self, count: int) -> list[State]:
        """The position after each of `count` equal parts of the game. A shorter game repeats some."""
        total = len(self.steps)
        return [self.steps[(part * total - 1) // count].after for part in range(1, count + 1) if total]

    def turning_point(self, winner: int) -> TurningPoint | None:
        """The capture that gained the winner most, of those in an open game that were never made up for.

        Failing that, the step with which the winner went ahead for good, where a capture was too small to
        tell of. None if they were never behind.
        """
        # leads[n] is the lead before step n. A game for places goes on, but this race is over.
        leads = [lead(step.before, winner) for step in self.steps[:1]]
        for step in self.steps:
            leads.append(lead(step.after, winner))
            if not squares_to_go(step.after, winner):
                break
        captures = {number: step for number, step in self.captures.items() if number + 1 < len(leads)}
        gains = {
            number: leads[number + 1] - leads[number]
            for number in captures
            if leads[number] <= OPEN_LEAD and leads[number] < min(leads[number + 1 :])
        }
        deficit = -min([0, *leads])
        if gains and max(gains.values()) >= TURNING_GAIN:
            number = max(gains, key=gains.__getitem__)
            return TurningPoint(number, captures[number], deficit)
        if deficit and leads[-1] > 0:
            return TurningPoint(max(at for at, squares in enumerate(leads) if squares <= 0), None, deficit)
        return None
