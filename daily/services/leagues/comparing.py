"""Opening a fellow member's daily game, and finding where two games of one day first differ."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from daily.models import Attempt, League, close_of
from daily.services.attempts import PLAYER
from daily.services.leagues import tables
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.models import Step


class Difference(NamedTuple):
    """One roll in one position, which the two players played differently."""

    own: Step
    theirs: Step


def finished_attempt(user: User, date: dt.date) -> Attempt | None:
    return Attempt.objects.filter(user=user, day=date).exclude(outcome="").first()


def may_open_games(own: Attempt | None, date: dt.date) -> bool:
    """Whether the day's dice can no longer help the player whose `finished_attempt` this is."""
    return own is not None or close_of(date) <= timezone.now()


def attempts_of(league: League, viewer: User, date: dt.date, name: str) -> tuple[Attempt | None, Attempt]:
    """The viewer's finished attempt, if any, and the named member's. Raises Forbidden or NotFound.

    The viewer must be a member. Staff get no more than any other member.
    """
    own = finished_attempt(viewer, date)
    if not may_open_games(own, date):
        raise Forbidden(
            _("Finish your own daily first. Then you can open the other members’ games."), "private"
        )
    players = [row.user_id for row in tables.of_day(league, date) if row.name.lower() == name.lower()]
    theirs = Attempt.objects.filter(user__in=players, day=date).first()
    if not theirs:
        raise NotFound(_("That member has no result for that day."))
    return own, theirs


def first_difference(own: Sequence[Step], theirs: Sequence[Step]) -> Difference | None:
    """None if they chose alike for as long as both games lasted.

    Until then both games have the same dice and the same replies, though their tokens may be numbered
    differently.
    """
    for pair in zip(own, theirs, strict=False):
        if pair[0].seat == PLAYER and _moved_from(pair[0]) != _moved_from(pair[1]):
            return Difference(*pair)
    return None


def _moved_from(step: Step) -> int | None:
    return None if step.token is None else from_text(CLASSIC, step.before).tokens[step.seat][step.token]
