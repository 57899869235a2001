"""The manual's links lead somewhere, and the manual stays short."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.live import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "NOTICES.md"]
MOST_WORDS = 15_000
ADDRESS_ATTRIBUTES = {"link_open": "href", "image": "src"}


def blocks_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def addresses_in(tokens):
    for token in tokens:
        if token.type in ADDRESS_ATTRIBUTES:
            yield token.attrs[ADDRESS_ATTRIBUTES[token.type]]
        yield from addresses_in(token.children or [])


def anchors_of(page):
    """As GitHub makes them from the headings. A repeated one gets `-1`, `-2` and so on."""
    anchors = []
    for opening, heading in pairwise(blocks_of(page)):
        if opening.type == "heading_open":
            text = "".join(each.content for each in heading.children if each.type in ("text", "code_inline"))
            anchors.append(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-"))
    repeats = [f"{anchor}-{number}" for anchor in anchors for number in range(1, anchors.count(anchor))]
    return {*anchors, *repeats}


def leads_somewhere(page, address):
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return True
    target = page.parent / unquote(parts.path) if parts.path else page
    if not target.exists():
        return False
    return not parts.fragment or (target.suffix == ".md" and unquote(parts.fragment) in anchors_of(target))


def dead_links(page):
    return [address for address in addresses_in(blocks_of(page)) if not leads_somewhere(page, address)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_leads_to_a_file_and_its_heading(page):
    assert dead_links(page) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# Run `it`, now!\n## Again\n## Again\n```sh\n# comment\n```\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n"
        "[a](#top) [b](other.md#run-it-now) [c](other.md#again-1) [d](https://example.org/) `[e](code.md)`\n"
        "[f](gone.md) ![g](gone.png) [h](#bottom) [i](other.md#comment)\n\n"
        "| table |\n|---|\n| [j](other.md#again-2) |\n"
    )
    assert dead_links(page) == ["gone.md", "gone.png", "#bottom", "other.md#comment", "other.md#again-2"]


def test_the_manual_stays_short():
    words = {page.name: len(page.read_text(encoding="utf-8").split()) for page in MANUAL}
    assert sum(words.values()) <= MOST_WORDS, words
