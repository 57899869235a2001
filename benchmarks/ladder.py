"""The computers' ratings, from classic two-seat games with the luck taken out. Intervals are 95%."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from benchmarks.harness import Run
from games.computers.levels import LEVELS, RATINGS
from games.engine.rules import CLASSIC
from training.evaluation.comparison import Score, compare
from training.evaluation.matches import Size, player

SIZE = Size(CLASSIC, 2, 4)
ANCHOR = "standard"
NEIGHBOURS_GAMES, OTHER_GAMES = 1000, 400
# The master is slow, and more of the luck can be taken out of its games.
MASTERS_GAMES = 300
# Elo points for each unit of log odds.
POINTS = 400 / math.log(10)

Pair = tuple[str, str]


def ratings(run: Run) -> Iterator[str]:
    """Each computer plays the two below it, and `standard`."""
    games = {(upper, lower): NEIGHBOURS_GAMES for lower, upper in pairwise(LEVELS)}
    games |= dict.fromkeys(zip(LEVELS[2:], LEVELS, strict=False), OTHER_GAMES)
    games |= {(ANCHOR, lower): OTHER_GAMES for lower in LEVELS[: LEVELS.index(ANCHOR) - 2]}
    scores = {}
    for seed, ((upper, lower), count) in enumerate(games.items(), 1):
        deals = run.size(MASTERS_GAMES if upper == "master" else count) // SIZE.seats
        scores[upper, lower] = compare(SIZE, player(upper, SIZE), player(lower, SIZE), deals, seed)
        yield f"{upper} wins {scores[upper, lower]} of {deals * SIZE.seats} games against {lower}"
    for level, (rating, margin) in fit(scores).items():
        yield f"{level}: {rating:.0f} ± {margin:.0f}, published as {RATINGS[level]}"


def fit(scores: Mapping[Pair, Score]) -> dict[str, tuple[float, float]]:
    """Each level's rating and its margin, by least squares in which a closer measure counts for more."""
    free = [level for level in LEVELS if level != ANCHOR]
    rows, gaps = [], []
    for (one, other), score in scores.items():
        margin = POINTS * score.margin / (score.mean * (1 - score.mean))
        rows.append([((level == one) - (level == other)) / margin for level in free])
        gaps.append(POINTS * math.log(score.mean / (1 - score.mean)) / margin)
    weights = np.linalg.pinv(np.array(rows))
    found = dict(zip(free, zip(weights @ gaps, np.linalg.norm(weights, axis=1), strict=True), strict=True))
    found[ANCHOR] = 0, 0
    return {level: (RATINGS[ANCHOR] + float(found[level][0]), float(found[level][1])) for level in LEVELS}


MEASURES = [ratings]
