"""The house options and presets: from a player's choice to Rules, and back to JSON."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from games.engine.board import BOARDS, FOUR_ARMS
from games.engine.fields import BadField, one_of
from games.engine.rules import ENTRY_DICE, HOUSE, RULES, SAFE_SQUARE_SETS, Rules

SEAT_COUNTS = tuple(BOARDS)
TOKEN_COUNTS = (2, 3, 4)
DEFAULT_TOKENS = 4

# Each option's values. The first is the classic rule.
BASIC_OPTIONS: dict[str, tuple[Any, ...]] = {
    "entry": tuple(ENTRY_DICE),
    "head_start": (0, 1, 2, 3, 4),
    "capture_bonus": (False, True),
    "home_bonus": (False, True),
    "third_six": ("ends-turn", "takes-back", "plays"),
    "safe": tuple(SAFE_SQUARE_SETS),
    "stacks": ("open", "safe", "blockade"),
    "capture_first": (False, True),
    "overshoot": ("wait", "bounce"),
    "goal": (4, 3, 2, 1),
    "places": (False, True),
    "teams": (False, True),
}
EXTENDED_OPTIONS: dict[str, tuple[Any, ...]] = {
    "dice": (1, 2),
    "tries": (1, 3),
    "must_capture": (False, True),
    "captor": ("stays", "goes-home"),
}
OPTIONS = BASIC_OPTIONS | EXTENDED_OPTIONS
_COUNTS_OF_TOKENS = ("head_start", "goal")

_BONUSES: dict[str, Any] = {"capture_bonus": True, "home_bonus": True}
PRESETS: dict[str, dict[str, Any]] = {
    "family": _BONUSES | {"stacks": "safe", "places": True},
    "blitz": _BONUSES | {"entry": "any", "head_start": 4, "goal": 2},
    "teams": _BONUSES | {"stacks": "safe", "teams": True},
    "hunter": _BONUSES | {"stacks": "safe", "capture_first": True},
    "nordic": {"entry": "one-or-six", "safe": "none", "overshoot": "bounce"},
    "two-dice": {"dice": 2, "captor": "goes-home", "safe": "none"},
    "three-tries": {"tries": 3, "must_capture": True, "head_start": 1, "safe": "none"},
    "party": _BONUSES | {"entry": "any", "head_start": 3, "goal": 1, "stacks": "safe"},
}
_PRESET_TOKENS = {"party": 3}


class BadOption(ValueError):
    """`option` is an option's name, or `preset`, `house`, `seats` or `tokens`.

    `reason` is `unknown_option`, `bad_value`, `above_tokens` or `needs_four_seats`.
    """

    def __init__(self, option: str, reason: str, message: str) -> None:
        super().__init__(message)
        self.option, self.reason = option, reason


def house_rules(
    preset: str | None = None,
    house: Mapping[str, Any] | None = None,
    *,
    seats: int,
    tokens: int | None = None,
) -> Rules:
    """The options in `house`, laid over a preset or the classic rules, for a game of just this size.

    `tokens` is by default the preset's `usual_tokens`. Raises BadOption.
    """
    seats = _checked("seats", seats, SEAT_COUNTS)
    preset = None if preset is None else _checked("preset", preset, PRESETS)
    tokens = usual_tokens(preset) if tokens is None else _checked("tokens", tokens, TOKEN_COUNTS)
    options = {name: values[0] for name, values in OPTIONS.items()}
    if preset is not None:
        options |= PRESETS[preset]
    options |= {name: min(options[name], tokens) for name in _COUNTS_OF_TOKENS}
    options |= _checked_options({} if house is None else house)
    for name in _COUNTS_OF_TOKENS:
        if options[name] > tokens:
            raise BadOption(name, "above_tokens", f"{name} cannot be above the number of tokens, {tokens}.")
    if options["teams"] and seats != 4:
        raise BadOption("teams", "needs_four_seats", f"teams needs four seats, not {seats}.")
    return Rules(HOUSE, seat_counts=(seats,), token_counts=(tokens,), dice_per_seat=True, **options)


def usual_tokens(preset: str | None) -> int:
    """How many tokens a seat has, unless the player says otherwise."""
    return _PRESET_TOKENS.get((preset or "").strip().lower(), DEFAULT_TOKENS)


def is_extended(rules: Rules) -> bool:
    """Whether the game has six arms, or uses one of EXTENDED_OPTIONS."""
    changed = any(getattr(rules, name) != values[0] for name, values in EXTENDED_OPTIONS.items())
    return changed or rules.board != FOUR_ARMS


def to_options(rules: Rules, tokens: int | None = None) -> dict[str, Any]:
    """All the options as JSON, with `goal` a number. `tokens` is by default the most that the rules offer."""
    goal = rules.goal or tokens or max(rules.token_counts)
    return {name: getattr(rules, name) for name in OPTIONS} | {"goal": goal}


def to_recorded_options(rules: Rules, tokens: int) -> dict[str, Any]:
    """`to_options`, but with only BASIC_OPTIONS unless the game `is_extended`."""
    options = to_options(rules, tokens)
    return options if is_extended(rules) else {name: options[name] for name in BASIC_OPTIONS}


def to_stored(rules: Rules, tokens: int) -> dict[str, Any]:
    """The `rules` and `house` columns of whatever keeps a set of rules."""
    return {"rules": rules.kind, "house": to_options(rules, tokens) if rules.kind == HOUSE else None}


def rules_of(kind: str, options: Mapping[str, Any] | None, seats: int, tokens: int) -> Rules:
    """The inverse of `to_stored`."""
    return house_rules(house=options, seats=seats, tokens=tokens) if kind == HOUSE else RULES[kind]


def _checked_options(house: object) -> dict[str, Any]:
    if not isinstance(house, Mapping):
        raise BadOption("house", "bad_value", "house must be an object of options.")
    options = {}
    for given, value in house.items():
        name = str(given).strip().lower()[:40]
        if name not in OPTIONS:
            raise BadOption(name, "unknown_option", f"There is no option {json.dumps(name)}.")
        options[name] = _checked(name, value, OPTIONS[name])
    return options


def _checked(name: str, value: object, allowed: Collection[Any]) -> Any:
    try:
        return one_of({name: value}, name, allowed)
    except BadField as error:
        raise BadOption(name, "bad_value", str(error)) from None
