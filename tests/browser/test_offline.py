"""Offline play in Chromium. Each download takes seconds to compile, so each test covers a whole journey."""

import re
import subprocess
import sys
from dataclasses import replace

from playwright.sync_api import expect

from games.computers.levels import LEVELS_WITHOUT_NUMPY
from games.engine.house import PRESETS
from games.engine.record import to_json
from games.forms import CustomGameForm
from games.models import Game
from games.services import actions, setups, starting
from games.services.loading import load
from games.views.fragment import fragment
from tests.browser import audits
from tests.browser.conftest import PHONE
from tests.browser.table import CAN_CHOOSE, CAN_ROLL, next_moment, press, resign, shown, shows, sit
from tests.games.playing import rig, roll, wake
from tests.live import ROOT, until
from tests.offline.devices import Device, first_choice

PLAYABLE = "main:not(.pictured) #table"
PATIENCE = 240_000
CACHED = """async () => {
  const cache = await caches.open("offline");
  return (await cache.keys()).map(({ url }) => new URL(url).pathname);
}"""
CACHED_PAGES = """async () => {
  const names = await caches.keys();
  const all = await Promise.all(names.map(async (name) => (await caches.open(name)).matchAll()));
  const pages = all.flat().filter(({ headers }) => headers.get("Content-Type")?.includes("html"));
  return Promise.all(pages.map((page) => page.text()));
}"""
INSTALLED = "async () => (await caches.match('/offline/kept/release'))?.json()"
START_PYTHON = """async () => {
  const { Python } = await import("/static/offline/python.js");
  window.python = new Python(await (await caches.match("/offline/kept/release")).json());
}"""
FILL_STORAGE = """() => {
  IDBObjectStore.prototype.put = IDBObjectStore.prototype.add = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}"""
ON_HOME_SCREEN = """{
  const real = matchMedia;
  window.matchMedia = (query) => (query.includes("standalone") ? { matches: true } : real(query));
  Object.defineProperty(navigator, "connection", { value: { saveData: !localStorage.spends } });
}"""


def download(page):
    page.context.set_default_timeout(PATIENCE)
    page.goto("/offline/")
    page.dblclick("#get")
    page.wait_for_selector(".ready")


def play(page, steps=10_000):
    for _step in range(steps):
        if not (moment := next_moment(page)):
            return
        page.locator(CAN_ROLL if moment == "roll" else CAN_CHOOSE).first.click()


def open_tab(page, path):
    tab = page.context.new_page()
    tab.goto(path)
    return tab


def test_a_whole_game_is_played_with_the_server_stopped_and_then_gets_its_review(visit, site, tmp_path):
    first = visit("/", PHONE, service_workers="allow", reduced_motion="reduce")
    download(first)
    site.stop()
    page = open_tab(first, "/")
    first.close()
    audits.check_page(page)
    page.click("[href='/offline/play/']")
    page.click("#rules > summary")
    page.check("[name=rules][value=blitz]")
    page.check("[name=seats][value='2']")
    audits.check_page(page)
    (python,) = until(lambda: page.evaluate("true") and page.workers)
    page.dblclick(".go button")
    page.wait_for_selector(PLAYABLE)
    assert page.workers == [python]
    audits.check_page(page)
    page.go_back()
    page.wait_for_selector("#setup")
    until(lambda: page.evaluate("true") and page.workers not in ([], [python]))
    page.go_forward()
    page.wait_for_selector("#pieces")
    page.goto("/")
    page.dblclick("#running a")
    page.wait_for_selector(PLAYABLE)
    page.click(".menu-button")
    page.check("[name=speed][value=instant]")
    page.keyboard.press("Escape")
    play(page, 8)
    while next_moment(page) != "choose":
        play(page, 1)
    before = shown(page)

    page.reload()
    page.wait_for_selector(PLAYABLE)
    assert shown(page) | {"steps": []} == before | {"steps": []}
    expect(page.locator("#log li")).to_have_count(before["rolls"])
    press(page, "Hint")
    expect(page.locator("#toast")).to_contain_text("only online")
    page.keyboard.press("b")
    expect(page.locator("#announcer")).to_contain_text("Token 1:")
    page.click(".auto-roll")
    while page.wait_for_selector(f"#game:not(.just-pressed) {CAN_CHOOSE}, #result").get_attribute("name"):
        page.locator(CAN_CHOOSE).first.click()
    rolls = shown(page)["rolls"]

    press(page, "Review")
    expect(page.locator("#toast")).to_contain_text("The review needs the site")
    with page.expect_download() as saved:
        press(page, "Download the record")
    saved.value.save_as(tmp_path / "record.json")
    verify = [sys.executable, ROOT / "manage.py", "verify", tmp_path / "record.json"]
    assert f"All {rolls} steps follow" in subprocess.check_output(verify, text=True)

    site.start()
    page.get_by_role("button", name="Review").dblclick()
    page.wait_for_selector(".verdict:not(.working)")
    review = page.url
    page.goto("/offline/")
    expect(page.locator("[data-game]")).to_have_count(1)
    audits.check_page(page)
    page.click("#finished [data-sends-record]")
    page.wait_for_url(review)
    game = Game.objects.get()
    assert (game.mode, game.rolls, game.ending) == ("local", rolls, "home")
    assert [seat.computer for seat in load(game.id).seats] == [False, True]


def test_a_game_goes_on_offline_and_no_second_tab_full_storage_or_new_release_spoils_it(
    visit, site, game, owner
):
    table = roll(rig(game, 3, position="4,10,-1,-1/20,-1,-1,-1 0 0"))
    owner.theme, owner.look = "dark", "wood"
    page = sit(visit, table, owner, device=PHONE, service_workers="allow")
    download(page)
    page.goto(table.game.get_absolute_url())
    until(lambda: page.evaluate("fetches.some(({ url }) => url === '/offline/status/')"))
    site.stop()
    press(page, "Go on offline")
    page.wait_for_url(re.compile("/offline/games/"))
    page.wait_for_selector(PLAYABLE)
    assert (shown(page)["position"], shown(page)["die"]) == ("4,10,-1,-1/20,-1,-1,-1 0 0", 3)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("html")).to_have_attribute("data-look", "wood")

    second = open_tab(page, page.url)
    second.wait_for_selector(PLAYABLE)
    for token, tab in enumerate([page, second]):
        tab.evaluate(
            "(token) => new BroadcastChannel('test').onmessage = () => "
            "document.querySelector(`.choice[value='${token}']`).click()",
            token,
        )
    page.evaluate("new BroadcastChannel('test').postMessage('both at once')")
    for tab in (page, second):
        shows(tab, 2)
    assert shown(page)["position"] == shown(second)["position"]
    assert page.inner_text("#log") == second.inner_text("#log")

    second.evaluate(FILL_STORAGE)
    second.click("#undo")
    expect(second.locator("#toast")).to_contain_text("storage is full")
    assert shown(second)["version"] == 2
    second.goto("/")
    second.evaluate(FILL_STORAGE)
    second.click("[value=quick]")
    expect(second.locator("#toast")).to_contain_text("storage is full")
    second.click("#languages [value=ur]")
    expect(second.locator("#running")).to_contain_text("آپ کی باری")
    second.click("#languages [value=en]")
    expect(second.locator("#running")).to_contain_text("Your turn")

    # A setting that the download holds makes another release.
    old = second.evaluate(INSTALLED)
    site.environment["LUDO_TAKE_BACK_SECONDS"] = "3"
    site.settings = {"changed": True}
    site.start()
    new = second.request.get("/offline/release/").json()
    assert new["id"] != old["id"]
    with second.expect_response("**/offline/release/"):
        second.goto("/about/")
    until(lambda: new["archives"][-1]["compiled"] in second.evaluate(CACHED), 240)
    page.click("#undo")
    shows(page, 3)
    assert second.evaluate(INSTALLED)["id"] == old["id"]
    address = page.url
    page.close()
    until(lambda: second.evaluate(INSTALLED) == new, 120)
    until(lambda: old["archives"][-1]["compiled"] not in second.evaluate(CACHED))
    second.goto(address)
    second.wait_for_selector(PLAYABLE)
    assert (shown(second)["version"], shown(second)["die"]) == (3, 3)
    assert second.get_attribute("#game", "data-take-back-seconds").startswith("3")

    pages = second.evaluate(CACHED_PAGES)
    assert len(pages) > 30
    assert not [text for text in pages if "/players/" in text or table.game.id in text]
    resign(second)
    press(second, "Play again")
    second.wait_for_selector(f"{PLAYABLE} #roll")
    assert load(table.game.id).game.version == table.game.version


def test_the_download_is_unasked_only_on_a_home_screen_resumes_and_can_be_removed(visit, site):
    page = visit("/", service_workers="allow")
    page.context.set_default_timeout(PATIENCE)
    asked, refused = [], []

    def line(route):
        if len(asked) == 20 and len(refused) < 8:
            refused.append(route.abort())
        else:
            asked.append(route.request.url)
            route.continue_()

    page.context.route("**/offline/pieces/**", line)
    until(lambda: page.evaluate("!!navigator.serviceWorker.controller"))
    page.goto("/offline/")
    expect(page.locator("#get")).to_be_enabled()
    page.add_init_script(ON_HOME_SCREEN)
    page.reload()
    expect(page.locator("#get")).to_be_enabled()
    assert (asked, page.evaluate("localStorage.offline")) == ([], None)

    page.evaluate("localStorage.spends = true")
    page.reload()
    expect(page.locator("#download")).to_contain_text("The connection dropped", use_inner_text=True)
    page.wait_for_selector("[data-when=preparing]")
    assert len(asked) == len(set(asked)) > 20
    page.wait_for_selector(".ready")

    page.click("#download summary")
    page.click("#remove")
    expect(page.locator("#get")).to_be_visible()
    expect(page.locator("#get")).to_be_enabled()
    assert not page.evaluate("caches.has('offline')")
    assert page.evaluate("localStorage.offline") == "unwanted"


def test_each_set_of_rules_gives_the_same_steps_and_boards_in_pyodide_as_on_the_server(
    visit, site, owner, rf
):
    page = visit("/", service_workers="allow")
    download(page)
    # The test plays the computers' turns itself.
    site.stop()
    module = next(path for path in page.evaluate(CACHED) if "/offline/python." in path)
    page.evaluate(START_PYTHON.replace("/static/offline/python.js", module))
    request = rf.get("/")
    request.user = owner

    def in_pyodide(question):
        return page.evaluate(
            "async (text) => JSON.stringify(await python.call('answer', JSON.parse(text)))", question
        )

    def board(html):
        """An end screen's buttons differ, and its faces are served under other names."""
        story = re.findall(r'(?s)<div id="story".*?</div>', html)
        return re.sub(r"\.\w{12}\.svg", ".svg", html.partition("</ol>")[0] + "".join(story))

    for number, rules in enumerate(["classic", "duel", *PRESETS]):
        seats, level = (
            {"teams": "4", "family": "3"}.get(rules, "2"),
            LEVELS_WITHOUT_NUMPY[number % len(LEVELS_WITHOUT_NUMPY)],
        )
        fields = {"rules": rules, "tokens": "2", "seats": seats, "level": level, "mode": "duel"}
        form, seed = "new" if rules == "duel" else "play", bytes([number] * 32)
        # A device calls its player by their colour.
        owner.username, owner.avatar = "Red" if rules == "duel" else "Blue", "cat"
        owner.save()
        device = Device(form, answer=in_pyodide, **fields)
        device.use_seed(seed.hex())
        device.preferences = {"avatar": "cat"}
        setup = (
            setups.against_computers(owner, "duel", fields["level"])
            if rules == "duel"
            else (screen := CustomGameForm(fields)).is_valid() and screen.setup(owner)
        )
        loaded = starting.start(replace(setup, shared_dice=starting.new_dice(seed)))
        while not loaded.game.ending:
            game_id, version = loaded.game.id, loaded.game.version
            if device.wake:
                device.take_turn()
                loaded = wake(game_id)
            elif loaded.game.die:
                device.act("move", token=(choice := first_choice(device.html)))
                die, _colon, token = choice.rpartition(":")
                loaded = actions.move(game_id, owner, version, int(token), die=int(die or 0) or None)
            else:
                device.act("roll", auto_move="on")
                loaded = actions.roll(game_id, owner, version, auto_move=True)
            assert board(device.html) == board(fragment(request, loaded, loaded.steps_since(version))), rules
        assert device.kept["record"] == to_json(loaded.record()) | {"dice": None}
