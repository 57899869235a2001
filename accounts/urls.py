from allauth.account import views as allauth
from django.urls import path, re_path
from django.views.generic import RedirectView

from accounts.decorators import account_required, redirect_if_signed_in
from accounts.views import alerts, avatars, email, moving, passwords, settings, signing_in
from core.priorities import PASSWORD, priority

_hashes = priority(PASSWORD)
_change_password = passwords.account_or_new_password_required(passwords.ChangePasswordView.as_view())
_set_password = passwords.account_or_new_password_required(allauth.password_set)
# Scripts send a suspended player here, who gets the middleware's page. Anyone else goes home.
_suspended = RedirectView.as_view(pattern_name="home", http_method_names=["get", "head"])
# What a sentence or a chat app leaves at the end of a link.
_STRAY = r"[^\w/]*"

# Only the parts of allauth that the site offers, under the names that allauth knows them by.
urlpatterns = [
    path(
        "accounts/signup/",
        _hashes(redirect_if_signed_in(signing_in.SignUpView.as_view())),
        name="account_signup",
    ),
    path("accounts/login/", _hashes(redirect_if_signed_in(allauth.login)), name="account_login"),
    path("accounts/logout/", signing_in.SignOutView.as_view(), name="account_logout"),
    path("accounts/suspended/", _suspended, name="suspended"),
    path("accounts/email/", _hashes(account_required(email.EmailView.as_view())), name="account_email"),
    re_path(
        rf"^accounts/confirm-email/(?P<key>[-:\w]+)/{_STRAY}$",
        _hashes(email.confirm_email),
        name="account_confirm_email",
    ),
    path("accounts/password/change/", _hashes(_change_password), name="account_change_password"),
    path("accounts/password/set/", _hashes(_set_password), name="account_set_password"),
    path(
        "accounts/password/reset/",
        passwords.needs_mail(allauth.password_reset),
        name="account_reset_password",
    ),
    path(
        "accounts/password/reset/done/",
        passwords.needs_mail(allauth.password_reset_done),
        name="account_reset_password_done",
    ),
    re_path(
        rf"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/{_STRAY}$",
        _hashes(passwords.ResetPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
    path("accounts/preference/", settings.change_preference, name="change_preference"),
    path("accounts/settings/", settings.settings_page, name="settings"),
    path("accounts/avatar/", avatars.choose_avatar, name="choose_avatar"),
    path("accounts/name/", settings.choose_name, name="choose_name"),
    path("accounts/bot/", settings.declare_bot, name="declare_bot"),
    path("accounts/tokens/", settings.make_token, name="make_token"),
    path("accounts/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    path("accounts/blocks/<int:block_id>/undo/", settings.unblock, name="unblock"),
    path("accounts/alerts/", alerts.alert_settings, name="alert_settings"),
    path("accounts/alerts/decline/", alerts.decline, name="decline_alerts"),
    re_path(rf"^accounts/alerts/stop/(?P<key>[-:\w]+)/{_STRAY}$", alerts.stop_mail, name="stop_alert_mail"),
    # Short, since it is typed on the other device.
    path("move/", moving.other_device, name="other_device"),
    path("move/code/", moving.new_code, name="new_device_code"),
    path("language/", settings.set_language, name="set_language"),
]
