import re

from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from study.models import PuzzleAnswer
from study.services import puzzle_set
from tests.browser import audits
from tests.browser.conftest import PHONE
from tests.browser.network import intercept
from tests.browser.table import CAN_CHOOSE, GAME, sign_in, stop_time, unfold
from tests.live import until
from tests.ludo_site.histories import start_daily

# Points on the board, whose side is 600: two yards' first tokens, and squares by Blue's progress.
BLUE_YARD, GOLD_YARD, SQUARE_3, SQUARE_7, RED_COLUMN = (
    (75, 435),
    (435, 75),
    (260, 420),
    (140, 340),
    (140, 300),
)
GOLD_YARD_2 = (525, 75)
COUNT_ADDRESS_CHANGES = """() => {
  const replace = history.replaceState.bind(history);
  window.addressChanges = 0;
  history.replaceState = (...given) => (addressChanges++, replace(...given));
}"""
# A toast goes by itself, which on a busy machine may be before the test looks.
KEEP_THE_TOAST = """() => new MutationObserver(() => (document.body.dataset.toast ||= toast.textContent))
  .observe(toast, { childList: true })"""


def on_screen(page, point):
    page.evaluate("scrollTo(0, 0)")
    box = page.locator(".board").bounding_box()
    return box["x"] + point[0] * box["width"] / 600, box["y"] + point[1] * box["width"] / 600


def tap(page, *points):
    for point in points:
        page.touchscreen.tap(*on_screen(page, point))


def drag(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        touches = [dict(zip("xy", on_screen(page, point), strict=True)) for point in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def shows(page, query):
    expect(page.locator("#analysis:not(.waiting) #address")).to_have_value(re.compile(re.escape(query)))


def test_a_phone_sets_up_a_position_on_a_bad_line_shares_it_and_another_browser_plays_on(visit, owner):
    page = visit("/analysis/?tokens=2", PHONE)
    # It stays open as the position changes.
    unfold(page, "Set up the position")
    page.evaluate("scrollTo(0, 0)")
    tap(page, BLUE_YARD, SQUARE_3)
    shows(page, "position=3,-1/-1,-1&")
    drag(page, GOLD_YARD, SQUARE_3)
    expect(page.locator("#summary")).to_contain_text("Blue and Gold share a square that is not safe.")
    expect(page.locator(".label")).to_have_count(0)
    page.tap("#undo")
    shows(page, "position=3,-1/-1,-1&")
    page.evaluate(KEEP_THE_TOAST)
    drag(page, GOLD_YARD, RED_COLUMN)
    expect(page.locator("body")).to_have_attribute("data-toast", "That token cannot stand there.")
    shows(page, "position=3,-1/-1,-1&")
    assert page.problems == []

    # While no answer comes, the edits add up, and no chance of an earlier position is shown.
    intercept(page, "**/analysis/board/*", lambda route: route.abort())
    drag(page, GOLD_YARD, SQUARE_7)
    page.tap("#on-one")
    page.tap("#on-one")
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator(".label").first).to_be_hidden()
    page.unroute("**/analysis/board/*")
    shows(page, "position=3,-1/35,-1&turn=0&die=6")
    expect(page.locator(".rated li").first).to_contain_text("Token 1: captures Gold")
    chances = page.locator(".label text").all_text_contents()
    assert len(chances) == 2
    audits.check_page(page)
    page.evaluate("() => { navigator.share = (what) => (window.sent = what.url) }")
    unfold(page, "More")
    page.tap("#share")

    friend = visit(page.evaluate("sent"))
    expect(friend.locator(".label text")).to_have_text(chances)
    friend.dblclick(".rated li a")
    shows(friend, "position=9,-1/-1,-1&turn=0&sixes=1")
    friend.focus("#editor")
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "2"):
        friend.keyboard.press(key)
    shows(friend, "position=9,1/-1,-1&turn=0&sixes=1&die=2")
    friend.reload()
    unfold(friend, "Play on from here")
    friend.dblclick("#play-on button")
    friend.wait_for_url(GAME)
    expect(friend.locator(CAN_CHOOSE)).to_have_count(2)
    assert friend.problems == []

    # A board that was already open is shut at its next question.
    sign_in(page, owner)
    daily = start_daily(owner)
    page.tap("#die-2")
    expect(page.locator("h1")).to_have_text("Finish your game first")
    expect(page.get_by_role("link", name="Go to your game")).to_have_attribute("href", f"/games/{daily}/")


def test_the_board_keeps_to_safaris_limit_and_to_what_the_player_picked_and_chose(visit):
    page = visit("/analysis/?position=-1,-1/33,-1", PHONE)
    unfold(page, "Play on from here")
    page.check("#play-on [name=level][value=easy]")
    page.check("#play-on [name=seat][value='1']")
    page.uncheck("[name=keeps_die]")
    for other, picked in [(GOLD_YARD_2, "1-1"), (SQUARE_7, "1-0")]:
        tap(page, BLUE_YARD, other)
        expect(page.locator("#token")).to_have_value(picked)
        page.press("#editor", "Escape")
    expect(page.locator("#undo")).to_be_disabled()

    stop_time(page)
    page.evaluate(COUNT_ADDRESS_CHANGES)
    for press in range(30):
        page.press("#editor", str(1 + press % 5))
        page.clock.run_for(100)
    assert 0 < page.evaluate("addressChanges") <= 10
    page.clock.resume()
    shows(page, "position=-1,-1/33,-1&turn=0&die=5")
    expect(page).to_have_url(page.input_value("#address"))
    sent = page.evaluate("Object.fromEntries(new FormData(document.getElementById('play-on')))")
    assert (sent["level"], sent["seat"], sent["die"], "keeps_die" in sent) == ("easy", "1", "5", False)


def test_a_phone_solves_one_puzzle_and_learns_why_it_missed_the_next(visit):
    page = visit("/puzzles/", PHONE)
    for is_right, verdict in [(True, "Right!"), (False, "Not the best move")]:
        puzzle = puzzle_set.find(page.get_attribute("[action*='/answer/']", "action").split("/")[2])
        expect(page.locator(".label")).to_have_count(0)
        token = puzzle.best if is_right else puzzle.lure
        page.tap(f"button[data-tokens~='{token}']")
        expect(page.locator("h1")).to_have_text(verdict)
        expect(page.locator("#reason")).to_contain_text(f"Token {puzzle.best + 1} is")
        expect(page.locator(".label.best")).to_be_visible()
        page.tap("#next")
        expect(page.locator(".choosing")).to_be_visible()
    assert [answer.solved for answer in PuzzleAnswer.objects.order_by("id")] == [True, False]
    assert page.problems == []


def test_other_browsers_drag_a_token_and_move_it_by_key(window):
    window.open("/analysis/?position=-1,-1/33,-1&die=2")
    piece, gold = (window.find(f'[data-token="{each}"] text') for each in ("0-0", "1-0"))
    ActionChains(window.driver, duration=0).drag_and_drop(piece, gold).perform()
    window.find(".impossible")
    window.press(Keys.ARROW_LEFT + Keys.ARROW_LEFT)
    until(lambda: "position=5,-1/33,-1&turn=0" in window.driver.current_url)
    assert "captures Gold" in window.find("#analysis:not(.waiting) .rated li").text
    assert len(window.visible(".label")) == 1
