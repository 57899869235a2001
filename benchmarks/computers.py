"""The computers' strength and speed, and whether their reviews are right. Intervals are 95%."""

import statistics
import subprocess
import sys
import tempfile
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
from games.engine.house import PRESETS, SEAT_COUNTS, house_rules, usual_tokens
from games.engine.record import replay
from games.engine.rules import CLASSIC, DUEL
from games.engine.turns import next_steps, with_die
from training.evaluation import engine_games, perfect_play, reviews
from training.evaluation.comparison import compare, par
from training.evaluation.matches import Size, player, sizes, wins
from training.evaluation.solved_games import SOLVED_GAMES, solved

ONE_OPPONENT = Size(CLASSIC, 2, 4)
# Each game, and how many of it the master plays.
GAMES = {
    "one opponent": (ONE_OPPONENT, 1200),
    "duel": (Size(DUEL, 2, 4), 1200),
    "Quick": (Size(CLASSIC, 4, 2), 1600),
    "three opponents": (Size(CLASSIC, 4, 4), 400),
}
# The seats, the games, and the share that standard must win against random movers.
AGAINST_RANDOM = {"two-dice": (2, 4000, 0.78), "three-tries": (2, 4000, 0.82), "party": (6, 4200, 0.90)}
# The master's lead over standard is small in these, so it takes more games to show.
CLOSE_MATCHES = {"two-dice": 960, "three-tries": 360}
# Solving a game takes up to a quarter of a minute, so solutions are kept.
SOLUTIONS = Path(tempfile.gettempdir()) / "ludo-solutions"


def strength(run: Run) -> Iterator[str]:
    matches = [(name, "master", "reference", *game) for name, game in GAMES.items()]
    matches.append(("one opponent", "standard", "reference", ONE_OPPONENT, 1000))
    matches.append(("one opponent", "easy", "standard", ONE_OPPONENT, 600))
    for name, level, rival, size, games in matches:
        one, others, deals = player(level, size), player(rival, size), run.size(games) // size.seats
        score = compare(size, one, others, deals, others_are_quick=rival == "reference")
        yield f"{name}: {level} wins {score} of {deals * size.seats} games against {rival}"


def presets(run: Run) -> Iterator[str]:
    for preset in PRESETS:
        for size in sizes(preset, (2, 4, 6) if preset in AGAINST_RANDOM else (2, 4)):
            deals = run.size(CLOSE_MATCHES.get(preset, 72) // size.seats, 5)
            score = compare(size, player("master", size), player("standard", size), deals)
            yield f"{preset}, {size.seats} seats: master wins {score} against standard, par {par(size):.0%}"


def random_movers(run: Run) -> Iterator[str]:
    for preset in PRESETS:
        seats, most_games, target = AGAINST_RANDOM.get(preset, (2, 1000, None))
        size, games = sizes(preset, [seats])[0], run.size(most_games)
        for level, played in ("standard", games), ("easy", games // 4):
            won = wins(size, player(level, size), player("random", size), played, seed=1) / played
            margin = 1.96 * (won * (1 - won) / played) ** 0.5
            figure = f"{level} wins {won:.1%} ± {margin:.1%} of {played} games against random movers"
            goal = f", target {target:.0%}" if target and level == "standard" else ""
            yield f"{preset}, {size.seats} seats: {figure}{goal}"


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
    for name, rules in list(SOLVED_GAMES.items())[: run.size(len(SOLVED_GAMES))]:
        size, solution, games = Size(rules, 2, 2), solved(rules, SOLUTIONS), run.size(300)
        for level in "master", "standard":
            lost = 100 * perfect_play.given_up(size, solution, player(level, size), games)
            margin = 1.96 * lost.std() / games**0.5
            yield f"{name}: {level} loses {lost.mean():.3f} ± {margin:.3f} points a game"
        found = perfect_play.called_mistakes(size, solution, "standard", games // 2)
        yield f"{name}: {found.in_fact_best} of the {found.called} mistakes of standard are in fact best"


def chances(run: Run) -> Iterator[str]:
    named = {"classic": ONE_OPPONENT, "duel": GAMES["duel"][0]} | {each: sizes(each)[-1] for each in PRESETS}
    for name, size in named.items():
        bands = reviews.calibration(size, run.size(3600))
        off = max(abs(band.rated - band.won) for percent, band in bands.items() if percent % 20)
        yield f"{name}, {size.seats} seats: chances are at most {100 * off:.1f} points off"


def accuracy(run: Run) -> Iterator[str]:
    for names in ("master", "standard"), ("easy", "random"):
        for name, own in reviews.player_figures(ONE_OPPONENT, names, run.size(40)).items():
            yield f"{name}: mean accuracy {statistics.mean(own.accuracy):.0f}"


def thinking(run: Run) -> Iterator[str]:
    named = {name: size for name, (size, _games) in GAMES.items()}
    named["two seats, two tokens"] = Size(CLASSIC, 2, 2)
    named["six seats"] = Size(house_rules(seats=6), 6, 4)
    named |= {f"two-dice, {size.seats} seats": size for size in sizes("two-dice", (2, 4, 6))}
    for name, size in named.items():
        games = engine_games.records(size, ["standard"] * size.seats, run.size(12 // size.seats), seed=1)
        rolls = [with_die(step.before, step.die) for game in games for step in replay(game)]
        choices = [state for state in rolls if len(next_steps(state)) > 1][:500]
        moves = [partial(levels.choose_move, "master", state) for state in choices]
        # The first loads the weights.
        slow_move = np.percentile([*map(_processor_seconds, moves)][1:], 99)
        a_review = statistics.mean(_processor_seconds(partial(review, game)) for game in games)
        yield f"{name}: a move {1000 * slow_move:.0f} ms at the 99th percentile, a review {a_review:.2f} s"


def _processor_seconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return time.process_time() - began


MEASURES = [strength, presets, random_movers, game_lengths, engine, exact, chances, accuracy, thinking]
