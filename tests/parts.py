"""Asking for a page's live parts by a request, as a page does while it has no connection."""

import html
import json
import re
from typing import NamedTuple

from accounts import presence
from live.parts import Shown


class News(NamedTuple):
    # The markup of the parts that have changed.
    text: str
    go: str | None


def parts_of(page):
    """The stamp of each live part in this answer, by its token."""
    found = re.findall(r'<live-part id="[^"]*" data-token="(.*?)" data-stamp="(.*?)"', page.text)
    return {html.unescape(token): stamp for token, stamp in found}


def report(client, parts, state="looking", **options):
    answer = client.post("/live/", {"report": json.dumps({"state": state, "parts": parts})}, **options)
    assert answer.status_code == 200, answer.text
    updates = [json.loads(line) for line in answer.text.split("\n") if line]
    go = next((update["go"] for update in updates if update["go"]), None)
    return News("".join(update["html"] or "" for update in updates), go)


def news_for(client, page, state="looking"):
    """What has changed since this page was drawn."""
    return report(client, parts_of(page), state)


def draw(client, name, *arguments, stamp="", state="looking", **options):
    return report(client, {Shown(name, arguments).token(): stamp}, state, **options)


def is_present(user, place):
    return presence.here(place).filter(user=user).exists()
