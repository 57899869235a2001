"""allauth's forms in the site's words, and the forms of the settings page."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import guests, naming, tokens
from accounts.models import User

NAME_HELP = _("3 to 20 letters, digits, - or _. Everyone can see it.")
NAME_INPUT = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
PASSWORD_HELP = _("At least 8 characters, and not a common one.")
NEW_PASSWORD = {"password1": (_("New password"), PASSWORD_HELP), "password2": (_("New password again"), "")}


class Reworded(forms.Form):
    # field: (label, help)
    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label, field.help_text = self.wording.get(name, (field.label, field.help_text))
            if name in ("username", "login"):
                field.widget.attrs.update(NAME_INPUT)


class SignUp(Reworded, allauth.SignupForm):
    wording = {
        "username": (_("Name"), NAME_HELP),
        "email": (_("Email (optional)"), _("Without one, a forgotten password cannot be reset.")),
        "password1": (_("Password"), PASSWORD_HELP),
        "password2": (_("Password again"), ""),
    }

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        account: User = super().save(request)
        if account == guests.of(request):
            guests.signed_up.send(User, account=account)
        return account


class SignIn(Reworded, allauth.LoginForm):
    wording = {"login": (_("Name or email"), ""), "password": (_("Password"), "")}


class ChangePassword(Reworded, allauth.ChangePasswordForm):
    wording = {"oldpassword": (_("Current password"), ""), **NEW_PASSWORD}


class SetPassword(Reworded, allauth.SetPasswordForm):
    wording = NEW_PASSWORD


class AskForReset(Reworded, allauth.ResetPasswordForm):
    pass


class ResetPassword(Reworded, allauth.ResetPasswordKeyForm):
    wording = NEW_PASSWORD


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


class NewToken(allauth.UserForm):
    name = forms.CharField(label=_("What is the token for?"), max_length=40)

    def clean_name(self) -> str:
        if self.user.api_tokens.count() >= tokens.MOST:
            raise forms.ValidationError(
                _("You can have %(most)s tokens. Revoke one first."), "too_many", {"most": tokens.MOST}
            )
        return str(self.cleaned_data["name"])


class NewName(allauth.UserForm):
    username = forms.CharField(
        label=_("New name"),
        help_text=NAME_HELP,
        validators=[naming.validate_free],
        widget=forms.TextInput(NAME_INPUT),
    )

    def save(self) -> bool:
        try:
            naming.replace_reset_name(self.user, self.cleaned_data["username"])
        except IntegrityError:
            self.add_error("username", _("That name is taken."))
        return not self.errors


class StaffSignIn(AdminAuthenticationForm):
    """The admin's sign-in, under the same limits as the site's, and as careful of a guest's games."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            assert self.request
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
            guests.hand_over(self.request, self.user_cache)
        return self.cleaned_data
