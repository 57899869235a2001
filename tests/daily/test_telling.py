"""What the site tells a player about a result that does not count."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from daily.models import Attempt, Day
from daily.services import attempts, rulings
from games.services import actions
from players.services import moderation
from players.views.profiles import results_by_mode
from tests.accounts.signing import signed_in
from tests.ludo_site.histories import make_moderator, open_day, resigned_daily

NOTICE = "A moderator struck your result in Daily #1: Scouted &lt;dice&gt;"


def after_the_day():
    return time_machine.travel(timezone.now() + timedelta(days=2))


def test_a_struck_result_gets_one_notice_and_is_marked_in_the_archive(owner):
    resigned_daily(owner)
    client = signed_in(owner)
    rulings.strike(Attempt.objects.get().id, "Scouted <dice>")
    assert "".join(client.get("/rules/").text for _visit in range(3)).count(NOTICE) == 1
    assert '<span class="badge">Struck</span>' in client.get("/").text
    assert "A moderator struck this result" in client.get("/daily/").text
    with after_the_day():
        assert '<span class="badge">Struck</span>' in client.get("/daily/archive/").text


@pytest.mark.parametrize("ruling", ["strike", "bar", "rename", "suspend"])
@pytest.mark.parametrize("first_page", [None, "/about/", "/api/v1/daily/today/"])
def test_no_notice_of_a_ruling_is_shown_once_it_is_undone(owner, ruling, first_page):
    resigned_daily(owner)
    client, moderator, attempt = signed_in(owner), make_moderator(), Attempt.objects.get()
    if ruling == "strike":
        rulings.strike(attempt.id, "Scouted")
    else:
        moderation.impose(moderator, owner, ruling, "Scouted")
    if first_page:
        client.get(first_page)
    if ruling == "strike":
        rulings.restore(attempt.id)
    else:
        moderation.lift(moderator, owner, ruling, "A mistake")
    for path in ("/about/", "/", "/players/ada/", "/accounts/settings/", reverse("suspended")):
        assert "Scouted" not in client.get(path, follow=True).text, path


def test_a_replay_from_the_archive_is_named_as_one_and_is_no_daily_result(owner):
    open_day()
    client = signed_in(owner)
    with after_the_day():
        game_id = attempts.play(owner, Day.objects.get())[0]
        assert "<strong>Past daily</strong>" in client.get("/").text
        assert "<title>Past daily" in client.get(f"/games/{game_id}/").text
        assert client.get(f"/api/v1/games/{game_id}/").json()["mode"] == "daily"
        actions.resign(game_id, owner)
        assert results_by_mode(owner) == []


def test_staff_find_a_player_their_games_and_their_results_by_a_name_that_was_reset(owner):
    resigned_daily(owner)
    moderator = make_moderator()
    moderation.impose(moderator, owner, "rename", "Rude")
    for path, term in [("games/game", " ADA "), ("daily/attempt", "ada"), ("accounts/user", "ad")]:
        assert len(signed_in(moderator).get(f"/admin/{path}/", {"q": term}).context["cl"].result_list) == 1
