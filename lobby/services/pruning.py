"""Clears away tickets and tables that nobody uses any more."""

from datetime import timedelta

from django.utils import timezone

from lobby.models import Invitation, Rematch, Table, Ticket

TABLES_KEPT_FOR = timedelta(days=14)
# For this long an old invitation says that it has expired, or leads to its game.
OLD_LINKS_KEPT_FOR = timedelta(days=7)


def prune() -> None:
    now = timezone.now()
    yesterday = now - timedelta(days=1)
    Ticket.objects.filter(seen_at__lt=yesterday).delete()
    unused = Table.objects.filter(used_at__lt=now - TABLES_KEPT_FOR).exclude(game__ending="")
    unused.exclude(members__seen_at__gt=now - TABLES_KEPT_FOR).delete()
    # Strangers do not come back for a rematch.
    Table.objects.filter(by_consent=True, used_at__lt=now - OLD_LINKS_KEPT_FOR).exclude(
        game__ending=""
    ).delete()
    Invitation.objects.filter(expires_at__lt=now - OLD_LINKS_KEPT_FOR).delete()
    Rematch.objects.filter(offered_at__lt=yesterday).delete()
