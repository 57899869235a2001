import re

import pytest
from playwright.sync_api import expect

from games.models import Game
from games.services.loading import load
from lobby.models import Member, Ticket
from lobby.services.pairing import QUEUE
from tests import starting
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.network import go_offline, hold
from tests.browser.table import GAME, act, press, resign, set_hidden, sit
from tests.games.playing import once_both_have_rolled, rig
from tests.live import until
from tests.parts import is_present


def test_two_meet_in_the_queue_and_finish_a_duel_though_one_goes_offline(visit):
    first, second = visit("/lobby/", PHONE), visit("/lobby/")
    press(first, "Find an opponent")
    press(first, "Wait here")
    expect(first.get_by_text("Waiting for a person")).to_be_visible()
    first_user = Ticket.objects.get().user
    press(second, "Find an opponent")
    expect(second).to_have_url(GAME)
    expect(first).to_have_url(second.url)

    game = Game.objects.get()
    table = rig(load(game.id), 2, 3, 1, 1, 3, position="56,56,56,50/56,56,56,40 0 0")
    red, violet = pages = (first, second) if table.seats[0].user == first_user else (second, first)
    act(pages, game.id)
    act(pages, game.id)
    go_offline(violet)
    act(pages, game.id)
    violet.context.set_offline(False)
    expect(violet).to_have_title(re.compile("Your turn"))
    expect(violet.locator("#offline")).to_be_hidden()
    while not load(game.id).game.ending:
        act(pages, game.id)
    assert (load(game.id).game.ending, load(game.id).game.winner) == ("home", 0)

    press(violet, "Rematch")
    expect(violet.get_by_text("Rematch offered")).to_be_visible()
    press(red, "Accept the rematch")
    rematch = until(lambda: Game.objects.exclude(id=game.id).first())
    for page in pages:
        expect(page).to_have_url(re.compile(rematch.id))
    expect(violet).to_have_title(re.compile("Your turn"))
    assert red.problems == []
    assert [problem for problem in violet.problems if "ERR_INTERNET_DISCONNECTED" not in problem] == []


def test_someone_alone_gets_the_computer_and_not_a_person_who_closed_their_page(visit):
    gone, alone = visit("/lobby/"), visit("/lobby/", PHONE)
    press(gone, "Find an opponent")
    press(gone, "Wait here")
    expect(gone.get_by_text("Waiting for a person")).to_be_visible()
    expect(gone.get_by_role("timer")).not_to_contain_text("0:00")
    check_page(gone)
    gone.goto("/ratings/")
    expect(gone.locator("#searching")).to_be_visible()
    check_page(gone)
    gone.goto("about:blank")
    until(lambda: not is_present(Ticket.objects.get().user, QUEUE))
    press(alone, "Find an opponent")
    expect(alone.get_by_text("If nobody comes")).to_be_visible()
    expect(alone).to_have_url(GAME)
    expect(alone.get_by_text("you will be called")).to_be_visible()
    expect(alone).to_have_title(re.compile("Your turn"))
    assert sorted(seat.computer for seat in load(Game.objects.get().id).seats) == [False, True]
    alone.go_back()
    expect(alone.get_by_role("heading", name="Play online")).to_be_visible()
    assert alone.problems == []


def test_a_hidden_queue_tab_is_paired_with_nobody_until_it_is_looked_at(visit):
    hidden, other = visit("/lobby/", PHONE), visit("/lobby/", PHONE)
    press(hidden, "Find an opponent")
    press(hidden, "Wait here")
    expect(hidden.get_by_text("Waiting for a person")).to_be_visible()
    hidden.wait_for_load_state()
    set_hidden(hidden, True)
    until(lambda: not is_present(Ticket.objects.get().user, QUEUE))
    press(other, "Find an opponent")
    press(other, "Wait here")
    expect(other.get_by_text("Waiting for a person")).to_be_visible()
    assert not Game.objects.exists()
    set_hidden(hidden, False)
    expect(hidden).to_have_url(GAME)
    expect(other).to_have_url(hidden.url)


def end_screens(visit, winner, loser):
    """Both players' pages, after a rated duel from the queue."""
    table = once_both_have_rolled(starting.start("duel", [winner, loser]))
    pages = [sit(visit, table, user, device=PHONE) for user in (winner, loser)]
    resign(pages[1])
    for page in pages:
        expect(page.locator("#rematch")).to_be_visible()
    return pages


def test_a_rated_duels_end_screen_shows_the_change_and_a_declined_rematch(visit, owner, other):
    winner, loser = end_screens(visit, owner, other)
    expect(winner.locator("#rating-changes")).to_contain_text("1662? +162")
    press(loser, "Rematch")
    expect(winner.get_by_text("They want a rematch")).to_be_visible()
    check_page(winner)
    press(winner, "Decline")
    expect(loser.get_by_text("there is no rematch")).to_be_visible()
    winner.goto("/ratings/")
    expect(winner.get_by_role("row", name="ada 1662?")).to_be_visible()
    check_page(winner)


def accepts_in_vain(stayer, user):
    stayer.click("#rematch")
    expect(stayer.locator("#withdraw")).to_be_visible()
    expect(stayer.get_by_text("They have left the page")).to_be_visible()
    assert Game.objects.filter(seats__user=user).count() == 1


@pytest.mark.parametrize(
    ("way_out", "path"), [("Review: luck or skill?", "review"), ("New opponent", "queue")]
)
def test_leaving_withdraws_a_rematch_even_while_the_next_page_is_loading(visit, owner, other, way_out, path):
    leaver, stayer = end_screens(visit, owner, other)
    leaver.dblclick("#rematch")
    expect(leaver.locator("#withdraw")).to_be_visible()
    expect(stayer.locator("#rematch")).to_have_text("Accept the rematch")
    leaver.wait_for_load_state()
    next_page = hold(leaver, f"**/{path}/")
    leaver.get_by_text(way_out).click(no_wait_after=True)
    next_page()
    expect(stayer.locator("#rematch")).to_have_text("Rematch")
    until(lambda: not Member.objects.get(user=owner).ready)
    accepts_in_vain(stayer, other)


def test_no_rematch_starts_with_someone_who_left_while_their_offer_was_loading(visit, owner, other):
    leaver, stayer = end_screens(visit, owner, other)
    next_script = hold(leaver, "**/site/site.*.js")
    leaver.click("#rematch", no_wait_after=True)
    next_script()
    leaver.close()
    accepts_in_vain(stayer, other)
