"""Opening a fellow member's daily game, and finding where two games of one day first differ."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from daily.models import Attempt, League, close_of
from daily.services import days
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


def why_shut(viewer: User, date: dt.date) -> str:
    """For a viewer who may not open that day's games yet."""
    if date == days.today():
        return _("Finish your own daily first. Then you can open the other members’ games.")
    if Attempt.objects.filter(user=viewer, day=date).exists():
        return _("Finish your game of this day by 01:00 UTC. Then you can open the other members’ games.")
    return _("This day can no longer be started. You can open its games when it closes, at 01:00 UTC.")


def steps_shown(own: Attempt | None, theirs: Attempt) -> int:
    """How much of a game the viewer may see: until the day closes, only the rolls that they have had too."""
    if close_of(theirs.day_id) <= timezone.now():
        return theirs.game.rolls
    return min(own.game.rolls if own else 0, theirs.game.rolls)


def attempts_of(league: League, viewer: User, date: dt.date, name: str) -> tuple[Attempt | None, Attempt]:
    """The viewer's finished attempt, if any, and the named member's. Raises Forbidden or NotFound.

    The viewer must be a member. Staff get no more than any other member.
    """
    own = finished_attempt(viewer, date)
    if not may_open_games(own, date):
        raise Forbidden(why_shut(viewer, date), "private")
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
