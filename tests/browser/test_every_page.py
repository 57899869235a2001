import httpx
import pytest
from playwright.sync_api import expect

from daily.services import grading
from games.models import Game
from study.services import reviews
from tests import starting
from tests.browser import audits
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.table import sign_in, sit
from tests.games.playing import play_to_the_end, rig, roll
from tests.guards import world as worlds

NARROW = {"viewport": {"width": 320, "height": 568}}
PAGES = {
    "stranger": """/ /rules/ /fair-dice/ /about/ /privacy/ /api/docs/ /offline/ /nowhere/ /local/
        /ratings/ /queue/ /daily/ /daily/archive/ /games/{duel}/ /games/{daily}/ /invite/{invitation}/
        /accounts/signup/ /accounts/login/ /accounts/password/reset/ /accounts/password/reset/done/
        /accounts/password/reset/key/1-wrong/ /accounts/confirm-email/wrong/ /accounts/settings/""",
    "early": """/games/{done}/ /daily/ /daily/{today}/leaderboard/ /daily/{today}/leaderboard/skill/
        /daily/{today}/leaderboard/week/ /accounts/password/set/""",
    "owner": """/ /games/{solo}/ /games/{duel}/ /games/{played}/ /games/{daily}/ /games/{reviewed}/review/
        /invite/{invitation}/ /players/ada/ /accounts/settings/ /accounts/email/ /accounts/password/change/
        /accounts/delete/ /accounts/logout/""",
}


@pytest.mark.parametrize(
    ("theme", "device"), [("light", NARROW), ("dark", DESKTOP)], ids=["light at 320 px", "dark on a desktop"]
)
def test_every_page_meets_wcag_fits_and_holds_still(visit, owner, other, theme, device):
    world = worlds.build(owner, other)
    reviewed = starting.start(
        "quick", [owner, None, None, None], shared_dice=starting.new_dice(bytes(range(32)))
    )
    reviews.work_out(play_to_the_end(reviewed.game.id, "easy").game.id)
    # Nothing may happen by itself during the walk, since news rightly moves things on a page.
    Game.objects.update(due_at=None)
    grading.grade(world.places["attempt"])
    page, faults = visit("/", device, color_scheme=theme), []
    for who, paths in PAGES.items():
        if who != "stranger":
            sign_in(page, getattr(world, who))
        for path in paths.split():
            page.goto(path.format(**world.places, reviewed=reviewed.game.id))
            found = audits.violations(page)
            found += ["scrolls sideways"] * (audits.overflow(page) > 0)
            found += [f"shifts by {shift}"] if (shift := audits.layout_shift(page)) else []
            if page.locator(".menu-button:visible").count():
                page.click(".menu-button")
                found += audits.violations(page)
            faults += [f"{who} at {path}: {fault}" for fault in found]
    assert faults == []
    assert [problem for problem in page.problems if "status of 40" not in problem] == []


def test_a_first_visit_is_under_150_kb_and_a_move_under_4(visit, site, owner):
    table = starting.against_computers(owner, "classic")
    table = roll(rig(table, 6, 1, position="1,9,20,33/2,10,21,34/3,11,22,35/4,12,23,36 0 0"))
    page = sit(visit, table, owner, device=PHONE, service_workers="block")
    page.evaluate("document.fonts.ready")
    sizes = dict(
        page.evaluate("performance.getEntries().map((each) => [each.name, each.encodedBodySize ?? 0])")
    )
    assert 60_000 < sum(sizes.values()) < 150_000
    for address in [address for address in sizes if "/static/" in address]:
        assert "immutable" in httpx.get(address, trust_env=False).headers["Cache-Control"]
    with page.expect_response("**/move/") as move:
        page.keyboard.press("1")
    page.wait_for_timeout(400)
    with page.expect_response("**/table/*") as replies, page.expect_response("**/roll/") as rolled:
        page.keyboard.press("Space")
        page.wait_for_selector(".choice")
        page.keyboard.press("1")
    for answer in (move.value, rolled.value, replies.value):
        assert answer.headers["content-encoding"] == "gzip"
        assert int(answer.headers["content-length"]) < 4000


def test_the_site_can_be_installed_and_has_an_offline_page(visit, site):
    page = visit("/")
    manifest = page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()
    pictures = [icon["src"] for icon in manifest["icons"]] + [
        page.get_attribute("[property='og:image']", "content")
    ]
    assert [page.request.get(picture).body()[:4] for picture in pictures] == [b"\x89PNG"] * 4
    page.evaluate("navigator.serviceWorker.ready")
    site.stop()
    page.goto("/rules/")
    expect(page.locator("h1")).to_have_text("You are offline")
    expect(page.locator(".card")).to_have_css("text-align", "center")
    site.start()
    page.get_by_text("Try again").click()
    expect(page.locator("h1")).to_have_text("The rules")
