"""Reads a reason's English, and checks each claim by playing in the engine. It uses none of the computers."""

import math
import random
import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from games.engine.board import YARD
from games.engine.plans import every_order, plans
from games.engine.rules import FACES
from games.engine.state import State
from games.engine.turns import roll
from tests.games.engine.playouts import random_extended

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
_STEP = r"(?:the partner’s )?token \d(?: with the \d)?"
_MOVE = rf"{_STEP}(?: and then the \d| and {_STEP})?"
_FIELDS = {"worse": _MOVE, "better": _MOVE, "name": "|".join(NAMES)}
CLAIMS = {}


def claim(text):
    pattern = re.sub(r"<(\w+)>", lambda field: rf"(?P<{field[1]}>{_FIELDS.get(field[1], '[0-9]+')})", text)
    return lambda check: CLAIMS.setdefault(re.compile(pattern), check)


def random_choice(number):
    """Two plans of one roll, in a random position under random rules."""
    rules, seats, tokens = random_extended(number)
    board, rng = rules.board, random.Random(number)
    while True:
        middle, spread = rng.randrange(board.track_squares), rng.choice([4, 10, 26])
        captured = frozenset(seat for seat in range(seats) if rng.random() < 0.7)
        state = State(rules, ((YARD,) * tokens,) * seats, rng.randrange(seats), captured=captured)
        placed = []
        for seat, corner in enumerate(state.corners):
            own = []
            for _ in range(tokens):
                near = board.progress_at(corner, middle + rng.randint(-spread, spread))
                late = rng.randint(board.last_on_track - 3, board.home)
                spot = rng.choice([near, near, near, YARD, late, own[-1] if own else board.home])
                is_barred = spot == board.before_start or spot > board.last_on_track
                own.append(
                    YARD if is_barred and (spot == board.before_start) == state.column_is_open(seat) else spot
                )
            placed.append(tuple(own))
        state = State(rules, tuple(placed), state.turn, captured=captured)
        found = _is_possible(state) and list(plans(roll(state, tuple(rng.choices(FACES, k=rules.dice)))))
        if found and len(found) > 1:
            return rng.sample(found, 2)


def _is_possible(state):
    seats = range(len(state.tokens))
    finished = [seat for seat in seats if state.has_finished(seat)]
    if finished and (not state.rules.teams or len(finished) > 1 or state.has_token_out(finished[0])):
        return False
    held = [{square(state, seat, spot) for spot in state.tokens[seat]} - {None} for seat in seats]
    return all(
        held[seat] & held[rival] <= state.rules.safe_squares for seat in seats for rival in state.rivals(seat)
    )


def square(state, seat, progress):
    return state.board.square(state.corners[seat], progress)


def chance_of_hit(state, seat, tokens, by=None):
    """Every roll and every way to play it is tried, for three rolls of one die or two of two."""
    targets = frozenset((seat, token) for token in tokens)
    turns = [
        State(state.rules, state.tokens, rival, captured=state.captured, finish_order=state.finish_order)
        for rival in state.rivals(seat)
        if rival not in state.finish_order
    ]
    rolls = 4 - state.rules.dice
    return 1 - math.prod(1 - _best_try(turn, targets, rolls) for turn in turns if by in (None, turn.moving))


@cache
def _best_try(state, targets, rolls):
    board, dice = state.board, state.rules.dice
    squares = {square(state, seat, state.tokens[seat][token]) for seat, token in targets} - {None}
    sides = {state.moving, state.partner(state.moving)} - {None}
    own = {square(state, side, max(spot, 0)) for side in sides for spot in state.tokens[side]} - {None}
    if all((target - at) % board.track_squares > 6 * dice * rolls for target in squares for at in own):
        return 0
    total = 0
    for faces in combinations_with_replacement(FACES, dice):
        ways = list(every_order(roll(state, faces)))
        if any(targets.intersection(step.captured) for plan in ways for step in plan):
            best = 1
        else:
            again = {
                (plan[-1].after, rolls - (plan[-1].extra_roll != "try"))
                for plan in ways
                if plan[-1].extra_roll
            }
            best = max((_best_try(after, targets, left) for after, left in again if left), default=0)
        total += best * len(set(faces))
    return total / 6**dice


class Way:
    """A plan, with the mover's tokens before and after it."""

    def __init__(self, plan):
        self.plan, self.before, self.after, self.seat = plan, plan[0].before, plan[-1].after, plan[0].moving
        self.board, self.rules = self.before.board, self.before.rules
        self.starts, self.ends = self.before.tokens[self.seat], self.after.tokens[self.seat]
        self.steps = [step for step in plan if step.token is not None]
        self.touched = {step.token for step in self.steps}

    def of(self, token):
        return [step for step in self.steps if step.token == token]

    def pips(self, token):
        return sum(step.die for step in self.of(token))

    def left(self, token):
        return self.board.distance_left((self.starts[token],))

    def lost_by(self, seat):
        return self.board.distance_left(self.after.tokens[seat]) - self.board.distance_left(
            self.before.tokens[seat]
        )

    def risk(self, token, by=None):
        return chance_of_hit(self.after, self.seat, [token], by)

    def threat(self, rival):
        return chance_of_hit(self.after, rival, range(len(self.ends)), self.seat)

    def is_open(self, seat, spot):
        is_paired = self.rules.stacks != "open" and self.after.tokens[seat].count(spot) > 1
        return square(self.after, seat, spot) not in {None, *self.rules.safe_squares} and not is_paired

    def stacks(self, own):
        return {spot for spot, count in Counter(own).items() if count > 1 and self.board.is_on_track(spot)}

    def walk(self, seat, spot):
        """The track squares ahead of a token, until it turns for home or has gone once round."""
        if not (spot == YARD or self.board.is_on_track(spot)):
            return []
        first = 0 if spot == self.board.before_start else spot + 1
        stop = (
            self.board.last_on_track + 1
            if self.after.column_is_open(seat)
            else first + self.board.track_squares
        )
        return [(square(self.after, seat, 0) + at) % self.board.track_squares for at in range(first, stop)]

    def is_named(self, words):
        numbers = [int(digit) for digit in re.findall(r"\d", words)]
        if "then" in words:
            numbers.insert(2, numbers[0])
        return numbers == [
            each for step in self.steps for each in (step.token + 1, step.die)[: self.rules.dice]
        ]


def check(text, played, best):
    """Fails unless each sentence is a known claim, and true. Returns the claims made."""
    worse, better, made = Way(played), Way(best), []
    for said in re.split(r"(?<=\.) ", text):
        ((match, holds),) = [
            (match, holds) for each, holds in CLAIMS.items() if (match := each.fullmatch(said[:-1]))
        ]
        values = {}
        for field, value in match.groupdict().items():
            if field in ("worse", "better"):
                assert (worse if field == "worse" else better).is_named(value), said
            elif field == "name":
                values["rival"] = NAMES.index(value)
                assert better.before.are_rivals(better.seat, values["rival"]), said
            elif field in ("token", "other"):
                values[field] = int(value) - 1
                assert values[field] in worse.touched | better.touched, said
            else:
                values[field] = int(value or 0)
        if re.search("(puts|sends) it ", said):
            (values["token"],) = worse.touched
        assert holds(worse, better, **values), said
        made.append(match.re)
    return made


@claim("Token <token> can go home, and it is the last one needed")
def _(worse, better, token):
    finishes = [step.token for step in better.steps if step.finished == better.seat]
    return finishes == [token] and not worse.after.has_finished(worse.seat)


@claim("Token <token> can capture <name>(?:, who loses <count> squares?)?")
def _(worse, better, token, rival, count):
    lost = [Way((step,)).lost_by(rival) for step in better.of(token) if rival in dict(step.captured)]
    return count in lost and better.after.tokens[rival] != worse.after.tokens[rival]


@claim("Moving <worse> captures less")
def _(worse, better):
    less, more = (sum(map(way.lost_by, way.before.rivals(way.seat))) for way in (worse, better))
    return any(step.captured for step in worse.steps) and less < more


@claim("Token <token> then goes straight home")
def _(worse, better, token):
    return better.ends[token] == better.board.home


@claim("That opens the home column")
def _(worse, better):
    return better.after.column_is_open(better.seat) and not better.before.column_is_open(better.seat)


@claim("A token that captures goes home, and token <token> has further to go than token <other>")
def _(worse, better, token, other):
    captures = better.of(token)[-1].captured and worse.of(other)[-1].captured
    is_home = better.ends[token] == worse.ends[other] == better.board.home
    return captures and is_home and better.left(token) > better.left(other)


def _is_ahead(worse, better, token, count, rival):
    at = square(worse.after, worse.seat, worse.ends[token])
    ahead = [worse.walk(rival, spot)[count - 1 : count] for spot in worse.after.tokens[rival] if spot != YARD]
    return worse.is_open(worse.seat, worse.ends[token]) and [at] in ahead


@claim("Moving <worse> puts it in the open, <count> squares? ahead of <name>")
@claim("Moving <worse> puts token <token> in the open, <count> squares? ahead of <name>")
def _(worse, better, token, count, rival):
    return (
        token in worse.touched and _is_ahead(worse, better, token, count, rival) and worse.risk(token, rival)
    )


@claim("Moving <worse> leaves token <token> in the open, <count> squares? ahead of <name>")
def _(worse, better, token, count, rival):
    return (
        token not in worse.touched
        and _is_ahead(worse, better, token, count, rival)
        and worse.risk(token, rival)
    )


@claim("Moving <worse> puts it where <name> can hit it from the yard")
@claim("Moving <worse> leaves token <token> where <name> can hit it from the yard")
def _(worse, better, token, rival):
    after = worse.after
    # Its other tokens stand aside, in the home column.
    waiting = tuple(spot if spot == YARD else after.board.home - 1 for spot in after.tokens[rival])
    only = State(
        after.rules, (*after.tokens[:rival], waiting, *after.tokens[rival + 1 :]), captured=after.captured
    )
    return chance_of_hit(only, worse.seat, [token], rival) and worse.risk(token, rival)


@claim("After moving <worse>, token <token> is in more danger")
def _(worse, better, token):
    return worse.risk(token) > better.risk(token)


@claim("The better move cuts the chance that token <token> is hit from <high>% to <low>%")
def _(worse, better, token, high, low):
    return high > low and _are_rounded((high, worse.risk(token)), (low, better.risk(token)))


@claim("That raises the chance to hit <name> from <low>% to <high>%")
def _(worse, better, rival, low, high):
    return high > low and _are_rounded((low, worse.threat(rival)), (high, better.threat(rival)))


def _are_rounded(*pairs):
    return all(abs(said - 100 * chance) < 0.5001 for said, chance in pairs)


@claim("Token <token> can go home, which earns another roll")
def _(worse, better, token):
    is_home = better.ends[token] == better.board.home
    return is_home and better.rules.home_bonus and _only_the_better_rolls_again(worse, better)


@claim("Moving <better> also earns another roll")
def _only_the_better_rolls_again(worse, better):
    return [way.after.turn == way.before.turn and not way.after.is_over for way in (worse, better)] == [
        False,
        True,
    ]


@claim("Token <token> can come out of the yard")
def _(worse, better, token):
    return better.starts[token] == YARD != better.ends[token] and better.ends.count(YARD) < worse.ends.count(
        YARD
    )


@claim("Moving <worse> leaves no move for the other die")
def _(worse, better):
    return [step.token is None for step in worse.plan] == [False, True] and len(better.steps) == 2


@claim("Moving <worse> breaks up a blockade")
def _breaks(worse, better, stacks="blockade"):
    broken = (worse.stacks(worse.starts) - worse.stacks(worse.ends)) & better.stacks(better.ends)
    return worse.rules.stacks == stacks and broken


@claim("Moving <worse> breaks up a safe pair")
def _(worse, better):
    return (_breaks(worse, better, "safe") or set()) - worse.rules.safe_squares


@claim("Token <token> can make a blockade")
def _makes(worse, better, token, stacks="blockade"):
    made = better.stacks(better.ends) - better.stacks(better.starts) - worse.stacks(worse.ends)
    return better.rules.stacks == stacks and token in better.touched and better.ends[token] in made


@claim("Token <token> can make a safe pair")
def _(worse, better, token):
    return _makes(worse, better, token, "safe")


@claim("Moving <worse> sends it round again, since the home column is shut")
@claim("Moving <worse> sends token <token> round again, since the home column is shut")
def _(worse, better, token):
    rounding = [step for step in worse.of(token) if worse.board.before_start in step.route]
    return (
        rounding
        and not rounding[0].before.column_is_open(worse.seat)
        and worse.ends[token] != worse.board.home
    )


@claim("Token <token> has the exact roll that it needs to go home")
def _(worse, better, token):
    last = better.of(token)[-1]
    is_exact = last.before.tokens[better.seat][token] + last.die == better.board.home
    return is_exact and worse.ends[token] != worse.board.home


@claim("Token <token> can turn for home, where nothing can hit it")
def _(worse, better, token):
    board = better.board
    return board.has_turned_in(better.ends[token]) and not board.has_turned_in(worse.ends[token])


@claim("Token <token> can reach a safe square")
def _(worse, better, token):
    start, end = (square(better.after, better.seat, own[token]) for own in (better.starts, better.ends))
    return end in better.rules.safe_squares and start not in {None, *better.rules.safe_squares}


@claim("Moving <worse> gives up a safe square")
def _(worse, better):
    return any(
        square(worse.after, worse.seat, worse.starts[token]) in worse.rules.safe_squares
        and worse.is_open(worse.seat, worse.ends[token])
        and not better.is_open(better.seat, better.ends[token])
        for token in worse.touched
    )


@claim("Moving <worse> goes too far, and bounces back from home")
def _(worse, better):
    def overshoots(way):
        starts = ((step.before.tokens[way.seat][step.token], step) for step in way.steps)
        return any(
            at < way.board.home < at + step.die and way.board.home in step.route for at, step in starts
        )

    return overshoots(worse) and not overshoots(better)


def _is_swap(worse, better, token, other):
    return better.pips(token) > worse.pips(token) and worse.pips(other) > better.pips(other)


@claim("Token <other> is already safe, so the roll is better spent on token <token>")
def _(worse, better, token, other):
    return worse.board.has_turned_in(worse.starts[other]) and _is_swap(worse, better, token, other)


@claim("Moving <better> leaves more numbers that bring a token home")
def _(worse, better):
    def numbers(way):
        state = State(way.rules, way.after.tokens, way.seat, captured=way.after.captured)
        rolls = (roll(state, (face,) * way.rules.dice) for face in FACES)
        return sum(
            any(plan[0].route[-1:] == (way.board.home,) for plan in every_order(each)) for each in rolls
        )

    return numbers(better) > numbers(worse)


@claim("Token <token> can get <count> squares? behind <name>, and threaten a capture")
def _(worse, better, token, count, rival):
    after = better.after
    targets = [square(after, rival, spot) for spot in after.tokens[rival] if better.is_open(rival, spot)]
    at = better.walk(better.seat, better.ends[token])[count - 1]
    return token in better.touched and at in targets and better.threat(rival) >= 1 / 6 - 1e-9


@claim("Moving <better> leaves <name> in more danger")
def _(worse, better, rival):
    return better.threat(rival) > worse.threat(rival)


@claim("Not every token has to get home, and token <token> is nearer than token <other>")
def _(worse, better, token, other):
    is_nearer = better.left(token) < better.left(other)
    return better.before.goal < len(better.starts) and is_nearer and _is_swap(worse, better, token, other)


@claim("Nothing threatens token <token>, so it can turn for home later")
def _(worse, better, token):
    waits = token not in better.touched and better.board.is_on_track(better.ends[token])
    return waits and worse.board.has_turned_in(worse.ends[token]) and not better.risk(token)


@claim("Token <token> can stay where it is, and wait for <name> to pass")
def _(worse, better, token, rival):
    ahead = better.walk(better.seat, max(better.ends[token], 0))[0]
    passes = any(ahead in better.walk(rival, spot) for spot in better.after.tokens[rival])
    return token not in better.touched and passes and not better.after.has_finished(rival)


@claim("Token <token> has more to lose than token <other>, so it should hurry home")
def _(worse, better, token, other):
    can_go = better.board.is_on_track(better.starts[token]) and better.before.column_is_open(better.seat)
    return can_go and better.left(token) < better.left(other) and _is_swap(worse, better, token, other)


@claim("Token <token> is furthest back, and needs the roll more")
def _(worse, better, token):
    out = [better.left(each) for each, start in enumerate(better.starts) if start != YARD]
    return better.left(token) == max(out) and better.pips(token) > worse.pips(token)


@claim("Moving <better> leaves the tokens better placed")
def _(worse, better):
    return sorted(better.ends) != sorted(worse.ends) or better.after.tokens != worse.after.tokens
