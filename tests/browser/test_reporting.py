import pytest
from playwright.sync_api import expect

from accounts import blocks
from games.services import actions
from players.models import Report
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.table import CAN_ROLL, press, sit
from tests.games.playing import once_both_have_rolled, rig


@pytest.fixture
def duel(site, owner, other):
    return rig(starting.start("duel", [other, owner], turn_seconds=600), 1, 2)


def test_a_report_begun_mid_game_gives_way_to_the_turn_and_is_there_afterwards(visit, duel, owner, other):
    page, rival = sit(visit, duel, owner, device=PHONE), sit(visit, duel, other)
    seat, back = page.get_by_role("link", name="Report or block: bram"), page.locator(".report-turn")
    seat.click()
    page.get_by_label("Wasting time on purpose").check()
    page.get_by_label("Tell us more").press_sequentially("Too slow 1")
    expect(back).to_be_hidden()
    rival.click(CAN_ROLL)
    back.click()
    page.click(CAN_ROLL)
    rival.wait_for_selector(CAN_ROLL)
    seat.click()
    page.context.set_offline(True)
    press(page, "Report")
    expect(page.locator(".report-failed")).to_contain_text("did not get through")
    page.context.set_offline(False)
    page.get_by_role("button", name="Report").dblclick()
    expect(page.locator("#reporting")).to_contain_text("Thank you")
    assert list(Report.objects.values_list("reason", "text")) == [("stalling", "Too slow 1")]
    assert blocks.blocked_by(owner.pk) == set()
    page.problems.clear()


def test_blocking_hides_reactions_from_the_blocker_alone(visit, duel, owner, other):
    page, rival = sit(visit, duel, owner), sit(visit, duel, other)
    page.get_by_role("link", name="Report or block: bram").click()
    page.get_by_role("button", name="Block").dblclick()
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()
    page.keyboard.press("Escape")
    for speaker, said in ((rival, "Ouch!"), (page, "Good luck")):
        press(speaker, "Say")
        press(speaker, said)
        expect(rival.locator("#cards")).to_contain_text(said)
    expect(page.locator("#announcer")).to_contain_text("Good luck")
    assert "Ouch!" not in page.text_content("#announcer")


def test_blocking_from_the_end_screen_takes_the_rematch_from_the_blocker_alone(visit, duel, owner, other):
    actions.resign(once_both_have_rolled(duel).game.id, other)
    page, rival = sit(visit, duel, owner, device=PHONE), sit(visit, duel, other)
    expect(rival.locator("#rematch")).to_be_visible()
    page.click("#result .report-links a")
    press(page, "Block")
    expect(page.locator("#next")).to_contain_text("Your opponent has gone")
    rival.click("#rematch")
    expect(rival.locator("#rematch")).to_have_text("Rematch offered…")
    expect(page.locator("#rematch")).to_have_count(0)
