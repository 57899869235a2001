"""The three looks of the board: their contrast, their stacks, and choosing one."""

from dataclasses import replace
from itertools import product

import pytest
from playwright.sync_api import expect

from accounts.models import Look, User
from games.colours import COLOURS
from games.engine.board import YARD
from games.engine.house import house_rules
from games.engine.state import opening, to_text
from games.presentation.board import Board
from tests.browser.audits import layout_shift, violations
from tests.browser.conftest import PHONE
from tests.browser.network import intercept
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, sit, table_on, tap_token, visit_as
from tests.games import extended
from tests.games.playing import roll
from tests.live import until

STAR = 8
COLOUR_SUMS = """
  const parse = (text, opacity = 1) => {
    const [r, g, b, alpha = 1] = text.match(/[\\d.]+/g).map(Number);
    return [r, g, b, alpha * opacity];
  };
  const over = (under, top) => under.map((each, at) => each * (1 - top[3]) + top[at] * top[3]);
  const linear = (byte) => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const contrast = (one, other) => Math.max(light(one) / light(other), light(other) / light(one));
  const paint = (shape, part = "fill") => {
    const style = getComputedStyle(shape);
    return parse(style[part], style.opacity * style[`${part}Opacity`]);
  };
  // A shape inside a <use> has no style to read, so a copy of it is put on the board.
  const styled = (board, colour, name, part) => {
    const holder = board.appendChild(document.createElementNS(board.namespaceURI, "g"));
    holder.setAttribute("class", `side ${colour}`);
    const found = paint(holder.appendChild(document.querySelector(`.shapes .${name}`).cloneNode()), part);
    holder.remove();
    return found;
  };
"""
# For each colour, the least contrast of its tokens' and piles' outlines with whatever they can stand on.
LEAST_CONTRAST = f"""([colours, points]) => {{ {COLOUR_SUMS}
  const board = document.querySelector(".ground-layer");
  const hasGrain = getComputedStyle(board.querySelector(".grain")).display !== "none";
  const grain = hasGrain ? [...document.getElementById("grain").children] : [];
  const grounds = points.flatMap(([x, y]) => {{
    const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    const shapes = document.elementsFromPoint(at.x, at.y).filter((each) => each.ownerSVGElement === board);
    const filled = shapes.filter((each) => getComputedStyle(each).fill !== "none").reverse();
    if (filled.length < 2) throw new Error(`no square at ${{x}}, ${{y}}`);
    const plain = filled.reduce((under, each) => over(under, paint(each)), [0, 0, 0]);
    return [plain, grain.map((each, line) => paint(each, line ? "stroke" : "fill")).reduce(over, plain)];
  }});
  for (const colour of colours) {{
    grounds.push(...["wall", "pair-mark", "ring-under"].map((name) => styled(board, colour, name)));
  }}
  return colours.flatMap((colour) => ["token-body", "pile-line"].map((name) => {{
    const outline = styled(board, colour, name, "stroke");
    return Math.min(...grounds.map((ground) => contrast(outline, ground)));
  }}));
}}"""
# For each pile: its colour, its count, the count's size in pixels, its contrast, and whether it is in view.
PILES = f"""() => {{ {COLOUR_SUMS}
  const board = document.getElementById("pieces");
  return [...board.querySelectorAll(".pile")].map((pile) => {{
    const text = pile.querySelector("text");
    const matrix = text.getScreenCTM();
    const size = parseFloat(getComputedStyle(text).fontSize);
    const isInView = [-0.25, 0.25].every((x) => [-0.68, -0.03].every((y) => {{
      const at = new DOMPoint(x * size, y * size).matrixTransform(matrix);
      return document.elementsFromPoint(at.x, at.y).find((each) => each.matches(".token use"))
        ?.closest(".token").getAttribute("transform") === pile.getAttribute("transform");
    }}));
    const colour = pile.classList[1];
    const ratio = contrast(paint(text), styled(board, colour, "pile-body"));
    return [colour, text.textContent, size * matrix.a, ratio, isInView];
  }});
}}"""
SHOW = "([look, theme]) => Object.assign(document.documentElement.dataset, { look, theme })"
GROUND = "#game > .ground-layer .ground"
FILLS = {"bright": "rgb(169, 178, 214)", "wood": "rgb(84, 48, 15)", "contrast": "rgb(0, 0, 0)"}


def begin(owner, seats, **options):
    return extended.begin(owner, *[None] * (seats - 1), house={}, **options)


@pytest.mark.parametrize("seats", [2, 4, 5, 6])
def test_every_outline_has_a_contrast_of_three_on_every_square_in_every_look(visit, site, owner, seats):
    table = begin(owner, seats)
    page, board = sit(visit, table, owner), Board.of(table.state)
    places = product(range(seats), range(YARD, table.state.board.home + 1), range(4))
    # The middle of each square, where a star is, and two corners, where none is.
    points = [(x + by, y + by) for x, y in {board.point(*place) for place in places} for by in (-9, 0, 9)]
    for look, theme in product(Look.values, ["light", "dark"]):
        page.evaluate(SHOW, [look, theme])
        assert min(page.evaluate(LEAST_CONTRAST, [list(COLOURS), points])) >= 3, (look, theme)


@pytest.mark.parametrize("seats", [4, 6])
def test_with_every_colour_on_one_square_each_count_is_read_and_ones_own_token_moves(
    visit, site, owner, seats
):
    state = opening(house_rules(seats=seats), seats, 4)
    squares = state.board.track_squares
    tokens = [((STAR - 13 * seat) % squares,) * 4 for seat in range(seats)]
    # Tokens stand before and behind the stack, and in the column beside it.
    tokens[0] = (STAR, STAR, STAR - 1, STAR + 1)
    tokens[1] = (*tokens[1][:3], state.board.last_on_track + 2)
    position = to_text(replace(state, tokens=tuple(tokens)))
    page = sit(visit, roll(begin(owner, seats, position=position, faces=[[6]])), owner, device=PHONE)
    for look in Look.values:
        page.evaluate(SHOW, [look, "light"])
        page.evaluate("document.querySelector('.picked')?.classList.remove('picked')")
        piles = page.evaluate(PILES)
        assert {each[0]: each[1] for each in piles} == dict(
            zip(list(COLOURS)[:seats], "234444", strict=False)
        )
        assert [each for each in piles if each[2] < 11 or each[3] < 4.5 or not each[4]] == []
    for pick in (lambda: tap_token(page, 0, 0), lambda: page.keyboard.press("2")):
        page.wait_for_selector(CAN_CHOOSE)
        pick()
        page.wait_for_selector(CAN_ROLL)
        assert sorted(table_on(page).state.tokens[0]) == [STAR - 1, STAR, STAR + 1, STAR + 6]
        page.tap("#undo")


def test_a_look_is_chosen_in_the_menu_kept_on_every_board_and_put_back_if_it_is_not_saved(visit, game, owner):
    page = sit(visit, game, owner, device=PHONE)
    page.tap(".menu-button")
    page.press("#looks summary", "Enter")
    for look, fill in FILLS.items():
        expect(page.locator(f".looks [data-look={look}] .ground")).to_have_css("fill", fill)
    page.get_by_label("Wood").press("Space")
    expect(page.locator(GROUND)).to_have_css("fill", FILLS["wood"])
    until(lambda: User.objects.get().look == "wood")
    assert violations(page) == []

    intercept(page, "**/preference*/", lambda route: route.abort())
    page.get_by_label("High contrast").press("Space")
    expect(page.locator("#preference-failed")).to_contain_text("could not be saved")
    expect(page.locator(GROUND)).to_have_css("fill", FILLS["wood"])
    for path in (game.game.get_absolute_url(), "/analysis/", "/learn/", "/rules/"):
        page = visit_as(visit, owner, path, java_script_enabled=path != "/rules/")
        expect(page.locator(".board .ground").first).to_have_css("fill", FILLS["wood"])
    page = sit(visit, game, User.objects.get(), device=PHONE)
    assert layout_shift(page) == 0


def test_a_device_that_asks_for_contrast_gets_it_until_the_visitor_chooses(visit):
    page = visit("/healthz", contrast="more")

    def saved_look(label=None):
        page.goto("/accounts/settings/")
        page.click("#preferring summary")
        if label:
            page.get_by_label(label).check()
        page.get_by_role("button", name="Save preferences").click()
        page.wait_for_selector(".messages")
        page.goto("/analysis/")
        return page.locator(".board .ground").evaluate("(ground) => getComputedStyle(ground).fill")

    assert saved_look() == FILLS["contrast"]
    assert saved_look("Bright") == FILLS["bright"]
    assert (User.objects.get().is_guest, User.objects.get().look) == (True, "bright")
