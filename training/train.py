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
class Course:
    """A round is one `SelfPlay.play`. `after` names the course whose network this one starts from."""

    rules: Rules
    seats: int
    tokens: int
    rounds: int
    rate: float = 2e-3
    after: str | None = None


COURSES = {
    file_name(course.rules, course.seats, course.tokens).removesuffix(".npz"): course
    for course in (
        Course(CLASSIC, 2, 4, rounds=2400, rate=1.2e-3),
        Course(CLASSIC, 4, 4, rounds=300),
        Course(DUEL, 2, 4, rounds=150, rate=6e-4, after="classic-2x4"),
        Course(CLASSIC, 4, 2, rounds=200),
        Course(CLASSIC, 2, 2, rounds=150),
        Course(CLASSIC, 3, 4, rounds=80, after="classic-4x4"),
        Course(CLASSIC, 3, 2, rounds=80, after="classic-4x2"),
    )
}


def train(
    course: Course, rng: np.random.Generator, earlier: Network | None = None, name: str = ""
) -> Network:
    """Learn by self-play, going on from `earlier` (which is changed) if it is given."""
    network = untrained(course.seats, course.tokens, rng)
    if earlier:
        # With another number of seats, only the pair table fits.
        network = earlier if len(earlier.seat_bias) == course.seats else replace(network, pairs=earlier.pairs)
    learner = Learner(network, course.tokens)
    games = SelfPlay(learner, opening(course.rules, course.seats, course.tokens), rng)
    for done in trange(course.rounds, desc=name, unit="round", mininterval=1):
        positions, targets = games.play(TRACE)
        rate = course.rate * min((done + 1) / _WARM_UP_ROUNDS, 1 - done / course.rounds)
        for batch in rng.permutation(len(positions)).reshape(-1, BATCH):
            learner.fit(positions[batch], targets[batch], rate)
    return network


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(COURSES)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, help="instead of each network's own number")
    options = parser.parse_args(arguments)
    if unknown := set(options.names) - set(COURSES):
        parser.error(f"no such network: {', '.join(sorted(unknown))}")
    if options.seed < 0 or (options.rounds is not None and options.rounds < 1):
        parser.error("the seed cannot be negative, and there must be at least one round")
    courses = {name: course for name, course in COURSES.items() if name in (options.names or COURSES)}
    for name, course in courses.items():
        if course.after not in (None, *courses) and not (options.folder / f"{course.after}.npz").is_file():
            parser.error(f"{name} starts from {course.after}: name that too")
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {options.folder}: {error.strerror}")
    # Freeing one large block makes glibc keep smaller ones, and not fault their pages in on every roll.
    np.empty(30 * 2**20, np.int8)
    for name, course in courses.items():
        rng = np.random.default_rng([options.seed, zlib.crc32(name.encode())])
        earlier = load(options.folder / f"{course.after}.npz") if course.after else None
        network = train(replace(course, rounds=options.rounds or course.rounds), rng, earlier, name)
        save(network, options.folder / f"{name}.npz")


if __name__ == "__main__":
    main()
