"""Reading a record that someone brings, and checking that it holds."""

import json
import re
from collections.abc import Collection
from typing import Any

from games.engine import dice
from games.engine.record import ENDINGS, FORMAT, BadRecord, Record, RecordStep, replay
from games.engine.rules import RULES
from games.engine.turns import FACES

# A long four-seat game, re-indented and saved as UTF-16, is about a tenth of this.
MAX_BYTES = 4 * 1024 * 1024


def read(content: bytes) -> Record:
    """Parse a record in UTF-8, UTF-16 or UTF-32, with or without a BOM. Raises BadRecord."""
    if len(content) > MAX_BYTES:
        raise BadRecord(f"The file is larger than {MAX_BYTES // 2**20} MiB, which no record is.")
    if not content.strip():
        raise BadRecord("The file is empty.")
    try:
        data = json.loads(content, object_pairs_hook=_without_doubled_keys)
    except json.JSONDecodeError as error:
        raise BadRecord(f"Not JSON: {error.msg}: line {error.lineno}, column {error.colno}.") from None
    except UnicodeDecodeError as error:
        raise BadRecord(f"Not text: byte {error.start} is not valid {error.encoding}.") from None
    except BadRecord:
        raise
    except (RecursionError, ValueError):
        raise BadRecord("Not a record: it is nested too deeply, or holds an enormous number.") from None
    return from_json(data)


def from_json(data: object) -> Record:
    """Check a record's shape, but not yet its moves. Raises BadRecord."""
    _one_of(data, "format", [FORMAT])
    rules = RULES[_one_of(data, "rules", list(RULES))]
    colours = _field(data, "colours")
    if not isinstance(colours, list) or not all(isinstance(colour, str) for colour in colours):
        raise BadRecord("colours must be a list of names.")
    if len(colours) not in rules.seat_counts:
        raise BadRecord(f"colours names {len(colours)} seats, which the {rules.name} rules do not have.")
    tokens = _one_of(data, "tokens", rules.token_counts)
    steps = _field(data, "steps")
    if not isinstance(steps, list):
        raise BadRecord("steps must be a list.")
    seats = range(len(colours))
    record_dice = _field(data, "dice")
    seeded = record_dice is not None and _field(record_dice, "seed", "dice.") is not None
    return Record(
        rules,
        tuple(colours),
        tokens,
        tuple(
            RecordStep(
                _one_of(step, "seat", seats, f"steps[{number}]."),
                _one_of(step, "die", FACES, f"steps[{number}]."),
                _one_of(step, "token", [*range(tokens), None], f"steps[{number}]."),
            )
            for number, step in enumerate(steps)
        ),
        winner=_one_of(data, "winner", [*seats, None]),
        ending=_one_of(data, "ending", [*ENDINGS, None]),
        commitment=None if record_dice is None else _hex(record_dice, "commitment"),
        seed=_hex(record_dice, "seed") if seeded else None,
    )


def check(record: Record) -> None:
    """Check the moves, the result and, if the seed is there, every die. Raises BadRecord."""
    seed = bytes.fromhex(record.seed) if record.seed else None
    if seed and dice.commitment(seed) != record.commitment:
        raise BadRecord("The seed does not match the commitment.")
    state = record.opening
    outcomes = replay(record)
    for number, step in enumerate(record.steps):
        if seed and step.die != (due := dice.roll(seed, number)):
            raise BadRecord(f"steps[{number}] shows a {step.die}, but the seed gives a {due}.")
        state = next(outcomes).after
    _check_result(record, state.winner)


def _check_result(record: Record, home_first: int | None) -> None:
    if home_first is not None:
        if (record.ending, record.winner) != ("home", home_first):
            raise BadRecord(f'Seat {home_first} got home first: ending must be "home", and it the winner.')
    elif record.ending == "home":
        raise BadRecord('The ending is "home", but no seat has all its tokens home.')
    elif record.ending in ("resigned", "forfeit") and len(record.colours) == 2:
        if record.winner is None:
            raise BadRecord("One of two seats gave up, so the other must be the winner.")
    elif record.winner is not None:
        raise BadRecord("The record names a winner, but a game that ends like this has none.")


def _without_doubled_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise BadRecord(f"The field {json.dumps(name[:40])} is given twice.")
        fields[name] = value
    return fields


def _field(parent: object, name: str, path: str = "") -> Any:
    if not isinstance(parent, dict):
        raise BadRecord(f"{path.rstrip('.') or 'A record'} must be a JSON object.")
    if name not in parent:
        raise BadRecord(f"{path}{name} is missing.")
    return parent[name]


def _one_of(parent: object, name: str, allowed: Collection[Any], path: str = "") -> Any:
    value = _field(parent, name, path)
    # True equals 1 in Python, but is no number in JSON.
    if not isinstance(value, bool):
        for option in allowed:
            if option == value:
                return option
    options = " or ".join(json.dumps(option) for option in allowed)
    raise BadRecord(f"{path}{name} must be {options}, not {json.dumps(value)[:40]}.")


def _hex(parent: object, name: str) -> str:
    value = _field(parent, name, "dice.")
    if not isinstance(value, str) or not re.fullmatch(r"[0-9a-fA-F]{64}", value):
        raise BadRecord(f"dice.{name} must be 64 hexadecimal digits.")
    return value.lower()
