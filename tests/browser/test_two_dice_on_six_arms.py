"""Two dice on the round board, on a small phone."""

from playwright.sync_api import expect

from games.engine.house import house_rules
from games.presentation.board import Board
from tests import starting
from tests.browser import audits
from tests.browser.conftest import PHONE
from tests.browser.table import STILL, actions_sent, centre, sit, table_on, tap_token
from tests.games.playing import rig, roll

# Blue's first token shares a star with a token of every other colour, and its second is 3 behind Red's.
CROWDED = "8,12,-1,80/73,2,-1,-1/60,-1,-1,-1/47,-1,-1,-1/34,-1,-1,-1/21,-1,-1,-1 0 0"
IS_IN_VIEW = """(boxes) => boxes.every((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  return left >= 0 && right <= innerWidth && top >= 0 && bottom <= innerHeight && bottom > top;
})"""


def test_a_roll_of_two_dice_is_played_by_taps_and_by_keys(visit, site, owner):
    table = starting.local(owner, house_rules("two-dice", {"safe": "stars-and-starts"}, seats=6), 6)
    table = roll(rig(table, position=CROWDED), die=(1, 3))
    page = sit(visit, table, owner, device=PHONE)
    expect(page.locator(".seat-card .name")).to_have_text(
        ["Blue", "Red", "Gold", "Green", "Violet", "Orange"]
    )
    assert page.locator("#pieces, .seat-card .name, .choice, #roll").evaluate_all(IS_IN_VIEW)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    # The second half of a double tap strays towards the next square, where the 1 would land.
    x, y = centre(page, '[data-token="0-0"]')
    page.touchscreen.tap(x, y)
    expect(page.locator(".landing")).to_have_count(2)
    to_x, to_y = centre(page, ".landing.by-1")
    page.touchscreen.tap((x + to_x) / 2, (y + to_y) / 2)
    assert actions_sent(page) == []
    tap_token(page, 0, 1)
    assert audits.violations(page) == []
    page.touchscreen.tap(*centre(page, ".landing.by-3"))
    expect(page.locator(f"{STILL} #roll .used")).to_have_attribute("href", "#face-3")
    expect(page.locator("#log")).to_contain_text("Token 2 captures Red! That takes token 2 home!")
    home_x, home_y = Board.of(table.state).point(0, 82, 1)
    expect(page.locator('[data-token="0-1"]')).to_have_attribute(
        "transform", f"translate({home_x} {home_y}) scale(0.7)"
    )

    page.keyboard.press("u")
    expect(page.locator(f"#game:not(.just-pressed) {STILL} .choice")).to_have_count(5)
    for key in ("1", "1", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(f"#game:not(.just-pressed) {STILL} .used")
    assert table_on(page).state.tokens[0] == (11, 12, -1, 80)

    # Only the 1 is left, so one tap plays it, even a square away from the token.
    x, y = centre(page, '[data-token="0-3"]')
    page.touchscreen.tap(x + 20, y)
    expect(page.locator("#prompt")).to_have_text("Red’s turn: roll the dice")
    assert table_on(page).state.tokens[0] == (11, 12, -1, 81)
    assert page.problems == []
