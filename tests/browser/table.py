"""Sitting at a game's table in Chromium."""

import json

from django.test import Client

from games.models import Game
from games.services.loading import load

STILL = "#table:not(.moving)"
CAN_ROLL = f"{STILL} #roll:not([aria-disabled])"
CAN_CHOOSE = f"{STILL} .choice[data-route]"
# Longer than a double click, which the page takes as one press.
BETWEEN_PRESSES = 370


def sign_in(page, user):
    client = Client()
    client.force_login(user)
    cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
    page.context.add_cookies([cookie | {"domain": "127.0.0.1", "path": "/"}])


def sit(visit, table, user, speed="instant", **options):
    user.speed = speed
    user.save()
    page = visit("/healthz", **options)
    sign_in(page, user)
    page.goto(table.game.get_absolute_url())
    page.problems.clear()
    return page


def table_on(page):
    return load(page.url.split("/")[4])


def shown(page):
    return json.loads(page.get_attribute("#table", "data-script"))


def stored_version(page):
    return Game.objects.get(id=page.url.split("/")[4]).version


def next_moment(page):
    """Wait until the game needs the player, and say for what: "roll", "choose", or None once it is over."""
    ready = page.wait_for_selector(f"{CAN_ROLL}, {CAN_CHOOSE}, #result")
    return {"roll": "roll", "result": None}.get(ready.get_attribute("id"), "choose")


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_token(page, seat, token):
    page.touchscreen.tap(*centre(page, f'[data-token="{seat}-{token}"] text'))
