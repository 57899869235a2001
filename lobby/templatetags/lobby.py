"""What the slots on other pages need: the home page, a profile, and a duel's end screen."""

from datetime import timedelta

from django import template
from django.utils import timezone

from accounts.models import User
from games.presentation.view import GameView
from games.services.loading import Viewer
from lobby.services import invitations, ratings, rematches

register = template.Library()


@register.simple_tag
def rating_of(player: User) -> ratings.Standing | None:
    return ratings.standing(player)


@register.simple_tag
def accepted_invitations(viewer: Viewer) -> list[invitations.InvitationView]:
    return invitations.accepted(viewer) if isinstance(viewer, User) else []


@register.simple_tag
def rating_changes(view: GameView) -> list[dict[str, object]]:
    """The points are the difference of the rounded ratings, so that what is shown adds up."""
    return [
        {
            "name": view.seats[change.seat].name,
            "rating": round(change.after),
            "points": round(change.after) - round(change.before),
            "provisional": change.provisional,
        }
        for change in ratings.changes(view.id)
    ]


@register.simple_tag
def rematch_offer(view: GameView) -> rematches.Offer:
    return rematches.look(view.id, view.you[0] if view.you else None)


@register.filter
def may_see_a_rematch(view: GameView) -> bool:
    """Whether the end screen is worth refreshing: someone watching an old game has nothing to wait for."""
    return bool(view.you) or timezone.now() - view.created_at < timedelta(hours=2)
