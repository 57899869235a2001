import pytest
from playwright.sync_api import expect

from games.engine import verify
from study.models import Review
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.table import resign, sign_in, sit, unfold
from tests.browser.test_house_rules import against_computers
from tests.games.extended import begin
from tests.games.playing import move, play_to_the_end, roll
from tests.study.playing import careless_game


@pytest.fixture
def finished(site, owner):
    table = starting.start(
        "quick", [owner, None, None, None], shared_dice=starting.new_dice(bytes(range(32)))
    )
    return play_to_the_end(table.game.id, "easy")


def test_a_game_is_reviewed_by_the_worker_and_stepped_through(visit, finished):
    page = visit(f"/games/{finished.game.id}/review/")
    expect(page.locator("#verdict")).to_contain_text("mostly because of", timeout=60_000)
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
    page.press("#replay-slider", "Enter")
    page.click("#step-form button")
    page.wait_for_selector("#editor")
    page.go_back()
    expect(said).to_contain_text("9. ")
    expect(page.locator("#replay-slider")).to_have_value("9")
    page.click("#plot")
    assert abs(int(page.input_value("#replay-slider")) - finished.game.rolls / 2) <= 1
    expect(winner).not_to_have_text("100%")
    unfold(page, "More")
    with page.expect_download() as download:
        page.get_by_text("Download the record").click()
    verify.check(verify.read(download.value.path().read_bytes()))
    assert page.problems == []


def test_a_player_on_a_phone_finds_a_habit_sees_it_in_the_replay_and_tries_again(visit, site, owner):
    game = careless_game(owner)
    page = visit("/about/", PHONE)
    sign_in(page, owner)
    page.goto("/players/ada/#habits")
    expect(page.locator(".habit").first).to_be_visible(timeout=120_000)
    expect(page.locator(".trend circle")).to_have_count(1)
    data = Review.objects.get().data
    own = sorted((each for each in data["mistakes"] if each["seat"] == 0), key=lambda each: -each["loss"])

    def shows(number):
        step = game.steps().get(number=number)
        expect(page.locator("#replay-said")).to_have_text(f"Roll {number + 1}: a {step.die} for ada.")
        expect(page.locator("#replay-slider")).to_have_value(str(number))
        expect(page.locator("#replay .in-turn .face")).to_have_attribute("href", f"#face-{step.die}")
        for mark, token in ("played", step.token), ("best", data["steps"][number]["best"]):
            expect(page.locator(f"#replay .trail.{mark}")).to_have_attribute("data-for", str(token))
        expect(page.locator("#shown")).to_contain_text(f"Played: token {step.token + 1}")
        expect(page.locator("#replay .board")).to_be_in_viewport()

    example = page.locator(".habit a").first
    linked = int(example.get_attribute("href").split("-")[-1])
    example.tap()
    shows(linked)
    page.get_by_label("Next step").tap()
    expect(page.locator("#replay .trail, #shown:visible")).to_have_count(0)
    in_order = sorted(each["step"] for each in own)
    unfold(page, "Mistakes")
    page.get_by_text("more mistake").tap()
    page.locator(f'[data-show="{in_order[0]}"]').tap()
    shows(in_order[0])
    page.get_by_text("Later mistake").tap()
    shows(in_order[1])

    page.tap("#try-again")
    played, best = game.steps().get(number=own[0]["step"]).token, data["steps"][own[0]["step"]]["best"]
    expect(page.locator("#said")).to_contain_text("Find the best move")
    page.wait_for_load_state()
    page.keyboard.press(str(played + 1))
    expect(page.locator("#said")).to_contain_text("the move from the game")
    page.wait_for_load_state()
    page.locator(f'[data-token="0-{best}"]').tap(force=True)
    expect(page.locator("#said")).to_have_text("Yes, that is the best move.")
    page.click("#next")
    expect(page.locator(".retry-heading")).to_contain_text(f"Mistake 2 of {len(own)}")
    page.wait_for_load_state()
    page.get_by_text("Show the answer").click()
    page.wait_for_selector("#next")
    page.go_back()
    page.click(f"[data-tokens~='{data['steps'][own[1]['step']]['best']}']")
    expect(page.locator("#said")).to_have_text("Yes, that is the best move.")
    expect(page.locator("[name=found]")).to_have_value("0")
    assert page.problems == []


def test_the_verdict_reaches_the_end_screen_and_two_dice_are_tried_again_by_taps(visit, site, owner):
    table = roll(begin(owner, None, faces=[[3, 5]], position="1,30,12,-1/7,-1,-1,-1 0 0"))
    page = sit(visit, move(move(table, 0, die=5), 0, die=3), owner, device=PHONE)
    page.evaluate("window.isSamePage = true")
    resign(page)
    expect(page.locator("#to-review")).to_contain_text("Accuracy: ", timeout=60_000)
    assert page.evaluate("window.isSamePage")
    page.tap("#to-review")
    page.tap("#try-again")
    page.wait_for_selector(".position.choosing")
    page.wait_for_load_state()
    page.locator('[data-token="0-0"]').tap(force=True)
    expect(page.get_by_text("Which die?")).to_be_visible()
    page.locator('.trail[data-for="0"] circle').last.tap(force=True)
    expect(page.locator("#said")).to_have_text("The 3 is left to play.")
    page.wait_for_load_state()
    page.keyboard.press("1")
    expect(page.locator("#said")).to_contain_text("the move from the game")
    assert page.problems == []


def test_the_browser_checks_both_kinds_of_dice_without_web_crypto_and_notices_a_fault(visit, finished, owner):
    own_dice = play_to_the_end(against_computers(owner, "blitz", 3, 2).game.id).game
    page = visit(f"/games/{own_dice.id}/review/")
    unfold(page, "Check the dice")
    expect(page.locator("#dice-checked")).to_contain_text("gives every roll")
    page.locator("#dice").evaluate("fold => (fold.dataset.rollers = '')")
    unfold(page, "Check the dice")
    expect(page.locator("#dice-checked")).to_contain_text("is not the one")

    page.goto(f"/games/{finished.game.id}/review/")
    page.evaluate("delete Crypto.prototype.subtle")
    for tamper, verdict in [
        ("0", "gives every roll of this game"),
        ("document.getElementById('dice').dataset.rolls = '564'", "Roll 3 is not the one"),
        ("document.getElementById('seed').textContent = '00'.repeat(32)", "does not match"),
    ]:
        page.evaluate(tamper)
        unfold(page, "Check the dice")
        expect(page.locator("#dice-checked")).to_contain_text(verdict)
