"""One network's training, round by round. The object holds all that it needs to go on."""

from dataclasses import dataclass, replace

import numpy as np

from games.computers.master.general import General
from games.computers.master.positions import Floats, Positions
from games.engine.state import State
from training import rule_sets
from training.learner import STRETCH, Learner
from training.self_play import GAMES, ROLLS, self_play, under_way

BATCH = 1024
# By the number of dice. Playing costs more than fitting, so each position is fitted more than once. With two
# dice it costs far more, so fewer games play.
_PASSES = {1: 2, 2: 4}
_PLAYING = {1: GAMES, 2: GAMES // 4}
# Batches wait, so that steps under different rules are mixed.
_WAITING_BATCHES = 200
_WARM_UP_ROUNDS = 30
# A long trace brings the results of games to their early positions while the network knows little.
_FIRST_TRACE, _LAST_TRACE = 0.9, 0.7


@dataclass(frozen=True, slots=True)
class Plan:
    """A general network for these numbers of seats. A round is one `self_play`."""

    seats: tuple[int, ...]
    layers: int
    rounds: int
    rate: float


class TrainingRun:
    """It changes `general`."""

    def __init__(self, plan: Plan, general: General, rng: np.random.Generator) -> None:
        self.plan = plan
        self.learner = Learner(general)
        self.rounds_done = 0
        self._rng = rng
        self._games: dict[object, Positions] = {}
        self._batches: list[tuple[Positions, Floats]] = []

    def next_round(self) -> float:
        """Returns the root mean square error of the chances that were fitted."""
        plan, rng = self.plan, self._rng
        left = 1 - self.rounds_done / plan.rounds
        self.rounds_done += 1
        trace = _LAST_TRACE + (_FIRST_TRACE - _LAST_TRACE) * left**3
        positions, targets = self._play(rule_sets.named_or_random_game(plan.seats, rng), trace)
        stretches = np.arange(len(positions)).reshape(ROLLS, -1).T.reshape(-1, STRETCH)
        for _ in range(_PASSES[positions.rules.dice]):
            for batch in rng.permutation(stretches).reshape(-1, BATCH):
                self._batches.append((positions.take(batch), targets[batch]))
        rate, errors = plan.rate * min(self.rounds_done / _WARM_UP_ROUNDS, left), []
        while len(self._batches) > min(_WAITING_BATCHES, 4 * self.rounds_done):
            errors.append(self.learner.fit(*self._batches.pop(rng.integers(len(self._batches))), rate))
        return float(np.mean(errors) ** 0.5)

    def _play(self, start: State, trace: float) -> tuple[Positions, Floats]:
        """Go on with the games of this kind. Under random options, any whose positions fit will do."""
        rules, opening = start.rules, Positions.of([start])
        _, seats, tokens = opening.tokens.shape
        fits = (seats, tokens, start.goal, rules.capture_first, rules.plays_for_places(seats), rules.teams)
        kind = start if start in rule_sets.named(seats) else fits
        games = self._games.get(kind) or under_way(opening, self._rng)
        if games.rules != rules:
            games = replace(
                games,
                rules=rules,
                sixes=0 * games.sixes,
                tried=0 * games.tried,
                turn_start=games.tokens,
                captured_before=games.captured,
            )
        playing, resting = map(games.take, np.split(self._rng.permutation(GAMES), [_PLAYING[rules.dice]]))
        network = self.learner.network(rules, seats, tokens)
        positions, targets, playing = self_play(network, playing, opening, trace, self._rng)
        self._games[kind] = Positions.joined([playing, resting])
        return positions, targets
