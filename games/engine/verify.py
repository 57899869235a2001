"""Reading a record that someone brings, and checking that it holds."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from games.engine import dice
from games.engine.fields import BadField, field, one_of, parse
from games.engine.house import TOKEN_COUNTS, BadOption, house_rules
from games.engine.record import (
    ENDINGS,
    EXTENDED_FORMAT,
    FORMAT,
    HOUSE_FORMAT,
    POSITION_FORMAT,
    BadRecord,
    Record,
    RecordStep,
    final_places,
    format_for,
    replay,
    steps_by_roll,
)
from games.engine.rules import FACES, HOUSE, RULES, Rules
from games.engine.state import Dice, State
from games.engine.validation import BadPosition, read_position

# A typical game of six under classic rules, re-indented and saved as UTF-16, is about a tenth of this.
MAX_BYTES = 4 * 1024 * 1024


def read(content: bytes) -> Record:
    """Parse a record and check its shape, but not yet its moves. Raises BadRecord."""
    if len(content) > MAX_BYTES:
        raise BadRecord(f"The file is larger than {MAX_BYTES // 2**20} MiB, which no record is.")
    try:
        return _record(parse(content, "file"))
    except (BadField, BadOption) as error:
        raise BadRecord(str(error)) from None


def check(record: Record) -> None:
    """Check the moves, the result and, if the seed is there, every die. Raises BadRecord."""
    seed = bytes.fromhex(record.seed) if record.seed else None
    if seed and dice.commitment(seed) != record.commitment:
        raise BadRecord("The seed does not match the commitment.")
    state = record.opening
    for outcome in replay(record, seeded_rolls(record, seed) if seed else None):
        state = outcome.after
    _check_result(record, state)


def seeded_rolls(record: Record, seed: bytes) -> Iterator[Dice]:
    """The `rolls` for `replay`. Raises BadRecord at the first that does not have its steps' dice."""
    number, seat_steps = 0, Counter[int]()
    for steps in steps_by_roll(record):
        seat = steps[0].seat
        rolled = dice.next_roll(record.rules, seed, seat, steps=number, seat_steps=seat_steps[seat])
        left = list(rolled)
        for step in steps:
            if step.die not in left:
                due = " and ".join(f"a {die}" for die in left)
                raise BadRecord(f"steps[{number}] shows a {step.die}, but the seed gives {due}.")
            left.remove(step.die)
            number += 1
        seat_steps[seat] += len(steps)
        yield rolled


def _check_result(record: Record, end: State) -> None:
    if end.is_over:
        if (record.ending, record.winner) != ("home", end.winner):
            raise BadRecord(f'Seat {end.winner} got home first: ending must be "home", and it the winner.')
    elif record.ending == "home":
        if record.rules.kind == HOUSE:
            raise BadRecord('The ending is "home", but the game is not over.')
        raise BadRecord('The ending is "home", but no seat has all its tokens home.')
    elif record.ending in ("resigned", "forfeit") and len(record.colours) == 2:
        if record.winner is None:
            raise BadRecord("One of two seats gave up, so the other must be the winner.")
    # A game for places that stopped early may name the seat that had taken first place.
    elif record.winner is not None and not (record.ending and end.places[record.winner] == 1):
        raise BadRecord("The record names a winner, but a game that ends like this has none.")
    places = final_places(end, record.winner)
    if record.places not in (None, places, end.places):
        raise BadRecord(f"places must be {json.dumps(places)}.")


def _record(data: object) -> Record:
    claimed = one_of(data, "format", [FORMAT, HOUSE_FORMAT, POSITION_FORMAT, EXTENDED_FORMAT])
    assert isinstance(data, dict)
    has_start = claimed == POSITION_FORMAT or (claimed == EXTENDED_FORMAT and data.get("start") is not None)
    kind = one_of(data, "rules", [*RULES, HOUSE])
    colours = field(data, "colours")
    if not isinstance(colours, list) or not all(isinstance(colour, str) for colour in colours):
        raise BadRecord("colours must be a list of names.")
    rules = _house_rules(data, len(colours)) if kind == HOUSE else RULES[kind]
    one_of(data, "format", [format_for(rules, has_start)])
    if len(colours) not in rules.seat_counts:
        raise BadRecord(f"colours names {len(colours)} seats, which the {kind} rules do not have.")
    tokens = one_of(data, "tokens", rules.token_counts)
    steps = field(data, "steps")
    if not isinstance(steps, list):
        raise BadRecord("steps must be a list.")
    seats = range(len(colours))
    record_dice = field(data, "dice")
    seeded = isinstance(record_dice, dict) and record_dice.get("seed") is not None
    return Record(
        rules,
        tuple(colours),
        tokens,
        tuple(
            RecordStep(
                one_of(step, "seat", seats, f"steps[{number}]."),
                one_of(step, "die", FACES, f"steps[{number}]."),
                one_of(step, "token", [*range(tokens), None], f"steps[{number}]."),
            )
            for number, step in enumerate(steps)
        ),
        winner=one_of(data, "winner", [*seats, None]),
        ending=one_of(data, "ending", [*ENDINGS, None]),
        commitment=None if record_dice is None else _hex(record_dice, "commitment"),
        seed=_hex(record_dice, "seed") if seeded else None,
        places=_places(data, len(colours)) if kind == HOUSE else None,
        start=_start(data, rules, len(colours), tokens) if has_start else None,
    )


def _start(data: object, rules: Rules, seats: int, tokens: int) -> State:
    text = field(data, "start")
    try:
        state = read_position(rules, text if isinstance(text, str) else "")
    except BadPosition as error:
        raise BadRecord(f"start: {error}") from None
    if (len(state.tokens), len(state.tokens[0])) != (seats, tokens):
        raise BadRecord(f"start must have {seats} seats with {tokens} tokens each.")
    return state


def _house_rules(data: object, seats: int) -> Rules:
    options, record_dice = field(data, "house"), field(data, "dice")
    if options is None:
        raise BadRecord("house must be an object of options.")
    rules = house_rules(house=options, seats=seats, tokens=one_of(data, "tokens", TOKEN_COUNTS))
    if isinstance(record_dice, dict) and "per_seat" in record_dice:
        return replace(rules, dice_per_seat=one_of(record_dice, "per_seat", [False, True], "dice."))
    return rules


def _places(data: object, seats: int) -> tuple[int | None, ...]:
    places = field(data, "places")
    if not isinstance(places, list) or len(places) != seats:
        raise BadRecord("places must be a list, with a place or null for each seat.")
    return tuple(one_of({"places": place}, "places", [*range(1, seats + 1), None]) for place in places)


def _hex(parent: object, name: str) -> str:
    value = field(parent, name, "dice.")
    if not isinstance(value, str) or not re.fullmatch(r"[0-9a-fA-F]{64}", value):
        raise BadRecord(f"dice.{name} must be 64 hexadecimal digits.")
    return value.lower()
