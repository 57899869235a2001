import re
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from daily.models import Attempt
from daily.services import days
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, next_moment, sign_in, skip_the_middle, table_on
from tests.daily.playing import account, grade, lose, resign, win
from tests.live import until

PASSWORD = "a long password"


def press_next(page):
    """Roll or choose, and say whether the game was still on."""
    if moment := next_moment(page):
        # In the page, since by now the button may have gone: Goldie can win meanwhile.
        page.eval_on_selector_all(CAN_ROLL if moment == "roll" else CAN_CHOOSE, "(all) => all[0]?.click()")
    return bool(moment)


def test_a_guest_plays_signs_up_is_listed_and_is_struck_by_a_moderator(visit, other):
    page = visit("/", PHONE, reduced_motion="reduce")
    page.click("#daily")
    page.get_by_role("button", name="Play today’s game").click()
    page.wait_for_url(re.compile("/games/"))
    User.objects.filter(is_guest=True).update(speed="instant", pause="none")
    press_next(page)
    until(lambda: table_on(page).game.version)
    skip_the_middle(page)
    while press_next(page):
        pass
    game_id = table_on(page).game.id
    expect(page.locator("#daily-rank")).to_have_text("#1")
    expect(page.locator("#daily-streak")).to_have_text("1")
    expect(page.locator("#daily-accuracy")).to_have_text(re.compile(r"^\d+\.\d$"), timeout=60_000)
    expect(page.locator("#share-text")).to_have_value(re.compile("Accuracy"))
    expect(page.locator(".daily-plot .you")).to_be_visible()
    check_page(page)

    page.get_by_role("link", name="Sign up to keep your place").click()
    page.fill("[name=username]", "newcomer")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.get_by_role("button", name="Create my account").click()
    expect(page.locator("tr.mine").get_by_role("link", name="newcomer")).to_be_visible()
    expect(page.locator("tr.mine .rank")).to_have_text("1")

    # The site's process does not know the tests' quick hasher.
    other.is_staff, other.password = True, make_password(PASSWORD, hasher="pbkdf2_sha256")
    other.save()
    other.groups.add(Group.objects.get(name="Moderators"))
    staff = visit("/admin/")
    staff.fill("[name=username]", other.username)
    staff.fill("[name=password]", PASSWORD)
    staff.keyboard.press("Enter")
    staff.get_by_role("link", name="Daily results").click()
    staff.locator("#result_list th a").click()
    staff.get_by_role("link", name="Open the game").click()
    expect(staff.get_by_text("stays private until its day closes")).to_be_visible()
    expect(staff.locator("#replay")).to_have_count(0)
    assert game_id in staff.url
    assert Attempt.objects.get().day.dice.seed not in staff.content()
    staff.go_back()
    staff.get_by_label("Reason").fill("Scouted with a second account")
    staff.get_by_role("button", name="Strike").click()
    expect(staff.locator("#standing")).to_contain_text("Struck")

    page.reload()
    expect(page.get_by_text("A moderator struck this result: Scouted with a second account")).to_be_visible()
    expect(page.locator("tr.mine .rank")).to_have_text("–")
    assert "newcomer" not in visit(page.url).content()
    assert page.problems == []


@pytest.mark.parametrize("site_environment", [{"TZ": "Pacific/Kiritimati"}])
def test_every_time_zone_has_the_same_day_dice_and_countdown(visit):
    seen = set()
    for zone, turn in [("Etc/GMT+12", "12:00"), ("Asia/Kathmandu", "5:45"), ("Pacific/Kiritimati", "14:00")]:
        page = visit("/healthz", timezone_id=zone, locale="en-GB")
        # The device's own clock is days out, too.
        page.clock.install(time=timezone.now() + timedelta(days=3))
        page.goto("/daily/")
        expect(page.locator("daily-countdown time")).to_have_text(re.compile(f"at 0?{turn}, your time"))
        hours, minutes, seconds = map(int, page.get_by_role("timer").inner_text().split(":"))
        ends = timezone.now() + timedelta(hours=hours, minutes=minutes, seconds=seconds + 30)
        assert f"{ends:%H:%M}" == "00:00"
        seen.add((page.inner_text("#daily-title"), page.text_content("details code")))
    assert seen == {("Daily #1", days.find("today").dice.commitment)}
    page.clock.fast_forward("24:00:05")
    expect(page.get_by_role("link", name="A new daily is ready")).to_be_visible()


def test_a_result_is_shared_as_a_picture_or_as_text_with_or_without_the_browsers_help(visit, owner):
    grade(win(owner, 64), 91.5)
    page = visit("/", PHONE)
    sign_in(page, owner)
    page.goto("/daily/")
    text = page.input_value("#share-text")
    assert "Won in 64 rolls" in text

    def open_sheet(has_apis):
        page.evaluate(
            """(has) => {
                window.got = [];
                const apis = {
                    share: async ({ text, files }) => got.push(["sheet", text, files?.[0].type ?? null]),
                    canShare: () => true,
                    clipboard: { writeText: async (text) => got.push(["clipboard", text]) },
                };
                for (const [name, api] of Object.entries(apis)) {
                    const value = has ? api : undefined;
                    Object.defineProperty(navigator, name, { value, configurable: true });
                }
            }""",
            has_apis,
        )
        page.keyboard.press("Escape")
        page.dblclick("#share")
        expect(page.locator("#share-picture")).to_have_js_property("naturalWidth", 1080)

    open_sheet(has_apis=True)
    check_page(page)
    for button in ("#send-picture", "#send-text", "#copy-text"):
        page.locator(f"{button}:visible").press("Enter")
    expect(page.locator("#share-note")).to_contain_text("Copied")
    assert page.evaluate("got") == [["sheet", text, "image/png"], ["sheet", text, None], ["clipboard", text]]

    open_sheet(has_apis=False)
    expect(page.locator("#send-picture:visible, #send-text:visible")).to_have_count(0)
    with page.expect_download() as saved:
        page.press("#save-picture", "Enter")
    assert saved.value.suggested_filename == "ludo-daily-1.png"
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    page.press("#copy-text", "Enter")
    expect(page.locator("#share-text")).to_be_focused()
    selected = page.eval_on_selector("#share-text", "(e) => e.value.slice(e.selectionStart, e.selectionEnd)")
    assert (selected, page.problems) == (text, [])


def test_the_pages_are_accessible_at_320_px_in_light_and_dark(visit, owner, other):
    days.publish(days.today() - timedelta(days=3))
    grade(lose(owner), 71.5)
    grade(win(account("W" * 20)), 100)
    resign(other)
    page = visit("/healthz", {"viewport": {"width": 320, "height": 640}})
    sign_in(page, owner)
    tabs = [f"/daily/today/leaderboard/{tab}" for tab in ("", "week/")]
    for path in ["/daily/", *tabs, "/daily/archive/", "/players/ada/"]:
        page.goto(path)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            check_page(page)
