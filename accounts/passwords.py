"""Checking and changing passwords. Both are slow, so never call them inside a transaction."""

from functools import partial

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import hashers
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import pasted, tokens
from accounts.models import Sanction, User
from core import limits, notices

BY_NETWORK = "wrong passwords from a network"
BY_LOGIN = "wrong passwords for a name or email"
BY_ACCOUNT = "wrong passwords for an account"


def check(request: HttpRequest, login: str, password: str) -> User | None:
    """The account with this name or email and this password. It may be suspended.

    Raises a ValidationError after too many guesses from the network or for the text typed, whether or not
    an account has it. A locked account looks like a wrong password to everyone but its signed-in owner.
    Otherwise a stranger could lock an email, and then learn whose it is by trying names.
    """
    login = pasted.clean(login).lower()
    counts = [(BY_NETWORK, limits.network(request.META["REMOTE_ADDR"])), (BY_LOGIN, login)]
    # A guess is counted first and taken back if it was right, so that guesses sent at once all count.
    if not all(limits.attempt(*count) for count in counts):
        raise _too_many()
    accounts = User.objects.with_login(login)
    all_locked = True
    for account in accounts:
        if limits.attempt(BY_ACCOUNT, account.pk):
            all_locked = False
            if matches(account, password):
                for count in [*counts, (BY_ACCOUNT, account.pk)]:
                    limits.take_back(*count)
                return account
    if all_locked:
        if request.user in accounts:
            raise _too_many()
        # Take as long as a real check does.
        hashers.make_password(password)
    return None


def unlock(user: User) -> None:
    """Forget the wrong guesses at this account, under each name and email that it has."""
    emails = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    resets = user.sanctions.filter(kind=Sanction.Kind.RENAME, ended_at=None)
    for login in (user.username, *emails, *resets.values_list("former_name", flat=True)):
        limits.clear(BY_LOGIN, login.lower())
    limits.clear(BY_ACCOUNT, user.pk)


def matches(user: User, password: str) -> bool:
    """As `User.check_password`, but its upgrade of an old hash never overwrites a newer one."""
    return hashers.check_password(password, user.password, setter=partial(_replace_hash, user))


def change(user: User, password: str) -> None:
    while not _replace_hash(user, password):
        user.refresh_from_db(fields=["password"])
    tokens.revoke_all(user)
    # No `post_save` says so, and the live connections of the account's other devices must end.
    notices.announce(f"account:{user.pk}")


class RevokesTokens:
    """Django tells each validator of a password that it has changed, as in the admin or `changepassword`."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return "Changing your password revokes your API tokens."

    def password_changed(self, password: str, user: User) -> None:
        tokens.revoke_all(user)


def reset_path(user: User) -> str:
    """Where the account's password can be set, once, for three hours."""
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=parts)


def _replace_hash(user: User, password: str) -> bool:
    """Store a new hash, unless another request has set a different password since `user` was read.

    A session belongs to one hash. So when two copies of a form set the same password, the second must keep
    the hash that the first stored, or one of their two sessions would end.
    """
    new_hash = hashers.make_password(password)
    row = User.objects.filter(pk=user.pk)
    if not row.filter(password=user.password).update(password=new_hash):
        new_hash = row.values_list("password", flat=True).get()
        if not hashers.check_password(password, new_hash):
            return False
    user.password = new_hash
    return True


def _too_many() -> ValidationError:
    return ValidationError(
        _("Too many wrong passwords. Please wait a few minutes."), "too_many_login_attempts"
    )
