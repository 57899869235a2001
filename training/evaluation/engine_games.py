"""Games in the engine itself, one at a time. It is slower than `matches`, and plays any rules."""

import random
from collections.abc import Iterator, Sequence

from games.computers import levels
from games.engine.outcome import Outcome
from games.engine.rules import FACES, Rules
from games.engine.state import opening
from games.engine.turns import next_steps, play, roll


def game(rules: Rules, tokens: int, players: Sequence[str], seed: int) -> Iterator[Outcome]:
    """Each step of a game. A player is a level, or "random", which picks among the different moves."""
    state, chance = opening(rules, len(players), tokens), random.Random(seed)
    while not state.is_over:
        if not state.roll:
            state = roll(state, tuple(chance.choices(FACES, k=rules.dice)))
        player = players[state.turn]
        step = chance.choice(next_steps(state)) if player == "random" else levels.choose_move(player, state)
        outcome = play(state, *step)
        yield outcome
        state = outcome.after


def wins(rules: Rules, seats: int, tokens: int, one: str, others: str, games: int, seed: int) -> int:
    """How many of the games `one` wins. It takes each seat in turn."""
    won = 0
    for number in range(games):
        seat = number % seats
        players = [one if each == seat else others for each in range(seats)]
        *_, last = game(rules, tokens, players, seed * games + number)
        won += last.after.places[seat] == 1
    return won
