"""Which games count for the rating. How a game ended makes no difference."""

from datetime import timedelta

from games.models import Game
from skill import rule_sets, scale

# A game against computers has no end of its own. After this long with no move, it counts as it stands.
ABANDONED_AFTER = timedelta(days=1)


def is_of_a_rated_kind(game: Game) -> bool:
    """Not if its player chose its position, or could choose or read its dice."""
    return game.origin.results_row is not None and not game.on_one_device and not game.start


def measured_rules(game: Game) -> str | None:
    """The name of its rules, if they have been put on the scale."""
    state = game.state
    name = rule_sets.name_of(state.rules, len(state.tokens), len(state.tokens[0]))
    return name if name in scale.shipped().rules else None


def counts(game: Game) -> bool:
    return is_of_a_rated_kind(game) and not game.assisted and measured_rules(game) is not None


def ends_by_itself(game: Game) -> bool:
    return bool(game.expires_at or game.turn_time)
