"""Games in the engine itself, one at a time. It is slower than `matches`, and keeps every step."""

import random
from collections.abc import Callable, Iterator, Sequence

from games.computers import levels
from games.engine.outcome import Outcome
from games.engine.record import Record, RecordStep
from games.engine.rules import FACES, Rules
from games.engine.state import State, opening
from games.engine.turns import Move, next_steps, play, roll
from training.evaluation.matches import Size

# A level, "random", which picks among the different moves, or a function of a position with its roll.
Player = str | Callable[[State], Move]


def game(rules: Rules, tokens: int, players: Sequence[Player], seed: int) -> Iterator[Outcome]:
    """Each step of a game."""
    state, chance = opening(rules, len(players), tokens), random.Random(seed)
    while not state.is_over:
        if not state.roll:
            state = roll(state, tuple(chance.choices(FACES, k=rules.dice)))
        player = players[state.turn]
        if player == "random":
            step = chance.choice(next_steps(state))
        else:
            step = levels.choose_move(player, state) if isinstance(player, str) else player(state)
        outcome = play(state, *step)
        yield outcome
        state = outcome.after


def records(size: Size, players: Sequence[Player], games: int, seed: int) -> list[Record]:
    """In game `g`, `players[0]` has seat `g % seats`."""
    colours, found = tuple(map(str, range(size.seats))), []
    for number in range(games):
        seated = [players[(seat - number) % size.seats] for seat in range(size.seats)]
        outcomes = list(game(size.rules, size.tokens, seated, seed * 10**6 + number))
        steps = tuple(RecordStep(step.seat, step.die, step.token) for step in outcomes)
        found.append(Record(size.rules, colours, size.tokens, steps, outcomes[-1].after.winner, "home"))
    return found
