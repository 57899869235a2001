"""The rules of two seats with two tokens as tables, which compiled code can read."""

from typing import NamedTuple

import numpy as np

from games.computers.master.positions import Flags, Ints, bits
from games.engine.board import HOME, YARD, is_on_track, progress_at, square
from games.engine.rules import FACES, Rules
from training.exact.hands import SPOTS, Hands, hits, steps

NO_MOVE = 0xFFFF
SIX = FACES.index(6)


class Game(NamedTuple):
    """A face is an index of FACES. A set of progresses is a number with a bit for each.

    `last_dice` lists the cases of a roll's last die, as (face, whether another roll is already earned, the
    count of 6s that follows). First come the faces with nothing earned; then, with two dice and a bonus, the
    faces with a bonus earned; and last a roll of 6s, once for each count at which it is played.
    """

    moves: Ints  # [hand, face, token]: (hand after, the same with a capture, landing, earns a roll)
    routes: Ints  # [hand, face, token]: the progresses stepped on
    after_hit: Ints  # [hand, the rival's landing]
    blocks: Ints  # [hand]: the rival's progresses that it blocks
    none_out: Flags  # [hand]
    rows: Ints  # [hand, tried]
    last_dice: Ints
    dice: int
    counts_sixes: bool
    capture_earns_roll: bool
    must_capture: bool


def game_of(rules: Rules, hands: Hands) -> Game:
    count = len(hands.listed)
    moves = np.full((count, len(FACES), 2, 4), NO_MOVE, np.uint16)
    routes = np.zeros((count, len(FACES), 2), np.int64)
    after_hit = np.arange(count, dtype=np.uint16)[:, None].repeat(SPOTS, 1)
    blocks = np.zeros(count, np.int64)
    for number, hand in enumerate(hands.listed):
        for die, token, route, after, after_capture in steps(rules, hand):
            end, move = route[-1], (number, FACES.index(die), token)
            moves[move] = (
                hands.number(after),
                hands.number(after_capture),
                end,
                rules.home_bonus and end == HOME,
            )
            routes[move] = bits(route)
        for at, left in hits(rules, hand):
            after_hit[number, _seen_by_rival(at)] = hands.number(left)
        low, high = hand.tokens
        if rules.stacks == "blockade" and low == high and is_on_track(low):
            blocks[number] = 1 << _seen_by_rival(low)
    return Game(
        moves,
        routes,
        after_hit,
        blocks,
        np.array([set(hand.tokens) <= {YARD, HOME} for hand in hands.listed]),
        hands.rows,
        _last_dice(rules),
        rules.dice,
        rules.third_six != "plays",
        rules.capture_bonus or (rules.home_bonus and rules.captor == "goes-home"),
        rules.must_capture,
    )


def _seen_by_rival(progress: int) -> int:
    track_square = square(0, progress)
    assert track_square is not None
    return progress_at(2, track_square)


def _last_dice(rules: Rules) -> Ints:
    faces = [face for face, die in enumerate(FACES) if not rules.are_sixes((die,))]
    can_have_bonus = rules.dice == 2 and (rules.capture_bonus or rules.home_bonus)
    cases = [(face, earned, 0) for earned in range(1 + can_have_bonus) for face in faces]
    cases += [(SIX, 1, count) for count in ([0] if rules.third_six == "plays" else [1, 2])]
    return np.array(cases, np.uint8)
