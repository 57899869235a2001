"""Doing what a person does on the account pages."""

import re

from django.contrib.auth import get_user
from django.test import Client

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
