"""The games whose rules can be put on the rating's scale, by name."""

from functools import cache
from typing import Any, NamedTuple

from games.engine.house import PRESETS, house_rules, to_options, usual_tokens
from games.engine.rules import CLASSIC, DUEL, Rules

# The game that defines the scale.
ONE_OPPONENT = "classic-2x4"


class RuleSet(NamedTuple):
    rules: Rules
    seats: int
    tokens: int


@cache
def named() -> dict[str, RuleSet]:
    """Each name is that of its rules, with the seats and the tokens. A stored name never changes."""
    found = [("duel", RuleSet(DUEL, 2, 4))]
    found += [("classic", RuleSet(CLASSIC, seats, tokens)) for tokens in (4, 2) for seats in (2, 3, 4)]
    for preset, options in PRESETS.items():
        counts = (4,) if "teams" in options else (2, 3, 4, 5, 6) if preset == "party" else (2, 3, 4)
        found += [(preset, RuleSet(house_rules(preset, seats=n), n, usual_tokens(preset))) for n in counts]
    # A tournament plays for places.
    for name, base in (("classic", None), ("blitz", "blitz")):
        for seats in (3, 4):
            found.append(
                (f"{name}+places", RuleSet(house_rules(base, {"places": True}, seats=seats), seats, 4))
            )
    return {f"{name}-{each.seats}x{each.tokens}": each for name, each in found}


def name_of(rules: Rules, seats: int, tokens: int) -> str | None:
    """House rules that come to the same as a named set have its name."""
    wanted = _description(RuleSet(rules, seats, tokens))
    return next((name for name, each in named().items() if _description(each) == wanted), None)


def _description(game: RuleSet) -> tuple[int, int, dict[str, Any]]:
    places = game.rules.plays_for_places(game.seats)
    return game.seats, game.tokens, to_options(game.rules, game.tokens) | {"places": places}
