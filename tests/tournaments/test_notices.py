"""Each notice has pages drawn again, so a tournament gives few."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core import notices
from live import parts
from live.pages import Page
from live.parts import Shown
from players.services import moderation
from tests.lobby.sitting import table_of
from tests.ludo_site.histories import make_moderator
from tests.parts import news_for
from tests.tournaments import running
from tournaments.models import Entrant
from tournaments.services import entries, hosting, rounds
from tournaments.services.changes import changing


@pytest.fixture
def topics(monkeypatch):
    announced = []
    monkeypatch.setattr(notices, "announce", lambda topic, **_more: announced.append(topic))
    return announced


def test_the_pages_hear_once_of_a_rounds_start_and_not_at_all_while_it_is_awaited(owner, later, topics):
    code = running.started(owner, running.people(8), "rounds")
    for game in running.running_games(code):
        running.win(running.players_in(game)[0])
    running.work()
    topics.clear()
    running.work()
    assert topics == []
    later(rounds.BREAK)
    running.work()
    assert (len(running.running_games(code)), topics.count(f"tournament:{code}")) == (4, 1)


def test_an_entrants_page_goes_to_the_first_game_without_loading_again(as_user, owner, other):
    code, client = running.tournament_of(owner, [owner, other]), as_user(other)
    page = client.get(f"/tournaments/{code}/")
    with changing(code) as tournament:
        rounds.close_entries(tournament)
    assert news_for(client, page).go is None
    running.work()
    assert news_for(client, page).go == f"/games/{running.game_of(other)}/"


@pytest.mark.parametrize("how", ["withdraws", "is removed", "loses", "wins"])
def test_every_page_of_someone_who_is_no_longer_in_hears_of_it(owner, other, stranger, topics, how):
    code = running.started(owner, [other, stranger])
    topics.clear()
    if how == "withdraws":
        entries.withdraw(code, other)
    elif how == "is removed":
        hosting.remove(code, owner, Entrant.objects.get(user=other).pk)
    else:
        running.win(other if how == "wins" else stranger)
        running.work()
    assert {*Shown("entries").topics(Page(other, "en", "http", "testserver"))} <= {*topics}


def test_any_number_of_waiting_pages_share_their_queries_and_ask_for_no_timer(owner):
    everyone = running.people(12)
    code, counts = running.tournament_of(owner, everyone), []
    for viewers in (everyone[:1], everyone[:1], everyone):
        pages = [Page(user, "en", "http", "testserver") for user in viewers]
        shown = [Shown(name, (code,)) for name in ("next", "results", "boards")]
        with CaptureQueriesContext(connection) as queries, parts.sharing({}):
            assert {each.draw(page).again_in for each in shown for page in pages} == {None}
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_name_that_a_moderator_resets_or_gives_back_changes_on_open_pages(owner, other, topics):
    shown_at = {f"tournament:{running.tournament_of(owner, [other])}", f"table:{table_of(other)}"}
    moderator = make_moderator()
    for rule in (moderation.impose, moderation.lift):
        topics.clear()
        rule(moderator, other, moderation.Kind.RENAME, "A reason")
        assert shown_at <= {*topics}
