import pytest
from playwright.sync_api import expect

from games.engine import verify
from tests import starting
from tests.games.playing import play_to_the_end


@pytest.fixture
def finished(site, owner):
    table = starting.start(
        "quick", [owner, None, None, None], shared_dice=starting.new_dice(bytes(range(32)))
    )
    return play_to_the_end(table.game.id, "easy")


def test_a_game_is_reviewed_by_the_worker_and_stepped_through(visit, finished):
    page = visit(f"/games/{finished.game.id}/review/")
    expect(page.locator("#verdict")).to_contain_text(";", timeout=60_000)
    said, winner = page.locator("#replay-said"), page.locator(f'[data-chance="{finished.game.winner}"]')
    expect(winner).to_have_text("100%")
    page.keyboard.press("Home")
    expect(said).to_have_text("The start of the game.")
    expect(page.locator('#replay .token[transform$="scale(1.3)"]')).to_have_count(8)
    page.keyboard.press("ArrowRight")
    expect(said).to_have_text("1. ada rolled 5. No move: it takes a 6.")
    page.get_by_label("Next step").click()
    expect(said).to_contain_text("2. Rusty rolled 6.")
    page.locator("#replay-slider").fill("9")
    expect(said).to_contain_text("9. ")
    page.click("#plot")
    assert abs(int(page.input_value("#replay-slider")) - finished.game.rolls / 2) <= 1
    expect(winner).not_to_have_text("100%")
    link = page.locator("[data-seek]").first
    link.click()
    assert page.input_value("#replay-slider") == link.get_attribute("data-seek")
    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    verify.check(verify.read(download.value.path().read_bytes()))
    assert page.problems == []


def test_the_browser_checks_the_dice_without_web_crypto_and_notices_a_wrong_roll_or_seed(visit, finished):
    page = visit(f"/games/{finished.game.id}/review/")
    page.evaluate("delete Crypto.prototype.subtle")
    for tamper, verdict in [
        ("0", "gives every roll of this game"),
        ("document.getElementById('check-dice').dataset.rolls = '564'", "Roll 3 is not the one"),
        ("document.getElementById('seed').textContent = '00'.repeat(32)", "does not match"),
    ]:
        page.evaluate(tamper)
        page.click("#check-dice")
        expect(page.locator("#dice-checked")).to_contain_text(verdict)
