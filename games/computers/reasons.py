"""Why one way to play a roll is better than another, in terms that a player can see on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from games.computers.effects import Effects, squares_come, squares_left, squares_taken, useful_stacks
from games.computers.hits import hunters
from games.engine.board import START, YARD
from games.engine.plans import Plan
from games.engine.safety import can_be_captured, distances

# Stored reviews and puzzles name these, so a kind is never renamed. A move is a whole roll's plan.
Kind = Literal[
    # The better move brings home `token`, the last that its seat needs; the move played does not finish.
    "misses_finish",
    # The better move's `token` captures `rival`, who loses `squares`; the move played captures nothing.
    "misses_capture",
    # The same, but the move played captures too, and takes less.
    "smaller_capture",
    # A captor goes home. Both moves capture, and `token` has further to go than the captor played, `other`.
    "wrong_captor",
    # The move played takes `token` to an open square, `squares` (1 to 12) ahead of a token of `rival`.
    "moves_into_danger",
    # The better move rescues `token`, which stays on an open square, `squares` (1 to 12) ahead of `rival`.
    "leaves_exposed",
    # After the move played, `token` can be hit by one that `rival` brings out of the yard.
    "ignores_yard",
    # `token` is likelier to be hit after the move played, in some other way.
    "more_risk",
    # The better move earns another roll by bringing `token` home; the move played earns none.
    "misses_bonus",
    # The better move brings more tokens out of the yard, and `token` among them.
    "stays_in_yard",
    # The move played leaves a die with no move; the better one plays both.
    "wastes_die",
    # The move played breaks up a blockade that the better one keeps.
    "breaks_blockade",
    # The better move's `token` makes a blockade; the move played leaves fewer.
    "misses_blockade",
    # The same two, where a stack is safe and blocks nobody.
    "breaks_pair",
    "misses_pair",
    # The move played takes `token` past the home column, which is shut; the better move takes none past.
    "goes_round",
    # The better move brings more tokens home with an exact roll, and `token` among them.
    "misses_home",
    # The better move takes more tokens off the track and into the home column, and `token` among them.
    "misses_home_column",
    # The better move takes `token` from an open square to a safe one; the move played leaves fewer on those.
    "misses_safety",
    # The move played takes `token` from a safe square to an open one; the better move leaves more on those.
    "leaves_safety",
    # The move played bounces `token` back from home; the better move bounces none.
    "bounces_back",
    # The move played spends a die on `other`, in the home column, and the better move on `token`, outside.
    "wastes_roll",
    # After the better move, more faces of a die bring a token home.
    "fewer_ways_home",
    # The better move gets `token` to `squares` (1 to 6) behind an open token of `rival`.
    "misses_chase",
    # The mover is likelier to hit `rival` after the better move.
    "gives_up_threat",
    # Only some tokens must get home. The better move advances `token`, among the nearest, and not `other`.
    "spreads_out",
    # The move played takes `token` off the track, though nothing threatens it after the better move.
    "hurries_home",
    # The better move leaves `token` waiting where a token of `rival` has yet to pass.
    "gives_up_ambush",
    # The better move advances `token`, which has come further than `other` and can still be caught.
    "delays_leader",
    # The better move advances `token`, the furthest back; `other`, the one played, is over 6 squares on.
    "leaves_behind",
    # Nothing above applies: the better move just leaves the tokens better placed.
    "position",
]

_ONE_DIE = 6
_TWO_DICE = 12
# Differences between two chances of a hit. One face makes 0.167, and a 6 with one more face 0.028.
_LARGE, _NOTABLE = 0.1, 0.02
# In squares: about what it costs to bring a token out again, and a risk that matters more than an extra roll.
_COMING_OUT, _SERIOUS = 6, 4


@dataclass(frozen=True, slots=True)
class Reason:
    """Each field is None unless its Kind names it. One of the two moves touches `token`, and `other`.

    `chances` follow the move played and the better one. With `misses_chase` and `gives_up_threat` they are
    the mover's of hitting `rival`, and otherwise those that `token` is hit.
    """

    kind: Kind
    token: int | None = None
    rival: int | None = None
    squares: int | None = None
    other: int | None = None
    chances: tuple[float, float] | None = None


def reason(played: Plan, best: Plan) -> Reason:
    """The most important visible difference between two plans that start from one position."""
    return next(_reasons(Effects(played), Effects(best)), Reason("position"))


def _reasons(played: Effects, best: Effects) -> Iterator[Reason]:
    if best.finishes and not played.finishes:
        yield Reason("misses_finish", next(token for token, step in best.moves if step.finished is not None))
    if best.finishes or played.finishes:
        return
    yield from _captures(played, best)
    dangers = _dangers(played, best)
    is_riskier = bool(dangers) and _at_stake(played) > _at_stake(best)
    yield from (danger for cost, danger in dangers if is_riskier and cost >= _SERIOUS)
    yield from _gains(played, best)
    yield from _stacks(played, best)
    yield from (danger for _, danger in dangers if is_riskier and _gap(danger.chances) >= _LARGE)
    yield from _shelters(played, best)
    yield from (danger for _, danger in dangers if is_riskier)
    yield from _waste(played, best)
    yield from _threats(played, best)
    yield from (danger for _, danger in dangers)
    yield from _race(played, best)
    yield from _closer_chases(played, best)


def _captures(played: Effects, best: Effects) -> Iterator[Reason]:
    missed = [
        (squares_taken(step, rival), token, rival)
        for token, step in best.moves
        for rival, theirs in step.captured
        if (rival, theirs) not in played.captured
    ]
    if missed and (not played.captured or best.squares_captured > played.squares_captured):
        squares, token, rival = max(missed)
        yield Reason("smaller_capture" if played.captured else "misses_capture", token, rival, squares)
    ours, theirs = ({token for token, step in each.moves if step.captor_went_home} for each in (best, played))
    for token in ours - theirs:
        for other in theirs - ours:
            if _come(best, token) < _come(best, other):
                yield Reason("wrong_captor", token, other=other)


def _dangers(played: Effects, best: Effects) -> list[tuple[float, Reason]]:
    """Each moved token that the move played puts at more risk, after the squares that this costs."""
    found = []
    for token in sorted(played.spent | best.spent):
        spot = played.ends[token]
        # With two dice, the better move may just put another token there.
        if best.ends[token] != spot and best.ends.count(spot) >= played.ends.count(spot):
            continue
        if chances := _added_risk(played, best, token):
            cost = _gap(chances) * (squares_come(played.after, spot) + _COMING_OUT)
            found.append((cost, _danger(played, best, token, chances)))
    return sorted(found, key=lambda each: -each[0])


def _danger(played: Effects, best: Effects, token: int, chances: tuple[float, float]) -> Reason:
    """It names the rival who adds most to the risk, and that rival's nearest token."""
    after, seat = played.after, played.seat
    rival = max(after.rivals(seat), key=lambda each: played.risk(token, each) - best.risk(token, each))
    nearest = min(
        hunters(after, seat, played.ends[token], rival),
        key=lambda threat: threat.distance + _ONE_DIE * (threat.progress == YARD),
        default=None,
    )
    if nearest is None or nearest.distance > _TWO_DICE:
        return Reason("more_risk", token, chances=chances)
    if nearest.progress == YARD:
        return Reason("ignores_yard", token, rival, chances=chances)
    kind: Kind = "moves_into_danger" if token in played.spent else "leaves_exposed"
    return Reason(kind, token, rival, nearest.distance, chances=chances)


def _gains(played: Effects, best: Effects) -> Iterator[Reason]:
    if best.extra_roll == "home" and not played.extra_roll and best.goes_home:
        yield Reason("misses_bonus", best.goes_home[0])
    if (token := _one_more(played.comes_out, best.comes_out)) is not None:
        yield Reason("stays_in_yard", token)
    if len(played.moves) < len(best.moves):
        yield Reason("wastes_die")
    if not any(step.went_round for _, step in best.moves):
        yield from (Reason("goes_round", token) for token, step in played.moves if step.went_round)


def _stacks(played: Effects, best: Effects) -> Iterator[Reason]:
    if len(best.stacks) <= len(played.stacks):
        return
    blocks, lost = best.before.rules.stacks == "blockade", best.stacks - played.stacks
    if lost & useful_stacks(best.before, best.seat):
        yield Reason("breaks_blockade" if blocks else "breaks_pair")
    for token in best.spent:
        if best.ends[token] in lost:
            yield Reason("misses_blockade" if blocks else "misses_pair", token)


def _shelters(played: Effects, best: Effects) -> Iterator[Reason]:
    state, seat = best.before, best.seat
    if (token := _one_more(played.turns_in, best.turns_in)) is not None:
        yield Reason("misses_home_column", token, chances=_added_risk(played, best, token))
    if best.at_home > played.at_home:
        yield from (Reason("misses_home", token) for token in best.goes_home if token not in played.goes_home)
    if len(best.on_safe_squares) <= len(played.on_safe_squares):
        return
    for token in best.on_safe_squares:
        if not can_be_captured(played.after, seat, played.ends[token]):
            continue
        chances = _added_risk(played, best, token)
        if best.starts[token] in state.rules.safe_squares:
            yield Reason("leaves_safety", token, chances=chances)
        elif best.starts[token] != YARD:
            yield Reason("misses_safety", token, chances=chances)


def _waste(played: Effects, best: Effects) -> Iterator[Reason]:
    board = best.before.board
    if not any(step.bounced for _, step in best.moves):
        yield from (Reason("bounces_back", token) for token, step in played.moves if step.bounced)
    for token, other in _swaps(played, best):
        if board.has_turned_in(best.starts[other]) and not board.has_turned_in(best.starts[token]):
            yield Reason("wastes_roll", token, other=other)
    if best.at_home == played.at_home and best.ways_home > played.ways_home and not played.captured:
        yield Reason("fewer_ways_home")


def _threats(played: Effects, best: Effects) -> Iterator[Reason]:
    after, seat = best.after, best.seat
    # A capture ends a threat too, and is no reason against a move.
    spared = set(after.rivals(seat)) - {rival for rival, _ in played.captured - best.captured}
    by_rival = {rival: (played.threat_to(rival), best.threat_to(rival)) for rival in sorted(spared)}
    rival = min(by_rival, key=lambda each: _gap(by_rival[each]), default=None)
    if rival is None or -_gap(chances := by_rival[rival]) < _NOTABLE:
        return
    if chase := _chase(best, rival):
        squares, token = chase
        if token in best.spent and best.ends[token] not in played.ends:
            yield Reason("misses_chase", token, rival, squares, chances=chances)
    yield Reason("gives_up_threat", rival=rival, chances=chances)


def _closer_chases(played: Effects, best: Effects) -> Iterator[Reason]:
    """The rival moves first, so of two tokens within a roll of it, the nearer is likelier to stay so."""
    for rival in best.after.rivals(best.seat) if played.captured <= best.captured else ():
        chase, other = _chase(best, rival), _chase(played, rival)
        if chase and chase[1] in best.spent and not (other and other[0] <= chase[0]):
            yield Reason("misses_chase", chase[1], rival, chase[0])


def _chase(move: Effects, rival: int) -> tuple[int, int] | None:
    """The squares from the mover's token that is nearest behind an open one of the rival, and that token."""
    chases = (
        (threat.distance, token)
        for spot in move.after.tokens[rival]
        for threat in hunters(move.after, rival, spot, move.seat)
        for token, end in enumerate(move.ends)
        if threat.progress == end != YARD and threat.distance <= _ONE_DIE
    )
    return min(chases, key=lambda chase: (chase[0], chase[1] not in move.spent), default=None)


def _race(played: Effects, best: Effects) -> Iterator[Reason]:
    """Which token to advance, and which to keep back, when neither move does anything at once."""
    state, swaps = best.before, _swaps(played, best)
    if state.goal < len(best.starts) and best.needed_distance < played.needed_distance:
        needed = sorted(squares_left(state, start) for start in best.starts)[state.goal - 1]
        for token, other in swaps:
            if squares_left(state, best.starts[token]) <= needed < squares_left(state, best.starts[other]):
                yield Reason("spreads_out", token, other=other)
    if len(played.turns_in) > len(best.turns_in):
        for token in played.turns_in:
            if token not in best.spent and not best.risk(token):
                yield Reason("hurries_home", token)
    ambushes = sorted(_ambushes(played, best), key=lambda each: each[0])
    yield from (ambush for distance, ambush in ambushes if distance <= _TWO_DICE)
    for token, other in swaps:
        if _come(best, token) > _come(best, other) and _can_be_caught(best, token):
            yield Reason("delays_leader", token, other=other)
    yield from (ambush for _, ambush in ambushes if not best.risk(ambush.token or 0))
    out = [token for token, start in enumerate(best.starts) if start != YARD]
    for token, other in swaps:
        is_last = token in out and all(_come(best, token) <= _come(best, each) for each in out)
        if is_last and _come(best, other) - _come(best, token) > _ONE_DIE:
            yield Reason("leaves_behind", token, other=other)


def _ambushes(played: Effects, best: Effects) -> Iterator[tuple[int, Reason]]:
    """Each token that only the move played touches, with a rival's squares to go until it is past it."""
    after, board = best.after, best.after.board
    for token in played.spent.keys() - best.spent.keys():
        if (spot := max(best.ends[token], START)) >= board.last_on_track:
            continue
        ahead = board.square(after.corners[best.seat], spot + 1) or 0
        for rival in after.rivals(best.seat):
            for progress, distance in distances(after, rival, ahead):
                if distance and not after.has_finished(rival):
                    squares = distance + _TWO_DICE * (progress == YARD)
                    yield squares, Reason("gives_up_ambush", token, rival)


def _can_be_caught(move: Effects, token: int) -> bool:
    """Whether a rival's way leads to an open square between the token and its open home column."""
    state, board, start = move.before, move.before.board, move.starts[token]
    way = range(start, board.last_on_track + 1) if start != YARD and state.column_is_open(move.seat) else ()
    return any(
        any(distances(state, rival, board.square(state.corners[move.seat], spot) or 0))
        for spot in way
        if spot not in state.rules.safe_squares
        for rival in state.rivals(move.seat)
        if not state.has_finished(rival)
    )


def _swaps(played: Effects, best: Effects) -> list[tuple[int, int]]:
    """Each token on which the better move spends more, with each on which the move played does."""
    return [(token, other) for token in best.spent - played.spent for other in played.spent - best.spent]


def _one_more(played: list[int], best: list[int]) -> int | None:
    """A token that only the second list has, if that list is longer."""
    return next(token for token in best if token not in played) if len(best) > len(played) else None


def _come(move: Effects, token: int) -> int:
    return squares_come(move.before, move.starts[token])


def _added_risk(played: Effects, best: Effects, token: int) -> tuple[float, float] | None:
    """The token's chances of being hit, if the move played makes that notably likelier."""
    if (risk := played.risk(token)) < _NOTABLE:
        return None
    chances = risk, best.risk(token)
    return chances if _gap(chances) >= _NOTABLE else None


def _at_stake(move: Effects) -> float:
    """The squares that the mover can expect to lose by being hit."""
    ends = enumerate(move.ends)
    return sum(move.risk(token) * (squares_come(move.after, end) + _COMING_OUT) for token, end in ends)


def _gap(chances: tuple[float, float] | None) -> float:
    return chances[0] - chances[1] if chances else 0
