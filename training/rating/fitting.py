"""The scale's figures, from simulated players whose true ratings are known."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil, hypot
from statistics import fmean

import numpy as np

from games.computers import master
from skill import rule_sets, scale
from skill.rule_sets import ONE_OPPONENT
from skill.scale import Choices, Conversion, Scale
from training.rating import erring
from training.rating.measuring import Cast, Played, judged, true_rating

CAST: Cast = {
    "no search": erring.misjudges(0),
    "misjudges a little": erring.misjudges(0.04),
    "misjudges": erring.misjudges(0.12),
    "lapses a little": erring.lapses(0.15),
    "lapses": erring.lapses(0.6),
    "runs a little": erring.runs(0.3),
    "runs": erring.runs(0.8),
    "starts badly": erring.starts_badly(0.25),
    **dict.fromkeys(["standard", "easy", "random", "reference"]),
    "misjudges much": erring.misjudges(0.3),
    "ends badly": erring.ends_badly(0.4),
    "holds back a little": erring.holds_back(0.2),
    "holds back": erring.holds_back(0.55),
}
# These play under every set of rules.
TRAVELLERS = ("standard", "lapses", "misjudges", "easy", "lapses a little", "random")

# A habit may cost more under some rules than under others, and the travellers have few habits. This much more
# error was needed for the players of `benchmarks/skill.py`.
_HABITS_ERROR = 0.25

_MATCH_GAMES = 160
_TABLE_GAMES = 60
# The margin is set to hold the truth this often, after so many games.
_COVERAGE, _AFTER_GAMES, _RUNS = 0.95, 10, 200

Games = Mapping[str, Sequence[Played]]


def classic_games() -> Games:
    names = list(CAST)
    tables = [(name, names[(at + gap) % len(names)]) for gap in (1, 4) for at, name in enumerate(names)]
    return judged(ONE_OPPONENT, tables, CAST, _TABLE_GAMES, seed=1)


def classic_scale(games: Games) -> Scale:
    truth = [true_rating(name, CAST, _MATCH_GAMES, 100 + at)[0] for at, name in enumerate(CAST)]
    rates = np.array([_loss_rate(games[name]) for name in CAST])
    slope, top = (np.polyfit(rates, truth, 1) * [-1, 1]).tolist()
    shares = slope * rates / (slope * rates + scale.HEADROOM)
    noise = np.sqrt(np.mean(shares**2 * [_variance(games[name]) for name in CAST]))
    _, stake, _, length = np.concatenate([_sums(each) for each in games.values()]).mean(0).tolist()
    rules = {ONE_OPPONENT: Conversion(1, length, 0)}
    fitted = Scale(master.VERSION, top, slope, stake / length, float(noise), 0, rules)
    chance = random.Random(0)
    runs = [
        (rating, [each.choices for each in chance.sample(games[name], _AFTER_GAMES)])
        for name, rating in zip(CAST, truth, strict=True)
        for _run in range(_RUNS)
    ]
    while fmean(_is_within_margin(fitted, *run) for run in runs) < _COVERAGE:
        fitted = replace(fitted, bias=fitted.bias + 0.005)
    return fitted


def conversion(rules: str, classic: Games) -> Conversion:
    """The error has this measure's own noise in it, so margins under these rules are a little wide."""
    seats, count = rule_sets.named()[rules].seats, len(TRAVELLERS)
    tables = [
        [TRAVELLERS[(table * seats + seat) % count] for seat in range(seats)]
        for table in range(ceil(count / seats))
    ]
    games = judged(rules, tables, CAST, _TABLE_GAMES, seed=2)
    ratios = np.log([_loss_rate(games[name]) / _loss_rate(classic[name]) for name in TRAVELLERS])
    variance, classic_variance = (
        fmean(_variance(of[name]) for name in TRAVELLERS) for of in (games, classic)
    )
    length = fmean(each.choices.length for name in TRAVELLERS for each in games[name])
    error = hypot(ratios.std(ddof=1), _HABITS_ERROR)
    return Conversion(float(np.exp(ratios.mean())), length * variance / classic_variance, error)


def _is_within_margin(fitted: Scale, truth: float, games: Sequence[Choices]) -> bool:
    *_, last = fitted.estimates((ONE_OPPONENT, game) for game in games)
    return abs(last.rating - truth) <= scale.MARGIN * last.deviation


def _sums(games: Sequence[Played]) -> np.ndarray:
    """[game, argument of `loss_rate`]."""
    return np.array([each.choices[1:] for each in games])


def _loss_rate(games: Sequence[Played]) -> float:
    return scale.loss_rate(*_sums(games).sum(0).tolist())


def _variance(games: Sequence[Played]) -> float:
    """Of the logarithm of the loss rate, times the number of games."""
    sums = _sums(games)
    return float((sums / sums.mean(0) @ [1, -1, 1, -1]).var())
