"""All styles, scripts and templates against the oldest supported browsers, by MDN's compatibility data."""

import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.live import ROOT

CHECK = Path(__file__).parent / "compatibility"
# What a browser may lack without harm, by file.
ALLOWED = {
    # Only the look differs.
    "site.css": {"text-wrap: balance", "balance"},
    "board.css": {"(prefers-contrast: more)"},
    "table.css": {"-webkit-tap-highlight-color: transparent"},
    "result.css": {"text-wrap: balance", "balance"},
    "daily.css": {"resize: none", "none"},
    "chat.css": {"resize: none", "none"},
    "report.css": {"resize: vertical", "vertical"},
    "accounts.css": {"all"},
    "levels.css": {"(forced-colors: active)"},
    "base.html": {"blocking"},
    "alerts.html": {"blocking"},
    # The script does without it. `page` is a form's field.
    "connection.js": {"DecompressionStream", "pipeThrough", "page"},
    "forms.js": {"navigation"},
    "alerts.js": {"Notification"},
    "push.js": {"pushManager"},
    # Only a browser that has them gets a push. `page` is a push's field.
    "service-worker.js": {"getNotifications", "showNotification", "pushManager", "setAppBadge", "page"},
    "share.js": {"share", "canShare"},
    "sound.js": {"vibrate"},
    "badge.js": {"setAppBadge"},
    "screen_on.js": {"wakeLock"},
    "upkeep.js": {"connection"},
    # The library asks whether it is there. `delay` and `isError` are htmx's own names.
    "htmx-2.min.js": {"moveBefore", "startViewTransition", "delay", "isError"},
    "idiomorph-ext.min.js": {"moveBefore"},
    # Its own name.
    "sha256.min.js": {"bytes"},
}
# In any template, since they only advise the browser.
HINTS = {"autocapitalize", "autocorrect", "autofocus", "translate"}
TOO_NEW = {
    "a { color: light-dark(#fff, #000) }": ".css",
    ":root { --ink: light-dark(#fff, #000) }": ".css",
    ":root { --room: calc(100dvh - 4px) }": ".css",
    "a { height: 100dvh }": ".css",
    "a:has(b) { top: 0 }": ".css",
    "a { rotate: 3deg }": ".css",
    "a { b { top: 0 } }": ".css",
    "@container (min-width: 1px) { a { top: 0 } }": ".css",
    "@media (width < 1px) { a { top: 0 } }": ".css",
    "sheet.hidePopover()": ".js",
    "sheet.matches(':popover-open')": ".js",
    "AbortSignal.timeout(1)": ".js",
    "navigator.userActivation?.hasBeenActive": ".js",
    "requestIdleCallback(start)": ".js",
    "steps.findLast(Boolean)": ".js",
    "die.animate({ scale: [0, 1] })": ".js",
    "/(?<=a)b/.test(text)": ".js",
    "<div popover>": ".html",
    '<button popovertarget="menu">': ".html",
}


def too_new(paths):
    """Each use of a missing feature, as (path, line, code)."""
    if not (shutil.which("node") and (CHECK / "node_modules").exists()):
        pytest.skip(f"needs Node.js and ESLint: npm ci --prefix {CHECK.relative_to(ROOT)}")
    output = subprocess.check_output(["node", CHECK / "check.js", *paths], text=True)
    return [line.split("\t", 2) for line in output.splitlines()]


def test_the_site_uses_nothing_that_the_oldest_supported_browsers_lack(client, tmp_path):
    worker = tmp_path / "service-worker.js"
    worker.write_bytes(client.get("/service-worker.js").content)
    static = [path for path in ROOT.glob("*/static/**/*") if path.suffix in (".css", ".js")]
    assert {"site.css", "table.js", "idiomorph-ext.min.js"} <= {path.name for path in static}
    templates = [*ROOT.glob("templates/**/*.html"), ROOT / "templates/offline/worker.js"]
    paths = [*static, finders.find("django_htmx/htmx-2.min.js"), worker, *templates]
    uses = [use for use in too_new(paths) if not (use[0].endswith(".html") and use[2] in HINTS)]
    assert [use for use in uses if use[2] not in ALLOWED.get(Path(use[0]).name, ())] == []


def test_the_check_finds_each_kind_of_feature_that_is_too_new(tmp_path):
    samples = {str(tmp_path / f"{number}{TOO_NEW[code]}"): code for number, code in enumerate(TOO_NEW)}
    for path, code in samples.items():
        Path(path).write_text(code)
    assert {samples[path] for path, _, found in too_new(samples) if found in samples[path]} == set(TOO_NEW)
