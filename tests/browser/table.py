"""Sitting at a game's table in Chromium."""

import json
import re
from contextlib import suppress

from django.test import Client
from playwright.sync_api import expect

from core.refusals import Refusal
from games.engine.board import HOME
from games.models import Game
from games.services.loading import load
from tests.games.playing import take_turn
from tests.live import until

GAME = re.compile(r"/games/\w{12}/$")
STILL = "#table:not(.moving)"
# The page takes a second press of Roll straight after the first for a double click.
CAN_ROLL = f"#game:not(.just-pressed) {STILL} #roll:not([aria-disabled])"
CAN_CHOOSE = f"{STILL} .choice[data-route]"
TWO_OUT = "4,10,-1,-1/-1,-1,-1,-1 0 0"


def session_cookie(user):
    client = Client()
    client.force_login(user)
    return {"name": "sessionid", "value": client.cookies["sessionid"].value}


def sign_in(page, user):
    page.context.add_cookies([session_cookie(user) | {"domain": "127.0.0.1", "path": "/"}])


def visit_as(visit, user, path, **options):
    page = visit("/healthz", **options)
    sign_in(page, user)
    page.goto(path)
    page.problems.clear()
    return page


def sit(visit, table, user, speed="instant", **options):
    user.speed = speed
    user.save()
    # At this speed all that still moves is the styles' ornament, whose frames take a third of a core to draw.
    options.setdefault("reduced_motion", "reduce" if speed == "instant" else "no-preference")
    return visit_as(visit, user, table.game.get_absolute_url(), **options)


def table_on(page):
    return load(page.url.split("/")[4])


def shown(page):
    return json.loads(page.get_attribute("#table", "data-script"))


def stored_version(page):
    return Game.objects.get(id=page.url.split("/")[4]).version


def actions_sent(page):
    """The actions that this page has posted, noted at the moment of sending."""
    posted = page.evaluate("fetches.filter((each) => each.method === 'POST').map((each) => each.url)")
    return [address for address in posted if address != "/live/"]


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_selector(f'html[style*=" {height}px"]')


def stop_time(page):
    """From now on, the page's time passes only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def set_hidden(page, hidden):
    """Headless Chromium has no tabs to hide behind, so the page is told what a browser would tell it."""
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def next_moment(page):
    """Wait until the game needs the player, and say for what: "roll", "choose", or None once it is over."""
    ready = page.wait_for_selector(f"{CAN_ROLL}, {CAN_CHOOSE}, #result")
    return {"roll": "roll", "result": None}.get(ready.get_attribute("id"), "choose")


def skip_the_middle(page):
    """Play on through the services, to where somebody has under a roll to go."""
    game_id = table_on(page).game.id
    while min(sum(HOME - at for at in seat) for seat in table_on(page).state.tokens) > 6:
        # The site's own worker may get to Goldie's turn first.
        with suppress(Refusal):
            take_turn(game_id)
    page.reload()


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_token(page, seat, token):
    page.touchscreen.tap(*centre(page, f'[data-token="{seat}-{token}"] text'))


def press(page, name):
    page.get_by_role("button", name=name).click()


def unfold(page, name):
    """Open the fold of that name. One that is open is closed first."""
    summary = page.locator(".fold > summary").filter(has_text=name)
    if summary.evaluate("(summary) => summary.parentNode.open"):
        summary.click()
    summary.click()


def shows(page, version):
    expect(page.locator("#table:not(.moving)")).to_have_attribute(
        "data-script", re.compile(rf'"version": ?{version}\b')
    )


def act(pages, game_id):
    """Make the next roll or move on the page whose turn it is."""
    table = load(game_id)
    page, version = pages[table.state.turn], table.game.version
    shows(page, version)
    page.locator(CAN_CHOOSE if table.game.die else CAN_ROLL).first.click()
    until(lambda: load(game_id).game.version > version)


def resign(page):
    page.click(".menu-button")
    # The page takes a quick second tap in the same place for half of a double tap.
    for button in (".resign", "[data-action=resign]"):
        page.press(button, "Enter")
