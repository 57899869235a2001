"""`ludo-site advise`: a position in, a computer's move out, as one JSON object a line."""

import json
from collections.abc import Collection, Iterator
from typing import IO, Any

from games.computers import levels
from games.engine.board import CORNERS, HOME, YARD, is_exposed, square
from games.engine.rules import RULES, Rules
from games.engine.state import State, Tokens
from games.engine.turns import FACES, choices, play

MAX_LINE_BYTES = 64 * 1024


class BadQuestion(ValueError):
    """The line cannot be read as a question. The message says why."""

    code = "malformed"


class ImpossiblePosition(BadQuestion):
    """The question is well formed, but no game can be waiting for that move."""

    code = "impossible_position"


def answers(source: IO[bytes]) -> Iterator[str]:
    """One line of JSON for each line of `source`, without reading ahead."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE_BYTES + 1)
        yield json.dumps(answer(line))


def answer(line: bytes) -> dict[str, Any]:
    """The move and the chances, or an error object."""
    try:
        level, state, die = _question(_parse(line))
    except BadQuestion as error:
        return {"code": error.code, "detail": str(error)}
    chances = levels.move_chances(state, die)
    return {
        "token": levels.choose(level, state, die),
        "chances": {str(token): round(chance, 6) for token, chance in chances.items()},
    }


def _parse(line: bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_BYTES:
        raise BadQuestion(f"The line is longer than {MAX_LINE_BYTES // 1024} KiB.")
    try:
        text = line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadQuestion("The line is not UTF-8 text.") from None
    if not text.strip():
        raise BadQuestion("The line is empty.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadQuestion(f"The line is not JSON: {error.msg}: character {error.pos + 1}.") from None
    except (RecursionError, ValueError):
        raise BadQuestion("The line is nested too deeply, or holds an enormous number.") from None
    if not isinstance(data, dict):
        raise BadQuestion("The line must be a JSON object.")
    return data


def _question(data: dict[str, Any]) -> tuple[str, State, int]:
    data = {"level": "standard", "sixes": 0} | {name: v for name, v in data.items() if v is not None}
    rules = RULES[_one_of(data, "rules", RULES)]
    tokens = _tokens(data, "tokens", rules)
    turn = _one_of(data, "turn", range(len(tokens)))
    sixes = _one_of(data, "sixes", range(3))
    die = _one_of(data, "die", FACES)
    level = _one_of(data, "level", levels.LEVELS)
    _check_possible(tokens, "tokens")
    turn_start = None
    if rules.third_six_takes_back_turn:
        turn_start = _tokens(data, "turn_start", rules) if "turn_start" in data else tokens
        if "turn_start" in data:
            _check_possible(turn_start, "turn_start")
            _check_reached(State(rules, turn_start, turn), sixes, tokens)
    return level, State(rules, tokens, turn, sixes, turn_start if sixes else None), die


def _one_of(data: dict[str, Any], name: str, allowed: Collection[Any]) -> Any:
    if name not in data:
        raise BadQuestion(f"{name} is missing.")
    # True equals 1 in Python, but is no number in JSON.
    if type(data[name]) not in (int, str) or data[name] not in allowed:
        raise BadQuestion(f"{name} must be {' or '.join(map(json.dumps, allowed))}.")
    return data[name]


def _tokens(data: dict[str, Any], name: str, rules: Rules) -> Tokens:
    if name not in data:
        raise BadQuestion(f"{name} is missing.")
    seats = data[name]
    if not isinstance(seats, list) or not all(isinstance(seat, list) for seat in seats):
        raise BadQuestion(f"{name} must hold a list of progresses for each seat.")
    if not all(type(at) is int and YARD <= at <= HOME for seat in seats for at in seat):
        raise BadQuestion(f"Each progress in {name} must be a whole number from {YARD} to {HOME}.")
    if len(seats) not in rules.seat_counts:
        counts = " or ".join(map(str, rules.seat_counts))
        raise BadQuestion(f"{name} must have {counts} seats under the {rules.name} rules.")
    if len(seats[0]) not in rules.token_counts or any(len(seat) != len(seats[0]) for seat in seats):
        counts = " or ".join(map(str, rules.token_counts))
        raise BadQuestion(f"Every seat in {name} must have the same number of tokens: {counts}.")
    return tuple(map(tuple, seats))


def _check_possible(tokens: Tokens, name: str) -> None:
    holders: dict[int | None, int] = {}
    for seat, (corner, row) in enumerate(zip(CORNERS[len(tokens)], tokens, strict=True)):
        if min(row) == HOME:
            raise ImpossiblePosition(f"In {name}, seat {seat} has already won.")
        for at in (square(corner, progress) for progress in row if is_exposed(progress)):
            if holders.setdefault(at, seat) != seat:
                raise ImpossiblePosition(
                    f"In {name}, seats {holders[at]} and {seat} share square {at}, which is not safe."
                )


def _check_reached(start: State, sixes: int, tokens: Tokens) -> None:
    states = [start]
    for _ in range(sixes):
        states = [
            play(state, 6, token).after
            for state in states
            if state.winner is None
            for token in choices(state, 6) or [None]
        ]
    # Which of two tokens on one spot moved makes no difference.
    if list(map(sorted, tokens)) not in (list(map(sorted, state.tokens)) for state in states):
        raise ImpossiblePosition(f"With sixes at {sixes}, tokens cannot follow from turn_start.")
