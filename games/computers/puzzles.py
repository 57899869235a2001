"""Finding puzzles in the master's games against itself: positions in which one move is clearly the best."""

import hashlib
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from games.computers import advice, levels, master
from games.computers.hints import appeal
from games.computers.master.options import rate_options
from games.computers.master.versions import master_for
from games.computers.reasons import Kind, reason
from games.engine.house import OPTIONS, house_rules, to_options
from games.engine.rules import CLASSIC, DUEL, FACES, Rules
from games.engine.state import State, opening, to_text
from games.engine.turns import Move, choices, play, with_die

# The best move is at least this far ahead of the next. A search of DEEPER rolls must find half of that.
LEAD = 0.02
DEEPER = 3
# Of every four puzzles, in how many the obvious move is wrong, while such puzzles last.
TRICKY_OF_FOUR = 3
EASIEST, HARDEST = 700, 1900

# The rules, the seats, and how many games are played for each hundred puzzles.
GAMES: list[tuple[Rules, int, int]] = [
    (CLASSIC, 2, 80),
    (CLASSIC, 4, 20),
    (DUEL, 2, 20),
    (house_rules("family", seats=2), 2, 15),
    (house_rules("hunter", seats=2), 2, 5),
]
# So that positions look like those of people's games, this share of moves is random.
_RANDOM_MOVES = 0.15
# After a puzzle, so many steps of its game give none, since they would look alike.
_REST_STEPS = 8


@dataclass(frozen=True, slots=True)
class _Found:
    state: State
    die: int
    best: int
    obvious: int
    # The wrong move that tempts most: the obvious one, or else the second best.
    lure: int
    kind: Kind


def make(count: int, seed: int) -> list[dict[str, Any]]:
    """Up to `count` puzzles, ready for JSON, with the easiest first. A seed gives the same ones again."""
    chance = random.Random(seed)
    found = {
        identity(each.state, each.die): each
        for rules, seats, games in GAMES
        for each in _self_play(opening(rules, seats, 4), -(-games * count // 100), chance)
    }
    pool = list(found.values())
    chance.shuffle(pool)
    # Everyone knows the classic rules, so the others only supply the kinds that those lack.
    pool.sort(key=lambda each: each.state.rules != CLASSIC)
    tricky = _confirmed(_kind_by_kind(each for each in pool if each.obvious != each.best))
    plain = _confirmed(_kind_by_kind(each for each in pool if each.obvious == each.best))
    chosen = list(islice(tricky, count * TRICKY_OF_FOUR // 4))
    chosen += islice(plain, count - len(chosen))
    chosen.sort(key=lambda pair: _hardness(*pair))
    return [
        {
            "id": identity(each.state, each.die),
            "position": advice.to_line(each.state, each.die),
            "chances": {str(token): round(value, 6) for token, value in chances.items()},
            "best": each.best,
            "lure": each.lure,
            "kind": each.kind,
            "difficulty": EASIEST + (HARDEST - EASIEST) * rank // len(chosen),
        }
        for rank, (each, chances) in enumerate(chosen)
    ]


def identity(state: State, die: int) -> str:
    """It depends on the position alone, so it is the same in every set, whatever the master's version."""
    options = to_options(state.rules, len(state.tokens[0])).items()
    unusual = sorted((name, value) for name, value in options if value != OPTIONS[name][0])
    return hashlib.sha256(f"{unusual} {to_text(state)} {die}".encode()).hexdigest()[:12]


def obvious_move(state: State, die: int) -> int:
    """What a beginner plays."""
    return max(choices(state, die), key=lambda token: appeal((play(state, die, token),)))


def _self_play(start: State, games: int, chance: random.Random) -> Iterator[_Found]:
    """Play all the games at once, without searching, and give each roll that looks like a puzzle."""
    player = master_for(start, master.VERSION)
    playing = [(start, 0)] * games
    while playing:
        dice = chance.choices(FACES, k=len(playing))
        rolled = [with_die(state, die) for (state, _rest), die in zip(playing, dice, strict=True)]
        going_on = []
        for (state, rest), die, options in zip(playing, dice, rate_options(player, rolled, 0), strict=True):
            chances = {token: options.own((play(state, die, token),)) for token in choices(state, die)}
            ranked: list[int | None] = [*_best_first(chances)] if chances else [None]
            if rest <= 0 and chances and not state.sixes and (found := _puzzle(state, die, chances)):
                yield found
                rest = _REST_STEPS
            token = chance.choice(ranked) if chance.random() < _RANDOM_MOVES else ranked[0]
            after = play(state, die, token).after
            if not after.is_over:
                going_on.append((after, rest - 1))
        playing = going_on


def _puzzle(state: State, die: int, chances: dict[int, float]) -> _Found | None:
    """None unless one move leads, and for a reason that can be seen on the board."""
    best, *others = _best_first(chances)
    if not others or chances[best] - chances[others[0]] < LEAD:
        return None
    obvious = obvious_move(state, die)
    lure = others[0] if obvious == best else obvious
    kind = reason((play(state, die, lure),), (play(state, die, best),)).kind
    return None if kind == "position" else _Found(state, die, best, obvious, lure, kind)


def _kind_by_kind(found: Iterable[_Found]) -> Iterator[_Found]:
    """One of each kind in turn, so that the rare kinds are not crowded out."""
    by_kind: dict[Kind, list[_Found]] = {}
    for each in found:
        by_kind.setdefault(each.kind, []).append(each)
    return (each for one_of_each in zip_longest(*by_kind.values()) for each in one_of_each if each)


def _confirmed(found: Iterable[_Found]) -> Iterator[tuple[_Found, dict[int, float]]]:
    """Those whose best move keeps its lead in the master's own search, and stays ahead in a deeper one."""
    for each in found:
        chances = _by_token(levels.move_chances(with_die(each.state, each.die)))
        # Rounding for JSON must not take a lead below LEAD.
        if _lead(each, chances) > LEAD + 1e-5:
            deeper = _by_token(levels.move_chances(with_die(each.state, each.die), depth=DEEPER))
            if _lead(each, deeper) >= LEAD / 2:
                yield each, chances


def _by_token(chances: dict[Move, float]) -> dict[int, float]:
    return {token: chance for (_, token), chance in chances.items() if token is not None}


def _lead(found: _Found, chances: dict[int, float]) -> float:
    others = (chances[token] for token in choices(found.state, found.die) if token != found.best)
    return chances[found.best] - max(others)


def _hardness(found: _Found, chances: dict[int, float]) -> float:
    """A guess at how hard people find it. Only its order matters."""
    state, die = found.state, found.die
    lure = play(state, die, found.lure)
    return (
        (found.obvious != found.best)
        + (levels.choose("standard", state, die) != found.best)
        + (found.obvious != found.best and bool(lure.captured)) / 2
        + (len(choices(state, die)) - 2) / 4
        + 1.5 * LEAD / _lead(found, chances)
    )


def _best_first(chances: dict[int, float]) -> list[int]:
    return sorted(chances, key=lambda token: -chances[token])
