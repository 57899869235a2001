from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import preferences, settings_page, views
from accounts.views import for_accounts, for_newcomers

# Only the parts of allauth that the site offers, under the names that allauth knows them by.
urlpatterns = [
    path("accounts/signup/", for_newcomers(views.SignUpView.as_view()), name="account_signup"),
    path("accounts/login/", for_newcomers(allauth.login), name="account_login"),
    path("accounts/logout/", views.SignOutView.as_view(), name="account_logout"),
    path("accounts/email/", for_accounts(allauth.email), name="account_email"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("accounts/password/change/", for_accounts(allauth.password_change), name="account_change_password"),
    path("accounts/password/set/", for_accounts(allauth.password_set), name="account_set_password"),
    path("accounts/password/reset/", allauth.password_reset, name="account_reset_password"),
    path("accounts/password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        views.ResetPasswordView.as_view(),
        name="account_reset_password_from_key",
    ),
    path("accounts/preference/", preferences.change_one, name="change_preference"),
    path("accounts/settings/", settings_page.settings_page, name="settings"),
    path("accounts/name/", settings_page.choose_name, name="choose_name"),
    path("accounts/tokens/", settings_page.make_token, name="make_token"),
    path("accounts/tokens/<int:token_id>/revoke/", settings_page.revoke_token, name="revoke_token"),
]
