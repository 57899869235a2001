"""Choosing house rules, and playing under them."""

from dataclasses import replace

from playwright.sync_api import expect

from games.engine.house import house_rules
from games.engine.state import from_text
from games.models import Game
from games.services import setups
from games.services.starting import new_dice, start
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, sit, table_on, tap_token, unfold
from tests.games.playing import play_to_the_end, rig, roll


def against_computers(owner, preset, seats, tokens):
    setup = setups.custom(owner, house_rules(preset, seats=seats, tokens=tokens), seats, tokens)
    return start(replace(setup, shared_dice=new_dice(bytes(32))))


def test_blitz_is_three_taps_from_the_home_page_and_its_rules_and_goal_are_shown(visit):
    page = visit(device=PHONE)
    page.get_by_role("link", name="House rules").tap()
    page.check("[name=rules][value=blitz]")
    expect(page.get_by_role("button", name="Start the game")).to_be_in_viewport()
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator(".aim")).to_have_text(["0 of 2 home"] * 4)
    assert table_on(page).state.rules == house_rules("blitz", seats=4)
    page.get_by_role("button", name="Rules: Blitz").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Extra roll for a capture")
    assert page.problems == []


def test_what_cannot_be_played_cannot_be_picked_and_the_link_follows_each_change(visit):
    page = visit("/play/?rules=classic&seats=2", device=PHONE)

    def option(name, value):
        return page.locator(f'[name="{name}"][value="{value}"]:not([type=hidden])')

    option("level", "master").check()
    option("rules", "teams").check()
    for name, value in [("seats", 2), ("seats", 3)]:
        expect(option(name, value)).to_be_disabled()
    expect(option("level", "master")).to_be_checked()
    option("rules", "blitz").check()
    option("seats", 3).check()
    page.get_by_text("Change the rules").tap()
    option("tokens", 2).check()
    for name in ("goal", "head_start"):
        expect(option(name, 3)).to_be_disabled()
    option("stacks", "blockade").check()
    option("home_bonus", "true").uncheck()
    friend = visit(page.locator("#rules-link").evaluate("link => link.href"))
    assert not Game.objects.exists()
    for each in (page, friend):
        each.get_by_role("button", name="Start the game").click()
        each.wait_for_selector("#table")
        chosen = {"stacks": "blockade", "home_bonus": False}
        assert table_on(each).state.rules == house_rules("blitz", chosen, seats=3, tokens=2)


def test_on_one_device_each_name_shows_its_colour_and_one_seat_stays_a_persons(visit):
    page = visit("/local/", device=PHONE)

    def colours():
        return page.locator(".seat:visible .icon").evaluate_all(
            "icons => icons.map((icon) => icon.classList[1])"
        )

    expect(page.locator("#rules > summary")).to_contain_text("Family")
    assert page.locator("[name=seats]:disabled").count() == 0
    page.tap("#rules > summary")
    page.check('[value="duel"]')
    expect(page.locator("#rules > summary")).to_contain_text("Duel")
    assert colours() == ["red", "violet"]
    page.check('[value="family"]')
    assert colours() == ["blue", "gold"]
    page.check("[name=computer1]")
    expect(page.locator("[name=computer0]")).to_be_disabled()
    page.check('[name=seats][value="4"]')
    assert colours() == ["blue", "red", "gold", "green"]
    page.check("[name=computer3]")
    page.fill("[name=name2]", "Mia")
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_selector("#table")
    assert [(seat.computer, seat.name) for seat in table_on(page).seats] == [
        (False, ""),
        (True, ""),
        (False, "Mia"),
        (True, ""),
    ]


def test_six_players_are_offered_party_and_what_they_cannot_play_is_off(visit):
    page = visit("/play/", device=PHONE)
    start_button, master = page.get_by_role("button", name="Start the game"), page.locator("[value=master]")
    master.check()
    assert master.bounding_box()["y"] + master.bounding_box()["height"] <= start_button.bounding_box()["y"]
    page.check('[name=seats][value="6"]')
    expect(page.locator("[name=rules]").first).to_be_checked()
    expect(page.locator("[name=rules]").first).to_have_value("party")
    expect(page.locator("[name=rules][value=teams]")).to_be_disabled()
    expect(master).to_be_checked()
    page.check('[name=seats][value="3"]')
    expect(page.locator("[name=rules][value=classic]")).to_be_checked()
    page.goto("/local/")
    page.check('[name=seats][value="6"]')
    page.fill("[name=name5]", "Femi")
    start_button.tap()
    page.wait_for_selector("#table")
    table = table_on(page)
    assert (table.state.rules, table.seats[5].name) == (house_rules("party", seats=6), "Femi")
    assert page.problems == []


def test_the_browser_checks_two_dice_of_six_seats_in_whatever_order_they_were_played(visit, owner):
    rules = house_rules("two-dice", {"goal": 1}, seats=6, tokens=2)
    begun = start(replace(setups.custom(owner, rules, 6, 2), shared_dice=new_dice(bytes(32))))
    steps = list(play_to_the_end(begun.game.id).steps())
    assert any(from_text(rules, step.before).dice_left[0] != step.die for step in steps)
    page = visit(f"/games/{begun.game.id}/review/")
    unfold(page, "Check the dice")
    expect(page.locator("#dice-checked")).to_contain_text("gives every roll of this game")
    page.eval_on_selector("#dice", "({ dataset }) => (dataset.rolls = '1'.repeat(dataset.rolls.length))")
    unfold(page, "Check the dice")
    expect(page.locator("#dice-checked")).to_contain_text("is not the one that the seed gives")


def test_an_option_explains_itself_once_and_a_partners_token_moves_by_tap(visit, owner):
    table = starting.local(owner, house_rules("teams", seats=4, tokens=2), 4, 2)
    table = roll(rig(table, position="56,56/18,-1/2,9/-1,-1 0 0"), die=3)
    page = sit(visit, table, owner, device=PHONE)
    expect(page.locator("#prompt")).to_contain_text("move for your partner")
    page.wait_for_selector(CAN_CHOOSE)
    tap_token(page, 2, 0)
    expect(page.locator("#bubble")).to_contain_text("Capture! Roll again.")
    page.wait_for_selector(CAN_ROLL)
    assert table_on(page).state.tokens[1:3] == ((-1, -1), (5, 9))


def test_someone_who_has_a_place_can_skip_to_the_result_which_ranks_everyone(visit, owner):
    table = rig(against_computers(owner, "family", 4, 2), position="55,56/-1,-1/-1,-1/-1,-1 0 0")
    Game.objects.update(die=1)
    page = sit(visit, table, owner, "normal", device=PHONE)
    page.click(CAN_CHOOSE)
    expect(page.locator(".aim").first).to_have_text("1st place")
    page.wait_for_selector("#table.moving #skip")
    page.click("#skip")
    expect(page.locator(".podium .rank")).to_have_text(["1", "2", "3", "4"])
    assert page.inner_text("#bubble") == ""
    expect(page.locator("#prompt")).to_have_text("You win!")
    assert page.problems == []
