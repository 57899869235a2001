import json

import pytest

from accounts import blocks
from accounts.models import Alert, AlertSettings, Block, User
from chat.services import writing
from core import limits
from core.refusals import Conflict
from games.services import actions
from lobby.services import new_rooms, seating, table_games, tables
from players.services import export, merging
from rooms.services import calling
from tests.accounts.devices import give_device
from tests.accounts.signing import signed_in
from tests.chat.talking import address, opened, room_with, say, texts_in, unread, update_for
from tests.games.playing import once_both_have_rolled
from tests.lobby.sitting import guest
from tests.players.reporting import block


def listed(user):
    return signed_in(user).get("/api/v1/blocks/").json()["results"]


def test_a_block_holds_both_ways_and_sending_it_twice_makes_one(duel, owner, other, stranger):
    first, second = block(owner, duel), block(owner, duel)
    assert (first.status_code, second.status_code, first.json()["name"]) == (201, 201, "bram")
    assert listed(owner) == [first.json()] == [second.json()]
    assert [blocks.apart_from(each.pk) for each in (owner, other, stranger)] == [
        {other.pk},
        {owner.pk},
        set(),
    ]
    assert blocks.pairs_among([owner.pk, other.pk, stranger.pk]) == {frozenset([owner.pk, other.pk])}
    assert blocks.pairs_among([owner.pk, stranger.pk]) == set()


def test_nobody_can_block_themselves_or_a_computer(duel, table, owner):
    assert (block(owner, duel, seat=0).status_code, block(owner, table).status_code) == (400, 400)


def test_only_its_maker_can_undo_a_block_by_the_api_or_in_settings(duel, owner, other):
    made = block(owner, duel).json()["id"]
    signed_in(other).post(f"/accounts/blocks/{made}/undo/")
    undone = [signed_in(each).delete(f"/api/v1/blocks/{made}/").status_code for each in (other, owner, owner)]
    assert undone == [404, 204, 404]
    undo, client = f"/accounts/blocks/{block(owner, duel).json()['id']}/undo/", signed_in(owner)
    assert undo in client.get("/accounts/settings/").text
    assert "Blocked players" not in client.post(undo, follow=True).text
    assert (client.post(undo).status_code, listed(owner)) == (302, [])


def test_the_report_page_blocks_and_unblocks_and_keeps_a_begun_report(duel, owner):
    client, page = signed_in(owner), f"/report/?game={duel.game.id}&seat=1"
    for _time in range(2):
        shown = client.post(page, {"block": "on", "text": "Half a thought"}).text
    assert (len(listed(owner)), "Unblock" in shown, "Half a thought" in shown) == (1, True, True)
    client.post(page, {"block": "off"})
    assert listed(owner) == []


def test_nothing_that_the_blocked_person_can_see_changes(duel, owner, other):
    def seen():
        data = json.loads("".join(export.as_json(User.objects.get(pk=other.pk)))) | {"exported_at": None}
        pages = [client.get(path).text for path in ("/accounts/settings/", "/report/?player=ada")]
        return data, client.get("/api/v1/blocks/").json(), ["Unblock" in page for page in pages]

    client = signed_in(other)
    before = seen()
    block(owner, duel)
    assert seen() == before


def test_there_is_a_most(duel, owner, stranger, monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS", 1)
    blocks.add(owner, stranger, "cleo")
    assert block(owner, duel).json()["code"] == "too_many_blocks"


def test_blocks_follow_a_guest_into_an_account_both_ways(owner, other, stranger):
    visitor, fourth = guest(), guest(2)
    for pair in [(visitor, other), (stranger, visitor), (visitor, owner), (owner, visitor)]:
        blocks.add(*pair, "a name")
    for pair in [(visitor, fourth), (owner, fourth), (fourth, visitor), (fourth, owner)]:
        blocks.add(*pair, "a name")
    merging.merge(visitor, owner)
    expected = [(owner, other), (stranger, owner), (owner, fourth), (fourth, owner)]
    assert [(each.user, each.blocked) for each in Block.objects.order_by("id")] == expected


def test_a_block_hides_messages_from_its_maker_alone_until_it_is_undone(owner, other, stranger):
    room, client = room_with(owner, other, stranger), signed_in(owner)
    say(room, owner, "Hello")
    writing.pin(opened(room, owner), say(room, other, "Rude"))
    stamp = update_for(client, room)["stamp"]
    made = blocks.add(owner, other, "bram")
    redrawn = update_for(client, room, stamp)
    assert ("Rude" in redrawn["html"], texts_in(redrawn["html"])) == (False, ["Hello"])
    say(room, other, "Ruder")
    say(room, stranger, "Calm")
    assert texts_in(update_for(client, room, redrawn["stamp"])["html"]) == ["Calm"]
    by_api = client.get(f"/api/v1/rooms/{room.code}/messages/").json()["results"]
    assert ([each["text"] for each in by_api], unread(room, owner)) == (["Calm", "Hello"], 1)
    assert texts_in(signed_in(other).get(address(room)).text) == ["Hello", "Rude", "Ruder", "Calm"]
    blocks.remove(owner, made.pk)
    assert (len(texts_in(client.get(address(room)).text)), unread(room, owner)) == (4, 3)


def test_a_blocked_persons_messages_and_calls_bring_no_alert(owner, other, stranger):
    room = room_with(owner, other, stranger)
    for user in (owner, stranger):
        give_device(user)
        AlertSettings.objects.create(user=user, chat=True)
    blocks.add(owner, other, "bram")
    say(room, other, "Rude")
    calling.call(room.code, other)
    assert sorted(Alert.objects.values_list("user", "kind")) == [(stranger.pk, "call"), (stranger.pk, "chat")]


def test_a_block_stops_a_rematch_and_looks_like_leaving(duel, owner, other):
    actions.resign(once_both_have_rolled(duel).game.id, owner)
    code = table_games.code_of(duel.game.id)
    new_rooms.make_room(code, owner)
    tables.sit(code, owner)
    block(owner, duel)
    tables.sit(code, other)
    assert seating.find(code).games_started == 1
    assert "Your opponent has gone" in signed_in(other).get(duel.game.get_absolute_url()).text
    with pytest.raises(Conflict):
        new_rooms.make_room(code, other)


def test_after_a_block_in_the_game_the_blocked_player_sees_the_usual_end_screen(duel, owner, other):
    block(owner, once_both_have_rolled(duel))
    actions.resign(duel.game.id, owner)
    code, page = table_games.code_of(duel.game.id), duel.game.get_absolute_url()
    offers = ['id="rematch"' in signed_in(user).get(page).text for user in (owner, other)]
    assert offers == [False, True]
    new_rooms.make_room(code, other)
    with pytest.raises(Conflict):
        new_rooms.make_room(code, owner)
    for user in other, owner:
        tables.sit(code, user)
    assert seating.find(code).games_started == 1
