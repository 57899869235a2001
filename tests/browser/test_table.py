import re
import signal
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests import starting
from tests.browser.audits import overlap
from tests.browser.conftest import PHONE
from tests.browser.network import go_offline, hold, silence_live_connection
from tests.browser.table import (
    CAN_CHOOSE,
    CAN_ROLL,
    TWO_OUT,
    act,
    actions_sent,
    resize,
    set_hidden,
    shown,
    shows,
    sit,
    stored_version,
    table_on,
    tap_token,
)
from tests.games.playing import rig, roll
from tests.live import until

# Each die that the Roll button shows, as "seat:face" by its colour, in order.
WATCH_DICE = """() => {
  window.dice = [];
  new MutationObserver(() => {
    const face = document.querySelector('#roll .face:not([href="#face-0"])');
    const colour = getComputedStyle(document.getElementById("roll")).getPropertyValue("--c");
    const { seat } = [...document.querySelectorAll(".yard")]
      .find((yard) => getComputedStyle(yard).getPropertyValue("--c") === colour).dataset;
    const die = face && `${seat}:${face.getAttribute("href").at(-1)}`;
    if (die && dice.at(-1) !== die) dice.push(die);
  }).observe(document.getElementById("game"), { attributes: true, subtree: true });
}"""
MEASURE = """() => [
  [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
  [...document.querySelectorAll("#pieces, .seat-card, .choice, .roll, .tool")]
    .filter((each) => each.checkVisibility())
    .map((each) => ({
      ...each.getBoundingClientRect().toJSON(),
      name: each.id || each.textContent,
      spills: each.id === "roll" && each.scrollWidth > each.clientWidth,
    })),
]"""
CUT_SHORT = """() => [...document.querySelectorAll(".seat-card .role")]
  .filter((each) => getComputedStyle(each).clipPath === "none" && each.scrollWidth > each.clientWidth)
  .map((each) => each.innerText)"""


def test_a_double_click_or_a_held_key_rolls_once_even_after_a_six(visit, game, owner):
    page = sit(visit, rig(game, 6, 6, position="50,54,56,56/-1,-1,-1,-1 0 0"), owner)
    page.dblclick("#roll")
    expect(page.locator("#log li")).to_have_count(1)
    page.wait_for_selector(CAN_ROLL)
    assert (actions_sent(page), stored_version(page)) == (["roll/"], 1)
    for _ in range(8):
        page.keyboard.down("Space")
        page.wait_for_selector(CAN_ROLL)
    page.keyboard.up("Space")
    expect(page.locator("#log li")).to_have_count(2)
    assert (actions_sent(page), stored_version(page)) == (["roll/"] * 2, 2)


def test_your_token_in_a_mixed_stack_can_be_tapped_and_keyed_at_360_px(visit, site, owner):
    table = starting.against_computers(owner, "classic")
    page = sit(
        visit,
        roll(rig(table, 6, position="8,2,-1,-1/47,47,-1,-1/34,-1,-1,-1/21,-1,-1,-1 0 0")),
        owner,
        device=PHONE,
    )
    for pick in [
        lambda: tap_token(page, 0, 0),
        lambda: tap_token(page, 1, 1),
        lambda: page.keyboard.press("1"),
    ]:
        page.wait_for_selector(CAN_CHOOSE)
        pick()
        page.wait_for_selector(CAN_ROLL)
        assert table_on(page).state.tokens[0] == (14, 2, -1, -1)
        page.tap("#undo")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_each_computers_roll_is_shown_in_order_and_stays_in_the_log(visit, site, owner, motion):
    table = rig(starting.against_computers(owner, "classic"), 2, 6, 3, 1, 4)
    page = sit(visit, table, owner, "normal", reduced_motion=motion)
    page.evaluate(WATCH_DICE)
    page.evaluate(
        "() => { window.moved = 0; const real = Element.prototype.animate; "
        "Element.prototype.animate = function (...given) { moved += 1; return real.apply(this, given); }; }"
    )
    page.keyboard.press("Space")
    expect(page.locator("#log li")).to_have_count(5)
    page.wait_for_selector(CAN_ROLL)
    assert page.evaluate("dice") == ["0:2", "1:6", "1:3", "2:1", "3:4"]
    assert bool(page.evaluate("moved")) == (motion != "reduce")
    assert page.locator("#announcer p").all_text_contents() == [
        *page.locator("#log li").all_text_contents(),
        "Your turn: roll the die",
    ]


def test_undo_while_the_computer_is_playing_goes_back_to_the_choice(visit, game, owner):
    page = sit(visit, roll(rig(game, 3, 6, 6, 5, position=TWO_OUT)), owner, "normal")
    page.keyboard.press("1")
    expect(page.locator("#log li").nth(1)).to_be_attached()
    page.keyboard.press("u")
    page.wait_for_selector(CAN_CHOOSE)
    expect(page.locator("#log li")).to_have_count(0)
    assert (shown(page)["die"], table_on(page).game.position) == (3, TWO_OUT)


def test_a_token_moves_before_the_server_answers_and_a_quick_roll_is_not_lost(visit, game, owner):
    page = sit(visit, roll(rig(game, 6, 2, position=TWO_OUT)), owner, "normal")
    next_move = hold(page, "**/move/")
    token = page.locator('[data-token="0-1"]')
    before = token.get_attribute("transform")
    page.keyboard.press("2")
    assert token.get_attribute("transform") != before
    page.keyboard.press("Space")
    held = next_move()
    assert stored_version(page) == 1
    held.continue_()
    expect(page.locator("#said")).to_have_text("You rolled 2.")
    assert stored_version(page) == 3


def test_a_move_made_offline_is_put_back_and_the_board_catches_up_on_return(visit, game, owner):
    table = roll(rig(game, 3, position=TWO_OUT))
    page = sit(visit, table, owner)
    before = page.get_attribute('[data-token="0-0"]', "transform")
    go_offline(page)
    page.keyboard.press("1")
    expect(page.locator("#toast")).to_contain_text("did not get through")
    expect(page.locator('[data-token="0-0"]')).to_have_attribute("transform", before)
    sit(visit, table, owner).keyboard.press("2")
    until(lambda: stored_version(page) == 3)
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#log li").first).to_have_text("You rolled 3. Token 2 reaches a safe square.")


def test_ten_tabs_in_one_browser_follow_a_game_and_a_hidden_one_keeps_up(visit, game, owner):
    first = sit(visit, rig(game, 6, 2), owner)
    others = [first.context.new_page() for _ in range(9)]
    for tab in others:
        tab.goto(first.url)
    first.keyboard.press("Space")
    for tab in others:
        expect(tab.locator("#log li")).to_have_count(1)
    set_hidden(others[0], True)
    first.wait_for_selector(CAN_ROLL)
    first.keyboard.press("Space")
    for tab in others:
        expect(tab.locator("#log li").nth(2)).to_contain_text("Goldie rolled")
    set_hidden(others[0], False)
    others[0].wait_for_selector(CAN_ROLL)
    assert (stored_version(first), others[0].locator("#log li").count()) == (3, 3)


def test_a_stale_tab_gets_the_current_board_and_a_notice(visit, game, owner):
    table = rig(game, 6)
    page = sit(visit, table, owner)
    silence_live_connection(page)
    roll(table)
    page.keyboard.press("Space")
    expect(page.locator("#toast")).to_contain_text("already moved on")
    expect(page.locator(".choice")).to_have_count(4)


def test_a_game_survives_a_killed_server_with_the_same_die_and_no_reload(visit, site, game, owner):
    page = sit(visit, rig(game, 3, 5, position=TWO_OUT), owner)
    page.keyboard.press("Space")
    page.wait_for_selector(CAN_CHOOSE)
    site.stop(signal.SIGKILL)
    expect(page.locator("#offline")).to_be_visible()
    site.start()
    expect(page.locator("#offline")).to_be_hidden()
    page.keyboard.press("1")
    expect(page.locator("#log li")).to_contain_text(["You rolled 3.", "Goldie rolled 5."])


def test_the_sweeper_plays_a_computers_turn_whose_task_was_lost(visit, game, owner):
    # This process has a broker of its own, so the task that its roll queues never reaches the site.
    page = sit(visit, roll(rig(game, 3, 5)), owner)
    expect(page.locator("#log li").last).to_contain_text("Goldie rolled 5.")


def test_a_hint_marks_a_choice_and_b_reads_out_the_board(visit, game, owner):
    page = sit(visit, roll(rig(game, 3, position="19,30,-1,-1/48,56,56,56 0 0")), owner)
    page.keyboard.press("h")
    expect(page.locator(".hinted")).to_be_focused()
    expect(page.locator(".hinted")).to_have_accessible_name("Token 1: captures Goldie")
    why = "Try moving token 1. Token 1 can capture Goldie, who loses 49 squares."
    expect(page.locator("#said")).to_have_text(why)
    expect(page.locator("#announcer")).to_contain_text(why)
    page.keyboard.press("b")
    expect(page.locator("#announcer")).to_contain_text(
        "Token 1: on an open square, 37 from home; 3 behind Goldie"
    )


def test_a_duel_shows_blockades_the_clock_a_third_six_and_reactions(visit, site, owner, other):
    table = starting.start("duel", [owner, other])
    table = rig(table, 6, 6, position="1,20,56,56/30,30,-1,-1 0 1 1,14,56,56/30,30,-1,-1")
    red, violet = sit(visit, table, owner, "fast"), sit(visit, table, other, "fast")
    expect(violet.locator(".walls use")).to_have_count(1)
    expect(violet.locator("#clock")).to_have_text(re.compile(r"\d+"))
    expect(red).to_have_title(re.compile("Your turn"))
    red.get_by_label("Auto-move").click()
    red.click("#roll")
    expect(violet.locator("#said")).to_have_text("ada rolled 6.")
    red.wait_for_selector(CAN_CHOOSE)
    red.keyboard.press("1")
    expect(red.locator("#toast")).to_contain_text("a blockade is in its way")
    red.keyboard.press("2")
    red.wait_for_selector(CAN_ROLL)
    red.keyboard.press("Space")
    expect(violet.locator("#said")).to_contain_text("Third 6: turn lost, and its moves are taken back.")
    expect(violet).to_have_title(re.compile("Your turn"))
    assert table_on(red).state.tokens[0] == (1, 14, 56, 56)

    with red.expect_response(lambda response: "preference" in response.url):
        red.get_by_label("Show reactions").click()
    violet.get_by_role("button", name="Say").click()
    violet.get_by_role("button", name="Ouch!").click()
    expect(violet.locator(".seat-card.violet .reaction")).to_have_text("Ouch!")
    expect(violet.locator("#announcer")).to_contain_text("bram: Ouch!")
    # Once Red has the next roll, the reaction has come too.
    act([red, violet], table.game.id)
    shows(red, stored_version(red))
    for part in ("#game", "#announcer"):
        expect(red.locator(part)).not_to_contain_text("Ouch")
    assert red.problems + violet.problems == []


def test_an_undo_that_crosses_the_computers_reply_still_undoes(visit, game, owner):
    page = sit(visit, roll(rig(game, 3, 2, position=TWO_OUT)), owner)
    silence_live_connection(page)
    page.keyboard.press("1")
    until(lambda: page.wait_for_timeout(0) or stored_version(page) == 3)
    page.click("#undo")
    page.wait_for_selector(CAN_CHOOSE)
    assert (table_on(page).game.position, page.text_content("#toast")) == (TWO_OUT, "")


def test_in_a_daily_that_waits_space_presses_a_focused_undo_and_otherwise_says_go(visit, site, owner):
    owner.pause = "until_go"
    page = sit(visit, roll(rig(starting.start("daily", [owner, None]), 3, 2, position=TWO_OUT)), owner)
    for to_undo in (True, False):
        page.wait_for_selector(CAN_CHOOSE)
        page.keyboard.press("1")
        expect(page.locator("#prompt")).to_have_text("Goldie waits until you say go")
        if to_undo:
            page.keyboard.press("Tab")
        page.keyboard.press("Space")
    expect(page.locator("#log li").last).to_contain_text("Goldie rolled 2.")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


def test_an_early_tap_on_a_shared_device_does_not_roll_for_the_next_player(visit, site, owner):
    table = roll(rig(starting.local(owner), position=TWO_OUT), die=3)
    page = sit(visit, table, owner, "normal")
    next_move = hold(page, "**/move/")
    page.keyboard.press("1")
    page.keyboard.press("Space")
    held = next_move()
    held.continue_()
    expect(page.locator("#prompt")).to_have_text("Violet’s turn: roll the die")
    page.wait_for_selector(CAN_ROLL)
    assert (actions_sent(page), stored_version(page)) == (["move/"], 2)


def test_the_board_and_its_controls_fit_every_screen_without_scrolling_or_overlap(visit, site, owner, other):
    screens = [(320, 568), (360, 640), (412, 915), (568, 320), (844, 390), (768, 1024), (2560, 1440)]
    screens += [(390, 844), (1024, 700), (1280, 800)]
    for mode, players in [("one-opponent", [owner]), ("duel", [owner, other]), ("classic", [owner])]:
        table = starting.start(mode, players, turn_seconds=3600 if mode == "duel" else None)
        page = sit(visit, roll(rig(table, 6)), owner)
        for width, height in screens:
            resize(page, width, height)
            size, boxes = page.evaluate(MEASURE)
            assert size == [width, height]
            assert [box for box in boxes if min(box["width"], box["height"]) < 44 or box["spills"]] == []
            assert [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)] == []
            assert page.evaluate(CUT_SHORT) == [], width
            assert width > 412 or {box["name"]: box["width"] for box in boxes}["pieces"] == width
