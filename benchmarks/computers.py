"""The computers' strength and speed, and whether their reviews are right. Intervals are 95%."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.harness import Run
from benchmarks.load.sites import source_of
from games.computers import levels
from games.computers.review import review
from games.engine.house import SEAT_COUNTS, house_rules, usual_tokens
from games.engine.record import replay
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import choices
from training.evaluation import engine_games, perfect_play, reviews
from training.evaluation.comparison import compare, par
from training.evaluation.matches import MASTERS_PRESETS, Size, player, records, sizes, wins
from training.exact import solve

ONE_OPPONENT = Size(CLASSIC, 2, 4)
# Each game, and how many of it the master plays.
GAMES = {
    "one opponent": (ONE_OPPONENT, 1200),
    "duel": (Size(DUEL, 2, 4), 1200),
    "Quick": (Size(CLASSIC, 4, 2), 1600),
    "three opponents": (Size(CLASSIC, 4, 4), 400),
}
# The presets that the master does not know: the seats, the games, and the share that standard must win.
AGAINST_RANDOM = {"two-dice": (2, 4000, 0.78), "three-tries": (2, 4000, 0.82), "party": (6, 4200, 0.90)}
SOLVED_RULES: dict[str, dict[str, object]] = {
    "common": {"capture_bonus": True, "home_bonus": True, "stacks": "safe", "entry": "one-or-six"},
    "unsafe": {"safe": "none", "entry": "any", "overshoot": "bounce"},
    "hunting": {
        "capture_first": True,
        "stacks": "blockade",
        "third_six": "plays",
        "safe": "starts",
        "head_start": 1,
    },
}


def strength(run: Run) -> Iterator[str]:
    matches = [(name, "master", "reference", *game) for name, game in GAMES.items()]
    matches.append(("one opponent", "standard", "reference", ONE_OPPONENT, 1000))
    matches.append(("one opponent", "easy", "standard", ONE_OPPONENT, 600))
    for name, level, rival, size, games in matches:
        one, others, deals = player(level, size), player(rival, size), run.size(games) // size.seats
        score = compare(size, one, others, deals, others_are_quick=rival == "reference")
        yield f"{name}: {level} wins {score} of {deals * size.seats} games against {rival}"


def presets(run: Run) -> Iterator[str]:
    for preset in MASTERS_PRESETS:
        for size in sizes(preset):
            score = compare(
                size, player("master", size), player("standard", size), run.size(72 // size.seats, 5)
            )
            yield f"{preset}, {size.seats} seats: master wins {score} against standard, par {par(size):.0%}"
        size, games = sizes(preset)[0], run.size(1000)
        for level in "standard", "easy":
            won = wins(size, player(level, size), player("random", size), games, seed=1)
            yield f"{preset}: {level} wins {won / games:.0%} of {games} games against a random mover"


def more_presets(run: Run) -> Iterator[str]:
    for preset, (seats, most_games, target) in AGAINST_RANDOM.items():
        rules, games = house_rules(preset, seats=seats), run.size(most_games)
        for level, played in ("standard", games), ("easy", games // 4):
            won = engine_games.wins(rules, seats, usual_tokens(preset), level, "random", played, 1) / played
            margin = 1.96 * (won * (1 - won) / played) ** 0.5
            figure = f"{level} wins {won:.1%} ± {margin:.1%} of {played} games against random movers"
            yield f"{preset}, {seats} seats: {figure}" + (f", target {target:.0%}" * (level == "standard"))


def game_lengths(run: Run) -> Iterator[str]:
    for preset, seats in product(AGAINST_RANDOM, SEAT_COUNTS):
        rules, tokens = house_rules(preset, seats=seats), usual_tokens(preset)
        games = (engine_games.game(rules, tokens, ["standard"] * seats, seed) for seed in range(run.size(40)))
        rolls = statistics.median(sum(step.starts_roll for step in game) for game in games)
        yield f"{preset}, {seats} seats: {rolls:.0f} rolls in a typical game"


def engine(run: Run) -> Iterator[str]:
    """The processor time of random games, each source in a process of its own. They take turns."""
    here = Path(__file__).parents[1]
    kinds = {"classic": (here, "classic", 4), "four": (here, "house", 4), "six": (here, "house", 6)}
    if run.against:
        kinds["before"] = (source_of(run, run.against), "classic", 4)
    rounds = [{name: _seconds_a_step(*kind) for name, kind in kinds.items()} for _ in range(run.size(15, 3))]

    def ratio(one: str, other: str) -> str:
        micro = [1e6 * statistics.median(each[name] for each in rounds) for name in (one, other)]
        within = statistics.median(each[one] / each[other] for each in rounds)
        return f"{within:.2f} ({micro[0]:.1f} µs ÷ {micro[1]:.1f} µs a step)"

    yield f"a move on six arms ÷ one on four: {ratio('six', 'four')}"
    if run.against:
        yield f"a random classic game ÷ the same at {run.against}: {ratio('classic', 'before')}"


def _seconds_a_step(source: Path, rules: str, seats: int) -> float:
    program = Path(__file__).with_name("random_games.py").read_text()
    return float(subprocess.check_output([sys.executable, "-c", program, rules, str(seats)], cwd=source))


def exact(run: Run) -> Iterator[str]:
    """Against the exact solution of two seats with two tokens."""
    houses = {name: house_rules(house=house, seats=2, tokens=2) for name, house in SOLVED_RULES.items()}
    for name, rules in ({"classic": CLASSIC} | ({} if run.is_quick else houses)).items():
        size, solution, games = Size(rules, 2, 2), solve(rules), run.size(1200)
        for level in "master", "standard":
            lost = 100 * perfect_play.given_up(size, solution, player(level, size), games)
            margin = 1.96 * lost.std() / games**0.5
            yield f"{name}: {level} loses {lost.mean():.2f} ± {margin:.2f} points a game"
        found = perfect_play.called_mistakes(size, solution, "standard", games // 5)
        yield f"{name}: {found.in_fact_best} of the {found.called} mistakes of standard are in fact best"


def chances(run: Run) -> Iterator[str]:
    named = {"classic": ONE_OPPONENT, "duel": GAMES["duel"][0]} | {
        each: sizes(each)[-1] for each in MASTERS_PRESETS
    }
    for name, size in named.items():
        bands = reviews.calibration(size, run.size(3600))
        off = max(abs(band.rated - band.won) for percent, band in bands.items() if percent % 20)
        yield f"{name}, {size.seats} seats: chances are at most {100 * off:.1f} points off"


def accuracy(run: Run) -> Iterator[str]:
    for names in ("master", "standard"), ("easy", "random"):
        for name, own in reviews.player_figures(ONE_OPPONENT, names, run.size(40)).items():
            yield f"{name}: mean accuracy {statistics.mean(own.accuracy):.0f}"


def thinking(run: Run) -> Iterator[str]:
    for name, (size, _games) in GAMES.items():
        games = records(size, [player("standard", size)] * size.seats, run.size(6), seed=1)
        rolls = [(step.before, step.die) for game in games for step in replay(game)]
        moves = [partial(levels.choose, "master", *roll) for roll in rolls if len(choices(*roll)) > 1]
        # The first loads the weights.
        slow_move = np.percentile([*map(_processor_seconds, moves)][1:], 99)
        a_review = statistics.mean(_processor_seconds(partial(review, game)) for game in games)
        yield f"{name}: a move {1000 * slow_move:.0f} ms at the 99th percentile, a review {a_review:.2f} s"


def _processor_seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


MEASURES = [strength, presets, more_presets, game_lengths, engine, exact, chances, accuracy, thinking]
