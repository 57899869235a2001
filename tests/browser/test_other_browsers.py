"""Firefox 100, the oldest that the site supports, and WebKit, which every iPhone has."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.color import Color

from accounts import presence
from games.models import Game
from lobby.services.pairing import QUEUE
from tests import starting
from tests.browser import webdriver
from tests.browser.table import CAN_CHOOSE, CAN_ROLL
from tests.games.playing import rig
from tests.live import until

THEMES = {"light": ["#f7f3ea", "#ffffff"], "dark": ["#14172b", "#e6e8f3"]}


def test_a_game_is_drawn_in_both_themes_and_played_to_its_end(window, owner):
    table = starting.against_computers(owner, "one-opponent")
    rig(table, 2, 1, 3, 1, 2, position="52,53,56,56/10,-1,-1,-1 0 0")
    for owner.theme, expected in THEMES.items():
        owner.save()
        window.open(table.game.get_absolute_url(), owner)
        colours = [window.style("body", "background-color"), window.style(".squares", "fill")]
        assert [Color.from_string(colour).hex for colour in colours] == expected
    assert window.visible(".too-old, dialog") == []

    window.click(CAN_ROLL)
    window.find(CAN_CHOOSE)
    window.tap('[data-token="0-0"] text')
    window.find(CAN_ROLL)
    window.press(" ")
    until(lambda: Game.objects.get().rolls == 4)
    window.find(CAN_ROLL)
    window.click(".auto-roll")
    window.find("#result")
    assert window.find("#prompt").get_property("textContent") == "You win!"


def test_a_visitor_waits_in_the_queue_gets_a_computer_and_resigns_from_the_menu(window):
    window.open("/")
    # The cookie then no longer matches the token in the page, as after signing out in another tab.
    window.driver.add_cookie({"name": "csrftoken", "value": "x" * 32})
    window.click(".way-in.blue")
    window.click("#join")
    window.find("#choice")
    at_first = until(lambda: presence.here(QUEUE).first()).until
    until(presence.here(QUEUE).filter(until__gt=at_first).exists)
    window.find(CAN_ROLL)
    # On a busy machine, WebKit's driver has clicked here without opening the menu.
    window.find(".menu-button").send_keys(Keys.ENTER)
    window.click(".resign")
    window.click("[data-action=resign]")
    window.find("#result")
    assert window.visible("dialog") == []


@pytest.mark.browser
def test_a_browser_that_is_too_old_is_told_so(site):
    # Cascade layers came with the oldest supported Safari, Chrome and Samsung Internet.
    with webdriver.firefox({"layout.css.cascade-layers.enabled": False}) as driver:
        window = webdriver.Window(driver, site.url)
        window.open("/")
        assert "too old" in window.find(".too-old").text
