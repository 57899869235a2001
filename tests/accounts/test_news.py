"""When a player is told what a moderator has done."""

import pytest

from accounts.models import User
from players.services import moderation
from tests import starting
from tests.accounts.signing import signed_in
from tests.ludo_site.histories import make_moderator

pytestmark = pytest.mark.django_db
REASON = "Played from two accounts."


@pytest.fixture
def game(owner, other):
    return starting.start("duel", [owner, other]).game


@pytest.fixture
def barred(owner, game):
    client = signed_in(owner)
    moderation.impose(make_moderator(), owner, "bar", REASON)
    return client


@pytest.mark.parametrize("path", ["/", "/rules/", "/games/{}/"])
def test_a_notice_is_on_the_first_page_and_on_no_later_one(barred, game, path):
    assert [barred.get(path.format(game.id)).text.count(REASON) for _page in range(2)] == [1, 0]


def test_the_settings_page_always_shows_a_notice_once(barred):
    assert [barred.get("/accounts/settings/").text.count(REASON) for _page in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("GET", "/api/v1/games/", {}),
        ("GET", "/games/{}/events/", {}),
        ("GET", "/games/{}/", {"HX-Request": "true"}),
        ("GET", "/apple-touch-icon.png", {}),
        ("HEAD", "/rules/", {}),
        ("POST", "/language/", {}),
    ],
)
def test_an_answer_that_nobody_reads_leaves_the_notice(barred, owner, game, method, path, headers):
    barred.generic(method, path.format(game.id), headers=headers)
    assert REASON in signed_in(owner).get("/rules/").text


def test_a_notice_that_is_undone_before_any_page_is_never_shown(barred, owner):
    barred.get("/api/v1/games/")
    moderation.lift(User.objects.get(username="mona"), owner, "bar", "A mistake.")
    assert REASON not in barred.get("/rules/").text
