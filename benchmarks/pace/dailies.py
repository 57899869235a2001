"""A site on loopback with chosen dice, and a page that plays its daily with chosen moves."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import Browser, Response

from benchmarks.load.wire import Visitor
from benchmarks.pace.lengths import Step
from stack.site import Web, environment_with

# The site, but with the given dice for every day, and without the review that follows a daily.
SERVE = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "ludo_site.settings"
django.setup()
from daily.services import grading, screening
from ludo_site import cli
screening.fair_seed = lambda version: bytes.fromhex(os.environ["BENCHMARK_SEED"])
grading.grade = lambda attempt_id: None
cli.main()
"""
# Taps as soon as the page takes a tap.
PLAY = """async ([tokens, autoRoll]) => {
  const find = (selector) => document.querySelector(selector);
  const next = () => find(`#table:not(.moving) .choice[data-route][value="${tokens[0]}"]`)
    ?? (autoRoll ? null : find('#table:not(.moving) #roll[data-action="roll"]:not([aria-disabled])'));
  const until = async (look) => {
    for (const began = Date.now(); !look(); await new Promise((resolve) => setTimeout(resolve, 20))) {
      if (Date.now() - began > 120_000) throw new Error("the game stands still");
    }
  };
  const waits = [];
  for (let button = autoRoll ? find("[name=auto_roll]") : next(); button; button = next()) {
    if (button.matches(".choice")) tokens.shift();
    const tapped = performance.now();
    button.click();
    await until(() => next() || find("#result"));
    waits.push((performance.now() - tapped) / 1000);
    await until(() => !find(".just-pressed"));
  }
  return waits;
}"""


class Site(Web):
    def __init__(self, source: Path, folder: Path, seed: bytes, take_back_seconds: float) -> None:
        folder.mkdir(exist_ok=True)
        environment = environment_with(
            PYTHONPATH=str(source),
            LUDO_DATA_DIR=str(folder),
            LUDO_TAKE_BACK_SECONDS=str(take_back_seconds),
            BENCHMARK_SEED=seed.hex(),
        )
        super().__init__(folder / "log", environment)
        self.command = [sys.executable, "-P", "-c", SERVE, "serve"]

    def processor_seconds(self) -> float:
        """Of the whole process, with its workers."""
        assert self.process
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Request(NamedTuple):
    """One of a page's requests, and the version that the game had reached before it."""

    path: str
    body: str
    version: int


class Played(NamedTuple):
    # The seconds from each tap until the page asked for another.
    waits: list[float]
    requests: list[Request]

    @property
    def taps(self) -> int:
        """One for each action that is not Auto-roll's, and one for its switch if that is on."""
        actions = [request.body for request in self.requests if request.body]
        return sum("automatic=" not in body for body in actions) + ("auto_roll=" in actions[0])


def play(browser: Browser, site: Site, steps: Sequence[Step], speed: str, auto_roll: bool) -> Played:
    """A new guest plays the daily on a phone."""
    page = browser.new_page(base_url=site.url, viewport={"width": 390, "height": 844})
    page.goto("/daily/")
    page.locator("form[action$='/play/'] button").first.click()
    page.wait_for_selector("#roll")
    page.eval_on_selector(f"[value={speed}]", "(input) => input.click()")
    address, answers = page.url, list[Response]()
    page.on("response", lambda answer: answers.append(answer))
    tokens = [step.token for step in steps if step.seat == 0 and step.is_choice]
    waits = page.evaluate(PLAY, [tokens, auto_roll])
    requests = [
        _request(answer, answer.url.removeprefix(address))
        for answer in answers
        if answer.url.startswith(address) and "/events/" not in answer.url
    ]
    page.close()
    return Played(waits, requests)


def _request(answer: Response, path: str) -> Request:
    fields = dict(parse_qsl(answer.request.post_data or ""))
    if not fields:
        return Request(path, "", int(path.partition("since=")[2]) + (answer.status == 200))
    del fields["csrfmiddlewaretoken"]
    return Request(path, urlencode(fields), int(fields["version"]))


async def replay(site: Site, requests: Sequence[Request], steps: Sequence[Step]) -> float:
    """The processor seconds that a page's requests cost, sent again for a new guest with no time between."""
    guest = Visitor(site.port)
    await guest.request("GET", "/daily/")
    before, version = site.processor_seconds(), 0
    page = (await guest.request("POST", "/daily/today/play/")).headers["location"]
    await guest.request("GET", page)
    guest.headers["HX-Request"] = "true"
    stream = await guest.stream(f"{page}events/?messages")
    for request in requests:
        while version < request.version:
            version = await stream.beyond(version)
        await guest.request("POST" if request.body else "GET", page + request.path, request.body)
    used = site.processor_seconds() - before
    stored = json.loads((await guest.request("GET", f"/api/v1{page}record/")).text)["steps"]
    guest.close()
    assert [(each["die"], each["token"]) for each in stored] == [(step.die, step.token) for step in steps]
    return used
