"""`ludo-site advise`: a position in, a computer's move out, as one JSON object a line."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import IO, Any

from games.computers import levels
from games.engine.board import HOME, LAST_ON_TRACK
from games.engine.fields import BadField, field, one_of, parse
from games.engine.house import BadOption, house_rules, to_options
from games.engine.rules import FACES, HOUSE, RULES, Rules
from games.engine.state import State, Tokens
from games.engine.validation import BadPosition, ImpossiblePosition, check_position, check_tokens

MAX_LINE_BYTES = 64 * 1024
FIELDS = ("rules", "preset", "house", "tokens", "turn", "die", "sixes", "turn_start", "captured", "level")


class BadQuestion(ValueError):
    """`code` is `malformed` or `impossible_position`. The message says why."""

    def __init__(self, message: str, code: str = "malformed") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Question:
    state: State
    die: int
    level: str = "standard"


def answers(source: IO[bytes]) -> Iterator[str]:
    """One line of JSON for each line of `source`, without reading ahead."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = source.readline(MAX_LINE_BYTES + 1)
        yield json.dumps(answer(line))


def answer(line: bytes) -> dict[str, Any]:
    """The move and the chances, or an error object."""
    if len(line) > MAX_LINE_BYTES:
        return {"code": "malformed", "detail": f"The line is longer than {MAX_LINE_BYTES // 1024} KiB."}
    try:
        return advise(read_question(parse(line, "line")))
    except BadField as error:
        return {"code": "malformed", "detail": str(error)}
    except BadQuestion as error:
        return {"code": error.code, "detail": str(error)}


def advise(question: Question) -> dict[str, Any]:
    """The level's move, and the master's chances."""
    state, die = question.state, question.die
    if state.sixes and state.rules.third_six == "takes-back" and not state.turn_start:
        # As in a game whose 6s were passed. Easy's move depends on the position's text.
        state = replace(state, turn_start=state.tokens, captured_before=state.captured)
    chances = levels.move_chances(state, die)
    if question.level == "master":
        token = max(chances, key=chances.__getitem__, default=None)
    else:
        token = levels.choose(question.level, state, die)
    return {"token": token, "chances": {str(each): round(chance, 6) for each, chance in chances.items()}}


def read_question(data: object) -> Question:
    """The question in a line's JSON. Raises BadQuestion, whose cause is the engine's error."""
    if not isinstance(data, dict):
        raise BadQuestion("The line must be a JSON object.")
    if unknown := [name for name in data if name not in FIELDS]:
        raise BadQuestion(f"There is no field {json.dumps(unknown[0][:40])}. A line has {', '.join(FIELDS)}.")
    data = {"level": "standard", "sixes": 0} | {name: v for name, v in data.items() if v is not None}
    try:
        rules = _rules(data)
        die, level = one_of(data, "die", FACES), one_of(data, "level", levels.LEVELS)
        return Question(_position(rules, data), die, level)
    except ImpossiblePosition as error:
        raise BadQuestion(str(error), "impossible_position") from error
    except (BadField, BadOption, BadPosition) as error:
        raise BadQuestion(str(error)) from error


def to_line(state: State, die: int) -> dict[str, Any]:
    """The JSON of a line that asks about this position and die."""
    line: dict[str, Any] = {"rules": state.rules.kind, "turn": state.turn, "sixes": state.sixes, "die": die}
    line["tokens"] = list(map(list, state.tokens))
    if state.turn_start:
        line["turn_start"] = list(map(list, state.turn_start))
    if state.rules.kind == HOUSE:
        line["house"] = to_options(state.rules, len(state.tokens[0]))
        line["captured"] = [seat in state.captured for seat in range(len(state.tokens))]
    return line


def _rules(data: dict[str, Any]) -> Rules:
    given = [name for name in ("preset", "house") if name in data]
    kind = HOUSE if given and "rules" not in data else one_of(data, "rules", [*RULES, HOUSE])
    if kind != HOUSE:
        if given:
            raise BadField(f'{given[0]} needs "rules": "house", not "{kind}".')
        return RULES[kind]
    if not given:
        raise BadField("house is missing, and so is preset.")
    tokens = _tokens(data, "tokens")
    most = max(map(len, tokens), default=0)
    return house_rules(data.get("preset"), data.get("house"), seats=len(tokens), tokens=most)


def _position(rules: Rules, data: dict[str, Any]) -> State:
    tokens = _tokens(data, "tokens")
    check_tokens(rules, tokens)
    seats = range(len(tokens))
    sixes = 0 if rules.third_six == "plays" else one_of(data, "sixes", range(3))
    state = State(rules, tokens, one_of(data, "turn", seats), sixes)
    if rules.remembers_captures:
        state = replace(state, captured=_captured(data, state))
    if rules.plays_for_places(len(tokens)):
        # A line does not say in which order seats finished, and the order changes no move.
        state = replace(state, finish_order=tuple(filter(state.has_finished, seats)))
    check_position(state)
    if rules.third_six == "takes-back" and "turn_start" in data:
        taken_back = _with_turn_start(state, _tokens(data, "turn_start"))
        return taken_back if sixes else state
    return state


def _with_turn_start(state: State, turn_start: Tokens) -> State:
    """A line does not say whether the mover's first capture was made with these 6s, so try both."""
    check_tokens(state.rules, turn_start, "turn_start")
    state = replace(state, turn_start=turn_start, captured_before=state.captured)
    try:
        check_position(state)
    except ImpossiblePosition:
        state = replace(state, captured_before=state.captured.intersection(state.rivals(state.turn)))
        check_position(state)
    return state


def _tokens(data: dict[str, Any], name: str) -> Tokens:
    seats = field(data, name)
    if not isinstance(seats, list) or not all(isinstance(seat, list) for seat in seats):
        raise BadField(f"{name} must hold a list of progresses for each seat.")
    return tuple(map(tuple, seats))


def _captured(data: dict[str, Any], state: State) -> frozenset[int]:
    """By default, only the seats that must have captured to be in their home columns."""
    in_column = [any(LAST_ON_TRACK < progress <= HOME for progress in own) for own in state.tokens]
    flags = data.get("captured", [state.rules.capture_first and inside for inside in in_column])
    if not isinstance(flags, list) or list(map(type, flags)) != [bool] * len(state.tokens):
        raise BadField("captured must hold true or false for each seat.")
    return frozenset(seat for seat, flag in enumerate(flags) if flag)
