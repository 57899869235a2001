"""The computers, as pages list them."""

from typing import Any

from django import template

from games.computers.levels import LEVELS, LEVELS_WITHOUT_NUMPY, RATINGS
from games.presentation.levels import LOOKS, face_of

register = template.Library()


@register.simple_tag
def computers(only_offline: bool = False) -> list[dict[str, Any]]:
    """The weakest first."""
    return [
        {
            "level": level,
            "name": LOOKS[level].name,
            "habit": LOOKS[level].habit,
            "face": face_of(level),
            "rating": RATINGS[level],
        }
        for level in (LEVELS_WITHOUT_NUMPY if only_offline else LEVELS)
    ]


@register.simple_tag
def next_computer(level: str, only_offline: bool = False) -> dict[str, Any] | None:
    """None at the top."""
    return next((each for each in computers(only_offline) if each["rating"] > RATINGS[level]), None)


@register.filter
def plays_offline(level: str) -> bool:
    return level in LEVELS_WITHOUT_NUMPY
