"""A player's mistakes over several games, added up by kind."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from games.computers.reasons import Kind

# A game's id, and one of the `mistakes` of its review.
MistakeIn = tuple[str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Habit:
    """`mistakes` are all of one kind, with the costliest first."""

    kind: Kind
    mistakes: list[MistakeIn]

    @property
    def loss(self) -> float:
        return sum(mistake["loss"] for _game_id, mistake in self.mistakes)


def ranked(mistakes: Iterable[MistakeIn]) -> list[Habit]:
    """The costliest kind first. A mistake with no visible reason is no habit."""
    by_kind: dict[Kind, list[MistakeIn]] = {}
    for game_id, mistake in sorted(mistakes, key=lambda each: -each[1]["loss"]):
        if mistake["kind"] != "position":
            by_kind.setdefault(mistake["kind"], []).append((game_id, mistake))
    return sorted((Habit(*each) for each in by_kind.items()), key=lambda habit: -habit.loss)
