"""`ludo-site advise`: a position in, a computer's move out, as one JSON object a line."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import IO, Any

from games.computers import levels
from games.engine.fields import BadField, field, one_of, parse
from games.engine.house import BadOption, house_rules, to_recorded_options
from games.engine.rules import FACES, HOUSE, RULES, Rules
from games.engine.state import Dice, Roll, State, Tokens
from games.engine.turns import Move, next_steps, with_die, without_die
from games.engine.validation import BadPosition, ImpossiblePosition, check_position, check_tokens

MAX_LINE_BYTES = 64 * 1024
FIELDS = (
    *("rules", "preset", "house", "tokens", "turn", "die", "sixes", "turn_start", "captured", "level"),
    *("try", "roll", "bonus"),
)


class BadQuestion(ValueError):
    """`code` is `malformed` or `impossible_position`. The message says why."""

    def __init__(self, message: str, code: str = "malformed") -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Question:
    """`state` holds the roll, unless that is one die and was given as a number. `die` is its first left."""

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
    state, names_dice = with_die(question.state, question.die), question.state.roll is not None
    if state.sixes and state.rules.third_six == "takes-back" and not state.turn_start:
        # As in a game whose 6s were passed. Easy's move depends on the position's text.
        state = replace(state, turn_start=state.tokens, captured_before=state.captured)
    chances = levels.move_chances(state)
    if question.level == "master":
        move = max(chances, key=chances.__getitem__, default=next_steps(state)[0])
    else:
        move = levels.choose_move(question.level, state)
    return _move_to_json(move, names_dice) | {
        "chances": {
            f"{die}:{token}" if names_dice else str(token): round(chance, 6)
            for (die, token), chance in chances.items()
        }
    }


def _move_to_json(move: Move, names_dice: bool) -> dict[str, Any]:
    return {"token": move.token, "die": move.die} if names_dice else {"token": move.token}


def read_question(data: object) -> Question:
    """The question in a line's JSON. Raises BadQuestion, whose cause is the engine's error."""
    if not isinstance(data, dict):
        raise BadQuestion("The line must be a JSON object.")
    if unknown := [name for name in data if name not in FIELDS]:
        raise BadQuestion(f"There is no field {json.dumps(unknown[0][:40])}. A line has {', '.join(FIELDS)}.")
    data = {"level": "standard", "sixes": 0} | {name: v for name, v in data.items() if v is not None}
    try:
        rules = _rules(data)
        roll, level = _roll(rules, data), one_of(data, "level", levels.LEVELS)
        state = _position(rules, data, roll)
    except ImpossiblePosition as error:
        raise BadQuestion(str(error), "impossible_position") from error
    except (BadField, BadOption, BadPosition) as error:
        raise BadQuestion(str(error)) from error
    return Question(state if isinstance(data["die"], list) else without_die(state), roll.left[0], level)


def to_line(state: State, die: int) -> dict[str, Any]:
    """The JSON of a line that asks about this position and die, or about the roll that it holds."""
    line: dict[str, Any] = {"rules": state.rules.kind, "turn": state.turn, "sixes": state.sixes, "die": die}
    line["tokens"] = list(map(list, state.tokens))
    if state.turn_start:
        line["turn_start"] = list(map(list, state.turn_start))
    if state.rules.kind == HOUSE:
        line["house"] = to_recorded_options(state.rules, len(state.tokens[0]))
        line["captured"] = [seat in state.captured for seat in range(len(state.tokens))]
    if state.rules.tries > 1:
        line["try"] = state.try_number
    if roll := state.roll:
        line |= {"die": list(roll.left), "roll": list(roll.dice), "bonus": roll.bonus}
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


def _roll(rules: Rules, data: dict[str, Any]) -> Roll:
    left = _dice(rules, data, "die")
    dice = _dice(rules, data, "roll") if "roll" in data else left
    bonus = one_of(data, "bonus", ["capture", "home"]) if "bonus" in data else None
    # Had the other die been passed, the one that is left would have no move either.
    return Roll(dice, left, len(left) < rules.dice, bonus)


def _dice(rules: Rules, data: dict[str, Any], name: str) -> Dice:
    given = field(data, name)
    dice = given if isinstance(given, list) else [given]
    if not 1 <= len(dice) <= rules.dice:
        raise BadField(f"{name} must hold at least one die, and under these rules at most {rules.dice}.")
    return tuple(one_of({name: die}, name, FACES) for die in dice)


def _position(rules: Rules, data: dict[str, Any], roll: Roll) -> State:
    tokens = _tokens(data, "tokens")
    check_tokens(rules, tokens)
    seats = range(len(tokens))
    sixes = 0 if rules.third_six == "plays" else one_of(data, "sixes", range(3))
    # A roll that is not all 6s has restarted the count by the time that one of its dice is played.
    restarted = roll.moved and not rules.are_sixes(roll.dice)
    try_number = (
        one_of(data, "try", range(1, rules.tries + 1)) if "try" in data else min(sixes + 1, rules.tries)
    )
    turn = one_of(data, "turn", seats)
    state = State(rules, tokens, turn, 0 if restarted else sixes, try_number=try_number, roll=roll)
    if rules.remembers_captures:
        state = replace(state, captured=_captured(data, state))
    if rules.plays_for_places(len(tokens)):
        # A line does not say in which order seats finished, and the order changes no move.
        state = replace(state, finish_order=tuple(filter(state.has_finished, seats)))
    check_position(state, may_be_rolled=True)
    if rules.third_six == "takes-back" and "turn_start" in data and not restarted:
        taken_back = _with_turn_start(state, _tokens(data, "turn_start"))
        return taken_back if sixes or roll.moved else state
    return state


def _with_turn_start(state: State, turn_start: Tokens) -> State:
    """A line does not say whether the mover's first capture was made with these 6s, so try both."""
    check_tokens(state.rules, turn_start, "turn_start")
    state = replace(state, turn_start=turn_start, captured_before=state.captured)
    try:
        check_position(state, may_be_rolled=True)
    except ImpossiblePosition:
        state = replace(state, captured_before=state.captured.intersection(state.rivals(state.turn)))
        check_position(state, may_be_rolled=True)
    return state


def _tokens(data: dict[str, Any], name: str) -> Tokens:
    seats = field(data, name)
    if not isinstance(seats, list) or not all(isinstance(seat, list) for seat in seats):
        raise BadField(f"{name} must hold a list of progresses for each seat.")
    return tuple(map(tuple, seats))


def _captured(data: dict[str, Any], state: State) -> frozenset[int]:
    """By default, only the seats that must have captured to be in their home columns."""
    in_column = [any(map(state.board.has_turned_in, own)) for own in state.tokens]
    flags = data.get("captured", [state.rules.capture_first and inside for inside in in_column])
    if not isinstance(flags, list) or list(map(type, flags)) != [bool] * len(state.tokens):
        raise BadField("captured must hold true or false for each seat.")
    return frozenset(seat for seat, flag in enumerate(flags) if flag)
