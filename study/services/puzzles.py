"""A player's way through the puzzles. Only their answers are stored: the rating follows from those."""

import zlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from games.services.loading import Viewer
from study.models import Puzzle, PuzzleAnswer
from study.services import habits, puzzle_set

WEAKEST = "weakest"

FIRST_RATING, LOWEST_RATING = 800, 500
# A guess is right about this often. With it, a player solves two in three of the puzzles at their rating.
GUESSING = 1 / 3
# The most that one answer moves a rating. The first few move it twice as far.
STEP, FIRST_FEW = 60, 10
# Puzzles whose difficulties are within this of a rating suit it equally.
NEAR = 50


@dataclass(frozen=True)
class Progress:
    """`answers` are in the order in which they were first given."""

    user_id: int
    answers: list[PuzzleAnswer]

    @cached_property
    def ratings(self) -> list[int]:
        """Before the first answer, and after each."""
        ratings = [FIRST_RATING]
        for number, answer in enumerate(self.answers):
            knows = 1 / (1 + 10 ** ((answer.difficulty - ratings[-1]) / 400))
            change = STEP * (1 + (number < FIRST_FEW)) * (answer.solved - GUESSING - (1 - GUESSING) * knows)
            ratings.append(max(LOWEST_RATING, ratings[-1] + round(change)))
        return ratings

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    @property
    def solved(self) -> int:
        return sum(answer.solved for answer in self.answers)

    @cached_property
    def by_puzzle(self) -> dict[str, PuzzleAnswer]:
        return {answer.puzzle_id: answer for answer in self.answers}

    def change_at(self, answer: PuzzleAnswer) -> int:
        number = self.answers.index(answer)
        return self.ratings[number + 1] - self.ratings[number]

    def next_puzzle(self, kind: str | None = None) -> Puzzle:
        """An unseen one near the rating, of `kind` while any are left. It stays until it is answered.

        Once all have been seen, it is the one that was answered longest ago.
        """
        every = list(puzzle_set.shipped().values())
        unseen = [puzzle for puzzle in every if puzzle.id not in self.by_puzzle]
        fitting = [puzzle for puzzle in unseen or every if puzzle.kind == kind] or unseen or every
        if not unseen:
            return min(fitting, key=lambda puzzle: self.by_puzzle[puzzle.id].last_answered_at)
        return min(
            fitting,
            key=lambda puzzle: (
                abs(puzzle.difficulty - self.rating) // NEAR,
                zlib.crc32(f"{puzzle.id} {self.user_id}".encode()),
            ),
        )


def progress_of(viewer: Viewer) -> Progress:
    if not isinstance(viewer, User):
        return Progress(0, [])
    return Progress(viewer.pk, list(PuzzleAnswer.objects.filter(user=viewer).order_by("answered_at", "id")))


def kind_asked_for(asked: str, viewer: Viewer, progress: Progress) -> str | None:
    """`asked` is blank, a kind, or WEAKEST: by the viewer's reviews, or failing that their wrong answers."""
    if asked != WEAKEST:
        return asked or None
    if isinstance(viewer, User) and (kind := habits.weakest_kind(viewer)):
        return kind
    shipped = puzzle_set.shipped()
    missed = (each.puzzle_id for each in progress.answers if not each.solved and each.puzzle_id in shipped)
    counts = Counter(shipped[puzzle_id].kind for puzzle_id in missed)
    return max(counts, key=counts.__getitem__, default=None)


def check_token(puzzle: Puzzle, token: int | None) -> int:
    """Raises Malformed."""
    if token is None or str(token) not in puzzle.chances:
        raise Malformed(_("That token cannot move with this roll."), "immovable")
    return token


@transaction.atomic
def answer(user: User, puzzle: Puzzle, token: int) -> None:
    """Only the first answer to a puzzle counts, so one that is sent twice does no harm. Raises a Refusal."""
    check_token(puzzle, token)
    User.objects.lock_active(user)
    Puzzle.objects.bulk_create([Puzzle(**model_to_dict(puzzle))], ignore_conflicts=True)
    latest = {"token": token, "last_answered_at": timezone.now()}
    first = {"solved": puzzle.is_solved_by(token), "difficulty": puzzle.difficulty}
    PuzzleAnswer.objects.update_or_create(
        user=user, puzzle_id=puzzle.id, defaults=latest, create_defaults=latest | first
    )
