"""Draws the icons, the link preview and the README's screenshot: `python docs/pictures.py URL`.

URL is the address of a running site, on which this plays a few turns as a guest.
"""

import shutil
import sys
from base64 import b64encode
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
# The README shows one game on a phone, in each look.
LOOKS = [("bright", "light"), ("wood", "light"), ("contrast", "dark")]
PHONES = """<style>
body { display: flex; gap: 30px; margin: 0; padding: 20px 30px; background: #dfe3f2 }
img { width: 360px; border: 5px solid #1c2140; border-radius: 22px }
</style>"""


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
    page.goto("/play/?rules=classic&seats=4&level=standard")
    page.click(".go button")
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
    page.set_viewport_size({"width": 360, "height": 640})
    page.mouse.move(0, 0)
    page.add_style_tag(content=".notices { display: none } * { animation: none !important }")
    phones = PHONES
    for look in LOOKS:
        page.evaluate(
            "([look, theme]) => Object.assign(document.documentElement.dataset, { look, theme })", look
        )
        phones += f'<img src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">'
    page.set_viewport_size({"width": 1230, "height": 690})
    page.goto("about:blank")
    page.set_content(phones)
    page.screenshot(path=DOCS / "board.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(base_url=sys.argv[1], bypass_csp=True)
        for draw in (icons, preview, screenshot):
            draw(tab)
