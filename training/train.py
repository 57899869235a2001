"""Make the master's weights from an earlier version's. Run it again to go on after it was stopped."""

import argparse
import pickle
import time
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import trange

from games.computers.master import files
from training.first_weights import first_weights
from training.run import Plan, TrainingRun

PLANS = {
    "general-two-seats": Plan(seats=(2,), layers=3, rounds=7000, rate=8e-4),
    "general-more-seats": Plan(seats=(3, 4, 4, 5, 6), layers=2, rounds=2000, rate=7e-4),
}
# The weights that training goes on from.
EARLIER = files.WEIGHTS / "2" / "general.npz"

CHECKPOINT_SECONDS = 60


class CannotTrain(Exception):
    """The message says why."""


def train(name: str, plan: Plan, seed: int, folder: Path) -> None:
    """Write NAME.npz. A run that goes on from NAME.checkpoint gives the same bytes as one never stopped."""
    checkpoint = folder / f"{name}.checkpoint"
    if checkpoint.is_file():
        run = _restore(checkpoint, seed)
        if run.plan != plan:
            raise CannotTrain(f"{checkpoint} is from another plan: delete it, or use another folder")
    else:
        rng = np.random.default_rng([seed, zlib.crc32(name.encode())])
        run = TrainingRun(plan, first_weights(files.load_general(EARLIER), plan, rng), rng)
    done, stored_at = run.rounds_done, time.monotonic()
    with trange(done, plan.rounds, initial=done, total=plan.rounds, desc=name, mininterval=1) as rounds:
        for _ in rounds:
            rounds.set_postfix_str(f"error {100 * run.next_round():.2f} points", refresh=False)
            if run.rounds_done == plan.rounds or time.monotonic() - stored_at >= CHECKPOINT_SECONDS:
                _store(run, seed, checkpoint)
                stored_at = time.monotonic()
    files.save_general(run.learner.general, folder / f"{name}.npz")


def _store(run: TrainingRun, seed: int, checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps((seed, run)))
    unfinished.replace(checkpoint)


def _restore(checkpoint: Path, seed: int) -> TrainingRun:
    its_seed, run = pickle.loads(checkpoint.read_bytes())
    if its_seed != seed:
        raise CannotTrain(f"{checkpoint} is from seed {its_seed}: delete it, or use another folder")
    return run


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.train", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights and the checkpoints")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(PLANS)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="instead of each network's own number")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(PLANS):
        parser.error(f"no such network: {', '.join(sorted(unknown))}")
    if options.seed < 0 or (options.rounds is not None and options.rounds < 1):
        parser.error("the seed cannot be negative, and there must be at least one round")
    # Freeing one large block makes glibc keep smaller ones, and not fault their pages in on every roll.
    np.empty(30 * 2**20, np.int8)
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        for name, plan in PLANS.items():
            if name in (options.names or PLANS):
                train(name, replace(plan, rounds=options.rounds or plan.rounds), options.seed, options.folder)
    except (CannotTrain, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from the last checkpoint.\n")


if __name__ == "__main__":
    main()
