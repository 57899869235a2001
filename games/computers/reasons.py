"""Why one move is better than another, in terms that a player can see on the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from games.computers.hits import hit_chance
from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, YARD, is_exposed, is_on_track
from games.engine.plans import Plan
from games.engine.safety import is_stack, threats
from games.engine.turns import Outcome

# Stored reviews and puzzles name these, so a kind is never renamed.
Kind = Literal[
    # The better move brings home the last token that its seat needs; the move played does not.
    "misses_finish",
    # The better move captures a token of `rival`; the move played captures nothing.
    "misses_capture",
    # Both moves capture, but the better one takes more: from `rival`, whose token had come further.
    "smaller_capture",
    # The move played stops on an open square, `distance` (1 to 12) ahead of a token of `rival`.
    "moves_into_danger",
    # The better move rescues a token that stays on an open square, `distance` (1 to 12) ahead of `rival`.
    "leaves_exposed",
    # The better move earns another roll by bringing a token home; the move played earns none.
    "misses_bonus",
    # The better move brings a token out of the yard; the move played does not.
    "stays_in_yard",
    # The move played breaks up the mover's blockade; the better one breaks none.
    "breaks_blockade",
    # The better move makes a blockade; the move played does not.
    "misses_blockade",
    # The same two, where a stack is safe and blocks nobody.
    "breaks_pair",
    "misses_pair",
    # The move played passes the home column, which is shut; the better move does not.
    "goes_round",
    # The better move takes a token off the track, into its home column or home; the move played does not.
    "misses_home_column",
    # The better move takes a token from an open square to a safe one; the move played does not.
    "misses_safety",
    # The move played steps from a safe square onto an open one; the better move does not.
    "leaves_safety",
    # The move played spends the die inside the home column, and the better move on the track.
    "wastes_roll",
    # The better move gets a token `distance` (1 to 6) behind an open token of `rival`; the move played, none.
    "misses_chase",
    # One of the mover's tokens is likelier to be hit after the move played: see `added_risk`.
    "more_risk",
    # A token of `rival` is likelier to be hit by the mover after the better move: see `lost_threat`.
    "gives_up_threat",
    # The move played takes a token off the track though nothing threatens it; the better move does not.
    "hurries_home",
    # The better move advances the token that is furthest back; the one played is over 12 squares further on.
    "leaves_behind",
    # Nothing above applies: the better move just leaves the tokens better placed.
    "position",
]

_ONE_DIE = 6
_TWO_DICE = 12
# A smaller difference between two chances of a hit is no reason. A 6 and one more face make 0.028.
_NOTABLE = 0.02


@dataclass(frozen=True, slots=True)
class Reason:
    """`rival` is a seat and `distance` a count of squares. Each is None unless its Kind names it."""

    kind: Kind
    rival: int | None = None
    distance: int | None = None


@dataclass(frozen=True, slots=True)
class Risk:
    """The chance that a token is hit, after each of two moves."""

    seat: int
    token: int
    after_played: float
    after_best: float


def reason(played: Plan, best: Plan) -> Reason:
    """The most important visible difference between two ways to play one roll."""
    (worse, *rest), better = played, best[0]
    if rest or best[1:] or worse.token is None or better.token is None or worse.before.board.arms > 4:
        return Reason("position")
    return next(_reasons(_Move(worse, worse.token), _Move(better, better.token)))


def risk_to(played: Outcome, best: Outcome, seat: int, token: int, by: int | None = None) -> Risk:
    return Risk(seat, token, *(hit_chance(move.after, seat, token, by) for move in (played, best)))


def added_risk(played: Outcome, best: Outcome) -> Risk | None:
    """Of the moving seat's tokens that the move played puts at more risk, the one with most to lose by it."""
    seat, own = played.moving, played.after.tokens[played.moving]
    risks = [risk_to(played, best, seat, token) for token in range(len(own))]
    return max(
        (risk for risk in risks if risk.after_played - risk.after_best >= _NOTABLE),
        key=lambda risk: (risk.after_played - risk.after_best) * squares_come(own[risk.token]),
        default=None,
    )


def lost_threat(played: Outcome, best: Outcome) -> Risk | None:
    """Of the rivals' tokens that the better move threatens more, the one with most to lose by it."""
    tokens = best.after.tokens
    risks = [
        risk_to(played, best, rival, token, by=best.seat)
        for rival in best.before.rivals(best.seat)
        for token in range(len(tokens[rival]))
    ]
    return max(
        (risk for risk in risks if risk.after_best - risk.after_played >= _NOTABLE),
        key=lambda risk: (risk.after_best - risk.after_played) * squares_come(tokens[risk.seat][risk.token]),
        default=None,
    )


def squares_come(progress: int) -> int:
    """How far a token has come, which is what it loses by being captured. Its start square counts as one."""
    return LAST_ON_TRACK + 2 if progress == BEFORE_START else progress + 1


@dataclass(frozen=True, slots=True)
class _Move:
    outcome: Outcome
    token: int

    @property
    def start(self) -> int:
        return self.outcome.before.tokens[self.outcome.moving][self.token]

    @property
    def end(self) -> int:
        return self.outcome.route[-1]

    @property
    def furthest_capture(self) -> tuple[int, int] | None:
        """(progress, seat) of the captured token that had come furthest."""
        before = self.outcome.before.tokens
        return max(((before[seat][token], seat) for seat, token in self.outcome.captured), default=None)

    @property
    def breaks_stack(self) -> bool:
        before, after, seat = self.outcome.before, self.outcome.after, self.outcome.moving
        return is_stack(before, seat, self.start) and not is_stack(after, seat, self.start)

    @property
    def makes_stack(self) -> bool:
        before, after, seat = self.outcome.before, self.outcome.after, self.outcome.moving
        return is_stack(after, seat, self.end) and not is_stack(before, seat, self.end)

    @property
    def turns_in(self) -> bool:
        return is_on_track(self.start) and not is_on_track(self.end)

    @property
    def was_threatened(self) -> bool:
        return hit_chance(self.outcome.before, self.outcome.moving, self.token) > 0

    @property
    def is_furthest_back(self) -> bool:
        out = [at for at in self.outcome.before.tokens[self.outcome.moving] if at != YARD]
        return self.start == min(out, key=squares_come, default=None)

    @property
    def reaches_safe_square(self) -> bool:
        return self._is_open(self.start) and not self._is_open(self.end) and not self.turns_in

    @property
    def leaves_safe_square(self) -> bool:
        return not self._is_open(self.start) and self._is_open(self.end)

    def threat(self, token: int, reach: int) -> tuple[int, int] | None:
        """(rival, distance) of the nearest token on the track within `reach` behind `token`, afterwards."""
        after, seat = self.outcome.after, self.outcome.moving
        near = (
            (threat.seat, threat.distance)
            for threat in threats(after, seat, after.tokens[seat][token])
            if threat.progress != YARD and threat.distance <= reach
        )
        return min(near, key=lambda threat: threat[1], default=None)

    def target(self) -> tuple[int, int] | None:
        """(rival, distance) of the nearest token that the moved one could capture with one die."""
        after, seat = self.outcome.after, self.outcome.moving
        near = (
            (rival, threat.distance)
            for rival in after.rivals(seat)
            for progress in after.tokens[rival]
            for threat in threats(after, rival, progress)
            if (threat.seat, threat.progress) == (seat, self.end) and threat.distance <= _ONE_DIE
        )
        return min(near, key=lambda target: target[1], default=None)

    def _is_open(self, progress: int) -> bool:
        return is_exposed(progress, self.outcome.before.rules.safe_squares)


def _reasons(played: _Move, best: _Move) -> Iterator[Reason]:
    if best.outcome.finished is not None and played.outcome.finished is None:
        yield Reason("misses_finish")
    if best.furthest_capture and not played.furthest_capture:
        yield Reason("misses_capture", best.furthest_capture[1])
    if (
        best.furthest_capture
        and played.furthest_capture
        and best.furthest_capture[0] > played.furthest_capture[0]
    ):
        yield Reason("smaller_capture", best.furthest_capture[1])
    yield from _dangers(played, best, _ONE_DIE)
    if best.outcome.extra_roll == "home" and not played.outcome.extra_roll:
        yield Reason("misses_bonus")
    if best.start == YARD != played.start:
        yield Reason("stays_in_yard")
    stacks = played.outcome.before.rules.stacks
    if stacks != "open" and played.breaks_stack and not best.breaks_stack:
        yield Reason("breaks_blockade" if stacks == "blockade" else "breaks_pair")
    if stacks != "open" and best.makes_stack and not played.makes_stack:
        yield Reason("misses_blockade" if stacks == "blockade" else "misses_pair")
    if played.outcome.went_round and not best.outcome.went_round:
        yield Reason("goes_round")
    if best.turns_in and not played.turns_in:
        yield Reason("misses_home_column")
    if best.reaches_safe_square and not played.reaches_safe_square:
        yield Reason("misses_safety")
    yield from _dangers(played, best, _TWO_DICE)
    if played.leaves_safe_square and not best.leaves_safe_square:
        yield Reason("leaves_safety")
    if LAST_ON_TRACK < played.start < HOME and not LAST_ON_TRACK < best.start < HOME:
        yield Reason("wastes_roll")
    if (target := best.target()) and not played.target():
        yield Reason("misses_chase", *target)
    if added_risk(played.outcome, best.outcome):
        yield Reason("more_risk")
    if threat := lost_threat(played.outcome, best.outcome):
        yield Reason("gives_up_threat", threat.seat)
    if played.turns_in and not best.turns_in and not played.was_threatened:
        yield Reason("hurries_home")
    if best.is_furthest_back and squares_come(played.start) - squares_come(best.start) > _TWO_DICE:
        yield Reason("leaves_behind")
    yield Reason("position")


def _dangers(played: _Move, best: _Move, reach: int) -> Iterator[Reason]:
    """A threat that the move played allows and the better one does not: to the further token first."""
    candidates: list[tuple[int, Kind, int]] = [
        (played.end, "moves_into_danger", played.token),
        (best.start, "leaves_exposed", best.token),
    ]
    for _, kind, token in sorted(candidates, reverse=True):
        if (threat := played.threat(token, reach)) and not best.threat(token, reach):
            yield Reason(kind, *threat)
