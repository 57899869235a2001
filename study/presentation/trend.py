"""A plot of accuracy over time, in whole numbers so that no language reformats them."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 30, 312, 8, 108
AVERAGED = 5


class Dot(NamedTuple):
    x: int
    y: int
    # Of the last AVERAGED games, up to this one.
    mean_y: int
    game: Any


def dots(games: Sequence[Any], times: Sequence[int]) -> list[Dot]:
    """`games` run from the oldest, and each has an `accuracy`. They are spaced as their `times` are."""
    heights = [BOTTOM - (BOTTOM - TOP) * game.accuracy / 100 for game in games]
    found = []
    for number, game in enumerate(games):
        span = times[-1] - times[0]
        x = LEFT + (RIGHT - LEFT) * (times[number] - times[0]) // span if span else (LEFT + RIGHT) // 2
        found.append(Dot(x, round(heights[number]), round(fmean(heights[: number + 1][-AVERAGED:])), game))
    return found
