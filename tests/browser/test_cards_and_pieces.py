"""The seats' cards, the pieces and the sounds follow the game without a reload."""

from playwright.sync_api import expect

from accounts.models import User
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.network import intercept
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, press, sit
from tests.games.playing import rig, roll
from tests.live import until

# Notes each effect as it is drawn, and the loudest sample of each sound.
WATCH = """() => {
  Object.assign(window, { effects: [], peaks: [] });
  const note = (changes) => changes.forEach(({ addedNodes: [effect] }) =>
    effect && effects.push(effect.firstChild.getAttribute("href")));
  new MutationObserver(note).observe(document.getElementById("effects"), { childList: true });
  AudioBufferSourceNode.prototype.start = function () {
    peaks.push(this.buffer.getChannelData(0).reduce((most, each) => Math.max(most, Math.abs(each))));
  };
  Object.defineProperty(AudioContext.prototype, "state", { value: "running" });
}"""


def said_by_card(page, colour):
    marks = page.locator(f".seat-card.{colour} [role=img]").filter(visible=True)
    return marks.evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def test_the_cards_follow_an_arrival_a_capture_and_undo(visit, game, owner):
    table = roll(rig(game, 6, 3, 2, position="50,19,-1,-1/48,40,-1,-1 0 0"))
    page = sit(visit, table, owner, "fast", device=PHONE)
    page.evaluate(WATCH)
    at_first = [["0 of 4 home"], ["In the lead", "0 of 4 home"]]
    assert [said_by_card(page, colour) for colour in ("blue", "gold")] == at_first
    page.keyboard.press("1")
    page.wait_for_selector(CAN_ROLL)
    page.tap("#roll")
    expect(page.locator("#log li")).to_have_count(3)
    page.wait_for_selector(CAN_ROLL)
    assert said_by_card(page, "blue") == ["In the lead", "1 of 4 home"]
    assert said_by_card(page, "gold") == ["0 of 4 home"]
    expect(page.locator(".seat-card[aria-current] .name")).to_have_text("You")
    assert page.evaluate("effects") == ["#rays", "#burst"]
    peaks = page.evaluate("peaks")
    assert 0.05 < min(peaks) <= max(peaks) < 1
    page.tap("#undo")
    page.wait_for_selector(CAN_CHOOSE)
    assert [said_by_card(page, colour) for colour in ("blue", "gold")] == at_first
    assert page.problems == []


def test_a_pile_counts_down_as_a_token_leaves_and_a_face_is_picked_from_a_card(visit, site, owner):
    table = roll(rig(starting.local(owner), position="8,8,8,-1/34,-1,-1,-1 0 0"), die=2)
    page = sit(visit, table, owner, device=PHONE)
    expect(page.locator(".pile.red text")).to_have_text(["3"] * 3)
    intercept(page, "**/move/", lambda route: route.abort())
    counts = """() => {
      document.querySelector(".choice").click();
      return [...document.querySelectorAll(".pile.red text")].map((each) => each.textContent);
    }"""
    assert page.evaluate(counts) == ["2", "2"]
    expect(page.locator(".pile.red text")).to_have_text(["3"] * 3)

    press(page, "Pick a face: Violet")
    page.get_by_role("button", name="Owl").press("Enter")
    until(lambda: User.objects.get().avatar_on_device(1) == "owl")
    assert "owl" in page.locator(".seat-card.violet .avatar").first.get_attribute("src")
    assert User.objects.get().avatar == ""
