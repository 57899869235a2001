from playwright.sync_api import expect

from games.engine.rules import CLASSIC
from games.services.loading import load
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.network import catch_up, hold
from tests.browser.table import (
    CAN_CHOOSE,
    CAN_ROLL,
    TWO_OUT,
    actions_sent,
    set_hidden,
    shown,
    shows,
    sit,
    stop_time,
    table_on,
)
from tests.games.playing import rig, roll
from tests.live import until


def test_auto_roll_leaves_only_the_choices_says_a_capture_and_works_with_undo(visit, game, owner):
    # Gold's 2 captures the token on 30.
    page = sit(visit, rig(game, 6, 3, 2, 4, position="4,10,30,-1/2,-1,-1,-1 0 0"), owner, device=PHONE)
    page.get_by_role("switch", name="Auto-roll").tap()
    page.wait_for_selector(CAN_CHOOSE)
    stop_time(page)
    # The answer to a 6 brings the next die, which the second half of a double tap must not play.
    page.locator(CAN_CHOOSE).first.tap()
    shows(page, 2)
    page.locator(CAN_CHOOSE).first.tap()
    assert (actions_sent(page).count("move/"), shown(page)["die"]) == (1, 3)
    page.clock.run_for(400)
    # The browser counts double taps by the real clock.
    page.wait_for_timeout(600)
    page.locator(CAN_CHOOSE).first.tap()
    shows(page, 4)
    expect(page.locator("#news")).to_contain_text("captures your token")
    expect(page.locator("#said")).to_have_text("You rolled 4.")
    page.tap("#undo")
    shows(page, 5)
    page.clock.run_for(1000)
    expect(page.locator("#news")).to_be_empty()
    assert (shown(page)["die"], actions_sent(page).count("roll/")) == (3, 1)
    page.reload()
    expect(page.get_by_role("switch", name="Auto-roll")).to_be_checked()
    assert page.problems == []


def test_in_a_daily_only_the_tab_that_moved_rolls_again_and_only_after_the_take_back_time(visit, site, owner):
    owner.auto_roll = True
    daily = roll(rig(starting.start("daily", [owner, None]), 6, 2, position=TWO_OUT))
    page, second = sit(visit, daily, owner), sit(visit, daily, owner)
    stop_time(page)
    stop_time(second)
    # The first choice would stack the tokens. The 2 would then play itself, and the game would run on.
    page.locator(CAN_CHOOSE).nth(1).click()
    shows(page, 2)
    shows(second, 2)
    second.clock.run_for(5000)
    page.clock.run_for(1400)
    assert (actions_sent(page), actions_sent(second)) == (["move/"], [])
    page.clock.run_for(400)
    shows(second, 3)
    assert (actions_sent(page), shown(second)["die"]) == (["move/", "roll/"], 2)
    assert table_on(page).state.tokens[0] == (4, 16, -1, -1)


def test_auto_roll_does_not_play_for_someone_who_may_have_gone(visit, site, duel, owner, other):
    owner.auto_roll = True
    page = sit(visit, rig(duel, 1, 2, 3, 4, 5), owner)
    stop_time(page)
    page.clock.run_for(1000)
    assert actions_sent(page) == []
    page.click(CAN_ROLL)
    shows(page, 1)

    def waits_after_the_others_roll(version):
        roll(load(duel.game.id))
        catch_up(page)
        shows(page, version)
        sent = len(actions_sent(page))
        page.clock.run_for(1000)
        assert (len(actions_sent(page)), load(duel.game.id).game.version) == (sent, version)

    set_hidden(page, True)
    waits_after_the_others_roll(2)
    set_hidden(page, False)
    page.clock.run_for(400)
    shows(page, 3)
    page.clock.fast_forward(60_000)
    waits_after_the_others_roll(4)
    page.mouse.move(5, 5)
    page.clock.run_for(400)
    until(lambda: load(duel.game.id).game.version == 5)


def test_on_one_device_it_rolls_for_everyone_and_goes_on_after_a_roll_is_lost(visit, site, owner):
    page = sit(visit, starting.local(owner, CLASSIC, 2, 4), owner, device=PHONE)
    next_held = hold(page, "**/roll/")
    page.get_by_role("switch", name="Auto-roll").tap()
    slow = next_held()
    page.wait_for_timeout(500)
    assert actions_sent(page).count("roll/") == 1
    slow.abort()
    expect(page.locator("#toast")).not_to_be_empty()
    page.unroute("**/roll/")
    page.wait_for_selector(CAN_CHOOSE)
    steps = table_on(page).steps()
    assert ({step.seat for step in steps}, {step.mover for step in steps}) == ({0, 1}, {"auto"})
