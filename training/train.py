"""Make the master's weights from a seed: `python -m training.train FOLDER [NAME ...]`."""

import argparse
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tqdm import trange

from games.computers.master.network import Network, file_name, load, save
from games.engine.rules import CLASSIC, DUEL, Rules
from games.engine.state import opening
from training.learner import Learner, untrained
from training.self_play import SelfPlay

BATCH = 512
TRACE = 0.65
_WARM_UP_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class TrainingRun:
    """A round is one `SelfPlay.play`. `after` names the run whose network this one starts from."""

    rules: Rules
    seats: int
    tokens: int
    rounds: int
    rate: float = 2e-3
    after: str | None = None


RUNS = {
    file_name(run.rules, run.seats, run.tokens).removesuffix(".npz"): run
    for run in (
        TrainingRun(CLASSIC, 2, 4, rounds=2400, rate=1.2e-3),
        TrainingRun(CLASSIC, 4, 4, rounds=300),
        TrainingRun(DUEL, 2, 4, rounds=150, rate=6e-4, after="classic-2x4"),
        TrainingRun(CLASSIC, 4, 2, rounds=200),
        TrainingRun(CLASSIC, 2, 2, rounds=150),
        TrainingRun(CLASSIC, 3, 4, rounds=80, after="classic-4x4"),
        TrainingRun(CLASSIC, 3, 2, rounds=80, after="classic-4x2"),
    )
}


def train(
    run: TrainingRun, rng: np.random.Generator, earlier: Network | None = None, name: str = ""
) -> Network:
    """Learn by self-play, going on from `earlier` (which is changed) if it is given."""
    network = untrained(run.seats, run.tokens, rng)
    if earlier:
        # With another number of seats, only the pair table fits.
        network = earlier if len(earlier.seat_bias) == run.seats else replace(network, pairs=earlier.pairs)
    learner = Learner(network, run.tokens)
    games = SelfPlay(learner, opening(run.rules, run.seats, run.tokens), rng)
    for done in trange(run.rounds, desc=name, unit="round", mininterval=1):
        positions, targets = games.play(TRACE)
        rate = run.rate * min((done + 1) / _WARM_UP_ROUNDS, 1 - done / run.rounds)
        for batch in rng.permutation(len(positions)).reshape(-1, BATCH):
            learner.fit(positions.take(batch), targets[batch], rate)
    return network


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(RUNS)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="instead of each network's own number")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(RUNS):
        parser.error(f"no such network: {', '.join(sorted(unknown))}")
    if options.seed < 0 or (options.rounds is not None and options.rounds < 1):
        parser.error("the seed cannot be negative, and there must be at least one round")
    runs = {name: run for name, run in RUNS.items() if name in (options.names or RUNS)}
    for name, run in runs.items():
        if run.after not in (None, *runs) and not (options.folder / f"{run.after}.npz").is_file():
            parser.error(f"{name} starts from {run.after}: name that too")
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {options.folder}: {error.strerror}")
    # Freeing one large block makes glibc keep smaller ones, and not fault their pages in on every roll.
    np.empty(30 * 2**20, np.int8)
    for name, run in runs.items():
        rng = np.random.default_rng([options.seed, zlib.crc32(name.encode())])
        earlier = load(options.folder / f"{run.after}.npz") if run.after else None
        network = train(replace(run, rounds=options.rounds or run.rounds), rng, earlier, name)
        save(network, options.folder / f"{name}.npz")


if __name__ == "__main__":
    main()
