from playwright.sync_api import expect

from games.services import audit
from tests.browser.conftest import PHONE
from tests.browser.table import next_moment, shown, skip_the_middle, table_on, tap_token
from tests.games.playing import rig


def tab_to(page, selector):
    for _ in range(40):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_whole_game_by_keyboard_alone(visit):
    page = visit("/play/?rules=classic&seats=4&tokens=2", reduced_motion="reduce")
    tab_to(page, ".go button")
    page.keyboard.press("Enter")
    page.wait_for_selector("#roll")
    # Dice that give a short game.
    rig(table_on(page), 6, 3, 5)
    tab_to(page, "[name=speed]")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[value=instant]")).to_be_checked()
    tab_to(page, "#roll")
    choices = 0
    while moment := next_moment(page):
        expect(page.locator("#table :focus")).to_have_count(1)
        if moment == "roll":
            page.keyboard.press("Space")
        elif (choices := choices + 1) % 2:
            page.keyboard.press("ArrowRight")
            expect(page.locator(".token.picked")).to_have_count(1)
            page.keyboard.press("Enter")
        else:
            page.keyboard.press("1")
    table = table_on(page)
    assert (table.game.ending, audit.fault(table)) == ("home", "")
    assert choices > 2
    expect(page.locator("#log li")).to_have_count(table.game.rolls)
    expect(page.locator("#announcer p").last).to_contain_text("win")
    finished = page.url
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).not_to_have_url(finished)
    assert table_on(page).game.origin_key == "quick"
    assert page.problems == []


def test_a_game_by_touch_on_a_phone_to_its_end_with_undo_and_a_reload(visit):
    page = visit("/", PHONE)
    page.tap("#play-computer")
    page.wait_for_selector("#roll")
    # Dice that give the first choices early, and a short end.
    rig(table_on(page), 6, 3, 4, 5)
    expect(page.locator("#bubble")).to_contain_text("Tap Roll")
    page.tap(".menu-button")
    page.tap("[value=instant]")
    page.tap(".close")
    choices = 0
    while moment := next_moment(page):
        if moment == "roll":
            page.tap("#roll")
            continue
        choices += 1
        before = table_on(page).state, shown(page)["die"]
        state = before[0]
        # The leading token, for a short game.
        options = [int(choice.get_attribute("value")) for choice in page.locator(".choice").all()]
        token = max(options, key=state.tokens[0].__getitem__)
        if choices == 3:
            tap_token(page, 0, token)
            next_moment(page)
            page.tap("#undo")
            page.wait_for_selector(".choice")
            assert (table_on(page).state, shown(page)["die"]) == before
        elif choices == 6:
            page.reload()
            assert shown(page)["die"] == before[1]
            assert page.evaluate("document.documentElement.scrollHeight") == 640
        elif choices == 8:
            skip_the_middle(page)
            continue
        tap_token(page, 0, token)
    table = table_on(page)
    assert choices > 6
    assert (table.game.ending, table.game.assisted, audit.fault(table)) == ("home", True, "")
    expect(page.get_by_role("button", name="Play again")).to_be_in_viewport()
    assert page.problems == []


def test_people_share_one_device_and_the_browser_rolls(visit):
    page = visit("/local/", PHONE)
    page.tap("#rules > summary")
    page.tap("[value=classic]")
    page.tap("[name=seats][value='3']")
    page.fill("[name=name0]", "<i>Mira")
    expect(page.locator("[name=name3]")).to_be_hidden()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#prompt")).to_have_text("<i>Mira’s turn: roll the die")
    page.tap(".menu-button")
    page.tap("[value=instant]")
    page.tap(".close")
    rig(table_on(page), position="52,56,56,56/53,56,56,56/54,56,56,56 0 0")
    while next_moment(page):
        page.tap("#roll")
    assert table_on(page).game.ending == "home"
    page.get_by_role("button", name="Play again").tap()
    expect(page.locator("#prompt")).to_have_text("<i>Mira’s turn: roll the die")
    faces = page.evaluate(
        """async () => {
          const { rollDie } = await import("/static/games/die.js");
          let byte = 0;
          crypto.getRandomValues = (bytes) => bytes.fill(byte++ % 256);
          return Array.from({ length: 504 }, rollDie);
        }"""
    )
    assert [faces.count(face) for face in range(1, 7)] == [84] * 6
