"""Clears away tickets, invitations and offers that can no longer lead to a game."""

from datetime import timedelta

from django.utils import timezone

from lobby.models import Invitation, Rematch, Ticket

# For this long an old link says that it has expired, or leads to its game.
OLD_LINKS_KEPT_FOR = timedelta(days=7)


def prune() -> None:
    now = timezone.now()
    yesterday = now - timedelta(days=1)
    Ticket.objects.filter(seen_at__lt=yesterday).delete()
    Invitation.objects.filter(expires_at__lt=now - OLD_LINKS_KEPT_FOR).delete()
    # An agreed rematch stays, as the link from one game to the next.
    Rematch.objects.filter(offered_at__lt=yesterday, next_game=None).delete()
