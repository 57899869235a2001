"""An account's own data. `core.personal_data` says what each name here is for."""

from typing import Any

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts import blocks, preferences
from accounts.alerts import devices
from accounts.models import Alert, AlertSettings, DeviceCode, Presence, User
from core.personal_data import OnDeletion, Stored

STORED = {
    "accounts.User_groups.user": Stored("account.groups", OnDeletion.DELETED),
    "accounts.User_user_permissions.user": Stored("account.permissions", OnDeletion.DELETED),
    "accounts.ApiToken.user": Stored("api_tokens", OnDeletion.DELETED),
    "accounts.Sanction.user": Stored("sanctions", OnDeletion.DELETED),
    "accounts.Block.user": Stored("blocks", OnDeletion.DELETED),
    "accounts.Block.blocked": Stored(None, OnDeletion.DELETED),
    "accounts.Presence.user": Stored("presence", OnDeletion.DELETED),
    "accounts.Subscription.user": Stored("alerts.devices", OnDeletion.DELETED),
    "accounts.AlertSettings.user": Stored("alerts.settings", OnDeletion.DELETED),
    "accounts.Alert.user": Stored("alerts.waiting", OnDeletion.DELETED),
    "accounts.DeviceCode.user": Stored("device_code", OnDeletion.DELETED),
    "account.EmailAddress.user": Stored("emails", OnDeletion.DELETED),
}
NOT_EXPORTED = {"password", "browser_key", "name_key"}


def export(user: User) -> dict[str, Any]:
    sanctions = user.sanctions.order_by("id")
    stays = Presence.objects.filter(user=user).order_by("until")
    alerts = Alert.objects.filter(user=user).order_by("id")
    chosen = [*Alert.Kind.values, "by_mail", "language"]
    columns = {field.name: getattr(user, field.name) for field in User._meta.fields}
    preferred = {name: columns.pop(name) for name in preferences.FIELDS}
    return {
        "account": {
            **{name: value for name, value in columns.items() if name not in NOT_EXPORTED},
            "groups": [group.name for group in user.groups.all()],
            "permissions": [permission.codename for permission in user.user_permissions.all()],
        },
        "preferences": preferred,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified", "primary")),
        "api_tokens": list(user.api_tokens.order_by("id").values("name", "created_at")),
        "sanctions": list(sanctions.values("kind", "reason", "former_name", "created_at", "ended_at")),
        "blocks": list(user.blocks.order_by("id").values("name", "created_at")),
        # Without the codes, since anyone who has one can join.
        "presence": [{"at": stay.place.partition(":")[0], "until": stay.until} for stay in stays],
        "alerts": {
            # Without the addresses and keys, which are only for sending to those devices.
            "devices": list(user.subscriptions.order_by("id").values("service", "language", "given_at")),
            "settings": AlertSettings.objects.filter(user=user).values(*chosen).first(),
            "waiting": list(alerts.values("kind", "title", "body", "expires_at")),
        },
        "device_code": DeviceCode.objects.filter(user=user).values("expires_at").first(),
    }


def lock(users: list[User]) -> None:
    list(Presence.objects.filter(user__in=users).order_by("user", "place").select_for_update())


def merge(guest: User, account: User) -> None:
    own = Presence.objects.filter(user=account, place__in=Presence.objects.filter(user=guest).values("place"))
    own.filter(until__lte=timezone.now()).delete()
    Presence.objects.filter(user=guest).exclude(place__in=own.values("place")).update(user=account)
    # The guest's tokens are deleted, and their subscriptions with them.
    guest.subscriptions.update(user=account)
    Alert.objects.filter(user=guest).update(user=account)
    devices.keep_newest(account)
    blocks.hand_over(guest, account)
    if not AlertSettings.objects.filter(user=account).exists():
        AlertSettings.objects.filter(user=guest).update(user=account)


def standing_changed(user: User) -> None:
    if User.objects.filter(pk=user.pk, is_active=False).exists():
        Alert.objects.filter(user=user).delete()


def news(user: User) -> list[str]:
    untold = list(user.sanctions.filter(is_news=True, ended_at=None))
    user.sanctions.filter(pk__in=[sanction.pk for sanction in untold]).update(is_news=False)
    return list(map(str, untold))
