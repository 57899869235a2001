"""What a player feels, in Chromium at phone size, and how long games take there."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import Run
from games.engine.house import DEFAULT_TOKENS, PRESETS, house_rules, usual_tokens
from games.engine.plans import is_real_choice
from games.engine.record import Record, RecordStep, replay
from games.engine.rules import CLASSIC, RULES
from games.engine.turns import Outcome, with_die
from games.presentation.lengths import MINUTES
from stack.site import Web, environment_with
from training.evaluation import engine_games

LATENCY_MS = 300
# These two are assumed, not measured.
SECONDS_TO_CHOOSE, SECONDS_TO_TAP_ROLL = 2.0, 0.7
READY = "#table:not(.moving) :is(#roll:not([aria-disabled]), .choice), #result"
# For each tap, the time until a frame is drawn in which the die or a token moves; for each line of the
# log, when it came.
WATCH = """() => {
  Object.assign(window, { taps: [], lines: [] });
  addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => {
      if (document.getAnimations().every((each) => each instanceof CSSAnimation)) requestAnimationFrame(look);
      else setTimeout(() => taps.push(performance.now() - timeStamp));
    };
    requestAnimationFrame(look);
  });
  const log = document.getElementById("log");
  const note = () => lines.push([log.lastChild.className, performance.now()]);
  new MutationObserver(note).observe(log, { childList: true });
}"""
TRANSFERRED = "performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"
# Plays a whole game with Auto-roll, and gives the seconds from each tap until the page takes another.
PLAY = """async () => {
  const find = (selector) => document.querySelector(selector);
  const next = () => find("#table:not(.moving) .choice[data-route]");
  const until = async (look) => {
    for (const began = Date.now(); !look(); await new Promise((resolve) => setTimeout(resolve, 20))) {
      if (Date.now() - began > 120_000) throw new Error("the game stands still");
    }
  };
  const waits = [];
  for (let button = find("[name=auto_roll]"); button; button = next()) {
    const tapped = performance.now();
    button.click();
    await until(() => next() || find("#result"));
    waits.push((performance.now() - tapped) / 1000);
    await until(() => !find(".just-pressed"));
  }
  return waits;
}"""


class Seconds(NamedTuple):
    """What the page takes to show a roll that is passed, and one that is played; and what a choice adds."""

    passed: float
    played: float
    choice: float


def taps(run: Run) -> Iterator[str]:
    page = _new_game(run, 4)
    yield f"a first visit to a board: {page.evaluate(TRANSFERRED) / 1000:.0f} KB"
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    page.evaluate(WATCH)
    while page.wait_for_selector(READY) and page.locator("#log li").count() < run.size(120):
        page.wait_for_timeout(400)
        buttons = page.locator(".choice")
        (buttons.last if buttons.count() else page.locator("#roll")).tap()
    delays, lines = page.evaluate("taps"), pairwise(page.evaluate("lines"))
    steps = [end - start for (first, start), (second, end) in lines if "blue" not in (first, second)]
    yield f"{len(delays)} taps until motion: median {median(delays):.0f} ms, worst {max(delays):.0f} ms"
    yield f"a computer's roll and move: mean {mean(steps):.0f} ms, of {len(steps)}"


def lengths(run: Run) -> Iterator[str]:
    """The page's seconds for each kind of step, times the steps of simulated games."""
    page = _new_game(run, 2)
    waits, stored = (
        page.evaluate(PLAY),
        page.request.get(page.url.replace("/games/", "/api/v1/games/") + "record/"),
    )
    steps = tuple(RecordStep(step["seat"], step["die"], step["token"]) for step in stored.json()["steps"])
    seconds = _fit(
        [*replay(Record(CLASSIC, ("0", "1"), DEFAULT_TOKENS, steps, steps[-1].seat, "home"))], waits
    )
    yield "seconds for a pass {:.2f}, for a move {:.2f}, and for a choice {:.2f} more".format(*seconds)
    for (card, seats), quoted in MINUTES.items():
        is_plain = card in RULES and seats in RULES[card].seat_counts
        rules = RULES[card] if is_plain else house_rules(card if card in PRESETS else None, seats=seats)
        players, tokens = ["standard"] * seats, usual_tokens(card)
        games = [[*engine_games.game(rules, tokens, players, seed)] for seed in range(run.size(40))]
        alone, together = (median(_minutes(game, people, seconds) for game in games) for people in (1, seats))
        yield f"{card}, {seats} seats: {alone:.1f} and {together:.1f} minutes, quoted as {quoted}"


def _new_game(run: Run, seats: int) -> Page:
    """On a phone that has nothing in its cache."""
    folder = run.cleanup.enter_context(tempfile.TemporaryDirectory())
    web = run.cleanup.enter_context(Web(Path(folder, "log"), environment_with(LUDO_DATA_DIR=folder)))
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    browser = run.cleanup.enter_context(sync_playwright()).chromium.launch(executable_path=program)
    first = browser.new_page(base_url=web.url)
    first.goto(f"/play/?rules=classic&seats={seats}")
    first.click(".go button")
    first.wait_for_selector("#roll")
    address, cookies = first.url, first.context.storage_state()
    first.close()
    page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True, storage_state=cookies)
    page.goto(address)
    return page


def _is_choice(step: Outcome) -> bool:
    return is_real_choice(with_die(step.before, step.die))


def _fit(steps: Sequence[Outcome], waits: Sequence[float]) -> Seconds:
    """By least squares, from the waits between the first seat's choices."""
    # The first stretch, which has most of the passes, begins with no choice.
    stretches = [[0, 0, 0]]
    for step in steps:
        if step.seat == 0 and _is_choice(step):
            stretches.append([0, 0, 1])
        stretches[-1][step.token is not None] += 1
    return Seconds(*np.linalg.lstsq(np.array(stretches), np.array(waits), rcond=None)[0])


def _minutes(steps: Sequence[Outcome], people: int, seconds: Seconds) -> float:
    """With people in the first seats, who tap Roll by hand, and computers in the others."""
    own = [step for step in steps if step.seat < people]
    shown = sum(seconds.passed if step.token is None else seconds.played for step in steps)
    choosing = sum(map(_is_choice, own)) * (seconds.choice + SECONDS_TO_CHOOSE)
    return (shown + choosing + sum(step.starts_roll for step in own) * SECONDS_TO_TAP_ROLL) / 60


MEASURES = [taps, lengths]
