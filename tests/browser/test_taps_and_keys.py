"""A tap or a key does what the player meant, and nothing else."""

from itertools import combinations

from playwright.sync_api import expect

from games.models import Game
from tests import starting
from tests.browser.audits import overlap
from tests.browser.conftest import PHONE
from tests.browser.network import go_offline, intercept
from tests.browser.table import (
    CAN_CHOOSE,
    CAN_ROLL,
    GAME,
    TWO_OUT,
    actions_sent,
    centre,
    resize,
    sit,
    stop_time,
    table_on,
    tap_token,
)
from tests.games.playing import rig, roll

BOXES = """(selector) => [...document.querySelectorAll(selector)]
  .map((each) => ({ ...each.getBoundingClientRect().toJSON(), name: each.id || each.className }))
  .filter((box) => box.height)"""
# An audio device as iOS leaves it after a phone call.
INTERRUPTED_AUDIO = """
  window.notes = 0;
  window.AudioContext = class extends AudioContext {
    isInterrupted = true;
    get state() { return this.isInterrupted ? "interrupted" : "running"; }
    async resume() { this.isInterrupted &&= !window.event?.isTrusted; }
  };
  AudioBufferSourceNode.prototype.start = function () { notes += !this.context.isInterrupted; };
  delete Navigator.prototype.userActivation;
"""


def test_closing_a_sheet_by_the_dimmed_board_plays_nothing_even_with_a_double_tap(visit, game, owner):
    page = sit(visit, roll(rig(game, 3, position="20,24,-1,-1/-1,-1,-1,-1 0 0")), owner, device=PHONE)
    token = centre(page, '[data-token="0-1"] text')
    page.tap(".menu-button")
    page.tap(".resign")
    page.touchscreen.tap(*token)
    expect(page.locator("#resigning")).to_be_hidden()
    page.tap(".close")
    page.tap(".menu-button")
    page.mouse.dblclick(*token)
    expect(page.locator("#panel")).to_be_hidden()
    assert actions_sent(page) == []
    page.keyboard.press("2")
    assert actions_sent(page) == ["move/"]


def test_tapping_a_token_that_cannot_move_or_the_die_says_why_and_moves_no_neighbour(visit, game, owner):
    page = sit(visit, roll(rig(game, 6, position="53,50,-1,-1/-1,-1,-1,-1 0 0")), owner, device=PHONE)
    page.touchscreen.tap(*centre(page, "#roll"))
    expect(page.locator("#toast")).to_contain_text("tap a ringed token")
    tap_token(page, 0, 0)
    expect(page.locator("#toast")).to_contain_text("exact")
    assert actions_sent(page) == []
    tap_token(page, 0, 1)
    page.wait_for_selector(CAN_ROLL)
    assert table_on(page).state.tokens[0] == (53, 56, -1, -1)


def test_shortcuts_work_on_hindi_russian_french_and_dvorak_keyboards(visit, game, owner):
    page = sit(visit, roll(rig(game, 6, position=TWO_OUT)), owner)
    browser = page.context.new_cdp_session(page)
    for one, undo, undo_code in [
        ("१", "ह", "KeyU"),
        ("1", "г", "KeyU"),
        ("&", "u", "KeyU"),
        ("1", "u", "KeyF"),
    ]:
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": one, "code": "Digit1"})
        page.wait_for_selector(CAN_ROLL)
        browser.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": undo, "code": undo_code})
        page.wait_for_selector(CAN_CHOOSE)
    assert actions_sent(page) == ["move/", "undo/"] * 4


def test_space_rolls_after_the_speed_is_changed_by_keyboard(visit, game, owner):
    page = sit(visit, rig(game, 6, 6, position=TWO_OUT), owner, "normal")
    for is_in_a_sheet in (False, True):
        if is_in_a_sheet:
            resize(page, 360, 640)
            page.press(".menu-button", "Enter")
        page.press("[name=speed]:checked", "ArrowRight")
        if is_in_a_sheet:
            page.keyboard.press("Escape")
            expect(page.locator("#roll")).to_be_focused()
        page.keyboard.press("Space")
        page.wait_for_selector(CAN_CHOOSE)
        page.keyboard.press("1")
        page.wait_for_selector(CAN_ROLL)
    expect(page.locator("[value=instant]")).to_be_checked()


def test_enter_on_a_switch_flips_it_and_plays_nothing(visit, game, owner):
    page = sit(visit, roll(rig(game, 3, position=TWO_OUT)), owner)
    for name in ("auto_roll", "auto_move"):
        switch = page.locator(f"[name={name}]")
        was_on = switch.is_checked()
        switch.press("Enter")
        expect(switch).to_be_checked(checked=not was_on)
    assert "move/" not in actions_sent(page)


def test_a_form_keeps_what_was_entered_through_a_change_of_language_and_a_lost_connection(visit):
    page = visit("/local/?rules=blitz", PHONE)
    page.check("[name=rules][value=teams]")
    page.fill("[name=name0]", "Nani")
    page.check("[name=computer1]")
    page.click("#options summary")
    page.check("[name=goal][value='2']")
    expect(page.locator(".team:visible")).to_have_text(["Team A", "Team B"] * 2, use_inner_text=True)
    expect(page.locator(":checked + .tile .usual").first).to_be_hidden()
    expect(page.locator("#chosen-rules")).to_contain_text("Tokens to bring home: 2 · Two against two")
    entered = "Object.fromEntries([...new FormData(setup)].slice(1))"
    before = page.evaluate(entered)
    with page.expect_event("load"):
        page.click("[name=language][value=es]")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.evaluate(entered) == before

    def is_kept_and_not_sent():
        page.evaluate("addEventListener('unsent', () => (said = toast.textContent)), (window.said = '')")
        page.click(".go button")
        page.wait_for_function("() => said === document.body.dataset.unsent")
        assert page.evaluate(entered) == before

    page.context.set_offline(True)
    is_kept_and_not_sent()
    # The device is online again, and a minute later it is the site that does not answer.
    page.context.set_offline(False)
    page.evaluate("() => { const later = Date.now() + 60_000; Date.now = () => later }")
    intercept(page, "**/healthz", lambda route: route.abort(), times=1)
    is_kept_and_not_sent()
    page.click(".go button")
    page.wait_for_url(GAME)
    assert table_on(page).seats[0].name == "Nani"


def test_a_tap_starts_audio_that_ios_has_interrupted(visit, game, owner):
    page = sit(visit, rig(game, 3, position=TWO_OUT), owner, device=PHONE)
    page.add_init_script(INTERRUPTED_AUDIO)
    page.reload()
    page.tap("#roll")
    assert page.evaluate("notes") > 0


def test_notices_stack_clear_of_each_other_the_board_and_its_controls(visit, site, owner, other):
    table = roll(rig(starting.start("duel", [owner, other]), 3, position=TWO_OUT))
    Game.objects.update(missed_turns=[1, 0], due_at=None)
    page = sit(visit, table, owner)
    stop_time(page)
    # A refused form leaves a message for the next page, as signing in does.
    page.request.post(
        f"{page.url}undo/", form=page.evaluate("Object.fromEntries(new FormData(play))"), max_redirects=0
    )
    page.reload()
    go_offline(page)
    page.keyboard.press("1")
    expect(page.locator("#toast")).to_contain_text("did not get through")
    for width, height in [(320, 568), (360, 640), (568, 320), (844, 390), (1280, 800)]:
        resize(page, width, height)
        assert len(page.evaluate(BOXES, ".notice")) == 4
        boxes = page.evaluate(BOXES, ".notice, #pieces, .seat-card, .choice, .roll, .tool, .top, .panel")
        assert [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)] == [], width
        assert page.evaluate(BOXES, ".roll")[0]["bottom"] <= height
