"""Draws the icons, the link preview and the README's screenshot: `python docs/pictures.py URL`.

URL is the address of a running site, on which this plays a few turns as a guest.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

DOCS = Path(__file__).resolve().parent
STATIC = DOCS.parent / "ludo_site/static/site"
READY = "#table:not(.moving) :is(#roll:not([aria-disabled]), .choice)"
PREVIEW = """
.top, .bottom, .more, .ways-in { display: none }
.page.home { width: 100%; padding: 25px 70px }
.home .hero { grid-template: "welcome picture" / 1fr 520px }
.hero .welcome h1 { font-size: 84px }
.hero .lead { font-size: 36px }
"""


def icons(page: Page) -> None:
    rounded = (STATIC / "icon.svg").read_text()
    square = rounded.replace('rx="15"', "")
    for name, size, svg in [
        ("icon-192", 192, rounded),
        ("icon-512", 512, rounded),
        ("icon-full", 512, square),
    ]:
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(f"<body style='margin: 0; overflow: hidden'>{svg}")
        page.screenshot(path=STATIC / f"{name}.png", omit_background=True)


def preview(page: Page) -> None:
    page.set_viewport_size({"width": 1200, "height": 630})
    page.goto("/")
    page.add_style_tag(content=PREVIEW)
    page.screenshot(path=STATIC / "preview.png")


def screenshot(page: Page) -> None:
    page.set_viewport_size({"width": 1280, "height": 750})
    page.goto("/")
    page.click("[value=classic]")
    page.check("[value=instant]")
    while page.wait_for_selector(READY):
        choices = page.locator(".choice")
        if choices.count() > 1 and page.locator("#log li").count() > 110:
            break
        if choices.count():
            choices.last.click()
        else:
            page.click("#roll")
        page.wait_for_timeout(400)
    page.check("[value=normal]")
    page.mouse.move(0, 0)
    page.add_style_tag(content=".notices { display: none } * { animation: none !important }")
    page.screenshot(path=DOCS / "board.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(base_url=sys.argv[1], bypass_csp=True)
        for draw in (icons, preview, screenshot):
            draw(tab)
