"""Signing up and out."""

from allauth.account import views
from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import browser_keys, guests
from accounts.forms import SentBefore, SignUp
from accounts.models import User


class SignUpView(views.SignupView):
    def form_valid(self, form: SignUp) -> HttpResponse:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Another request took the name between the form's check and the write.
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)

    def form_invalid(self, form: SignUp) -> HttpResponse:
        """If this browser made the account that has the name, and gives its password, sign it in."""
        request = self.request
        key = browser_keys.for_account(request, form["username"].data)
        if key and User.objects.filter(browser_key=key).exists():
            account = SentBefore(request.POST).account(request)
            if account:
                return perform_login(request, account, redirect_url=self.get_success_url(), signup=True)
        return super().form_invalid(form)


class SignOutView(views.LogoutView):
    def dispatch(self, request: HttpRequest) -> HttpResponse:
        # A guest could never sign back in. Settings offers to keep their games, or to erase them.
        return redirect("settings") if guests.of(request) else super().dispatch(request)

    def logout(self) -> None:
        """allauth would skip a suspended player, and the second of two taps."""
        logout(self.request)
        messages.success(self.request, _("You have signed out."))
