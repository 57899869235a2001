"""Flagging games for staff to check. Nothing here changes a result."""

from django.db.models import QuerySet

from daily.models import PLAYED_OUT, Attempt, Flag, Suspicion

# Short games can match by chance.
CHOICES_TO_MATCH = 20
# Too good for too long: this share of a player's latest games, once those hold this many real choices.
TOO_GOOD = 0.95
TOO_LONG = 100
GAMES_LOOKED_AT = 10


def check(attempt: Attempt) -> None:
    """Flag a freshly graded attempt, if there is cause."""
    found = _same_moves(attempt) + _too_good(attempt)
    Flag.objects.bulk_create(found, ignore_conflicts=True)


def twins(attempt: Attempt) -> QuerySet[Attempt]:
    """The other attempts of its day that were played to the end with just the same moves."""
    same = Attempt.objects.filter(day=attempt.day_id, moves=attempt.moves, outcome__in=PLAYED_OUT)
    return same.exclude(id=attempt.id)


def _same_moves(attempt: Attempt) -> list[Flag]:
    if attempt.outcome not in PLAYED_OUT or (attempt.choices or 0) < CHOICES_TO_MATCH:
        return []
    if not twins(attempt).exists():
        return []
    # A twin that was graded before this game ended had nothing to match. Later ones flag themselves.
    earlier = twins(attempt).filter(grade_due=None).exclude(flags__kind=Suspicion.SAME_MOVES)
    evidence = f"All {attempt.choices} real choices match another game of the day."
    ids = sorted([attempt.id, *earlier.values_list("id", flat=True)])
    return [Flag(attempt_id=each, kind=Suspicion.SAME_MOVES, evidence=evidence) for each in ids]


def _too_good(attempt: Attempt) -> list[Flag]:
    if not attempt.choices:
        return []
    earlier = Attempt.objects.filter(user=attempt.user_id, day__lt=attempt.day_id, choices__gt=0)
    choices = agreed = 0
    for games, game in enumerate([attempt, *earlier.order_by("-day_id")[: GAMES_LOOKED_AT - 1]], 1):
        choices, agreed = choices + (game.choices or 0), agreed + (game.agreed or 0)
        if choices >= TOO_LONG:
            evidence = f"The master's move in {agreed} of {choices} real choices, over {games} games."
            flag = Flag(attempt=attempt, kind=Suspicion.TOO_GOOD, evidence=evidence)
            return [flag] if agreed >= TOO_GOOD * choices else []
    return []
