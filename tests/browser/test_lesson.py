import re

from playwright.sync_api import expect

from accounts.models import User
from study.services.lesson import TASKS
from tests.browser import audits
from tests.browser.conftest import PHONE
from tests.browser.network import hold
from tests.browser.table import CAN_ROLL, GAME, centre, resize

SCROLLS = "document.documentElement.scrollHeight > innerHeight"
QUICKLY = {"reduced_motion": "reduce"}


def tap(page, selector):
    page.touchscreen.tap(*centre(page, selector))


def test_a_newcomer_on_a_phone_is_offered_the_lesson_taps_through_it_and_starts_a_game(visit):
    page = visit("/daily/", PHONE, **QUICKLY)
    page.get_by_role("link", name="Learn in two minutes").tap()
    cue = page.locator("#cue")
    for task in TASKS:
        expect(page.locator("h1")).to_have_text(str(task.sentence))
        page.wait_for_load_state()
        board = page.locator("#pieces").bounding_box()
        tap(page, '[data-token="0-0"]')
        expect(cue).to_contain_text("Tap the die first")
        page.tap("#roll")
        expect(cue).to_contain_text(f"You rolled {task.die}")
        tap(page, '[data-token="1-3"]')
        expect(cue).to_contain_text("Almost!")
        for token in task.moves.keys() - task.solutions.keys():
            tap(page, f'[data-token="0-{token}"]')
            expect(cue).to_contain_text("Nearly!")
        right = f'[data-token="0-{max(task.solutions)}"]'
        before = centre(page, right)
        tap(page, right)
        expect(cue).to_have_text(str(task.praise))
        assert centre(page, right) != before
        assert page.locator("#pieces").bounding_box() == board
        assert not page.evaluate(SCROLLS)
        page.tap("#next")
    page.wait_for_url("/learn/game/")
    assert not User.objects.exists()
    page.get_by_role("button", name="Play").tap()
    page.wait_for_url(GAME)
    page.wait_for_selector(CAN_ROLL)
    assert page.problems == []


def test_keys_alone_play_it_and_back_and_reload_keep_the_place(visit):
    page = visit("/learn/safe/", **QUICKLY)
    cue = page.locator("#cue")
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.get_by_role("img", name="The die shows 2")).to_be_focused()
    page.keyboard.press("3")
    expect(cue).to_have_text("Good try! Token 3 cannot move: it takes a 6 to leave the yard.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(cue).to_contain_text("Nearly!")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Token 2: to a star, safe")).to_be_focused()
    page.keyboard.down("Enter")
    expect(page.locator("#next")).to_be_focused()
    # The key is still held down.
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.reload()
    expect(cue).to_contain_text("Safe!")
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_title(re.compile("Step 5 of 7"))
    page.go_back()
    expect(cue).to_contain_text("Safe!")


def test_a_token_moves_before_the_site_answers_and_goes_back_if_it_never_does(visit):
    page = visit("/learn/capture/?rolled=1", PHONE)
    captured = page.locator('[data-token="1-0"]')
    on_the_track = captured.get_attribute("transform")
    next_held = hold(page, re.compile("token="))
    page.dblclick("[name=token][value='0']")
    expect(captured).not_to_have_attribute("transform", on_the_track)
    next_held().abort()
    expect(page.locator("#toast")).to_contain_text("Please try again")
    expect(captured).to_have_attribute("transform", on_the_track)
    tap(page, '[data-token="0-0"]')
    next_held().continue_()
    expect(page.locator("#cue")).to_contain_text("Got it!")


def test_it_fits_a_small_phone_a_phone_on_its_side_and_a_desktop(visit):
    page = visit("/learn/?rolled=1")
    for width, height in [(320, 480), (640, 360), (1280, 800)]:
        resize(page, width, height)
        expect(page.locator(".choice").last).to_be_in_viewport(ratio=1)
        assert page.locator("#pieces").bounding_box()["y"] >= page.locator("header").bounding_box()["height"]
        assert not page.evaluate(SCROLLS)


def test_it_works_without_scripts(visit):
    page = visit("/learn/home/", PHONE, java_script_enabled=False, **QUICKLY)
    for name in ("Roll", "Token 2: home"):
        page.get_by_role("button", name=name).tap()
    page.get_by_role("link", name="Next").tap()
    page.get_by_role("button", name="Play").tap()
    page.wait_for_url(GAME)


def test_the_offer_moves_nothing_and_stays_away_once_it_is_turned_down(visit):
    page = visit("/daily/", PHONE)
    assert audits.layout_shift(page) == 0
    page.get_by_role("button", name="No lesson, thanks").tap()
    expect(page.locator("#offer-lesson")).to_have_count(0)
    page.reload()
    expect(page.locator("#offer-lesson")).to_have_count(0)
    assert not User.objects.exists()


def test_other_browsers_play_a_task_and_open_the_fold_that_a_link_names(window):
    window.open("/learn/capture/")
    assert window.find("#roll use").value_of_css_property("pointer-events") == "none"
    window.click("#roll")
    window.find(".choice")
    window.tap('[data-token="0-0"] text')
    window.find("#next")
    assert not window.driver.execute_script(f"return {SCROLLS}")
    window.open("/rules/#capture_first")
    window.find("#capture_first")
    assert not window.visible("#duel p")
