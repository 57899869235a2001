import gzip

import httpx
import pytest
from playwright.sync_api import expect

from accounts.models import Presence
from daily.services import grading
from games.engine.house import house_rules
from games.models import Game
from games.services import actions
from rooms.models import Room
from rooms.services import joining
from study.services import reviews
from tests import starting
from tests.browser import audits
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.network import live_frames
from tests.browser.table import CAN_ROLL, sign_in, sit
from tests.chat.talking import say
from tests.games.extended import begin
from tests.games.playing import move, play_to_the_end, rig, roll
from tests.games.slow import slow_game
from tests.guards import world as worlds
from tests.live import until
from tests.lobby.sitting import start, table_in, table_of, win_in
from tests.skill import playing as skill

NARROW = {"viewport": {"width": 320, "height": 568}}
PAGES = {
    "stranger": """/ /rules/ /fair-dice/ /about/ /privacy/ /api/docs/ /offline/ /nowhere/ /local/
        /offline/notice/ /ratings/ /lobby/ /play/ /daily/ /daily/archive/ /games/{duel}/ /games/{daily}/
        /accounts/signup/ /accounts/login/ /accounts/password/reset/ /accounts/password/reset/done/
        /accounts/password/reset/key/1-wrong/ /accounts/confirm-email/wrong/ /accounts/settings/
        /tables/new/ /tables/ /tables/?code=wrong /tables/{open_table}/ /tables/{table}/
        /puzzles/ /analysis/?rules=duel&position=4,4,17,-1/33,9,-1,-1
        /analysis/?rules=hunter&position=52,1/2,3/4,5/6,7 /rooms/{room}/ /rooms/
        /tournaments/ /tournaments/new/ /tournaments/{tournament}/ /move/ /tables/{public_table}/
        /learn/ /learn/?rolled=1 /learn/home/?token=0 /learn/move/?token=0 /learn/game/
        /local/?seats=6 /analysis/?rules=party&seats=6&house=dice:2,tries:3 /ratings/bots/
        /analysis/?rules=two-dice&position=5,20,-1,33/34,-1,2,3&die=6&second_die=3""",
    "guest": "/tables/{guests_table}/ /accounts/alerts/ /move/",
    "early": """/games/{done}/ /daily/ /daily/{today}/leaderboard/ /daily/{today}/leaderboard/skill/
        /daily/{today}/leaderboard/week/ /accounts/password/set/ /games/{at_table}/
        /rooms/{room}/ /leagues/{league}/ /leagues/{league}/champions/ /leagues/{league}/days/{today}/""",
    "other": "/puzzles/{puzzle}/answer/ /analysis/ /report/?message={message}",
    "owner": """/ /games/{solo}/ /games/{duel}/ /games/{played}/ /games/{daily}/ /games/{reviewed}/review/
        /tables/{table}/ /players/ada/ /accounts/settings/ /accounts/email/ /accounts/password/change/
        /report/?game={duel}&seat=1
        /accounts/delete/ /accounts/logout/ /games/ /tables/{open_table}/ /tables/{open_table}/rules/
        /games/{reviewed}/review/try/?seat=2 /games/{reviewed}/review/try/?seat=2&answer=1 /games/{house}/
        /rooms/{room}/members/ /rooms/{room}/members/{member}/ /tournaments/{tournament}/manage/
        /tables/new/?turn_hours=24&room={room} /tables/{slow_table}/ /games/{slow}/
        /games/{two_dice}/ /games/{two_dice}/review/ /games/{two_dice}/review/try/""",
}
SHEETS = ":is(.menu-button, .rules-chip):visible"
DETAILS = "#rules > summary, #terms summary"
OPEN_ALL = "(folds) => folds.map((fold) => (fold.open = true)).length"

# Whatever is cut off by the screen's edge or, if it is a control, by its own. A table may scroll sideways.
CUT_OFF = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility())
  .filter((each) => !each.closest("svg, table *, .unseen, .skip, .text, .roll span"))
  .filter((each) => {
    const { left, right } = each.getBoundingClientRect();
    const spills = each.matches("button, .button, .segmented *") && each.scrollWidth > each.clientWidth + 1;
    return left < -1 || right > 361 || spills;
  })
  .map((each) => `cuts off ${each.localName}.${each.className}: ${each.textContent.trim().slice(0, 20)}`)"""


@pytest.fixture
def walk(site, owner, other):
    """Takes a page to every address, as each kind of visitor, and gathers the faults that `audit` finds."""
    world = worlds.build(owner, other)
    reviewed = starting.start(
        "quick", [owner, None, None, None], shared_dice=starting.new_dice(bytes(range(32)))
    )
    reviews.work_out(play_to_the_end(reviewed.game.id, "easy").game.id)
    # Token 2 could have captured with the 3.
    two_dice = roll(begin(owner, None, faces=[[3, 5]], position="1,30,12,-1/7,-1,-1,-1 0 0"))
    reviews.work_out(actions.resign(move(move(two_dice, 0, die=5), 0, die=3).game.id, owner).game.id)
    room = Room.objects.get()
    say(room, other, "Eight o’clock? https://meet.example.com/a-long-address-for-the-family-call")
    joining.join(room.code, world.guest, "Nani")
    win_in(room, world.guest, world.early)
    places = {
        "slow_table": table_in(room, owner, other, seats=3, turn_seconds=None, turn_hours=24),
        "slow": slow_game(owner, other, rolls=[3], position="4,10,-1,-1/20,-1,-1,-1 0 0").game.id,
        "reviewed": reviewed.game.id,
        "two_dice": two_dice.game.id,
        "open_table": table_of(owner, other, world.early, rules="teams", turn_seconds=None),
        "public_table": table_of(other, public=True, turn_seconds=None, turn_hours=24),
        "guests_table": table_of(other, world.guest),
        "house": starting.local(owner, house_rules("family", seats=4), 4, 4).game.id,
        "at_table": play_to_the_end(
            start(table_of(world.early, world.guest, rules="blitz", tokens=2, turn_seconds=None)).game.id,
            "easy",
        ).game.id,
    }
    # The profile's chart needs two games.
    skill.played(owner)
    skill.played(owner, well=False)
    # Nothing may happen by itself during the walk, since news rightly moves things on a page.
    Game.objects.update(due_at=None)
    Presence.objects.all().delete()
    grading.grade(world.places["attempt"])

    def walk(page, audit):
        faults = []
        for who, paths in PAGES.items():
            if who != "stranger":
                # An open table would notice its new visitor, and load itself again.
                page.goto("/healthz")
                sign_in(page, getattr(world, who))
                # A room would show the last visitor leaving.
                Presence.objects.all().delete()
            for path in paths.split():
                page.goto(path.format(**world.places, **places))
                found = audit()
                for opener in page.locator(SHEETS).all():
                    opener.press("Enter")
                    found += audit()
                    page.keyboard.press("Escape")
                for summary in page.locator(DETAILS).filter(visible=True).all():
                    summary.press("Enter")
                    # Opening it rightly moves what is under it.
                    found += [fault for fault in audit() if not fault.startswith("shifts")]
                if page.locator(".fold:not([open])").evaluate_all(OPEN_ALL):
                    found += [fault for fault in audit() if not fault.startswith("shifts")]
                faults += [f"{who} at {path}: {fault}" for fault in found]
        return faults

    return walk


@pytest.mark.parametrize(
    ("theme", "device", "motion"),
    [("light", NARROW, "no-preference"), ("dark", DESKTOP, "reduce")],
    ids=["light at 320 px", "dark on a desktop"],
)
def test_every_page_meets_wcag_fits_and_holds_still(visit, walk, theme, device, motion):
    page = visit("/", device, color_scheme=theme, reduced_motion=motion)
    audits.carry_axe(page)

    def audit():
        found = audits.violations(page)
        found += ["scrolls sideways"] * (audits.overflow(page) > 0)
        found += ["has an option with no span"] * page.locator(".segmented input:last-child").count()
        return found + ([f"shifts by {shift}"] if (shift := audits.layout_shift(page)) else [])

    found = walk(page, audit)
    assert not found, "\n".join(found)
    assert [problem for problem in page.problems if "status of 40" not in problem] == []


def test_every_page_fits_a_360_px_screen_with_text_at_200_percent(visit, walk):
    # Spanish has the longest words.
    page = visit("/", {"viewport": PHONE["viewport"]}, locale="es", reduced_motion="reduce")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})

    def audit():
        expect(page.locator("body")).to_have_css("font-size", "32px")
        found = page.evaluate(CUT_OFF) + ["scrolls sideways"] * (audits.overflow(page) > 0)
        buttons = [button.bounding_box() for button in page.locator(".roll, .choice").all()]
        return found + ["has a button off the screen" for box in buttons if box["y"] + box["height"] > 640]

    found = walk(page, audit)
    assert not found, "\n".join(found)


def test_a_first_visit_is_under_120_kb_and_a_move_under_4(visit, site, owner):
    table = starting.against_computers(owner, "classic")
    table = roll(rig(table, 6, 1, position="1,9,20,33/2,10,21,34/3,11,22,35/4,12,23,36 0 0"))
    page = sit(visit, table, owner, device=PHONE)
    page.evaluate("document.fonts.ready")
    sizes = dict(
        page.evaluate("performance.getEntries().map((each) => [each.name, each.encodedBodySize ?? 0])")
    )
    assert 60_000 < sum(sizes.values()) < 120_000
    for address in [address for address in sizes if "/static/" in address]:
        assert "immutable" in httpx.get(address, trust_env=False).headers["Cache-Control"]
    frames = live_frames(page, "framereceived")
    page.reload()
    with page.expect_response("**/move/") as moved:
        page.keyboard.press("1")
    page.wait_for_selector(CAN_ROLL)
    with page.expect_response("**/roll/") as rolled:
        page.keyboard.press("Space")
        page.wait_for_selector(".choice")
        page.keyboard.press("1")
    for answer in (moved.value, rolled.value):
        assert answer.headers["content-encoding"] == "gzip"
        assert int(answer.headers["content-length"]) < 4000
    # The computers' replies come down the live connection.
    until(lambda: page.evaluate("0") or any(b'"board"' in gzip.decompress(each) for each in frames if each))
    assert max(map(len, frames)) < 4000


def test_the_site_can_be_installed_and_has_an_offline_page(visit, site):
    page = visit("/", service_workers="allow")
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
    expect(page.locator("h1")).to_have_text("How to play")
