"""What the slots on other pages need: the home page, a profile, and a duel's end screen."""

from django import template

from accounts.models import User
from games.services import ratings
from games.services.matchmaking import invitations
from games.services.table import Viewer

register = template.Library()


@register.simple_tag
def rating_of(player: User) -> ratings.Standing | None:
    return ratings.standing(player)


@register.simple_tag
def accepted_invitations(viewer: Viewer) -> list[invitations.InvitationView]:
    return invitations.accepted(viewer) if isinstance(viewer, User) else []
