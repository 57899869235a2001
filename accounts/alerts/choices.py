"""Which alerts a person wants, and where."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import AlertSettings, User


def of(user: User) -> AlertSettings:
    return AlertSettings.objects.filter(user=user).first() or AlertSettings(user_id=user.pk)


def mailboxes(people: Collection[int]) -> QuerySet[EmailAddress]:
    """The addresses to which these people could have their alerts sent."""
    confirmed = EmailAddress.objects.filter(user__in=people, verified=True, user__is_active=True)
    return confirmed if settings.LUDO_SENDS_MAIL else confirmed.none()
