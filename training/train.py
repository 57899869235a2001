"""Make the master's weights from a seed. Run it again to go on after it was stopped."""

import argparse
import pickle
import time
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from tqdm import trange

from games.computers.master import files
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import opening
from training.learner import add_layer, untrained
from training.run import Plan, TrainingRun

PLANS = {
    "general": Plan(rounds=4500, rate=1.2e-3),
    "classic-2x4": Plan(3000, 7e-4, opening(CLASSIC, 2, 4), after="general", adds_layer=True),
    "duel-2x4": Plan(450, 3e-4, opening(DUEL, 2, 4), after="classic-2x4"),
    "classic-4x4": Plan(600, 4e-4, opening(CLASSIC, 4, 4), after="general"),
    "classic-4x2": Plan(450, 4e-4, opening(CLASSIC, 4, 2), after="general"),
}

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
        general = _finished(plan.after, seed, folder).learner.general if plan.after else untrained(rng)
        if plan.adds_layer:
            add_layer(general, rng)
        run = TrainingRun(plan, general, rng)
    done, stored_at = run.rounds_done, time.monotonic()
    with trange(done, plan.rounds, initial=done, total=plan.rounds, desc=name, mininterval=1) as rounds:
        for _ in rounds:
            rounds.set_postfix_str(f"error {100 * run.next_round():.2f} points", refresh=False)
            if run.rounds_done == plan.rounds or time.monotonic() - stored_at >= CHECKPOINT_SECONDS:
                _store(run, seed, checkpoint)
                stored_at = time.monotonic()
    general, game = run.learner.general, plan.game
    if game:
        files.save(general.network(game.rules, len(game.tokens), len(game.tokens[0])), folder / f"{name}.npz")
    else:
        files.save_general(general, folder / f"{name}.npz")


def _store(run: TrainingRun, seed: int, checkpoint: Path) -> None:
    unfinished = checkpoint.with_suffix(".part")
    unfinished.write_bytes(pickle.dumps((seed, run)))
    unfinished.replace(checkpoint)


def _restore(checkpoint: Path, seed: int) -> TrainingRun:
    its_seed, run = pickle.loads(checkpoint.read_bytes())
    if its_seed != seed:
        raise CannotTrain(f"{checkpoint} is from seed {its_seed}: delete it, or use another folder")
    return run


def _finished(name: str, seed: int, folder: Path) -> TrainingRun:
    checkpoint = folder / f"{name}.checkpoint"
    run = _restore(checkpoint, seed) if checkpoint.is_file() else None
    if not run or run.rounds_done < run.plan.rounds:
        raise CannotTrain(f"this starts from {name}: name that too")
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
