"""A rating as pages show it, in whole numbers so that no language reformats them."""

import math
import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from games.origins import QUICK
from games.presentation.options import CARDS
from skill import rule_sets, scale
from skill.models import Skill
from skill.services.ratings import Moment

PLOTTED_GAMES = 100
LEFT, RIGHT, TOP, BOTTOM = 38, 314, 8, 108


class Figure(NamedTuple):
    rating: int
    margin: int

    @classmethod
    def of(cls, found: Skill | scale.Estimate) -> Self:
        return cls(round(found.rating), scale.MARGIN * round(found.deviation))

    def __str__(self) -> str:
        return f"{self.rating} ± {self.margin}"


class Dot(NamedTuple):
    at: datetime
    figure: Figure
    x: int
    y: int
    # Of the margin's two ends.
    top: int
    bottom: int


class Chart:
    """A dot for each of the latest games, evenly spaced. It needs two or more."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        moments = moments[-PLOTTED_GAMES:]
        figures = [Figure.of(moment.estimate) for moment in moments]
        self._low = 100 * math.floor(min(rating - margin for rating, margin in figures) / 100)
        self._high = 100 * math.ceil(max(rating + margin for rating, margin in figures) / 100)
        self.dots = [
            Dot(
                moment.at,
                figure,
                LEFT + (RIGHT - LEFT) * number // (len(moments) - 1),
                *(self._y(figure.rating + side * figure.margin) for side in (0, 1, -1)),
            )
            for number, (moment, figure) in enumerate(zip(moments, figures, strict=True))
        ]
        ratings = [figure.rating for figure in figures]
        self.lowest, self.highest = min(ratings), max(ratings)

    @property
    def lines(self) -> list[tuple[int, int]]:
        """Each level's rating, and its height."""
        return [(each, self._y(each)) for each in (self._high, (self._high + self._low) // 2, self._low)]

    def _y(self, rating: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (rating - self._low) / (self._high - self._low))


def rules_that_count() -> list[str]:
    """Each set of rules on the scale, with its numbers of players."""
    seats: dict[str, list[int]] = {}
    for name in scale.shipped().rules:
        card, game = re.split(r"\+|-(?=\d)", name)[0], rule_sets.named()[name]
        called = QUICK.name if game.tokens == 2 else CARDS[card].name
        seats.setdefault(str(called), []).append(game.seats)
    return [f"{called} ({_span(counts)})" for called, counts in seats.items()]


def _span(counts: Sequence[int]) -> str:
    least, most = min(counts), max(counts)
    return str(least) if least == most else _("%(least)d to %(most)d") % {"least": least, "most": most}
