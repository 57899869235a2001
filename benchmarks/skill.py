"""How near the skill rating comes to simulated players' true ratings. No seed here is one of the fit's."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

import numpy as np

from benchmarks.harness import Run
from games.computers.master.positions import Floats
from skill import rule_sets, scale
from training.rating import erring
from training.rating.measuring import ELO, Cast, Played, judged, true_rating

GAMES = 10
RUNS = 200


def second_best(sight: erring.Sight) -> Floats:
    """In two rolls of five, it overlooks the best move."""
    overlooked = np.zeros(len(sight.before))
    overlooked[sight.moves.best] = -1
    return sight.sometimes(0.4, overlooked)


def gives_up(sight: erring.Sight) -> Floats:
    """It moves at random while it is behind."""
    moves = sight.moves
    return sight.sometimes(1.0 * (moves.own[moves.best][moves.roll] < 0.4), sight.noise)


# The fit had these players, or others who err in the same way.
SEEN: Cast = {
    **dict.fromkeys(["random", "hare", "easy", "standard", "master"]),
    "misjudges": erring.misjudges(0.07),
    "lapses": erring.lapses(0.35),
}
UNSEEN: Cast = {
    **dict.fromkeys(["butterfly", "turtle", "shark", "eagle"]),
    "second best": second_best,
    "gives up": gives_up,
}
CAST = {**SEEN, **UNSEEN}


def classic(run: Run) -> Iterator[str]:
    """Each run is ten of a player's 200 games, against four others."""
    names, truth = list(CAST), _truth(run, list(CAST))
    tables = [(name, names[(at + gap) % len(names)]) for gap in (2, 5) for at, name in enumerate(names)]
    games = judged(rule_sets.ONE_OPPONENT, tables, CAST, run.size(50), seed=11)
    errors, by_results = {}, []
    for name in names:
        runs = _runs(games[name])
        errors[name] = _errors(rule_sets.ONE_OPPONENT, runs, truth[name])
        by_results += [_rating_by_results(each, truth) - truth[name] for each in runs]
        mean = fmean(error for error, _ in errors[name])
        yield f"{name}: truly {truth[name]:.0f}, rated {mean:+.0f} from it; {_summary(errors[name])}"
    yield f"those whose errors the fit never saw: {_summary([e for name in UNSEEN for e in errors[name]])}"
    everyone = [each for name in names for each in errors[name]]
    yield f"all {len(names)} players, after {GAMES} games: {_summary(everyone)}"
    ratio = _rms([error for error, _ in everyone]) / _rms(by_results)
    yield f"a rating from the same games' results: error {_rms(by_results):.1f}; the ratio is {ratio:.2f}"


def other_rules(run: Run) -> Iterator[str]:
    """Players who had no part in measuring these rules' factors, against their true ratings under classic."""
    names = [*UNSEEN, "hare", "misjudges"]
    truth = _truth(run, names)
    for rules in ("duel-2x4", "classic-4x4", "classic-4x2", "blitz-2x4"):
        seats = rule_sets.named()[rules].seats
        tables = [names[at : at + seats] for at in range(0, len(names), seats)]
        games = judged(rules, tables, CAST, run.size(60, GAMES), seed=12)
        errors = [each for name in names for each in _errors(rules, _runs(games[name]), truth[name])]
        yield f"{rules}, after {GAMES} games: {_summary(errors)}"


def _truth(run: Run, names: Sequence[str]) -> dict[str, float]:
    return {name: true_rating(name, CAST, run.size(400), 200 + list(CAST).index(name))[0] for name in names}


def _runs(games: Sequence[Played]) -> list[list[Played]]:
    chance = random.Random(0)
    return [chance.choices(games, k=GAMES) for _run in range(RUNS)]


def _errors(rules: str, runs: Sequence[Sequence[Played]], truth: float) -> list[tuple[float, float]]:
    """Each run's error, and its stated margin."""
    ends = [list(scale.shipped().estimates((rules, each.choices) for each in games))[-1] for games in runs]
    return [(end.rating - truth, scale.MARGIN * end.deviation) for end in ends]


def _rating_by_results(games: Sequence[Played], truth: Mapping[str, float]) -> float:
    """The best that results allow: the posterior mean, from the same prior and the rivals' true ratings."""
    ratings = np.arange(600.0, 2200)
    belief = np.exp(-(((ratings - scale.PRIOR) / scale.PRIOR_DEVIATION) ** 2) / 2)
    for game in games:
        wins = 1 / (1 + np.exp((truth[game.rival] - ratings) / ELO))
        belief *= wins if game.won else 1 - wins
    return float(np.average(ratings, weights=belief))


def _summary(errors: Sequence[tuple[float, float]]) -> str:
    held, margin = fmean(abs(error) <= margin for error, margin in errors), fmean(m for _, m in errors)
    return (
        f"error {_rms([error for error, _ in errors]):.1f}, within the margin of {margin:.0f} in {held:.1%}"
    )


def _rms(errors: Sequence[float]) -> float:
    return math.sqrt(fmean(error**2 for error in errors))


MEASURES = [classic, other_rules]
