"""Mark Glickman's Glicko-2 rating system, as plain arithmetic. Step numbers follow his description."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, log, pi, sqrt

SCALE = 173.7178
# How freely volatility may change.
TAU = 0.5
TOLERANCE = 1e-6


@dataclass(frozen=True, slots=True)
class Skill:
    rating: float
    deviation: float
    volatility: float


NEWCOMER = Skill(1500, 350, 0.06)


def after_idling(skill: Skill, periods: float) -> Skill:
    """The deviation grows over rating periods with no game, but never past a newcomer's."""
    deviation = hypot(skill.deviation, SCALE * skill.volatility * sqrt(periods))
    return replace(skill, deviation=min(deviation, NEWCOMER.deviation))


def periods_until(skill: Skill, deviation: float) -> float:
    """How many idle periods bring the deviation up to this one; 0 if it is there already."""
    return max(0, deviation**2 - skill.deviation**2) / (SCALE * skill.volatility) ** 2


def after_playing(skill: Skill, results: Sequence[tuple[Skill, float]]) -> Skill:
    """One rating period with at least one game. A result is an opponent and a score, 1 for a win."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (skill.rating - opponent.rating) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = skill.deviation / SCALE
    volatility = _volatility(skill.volatility, phi**2 + 1 / information, surprise / information)
    variance = 1 / (1 / (phi**2 + volatility**2) + information)
    deviation = min(SCALE * sqrt(variance), NEWCOMER.deviation)
    return Skill(skill.rating + SCALE * variance * surprise, deviation, volatility)


def _volatility(old: float, spread: float, delta: float) -> float:
    """Step 5: the root of `f` by the Illinois method. `spread` is the paper's φ² + v."""
    start = log(old**2)

    def f(x: float) -> float:
        return exp(x) * (delta**2 - spread - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - start) / TAU**2

    if delta**2 > spread:
        b = log(delta**2 - spread)
    else:
        b = start - TAU
        while f(b) < 0:
            b -= TAU
    a, f_a, f_b = start, f(start), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
