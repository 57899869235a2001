"""The master's rating of a game's rolls: what each choice lost, and what the dice gave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers.master.fast_rules import different_rolls
from games.computers.master.options import Options, rate_options
from games.computers.master.positions import Positions
from games.computers.master.search import Moves, deepen, mean_over_rolls, rate_positions, rate_rolls
from games.computers.master.versions import Master, master_for
from games.engine.outcome import Outcome
from games.engine.plans import Plan, is_real_choice
from games.engine.state import State
from games.engine.turns import Move, next_steps, with_die

# Rolls searched at once, which bounds the memory that a long game takes.
_BATCH = 32


@dataclass(frozen=True, slots=True)
class Grade:
    """`played` is a step with the best way to end its roll, and `best` the best plan from before that step.

    `best` is None without a real choice, and is `played` if none is better. `chances` follow `played`, and
    `best_chances` the best plan. `options` has the roller's chance after each legal move of a real choice,
    and `rated` every way to end the roll.
    """

    played: Plan
    best: Plan | None
    chances: list[float]
    best_chances: list[float]
    loss: float
    is_mistake: bool
    options: dict[Move, float]
    rated: Options


def chances_before_roll(state: State, version: int) -> list[float]:
    return rate_positions(master_for(state, version).network, Positions.of([state]), 1)[0].tolist()


def grade(rolls: Sequence[Plan], version: int) -> Iterator[list[Grade]]:
    """For each roll, a grade for each of its steps. The last may be unfinished."""
    for start in range(0, len(rolls), _BATCH):
        batch = rolls[start : start + _BATCH]
        master = master_for(batch[0][0].before, version)
        rated = rate_options(master, [_rolled(steps[0]) for steps in batch])
        for at in range(max(map(len, batch))):
            _check(
                master, [(each, steps[at]) for each, steps in zip(rated, batch, strict=True) if steps[at:]]
            )
        for options, steps in zip(rated, batch, strict=True):
            yield [_grade(master, options, step) for step in steps]


def luck(first_steps: Sequence[Outcome], version: int) -> Iterator[float]:
    """For each step that starts a roll: what the roll gave the roller, above the mean of all rolls.

    All rolls are searched equally far, so that its expected value is zero.
    """
    for start in range(0, len(first_steps), _BATCH):
        batch = first_steps[start : start + _BATCH]
        master, dice = master_for(batch[0].before, version), batch[0].before.rules.dice
        by_roll = rate_rolls(
            master.network, Positions.of([step.before for step in batch]), master.search.depth
        )
        rolls = different_rolls(dice)[0].tolist()
        for step, each, mean in zip(batch, by_roll, mean_over_rolls(by_roll, dice), strict=True):
            yield float(each[rolls.index(sorted(step.dice)), step.seat] - mean[step.seat])


def is_choice(step: Outcome) -> bool:
    """Not if the roll's other die is unknown, as in a record with no seed that stops between the two."""
    state = _rolled(step)
    return len(step.dice) == state.rules.dice and len(next_steps(state)) > 1 and is_real_choice(state)


def _rolled(step: Outcome) -> State:
    return with_die(step.before, step.die)


def _check(master: Master, steps: Sequence[tuple[Options, Outcome]]) -> None:
    """Search further wherever a step looks like a mistake, and correct its chances in the options."""
    pairs = [
        (options, options.best_plan(_rolled(step)), options.best_plan_with(step)) for options, step in steps
    ]
    pairs = [(each, best, played) for each, best, played in pairs if _loss(each, best, played) > master.error]
    if not (master.check and pairs):
        return
    both = [(options, plan) for options, *two in pairs for plan in two]
    moves = Moves(
        roll=np.arange(len(pairs)).repeat(2),
        seat=np.array([options.seat for options, _ in both]),
        after=Positions.of([plan[-1].after for _, plan in both]),
        chances=np.array([options.chances[options.end(plan)] for options, plan in both]),
    )
    found = deepen(master.network, moves, master.check).chances
    for (options, best, played), gap in zip(pairs, found[1::2] - found[::2], strict=True):
        options.chances[options.end(played)] = (options.chances[options.end(best)] + gap).clip(0, 1)


def _loss(options: Options, best: Plan, played: Plan) -> float:
    return options.own(best) - options.own(played)


def _grade(master: Master, options: Options, step: Outcome) -> Grade:
    state = _rolled(step)
    played, best = options.best_plan_with(step), options.best_plan(state)
    if options.end(best) == options.end(played):
        best = played
    chose = is_choice(step)
    loss = _loss(options, best, played)
    return Grade(
        played=played,
        best=best if chose else None,
        chances=options.chances[options.end(played)].tolist(),
        best_chances=options.chances[options.end(best)].tolist(),
        loss=loss,
        is_mistake=chose and round(loss, 6) > master.error,
        options=options.by_move(state) if chose else {},
        rated=options,
    )
