"""The end screen's link to the review, which gains the verdict and the accuracy when they are ready."""

from contextlib import suppress

from django.template.loader import render_to_string

from core import limits
from core.refusals import RateLimited
from games.services import fair_play
from games.services.loading import load
from games.viewing import view_of
from live.pages import Page
from live.parts import Drawing, once, part
from study.presentation.summary import Summary
from study.services import reviews


@part("review", "review:{0}")
def review(page: Page, stamp: str, game_id: str) -> Drawing:
    """Only a player who is looking at it queues the review, and not a visitor or a hidden tab."""
    loaded = once(load, game_id)
    loaded.check_open_to(page.viewer)
    try:
        fair_play.check_review(page.viewer, loaded)
    except fair_play.InAGame:
        return _link(None)
    if data := once(reviews.stored, loaded):
        return _link(Summary(view_of(loaded, page.viewer), data))
    if page.state != "looking" or not page.viewer.is_authenticated:
        return _link(None)
    with suppress(RateLimited):
        reviews.ask(loaded, lambda: limits.check("reviews", page.request()))
    return _link(None)._replace(again_in=reviews.RETRY.total_seconds())


def _link(summary: Summary | None) -> Drawing:
    return Drawing(render_to_string("study/_review_link.html", {"summary": summary}))
