"""Mail. A request only stores a row. A task sends it, and tries again while the mail server fails."""

import logging
import smtplib
import time
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import passwords
from accounts.alerts import choices, expiry
from accounts.models import Alert, Mail
from core import limits, links, task_queue

log = logging.getLogger(__name__)

# A player can ask for another confirmation link after this long. The text below gives the same number.
RESEND_AFTER = timedelta(minutes=3)
# The wait doubles with each failure.
FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=5)
GIVE_UP_AFTER = timedelta(hours=3)
KEPT_FOR = timedelta(days=1)
# A mail whose worker was killed while sending it is due again after this long.
CLAIMED_FOR = timedelta(minutes=1)
TASK_SECONDS = 30


def queue_confirmation(request: HttpRequest, address: EmailAddress) -> None:
    """Queue a link that confirms the address, unless one is waiting or was just sent, and say which."""
    last = _last_confirmation(address)
    if address.verified:
        text = _("%(email)s is confirmed.")
    elif last and last.due_at and last.failures:
        text = _("The link to %(email)s has not been sent yet. We will keep trying.")
    elif last and last.due_at:
        text = _("We are sending a link to %(email)s, to confirm it.")
    elif last and last.sent_at and last.sent_at > timezone.now() - RESEND_AFTER:
        text = _("We have just sent a link to %(email)s. If it has not come in three minutes, ask again.")
    elif not limits.attempt("confirmation mails to an email", address.email):
        text = _("No link was sent, because too many were asked for %(email)s. Ask again in ten minutes.")
    else:
        _queue(request, address, Mail.Kind.CONFIRM)
        text = _("We are sending a link to %(email)s, to confirm it.")
    messages.info(request, text % {"email": address.email})


def confirmation_problem(address: EmailAddress) -> str:
    """A sentence for the player if the mail server has not taken the last link to this address."""
    last = _last_confirmation(address)
    if last is None or last.sent_at or not last.failures:
        return ""
    if last.due_at:
        return _("We could not send the email yet, and will keep trying.")
    return _("We could not send the email. Check the address, and ask for the link again.")


def queue_reset(request: HttpRequest, email: str) -> None:
    """Queue a reset link, if an account has confirmed this address."""
    if address := _may_reset().filter(email=email).first():
        _queue(request, address, Mail.Kind.RESET)


@transaction.atomic
def queue_alert(alert: Alert) -> None:
    """Take over an alert that is due. Its row stays until it is sent, so that it can still be withdrawn."""
    row = Alert.objects.filter(pk=alert.pk)
    address = choices.chosen_mailbox(alert.user_id)
    if address is None:
        row.delete()
    elif row.update(due_at=None):
        origin = settings.LUDO_SITE_URL or address.user.alert_settings.origin
        values = {"address": address, "kind": Mail.Kind.ALERT, "language": alert.language, "origin": origin}
        Mail.objects.update_or_create(alert=alert, defaults=values | {"due_at": timezone.now()})
        task_queue.after_commit("accounts.tasks.send_mail", queue=task_queue.MAIL)


def send_due() -> None:
    """Send what is due, oldest first, and delete old rows. Several workers may do this at once."""
    deadline = time.monotonic() + TASK_SECONDS
    waiting = Mail.objects.select_related("address__user").order_by("due_at")
    if not settings.LUDO_SENDS_MAIL:
        waiting = waiting.none()
    while time.monotonic() < deadline and (mail := waiting.filter(due_at__lte=timezone.now()).first()):
        if Mail.objects.filter(pk=mail.pk, due_at=mail.due_at).update(due_at=timezone.now() + CLAIMED_FOR):
            _try_to_send(mail)
    # This runs every few seconds, and on SQLite even a DELETE that finds nothing takes the write lock.
    old = Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


def _last_confirmation(address: EmailAddress) -> Mail | None:
    return Mail.objects.filter(address=address, kind=Mail.Kind.CONFIRM).order_by("pk").last()


def _queue(request: HttpRequest, address: EmailAddress, kind: str) -> None:
    mail = Mail(
        address=address,
        kind=kind,
        language=address.user.language or translation.get_language(),
        origin=links.link_to(request, "/").removesuffix("/"),
    )
    # A conflict means that the same mail is already waiting.
    Mail.objects.bulk_create([mail], ignore_conflicts=True)
    task_queue.after_commit("accounts.tasks.send_mail", queue=task_queue.MAIL)


def _try_to_send(mail: Mail) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    contents = _contents(mail)
    if contents is None:
        row.delete()
        return
    try:
        with translation.override(mail.language):
            get_adapter().render_mail(f"account/email/{mail.kind}", mail.address.email, *contents).send()
    except Exception as error:
        # The error's own text may hold the address.
        log.error("Could not send mail %s: %s", mail.pk, type(error).__name__)
        now = timezone.now()
        give_up = _is_refused_for_good(error) or mail.created_at < now - GIVE_UP_AFTER
        wait = min(FIRST_RETRY * 2 ** min(mail.failures, 10), LONGEST_RETRY)
        row.update(failures=mail.failures + 1, due_at=None if give_up else now + wait)
    else:
        row.update(due_at=None, sent_at=timezone.now(), alert=None)
        if mail.alert_id:
            Alert.objects.filter(pk=mail.alert_id).delete()


def _contents(mail: Mail) -> tuple[dict[str, object], dict[str, str]] | None:
    """Its templates' context and its headers, or None if it must no longer be sent."""
    user = mail.address.user
    if mail.kind != Mail.Kind.ALERT:
        link = _link(mail)
        return ({"user": user, "link": mail.origin + link}, {}) if link else None
    holding = Alert.objects.filter(user=user, due_at=None).exclude(expiry.out_of_date())
    alert = holding.filter(pk=mail.alert_id or 0).first()
    if alert is None or choices.chosen_mailbox(user.pk) != mail.address:
        return None
    stop = mail.origin + choices.unsubscribe_path(user.pk)
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    return {"alert": alert, "link": mail.origin + alert.page, "stop": stop}, headers


def _link(mail: Mail) -> str | None:
    """The path that the mail should open, or None if the account has changed so that it must not be sent."""
    address = mail.address
    if mail.kind == Mail.Kind.CONFIRM:
        key = EmailConfirmationHMAC(address).key
        return None if address.verified else reverse("account_confirm_email", args=[key])
    # The token comes first: any change of address after the check below makes it invalid.
    path = passwords.reset_path(address.user)
    return path if _may_reset().filter(pk=address.pk).exists() else None


def _may_reset() -> QuerySet[EmailAddress]:
    """An address that is not confirmed may be a typing mistake, and so a stranger's."""
    return EmailAddress.objects.filter(verified=True, user__is_active=True)


def _is_refused_for_good(error: Exception) -> bool:
    """Whether the mail server has said that it will never take mail for this address."""
    refused = error.recipients.values() if isinstance(error, smtplib.SMTPRecipientsRefused) else []
    return any(code >= 500 for code, _text in refused)
