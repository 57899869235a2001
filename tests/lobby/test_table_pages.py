import json
from datetime import timedelta

import pytest
from django.test import Client

from accounts.models import User
from core import notices
from games.engine.rules import CLASSIC
from games.models import Game
from games.services import actions, in_play
from games.services.loading import load
from lobby import tasks
from lobby.models import Member, Table
from lobby.services import seating, tables
from players.services import deletion
from tests import starting
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import guest, start, table_of
from tests.parts import draw, news_for, parts_of

TEAMS = {"rules": "teams", "seats": 4, "clock": "none"}


def poll(client, code, role="seated", state="looking", after=""):
    return draw(client, "table", code, role, after, state=state)


def press(client, code, action, **fields):
    return client.post(f"/tables/{code}/{action}/", fields, follow=True)


def test_a_link_seats_nobody_until_its_one_button_is_pressed(client, owner):
    code = table_of(owner)
    assert "<bdi>ada</bdi> invites you to play" in client.get(f"/tables/{code}/").text
    assert (User.objects.count(), Member.objects.count()) == (1, 1)
    assert "Waiting for <bdi>ada</bdi> to start" in press(client, code, "sit", name="नानी").text
    game = start(code).game
    assert poll(client, code).go == game.get_absolute_url()
    assert "नानी · guest" in client.get(f"/tables/{code}/", follow=True).text
    assert 'value="नानी"' in client.get("/tables/new/").text


def test_inviting_again_keeps_the_link_on_which_a_friend_waits_and_the_home_page_has_its_tile(
    as_user, owner, other
):
    host = as_user(owner)
    link = host.post("/tables/new/", {"rules": "classic", "seats": 2}).url
    assert f'href="{link}"' in host.get("/").text
    as_user(other).post(f"{link}sit/")
    assert host.post("/tables/new/", TEAMS).url == link
    table = Table.objects.get()
    assert (table.seats, table.house["teams"], table.turn_seconds, table.members.count()) == (
        4,
        True,
        None,
        2,
    )


def test_urdu_lists_people_with_its_own_comma_and_their_names_stay_text(as_user, owner, other, later):
    code, host = table_of(owner, other), as_user(owner)
    tables.sit(code, guest(1), name="<b>")
    later(20)
    for number in (2, 3):
        tables.wait_for_a_seat(code, guest(number), "<i>")
    home, page = (
        host.get(path, headers={"Accept-Language": "ur"}).text for path in ("/", f"/tables/{code}/")
    )
    assert "<bdi>bram</bdi>، <bdi>&lt;b&gt;</bdi>" in home
    assert (page.count("bram، &lt;b&gt;"), page.count(")، <bdi>&lt;i&gt; 2</bdi>")) == (2, 1)


def test_the_host_changes_the_rules_but_cannot_take_a_seat_from_under_anyone(as_user, owner, other, stranger):
    code = table_of(owner, other, stranger)
    tables.sit(code, other, 3)
    assert as_user(other).post(f"/tables/{code}/rules/", TEAMS).url == f"/tables/{code}/"
    assert "3 people are already" in as_user(owner).post(f"/tables/{code}/rules/", {"rules": "duel"}).text
    assert Table.objects.get().rules == "classic"
    as_user(owner).post(f"/tables/{code}/rules/", {"rules": "blitz", "seats": 3, "clock": 15})
    assert [member.user for member in seating.read(code).by_seat] == [owner, other, stranger]


def test_no_game_starts_with_someone_who_has_just_left_the_page(as_user, owner, other):
    code, friend = table_of(owner, other), as_user(other)
    poll(friend, code, state="hidden")
    assert "bram is not at the table just now" in press(as_user(owner), code, "start").text
    poll(friend, code)
    assert [as_user(owner).post(f"/tables/{code}/start/").url for _tap in range(2)] == [
        Game.objects.get().get_absolute_url()
    ] * 2


def test_a_late_tap_on_free_seat_removes_nobody_else(as_user, owner, other, stranger):
    code = table_of(owner, other)
    tables.leave(code, other)
    tables.sit(code, stranger)
    press(as_user(owner), code, "free", person=other.pk)
    assert seating.read(code).member(stranger)
    press(as_user(owner), code, "free", person=stranger.pk)
    removed = as_user(stranger)
    assert "The host has removed you" in removed.get(poll(removed, code).go, follow=True).text


def test_someone_who_leaves_in_another_tab_is_told_why_their_page_has_changed(as_user, owner, other):
    code, client = table_of(owner, other), as_user(other)
    tables.leave(code, other)
    assert "You no longer have a seat" in client.get(poll(client, code).go, follow=True).text


def test_someone_who_has_gone_does_not_hold_up_the_next_game_and_keeps_their_wins(
    as_user, owner, other, stranger, later
):
    code, host = table_of(owner, other, stranger), as_user(owner)
    actions.make_void(start(code).game.id)
    Member.objects.filter(user=other).update(wins=3)
    later(20)
    assert "Play again without <bdi>bram, cleo</bdi>" in host.get(f"/tables/{code}/").text
    assert "bram is not at the table just now" in press(host, code, "start").text
    poll(as_user(stranger), code)
    press(host, code, "start", without=f"{other.pk} {stranger.pk}")
    assert {seat.user for seat in Game.objects.get(ending="").seats.all()} == {owner, stranger, None}
    tables.wait_for_a_seat(code, other)
    assert seating.read(code).member(other).wins == 3


def test_those_who_wait_for_a_seat_keep_their_place_only_while_they_are_there(as_user, owner, other, later):
    code = table_of(owner, other, seats=2, turn_seconds=None)
    game = start(code).game
    first, *others = (guest(number) for number in range(tables.MOST_WAITING))
    for user in (first, *others):
        tables.wait_for_a_seat(code, user)
    assert "Too many people are waiting" in press(Client(), code, "watch").text
    later(20)
    watcher = as_user(first)
    news_for(watcher, watcher.get(game.get_absolute_url()))
    assert "You are watching" in press(Client(), code, "watch", name="Tom").text
    assert [each.name or each.user for each in seating.read(code).members[2:]] == [first, "Tom"]


def test_the_host_of_a_full_table_picks_a_partner_and_nobody_else_can(as_user, owner, other, stranger):
    fourth = guest()
    code = table_of(owner, other, stranger, fourth, rules="teams")
    assert "Only the table’s host" in press(as_user(other), code, "partner", person=stranger.pk).text
    for person in (fourth.pk, fourth.pk, owner.pk, 0, "x"):
        press(as_user(owner), code, "partner", person=person)
        assert [member.user for member in seating.read(code).by_seat] == [owner, other, fourth, stranger]


def test_a_guest_who_sat_down_with_no_name_can_add_one_and_keeps_the_seat(client, owner):
    code = table_of(owner)
    assert 'id="rename" open' in press(client, code, "sit").text
    assert 'id="rename">' in press(client, code, "watch", name="Nani").text
    assert seating.read(code).by_seat[1].name == "Nani"


def test_a_late_arrival_sees_the_table_change_watches_and_sits_for_the_next_game(client, owner, other):
    code = table_of(owner, other, seats=2)
    assert "This table is full" in poll(client, code, "visitor").text
    game = start(code).game
    assert "Watch the game" in poll(client, code, "visitor").text
    assert "You are watching" in press(client, code, "watch", name="Tom").text
    tables.leave(code, other)
    assert "Join the table" in client.get(game.get_absolute_url()).text
    assert code not in Client().get(game.get_absolute_url()).text
    press(client, code, "sit")
    assert [seat.name for seat in start(code).seats] == ["Tom", ""]


def test_other_pages_hear_of_the_start_and_end_of_a_game_with_a_clock_against_computers(owner, monkeypatch):
    code, topics = table_of(owner), []
    monkeypatch.setattr(notices, "announce", lambda topic, **_more: topics.append(topic))
    game = start(code).game
    assert (in_play.game_to_call_to(owner), topics.count(f"user:{owner.pk}")) == (game, 1)
    actions.resign(game.id, owner)
    assert (in_play.game_to_call_to(owner), topics.count(f"user:{owner.pk}")) == (None, 2)


def test_someone_who_is_put_into_a_game_is_called_on_any_page(as_user, owner, other, later):
    code, friend = table_of(owner, other), as_user(other)
    board = starting.against_computers(other, "quick").game.get_absolute_url()
    rules = friend.get("/rules/")
    game = start(code).game
    call = f'href="{game.get_absolute_url()}">Go to it'
    assert call in news_for(friend, rules).text
    elsewhere = table_of(other)
    for path in ("/daily/archive/", board, "/queue/", f"/tables/{elsewhere}/"):
        assert friend.get(path).text.count(call) == 1
    assert call not in friend.get(game.get_absolute_url()).text
    actions.resign(game.id, other)
    assert "Go to it" not in friend.get("/rules/").text


def test_a_hidden_tab_that_polls_does_not_make_someone_away_whose_other_tab_is_in_view(as_user, owner, later):
    code, client = table_of(owner), as_user(owner)
    parts = parts_of(client.get(f"/tables/{code}/"))

    def is_present_after(page, state):
        client.post("/live/", {"report": json.dumps({"state": state, "parts": parts}), "page": page})
        return seating.read(code).member(owner).is_present

    assert is_present_after("first", "looking")
    assert is_present_after("second", "hidden")
    assert not is_present_after("first", "hidden")


@pytest.fixture
def after_a_duel(owner, other, later):
    """The code of the table that two people from the queue get, and their finished game."""
    game = actions.resign(once_both_have_rolled(starting.start("duel", [owner, other])).game.id, other).game
    return Table.objects.get().code, game


def test_a_rematch_needs_both_swaps_the_colours_and_survives_a_double_tap(
    after_a_duel, as_user, owner, other
):
    (code, game), red, violet = after_a_duel, as_user(owner), as_user(other)
    assert red.post(f"/api/v1/tables/{code}/start/").status_code == 403
    for _tap in range(2):
        assert "Rematch offered" in press(red, code, "sit", after=game.id).text
    assert "Accept the rematch" in poll(violet, code, after=game.id).text
    rematch = load(violet.post(f"/tables/{code}/sit/").url.split("/")[2])
    assert ([seat.user for seat in rematch.seats], rematch.game.mode, rematch.game.rated) == (
        [other, owner],
        "duel",
        True,
    )
    assert poll(red, code, after=game.id).go == rematch.game.get_absolute_url()
    actions.resign(rematch.game.id, owner)
    for client in (red, violet):
        assert ">Rematch<" in poll(client, code).text


@pytest.mark.parametrize("action", ["hidden", "leaving", "withdraw"])
def test_no_rematch_starts_against_someone_who_has_left_the_page_or_withdrawn(
    after_a_duel, as_user, owner, other, action
):
    code, _game = after_a_duel
    client = as_user(owner)
    client.post(f"/tables/{code}/sit/")
    client.post(f"/tables/{code}/withdraw/") if action == "withdraw" else poll(client, code, state=action)
    assert seating.read(code).member(owner).ready == (action == "hidden")
    assert "Accept the rematch" not in poll(as_user(other), code).text
    as_user(other).post(f"/tables/{code}/sit/")
    assert Game.objects.count() == 1


def test_an_offer_of_a_rematch_counts_only_once_its_page_has_loaded_again(
    after_a_duel, as_user, owner, other
):
    code, game = after_a_duel
    for user in (owner, other):
        press(as_user(user), code, "sit", after=game.id, has_scripts="")
    poll(as_user(other), code)
    poll(as_user(other), code)
    assert Game.objects.count() == 1
    poll(as_user(owner), code)
    assert poll(as_user(owner), code).go == Game.objects.get(ending="").get_absolute_url()


def test_an_end_screen_keeps_the_screen_on_only_for_someone_who_waits_for_a_rematch(
    after_a_duel, as_user, owner
):
    (code, game), client = after_a_duel, as_user(owner)
    assert "data-stays-on" not in client.get(game.get_absolute_url()).text
    assert "data-stays-on" in press(client, code, "sit", after=game.id).text


def test_no_rematch_is_offered_against_a_deleted_player(after_a_duel, as_user, owner, other):
    deletion.erase(other)
    page = as_user(owner).get(after_a_duel[1].get_absolute_url()).text
    assert ("there is no rematch" in page, 'id="rematch"' in page) == (True, False)


def test_a_link_of_the_first_release_leads_to_the_table_with_its_code(client, owner):
    assert "invites you to play" in client.get(f"/invite/{table_of(owner)}/", follow=True).text


def test_an_unused_table_is_pruned_but_not_one_in_use_or_with_a_game_running(owner, other, later):
    _unused, visited, playing = (table_of(owner, other, turn_seconds=None) for _table in range(3))
    start(playing)
    later(timedelta(days=13))
    tables.attend(visited, other)
    later(timedelta(days=2))
    tasks.prune()
    assert set(Table.objects.values_list("code", flat=True)) == {visited, playing}


@pytest.mark.parametrize(("rules", "seats"), [("family", 4), (CLASSIC, 4), ("party", 6)])
def test_two_friends_can_start_without_computers_wherever_they_sit(as_user, owner, other, rules, seats):
    code, host = table_of(owner, rules=rules, seats=seats), as_user(owner)
    assert "just-us" not in host.get(f"/tables/{code}/").text
    tables.sit(code, other, seats - 1)
    assert "Start with just the 2 of us" in host.get(f"/tables/{code}/").text
    press(as_user(other), code, "start", just_us="on")
    assert seating.find(code).seats == seats
    press(host, code, "start", just_us="on")
    assert [seat.user for seat in seating.find(code).game.seats.order_by("index")] == [owner, other]
