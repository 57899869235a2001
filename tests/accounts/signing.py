"""Doing what a person does on the account pages."""

import re
from copy import deepcopy
from html import unescape

from django.contrib.auth import get_user
from django.core import mail
from django.test import Client

from accounts import tasks

PASSWORD = "a long password"


def sign_up(client, name, password=PASSWORD, **more):
    data = {"username": name, "password1": password, "password2": password, **more}
    return client.post("/accounts/signup/", data)


def sign_in(client, login, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def become_guest(client):
    client.post("/accounts/preference/", {"name": "speed", "value": "fast"})
    return get_user(client)


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def sent_mail():
    """All mail so far, after doing what the worker would."""
    tasks.send_mail()
    return mail.outbox


def confirmed_account(name, email):
    """A client that is signed in to a new account, whose email is confirmed."""
    client = Client()
    sign_up(client, name, email=email)
    client.post(link_in(sent_mail()[-1]))
    return client


def change_email(client, email, **extra):
    return client.post("/accounts/email/", {"email": email, "action_add": "", "password": PASSWORD}, **extra)


def ask_for_reset(email):
    return Client().post("/accounts/password/reset/", {"email": email}, follow=True)


class Browser(Client):
    """A client that must pass the CSRF check, as a browser must."""

    def __init__(self):
        super().__init__(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
        self.get("/about/")

    def form(self, **fields):
        return {"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields}

    def copy(self):
        """Sends what this browser would now, and keeps the answer's cookies from it: a cancelled tap."""
        copy = Browser()
        copy.cookies = deepcopy(self.cookies)
        return copy


def hidden_fields(response, form_with):
    """The hidden fields of the page's form that holds this text."""
    (form,) = [form for form in re.findall(r"<form.*?</form>", response.text, re.DOTALL) if form_with in form]
    found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    return {name: unescape(value) for name, value in found}
