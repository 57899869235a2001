"""allauth's forms in the site's words, and the forms of the settings page."""

import secrets
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import browser_keys, guests, outbox, passwords, pasted, tokens, validators
from accounts.models import Sanction, User
from core.personal_data import call_each
from core.refusals import NotSignedIn

NAME_HELP = _("3 to 20 letters, digits, - or _. Everyone can see it.")
NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
EMAIL_INPUT = NAME_INPUT | {"autocomplete": "email", "inputmode": "email", "dir": "ltr"}
PASSWORD_HELP = _("At least 8 characters, and not a common one.")
NEW_PASSWORD = {"password1": (_("New password"), PASSWORD_HELP), "password2": (_("New password again"), "")}


class Reworded(forms.Form):
    """Replaces allauth's labels and help texts, and reads names and emails as they are pasted."""

    # field: (label, help)
    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label, field.help_text = self.wording.get(name, (field.label, field.help_text))
            if name in ("username", "login", "email"):
                field.widget = pasted.Input(EMAIL_INPUT if name == "email" else NAME_INPUT)


class SignUp(Reworded, allauth.SignupForm):
    wording = {
        "username": (_("Name"), NAME_HELP),
        "email": (_("Email (optional)"), _("Without one, a forgotten password cannot be reset.")),
        "password1": (_("Password"), PASSWORD_HELP),
        "password2": (_("Password again"), ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.LUDO_SENDS_MAIL:
            del self.fields["email"]

    def validate_unique_email(self, value: str) -> str:
        validators.validate_free_email(value)
        return value

    def save(self, request: HttpRequest) -> User:
        """A guest becomes the account, and keeps everything. Raises IntegrityError if the name is taken."""
        name, email = self.cleaned_data["username"], self.cleaned_data.get("email", "")
        # Hashing is slow, and on SQLite every move waits while a transaction is open.
        password_hash = make_password(self.cleaned_data["password1"])
        with transaction.atomic():
            guest = User.objects.select_for_update().filter(pk=request.user.pk or 0, is_guest=True).first()
            account = guest or User()
            account.username, account.email, account.password = name, email, password_hash
            account.is_guest, account.browser_key = False, browser_keys.for_account(request, name)
            account.save()
            if email:
                EmailAddress.objects.create(user=account, email=email, primary=True)
            if guest:
                # Whoever holds a guest's token never gave the password that now protects the account.
                tokens.revoke_all(account)
                call_each("standing_changed", account)
        return account


class SentBefore(forms.Form):
    """Any form with a name and a new password, read as the second copy of one that has succeeded."""

    username = forms.CharField()
    password1 = forms.CharField(strip=False)

    def account(self, request: HttpRequest) -> User | None:
        """The named account, if it has that password already. This is limited as signing in is."""
        if not self.is_valid():
            return None
        try:
            user = passwords.check(request, self.cleaned_data["username"], self.cleaned_data["password1"])
        except forms.ValidationError:
            return None
        return user if user and user.is_active else None


class SignIn(Reworded, allauth.LoginForm):
    wording = {"login": (_("Name or email"), ""), "password": (_("Password"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.LUDO_SENDS_MAIL:
            self.fields["login"].label = _("Name")


class ChangePassword(Reworded, allauth.ChangePasswordForm):
    wording = {"oldpassword": (_("Current password"), ""), **NEW_PASSWORD}


class SetPassword(Reworded, allauth.SetPasswordForm):
    wording = NEW_PASSWORD


class AskForReset(Reworded, allauth.ResetPasswordForm):
    def save(self, request: HttpRequest) -> None:
        outbox.queue_reset(request, self.cleaned_data["email"])


class ResetPassword(Reworded, allauth.ResetPasswordKeyForm):
    wording = NEW_PASSWORD

    def save(self) -> None:
        super().save()
        passwords.unlock(self.user)


class GivePassword(allauth.UserForm):
    """Wrong guesses count against the same limit as they do when signing in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        adapter = get_adapter()
        if not adapter.reauthenticate(self.user, self.cleaned_data["password"]):
            raise adapter.validation_error("enter_current_password")


class ChangeEmail(Reworded, GivePassword, allauth.AddEmailForm):
    """It asks for the password, since whoever sets the email can reset that."""

    wording = {"email": (_("New email"), "")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if EmailAddress.objects.filter(user=self.user, email=email, verified=True).exists():
            raise forms.ValidationError(_("Your account already has that email."), "duplicate_email")
        validators.validate_free_email(email, owner=self.user)
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        """The new address replaces any that is not confirmed. A confirmed one stays until this one is."""
        email = self.cleaned_data["email"]
        with transaction.atomic():
            User.objects.lock_active(self.user)
            for old in EmailAddress.objects.filter(user=self.user, verified=False).exclude(email=email):
                old.remove()
            address, _made = EmailAddress.objects.get_or_create(user=self.user, email=email)
        address.send_confirmation(request)
        return address


class NewToken(allauth.UserForm):
    name = forms.CharField(label=_("What is the token for?"), max_length=40)
    form_key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_urlsafe, required=False)

    @transaction.atomic
    def save(self) -> str | None:
        # A change of password that came during this request has ended its session, and must miss no token.
        as_signed_in = User.objects.filter(pk=self.user.pk, password=self.user.password)
        if not as_signed_in.select_for_update(no_key=True).first():
            raise NotSignedIn(str(_("You have signed out.")))
        try:
            return tokens.issue(self.user, self.cleaned_data["name"], self.cleaned_data["form_key"])
        except forms.ValidationError as too_many:
            self.add_error("name", too_many)
            return None


class NewName(allauth.UserForm):
    """The one new name that a player may choose after a moderator's reset, or in place of a hidden one."""

    username = forms.CharField(
        label=_("New name"),
        help_text=NAME_HELP,
        validators=[validators.validate_free_name],
        widget=pasted.Input(NAME_INPUT),
    )

    def save(self) -> bool:
        reset = self.user.sanctions.filter(kind=Sanction.Kind.RENAME, ended_at=None)
        try:
            with transaction.atomic():
                if reset.update(ended_at=timezone.now()) or self.user.name_is_hidden:
                    unchanged = User.objects.filter(pk=self.user.pk, username=self.user.username)
                    unchanged.update(username=self.cleaned_data["username"])
        except IntegrityError:
            self.add_error("username", _("That name is taken."))
        return not self.errors


class StaffSignIn(AdminAuthenticationForm):
    """The admin's sign-in, which keeps a guest's games as the site's does."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget = pasted.Input(NAME_INPUT | {"autofocus": ""})

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        assert self.request
        guests.hand_over(self.request, user)
