from playwright.sync_api import expect

from games.engine.house import house_rules
from games.services import setups
from games.services.starting import start
from tests import starting
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import resize, sign_in, sit
from tests.games.playing import move, play_to_the_end, rig, roll
from tests.lobby.sitting import table_of

WAYS_IN = ["#play-computer", ".way-in.green", ".way-in.blue", ".way-in.gold"]
# Where each token is, from the board's top left corner.
PLACES = """() => {
  const board = document.getElementById("pieces").getBoundingClientRect();
  return [...document.querySelectorAll("#pieces .token")]
    .map((token) => token.getScreenCTM())
    .map(({ e, f }) => [(e - board.x) / board.width, (f - board.y) / board.width].map((at) => at.toFixed(2)));
}"""


def test_a_small_phones_first_screen_has_the_ways_in_and_then_the_players_own_game_and_table(
    visit, owner, other, game
):
    page = visit("/", PHONE)
    for part in [*WAYS_IN, ".diagram", "#offer-lesson", "#daily", "#table-code"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    code = table_of(owner, other)
    sign_in(page, owner)
    page.reload()
    for part in [*WAYS_IN, "#daily", f"[href='{game.game.get_absolute_url()}']"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.get_by_text("Your other games").tap()
    expect(page.locator(f"[href='/tables/{code}/']")).to_be_in_viewport(ratio=1)
    page.tap("#choose-computer")
    page.get_by_role("radio", name="Butterfly suggested").check()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".levels :checked + .level-name")).to_have_text("Duck")
    page.check("[name=seats][value='4']")
    page.tap(".go button")
    expect(page.locator("#panel h2")).to_have_text("3 opponents Duck")
    page.goto("/")
    expect(page.locator("#play-computer")).to_contain_text("Duck · 4 players")
    assert page.problems == []


def test_urdu_runs_right_to_left_around_a_board_and_a_plot_that_do_not(visit, owner):
    table = starting.against_computers(owner, "quick")
    table = roll(rig(table, 6, position="1,9/2,10/3,11/4,12 0 0"))
    english, page = (sit(visit, table, owner, device=PHONE, locale=each) for each in ("en", "ur"))
    assert page.locator(".brand").bounding_box()["x"] > 180 > english.locator(".brand").bounding_box()["x"]
    assert page.evaluate(PLACES) == english.evaluate(PLACES) != []
    check_page(page)
    english.close()
    check_page(visit("/", PHONE, locale="ur"))
    page.goto(play_to_the_end(table.game.id).game.get_absolute_url())
    expect(page.locator(".race")).to_have_css("direction", "ltr")
    expect(page.locator("#result .button.primary")).to_be_in_viewport(ratio=1)
    check_page(page)


def test_roll_keeps_its_word_on_the_narrowest_phone(visit, owner, game):
    for language in ("ur", "bn"):
        page = sit(visit, game, owner, device=PHONE, locale=language)
        resize(page, 320, 568)
        expect(page.locator("#roll span")).to_be_in_viewport(ratio=1)
        page.close()


def test_a_name_is_cut_only_where_it_does_not_fit_and_the_question_before_resigning_follows_the_turn(
    visit, owner
):
    setup = setups.local(owner, house_rules("blitz", seats=2), names=["Christopher", "W" * 20])
    page = sit(visit, roll(start(setup), die=1), owner, device=PHONE)
    is_cut = "(each) => each.scrollWidth > each.clientWidth"
    expect(page.locator("#prompt")).to_have_text("Christopher’s turn: choose a token")
    assert page.locator("#prompt, #prompt *").evaluate_all(f"(all) => all.some({is_cut})") is False
    expect(page.locator("#resign-question")).to_contain_text("Christopher")
    page.locator(".choice").first.tap()
    expect(page.locator("#prompt")).to_have_text(f"{'W' * 20}’s turn: roll the die")
    assert [page.locator(each).evaluate(is_cut) for each in ("#prompt .named", "#prompt bdi")] == [
        False,
        True,
    ]
    expect(page.locator("#resign-question")).to_contain_text("W" * 20)


def test_a_better_place_has_a_taller_block_however_long_the_figures_are(visit, owner):
    table = rig(starting.against_computers(owner, "quick"), 1, position="55,56/3,-1/52,56/9,-1 0 0")
    page = sit(visit, move(roll(table), 0), owner, reduced_motion="reduce")
    heights = page.locator(".podium .block").evaluate_all(
        """(blocks) => {
          blocks.at(-1).querySelector(".home-pips + span").textContent = "1000 captures";
          return blocks.map((block) => block.offsetHeight);
        }"""
    )
    assert heights == sorted(set(heights), reverse=True)
