"""Another tab, a second tap, a slow or dead line, and a busy or restored server."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Game, Step
from players.services import moderation
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.network import go_offline, hold, intercept
from tests.browser.table import (
    CAN_CHOOSE,
    CAN_ROLL,
    TWO_OUT,
    set_hidden,
    shown,
    shows,
    sign_in,
    sit,
    stop_time,
    table_on,
    unfold,
)
from tests.games.playing import play_to_the_end, rig, roll
from tests.live import until
from tests.ludo_site.histories import make_moderator

# Keeps each connection that the page opens. Nothing reaches one that is marked dead, and it does not fail.
WATCH_SOCKETS = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
      this.addEventListener("message", (event) => this.isDead && event.stopImmediatePropagation());
    }
  };
"""
# Clicks and reports in one call, since Playwright would wait for the new page before it did anything else.
SUBMIT = """async (steps) => {
  const sent = [];
  addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
  const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
  for (const step of steps) {
    if (step === "the browser's Stop") window.stop();
    else while (!document.querySelector(step).checkVisibility()) await pause();
    document.querySelector(step.startsWith("the") ? "body" : step).click();
    await pause();
  }
  return sent;
}"""
PLAY = "#play-computer"


def busy(route):
    body = json.dumps({"code": "busy", "detail": "Busy."})
    route.fulfill(status=503, headers={"Retry-After": "2"}, body=body, content_type="application/json")


def refuse_websockets(page):
    """From the next page on."""
    page.route_web_socket(re.compile("/live/"), lambda socket: socket.close())


def wait_for(page, condition):
    """Playwright's own wait_for_function needs eval, which the site's policy forbids."""
    until(lambda: page.evaluate(condition))


def test_open_boards_and_forms_go_on_working_after_another_tab_changes_the_csrf_token(visit):
    board = visit("/")
    board.click(PLAY)
    board.wait_for_selector(CAN_ROLL)
    rig(table_on(board), 3, position=TWO_OUT)
    home = board.context.new_page()
    home.goto("/")
    board.context.add_cookies([{"name": "csrftoken", "value": "x" * 32, "url": home.url}])

    board.click("#roll")
    board.wait_for_selector(CAN_CHOOSE)
    home.click(PLAY)
    home.wait_for_selector(CAN_ROLL)
    assert table_on(home).seats[0].user == table_on(board).seats[0].user


def test_a_watched_board_becomes_playable_after_its_player_signs_in_in_another_tab(visit, game, owner):
    page = visit(game.game.get_absolute_url())
    roll(rig(game, 3, position=TWO_OUT))
    sign_in(page, owner)
    set_hidden(page, False)
    page.wait_for_selector(CAN_CHOOSE)
    expect(page.locator(".resign")).to_be_visible()


def test_a_form_is_sent_once_however_long_it_takes_and_again_after_stop_back_or_a_download(visit):
    page = visit("/", PHONE)
    hold(page, "**/play/")
    steps = [PLAY, PLAY, "#slow", PLAY, "#languages [value=es]"]
    steps += ["#stop-sending", PLAY, "the browser's Stop", PLAY, "#stop-sending"]
    assert page.evaluate(SUBMIT, steps) == [True, False, False, False, True, True]
    assert not User.objects.exists()

    page.goto("/local/")
    page.tap(".go button")
    page.wait_for_selector(CAN_ROLL)
    page.go_back()
    page.check("[name=seats][value='3']")
    page.tap(".go button")
    page.wait_for_selector(CAN_ROLL)
    assert (User.objects.count(), Game.objects.count()) == (1, 2)

    page.goto("/accounts/settings/")
    unfold(page, "Your data")
    with page.expect_download():
        page.get_by_role("button", name="Download my data").tap()
    page.wait_for_selector("html:not(.sending)")
    unfold(page, "Preferences")
    page.get_by_role("button", name="Save preferences").tap()
    expect(page.get_by_text("Your preferences are saved.")).to_be_visible()


def test_a_dead_connection_is_replaced_within_30_s_and_at_once_on_coming_online_or_into_view(
    visit, game, owner
):
    page = sit(visit, game, owner)
    page.add_init_script(WATCH_SOCKETS)
    stop_time(page)
    page.reload()
    wait_for(page, "sockets[0]?.readyState === WebSocket.OPEN")
    page.evaluate("sockets[0].isDead = true")
    page.clock.run_for(15_000)
    assert page.evaluate("sockets.length") == 1
    page.clock.run_for(14_000)
    assert page.evaluate("sockets.length") == 2
    assert page.evaluate("dispatchEvent(new Event('online')), sockets.length") == 3
    set_hidden(page, False)
    wait_for(page, "sockets[3].readyState === WebSocket.OPEN")
    assert page.evaluate("sockets.map((each) => each.readyState === each.OPEN)") == [False] * 3 + [True]


def test_where_a_network_allows_no_websocket_the_board_stays_up_to_date_by_requests(visit, game):
    page = visit("/healthz")
    refuse_websockets(page)
    page.goto(game.game.get_absolute_url())
    shows(page, roll(rig(game, 3, position=TWO_OUT)).game.version)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_page_that_loses_its_line_before_its_scripts_have_run_says_so(visit, game):
    page = visit("/healthz")
    refuse_websockets(page)
    intercept(page, "**/live/", lambda route: route.abort())
    page.goto(game.game.get_absolute_url())
    expect(page.locator("#offline")).to_be_visible()


def test_after_a_restore_the_servers_board_wins_with_a_lower_or_an_equal_version(visit, site, game, owner):
    page = sit(visit, roll(rig(game, 6, 2, position=TWO_OUT)), owner)
    backup = Game.objects.get()
    page.keyboard.press("1")
    page.wait_for_selector(CAN_ROLL)
    site.stop()
    Step.objects.all().delete()
    backup.save()
    site.start()
    page.wait_for_selector(CAN_CHOOSE)
    assert (shown(page)["version"], page.locator("#log li").count()) == (1, 0)

    Game.objects.update(position="4,10,20,-1/-1,-1,-1,-1 0 0")
    set_hidden(page, False)
    expect(page.locator('.choice[value="2"]')).to_contain_text("to a start square")
    page.keyboard.press("3")
    page.wait_for_selector(CAN_ROLL)
    assert table_on(page).state.tokens[0] == (4, 10, 26, -1)


def test_an_answer_that_a_newer_one_has_overtaken_does_not_put_the_board_back(visit, game, owner):
    page = sit(visit, roll(rig(game, 6, position=TWO_OUT)), owner)
    refuse_websockets(page)
    page.reload()
    next_report = hold(page, "**/live/")
    # After a gap, the answer holds the board even if its version is the page's own.
    set_hidden(page, False)
    while "data-script" not in (old_table := (slow := next_report()).fetch()).text():
        slow.fulfill(response=old_table)
    page.keyboard.press("1")
    page.wait_for_selector(CAN_ROLL)
    slow.fulfill(response=old_table)
    # The page asks again only when it has dealt with the last answer.
    next_report()
    assert shown(page)["version"] == 2


def test_a_duellist_is_told_that_the_clock_runs_offline_and_warned_of_missed_turns(visit, site, owner, other):
    table = rig(starting.start("duel", [owner, other]), 3, position=TWO_OUT)
    Game.objects.update(missed_turns=[2, 0], due_at=None)
    page = sit(visit, table, owner, device=PHONE)
    expect(page.locator("#warning")).to_contain_text("Miss the next one, and you lose")
    go_offline(page)
    expect(page.locator("#offline")).to_contain_text("You can still lose on time")
    page.tap("#roll")
    expect(page.locator("#toast")).to_contain_text("did not get through")
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#warning")).to_contain_text("missed")
    page.tap(CAN_ROLL)
    page.wait_for_selector(CAN_CHOOSE)
    expect(page.locator("#warning")).to_be_empty()


def test_a_preference_that_cannot_be_saved_says_so_and_shows_the_saved_value(visit, game, owner):
    page = sit(visit, game, owner, "normal", device=PHONE)
    page.tap(".menu-button")
    with page.expect_response(lambda response: "preference" in response.url):
        page.tap("[value=fast]")
    go_offline(page)
    page.tap("[value=instant]")
    page.tap("[name=sound]")
    expect(page.locator("#preference-failed")).to_contain_text("could not be saved")
    expect(page.locator("[value=fast]")).to_be_checked()
    expect(page.locator("[name=sound]")).to_be_checked()
    page.context.set_offline(False)
    page.tap("[value=instant]")
    expect(page.locator("#preference-failed")).to_be_empty()
    assert User.objects.get().speed == "instant"


def test_a_busy_site_is_called_busy_and_a_refused_move_is_put_back_with_a_notice(visit, game, owner):
    page = sit(visit, roll(rig(game, 6, position=TWO_OUT)), owner)
    intercept(page, re.compile("/(games|live)/"), busy)
    page.keyboard.press("1")
    expect(page.locator("#toast")).to_contain_text("did not get through")
    expect(page.locator("#offline")).to_contain_text("The site is busy")
    page.wait_for_selector(CAN_CHOOSE)
    page.unroute_all()
    expect(page.locator("#offline")).to_be_hidden()
    page.keyboard.press("1")
    page.wait_for_selector(CAN_ROLL)


@pytest.mark.parametrize("poll", ["board", "queue", "analysis"])
def test_every_kind_of_poll_backs_off_from_a_busy_site(visit, site, owner, poll):
    dice = starting.new_dice(bytes(range(32)))
    game = starting.start("quick", [owner, None, None, None], shared_dice=dice).game
    page = visit("/")
    stop_time(page)
    refuse_websockets(page)
    if poll == "queue":
        page.goto("/lobby/")
        page.click("#join")
        page.wait_for_url("**/queue/")
    elif poll == "analysis":
        play_to_the_end(game.id, "easy")
        page.goto(f"/games/{game.id}/review/")
    else:
        page.goto(game.get_absolute_url())
    page.wait_for_load_state()
    refused = []

    def refuse(route):
        if ("/analysis/" if poll == "analysis" else "/live/") in route.request.url:
            refused.append(page.evaluate("Date.now()"))
        busy(route)

    intercept(page, re.compile("/(live|analysis)/"), refuse)
    until(lambda: page.clock.run_for(500) or len(refused) == 5, 60)
    expect(page.locator("#offline")).to_contain_text("The site is busy")
    waits = [later - earlier for earlier, later in pairwise(refused)]
    assert min(waits[1:]) > 1500, waits
    assert waits[-1] > 7500, waits


def test_a_suspended_players_next_tap_takes_them_to_the_reason(visit, game, owner):
    page = sit(visit, game, owner)
    moderation.impose(make_moderator(), owner, "suspend", "Rude to other players")
    page.keyboard.press("Space")
    expect(page.locator("main")).to_contain_text("Rude to other players")
    expect(page).to_have_url("/accounts/suspended/")
