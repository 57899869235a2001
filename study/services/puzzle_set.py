"""The puzzles that come with the site. They are a file, so a new site has them all with nothing to load."""

import json
from functools import cache
from pathlib import Path

from django.utils.translation import gettext as _

from core.refusals import NotFound
from study.models import Puzzle

FILE = Path(__file__).parent.parent / "puzzles.jsonl"


@cache
def shipped() -> dict[str, Puzzle]:
    """By id. These are shared between threads, so never change or save one."""
    with FILE.open() as lines:
        return {each["id"]: Puzzle(**each) for each in map(json.loads, lines)}


def find(puzzle_id: str) -> Puzzle:
    """One of the set, or one that someone answered while an earlier set had it. Raises NotFound."""
    if puzzle := shipped().get(puzzle_id) or Puzzle.objects.filter(id=puzzle_id).first():
        return puzzle
    raise NotFound(_("There is no such puzzle."))
