"""Which alerts a person wants, and where."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Alert, AlertSettings, User
from core.refusals import Forbidden


def of(user: User) -> AlertSettings:
    return AlertSettings.objects.filter(user=user).first() or AlertSettings(user_id=user.pk)


@transaction.atomic
def change(user: User, **values: object) -> None:
    User.objects.lock_active(user)
    AlertSettings.objects.update_or_create(user=user, defaults=values)
    unwanted = [kind for kind in Alert.Kind if values.get(kind) is False]
    Alert.objects.filter(user=user, kind__in=unwanted).delete()


def mailboxes(people: Collection[int]) -> QuerySet[EmailAddress]:
    """The addresses to which these people could have their alerts sent."""
    confirmed = EmailAddress.objects.filter(user__in=people, verified=True, user__is_active=True)
    return confirmed if settings.LUDO_SENDS_MAIL else confirmed.none()


def chosen_mailbox(user_id: int) -> EmailAddress | None:
    return mailboxes([user_id]).filter(user__alert_settings__by_mail=True).first()


def unsubscribe_path(user_id: int) -> str:
    return reverse("stop_alert_mail", args=[Signer(salt=__name__).sign(str(user_id))])


def person_with(unsubscribe_key: str) -> int:
    try:
        return int(Signer(salt=__name__).unsign(unsubscribe_key))
    except BadSignature:
        raise Forbidden(_("That link does not work. You can turn off these emails in Settings.")) from None


def stop_mail(user_id: int) -> None:
    AlertSettings.objects.filter(user=user_id).update(by_mail=False)
