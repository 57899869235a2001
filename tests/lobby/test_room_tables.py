import pytest

from games.engine.house import house_rules
from games.models import Game, Result
from games.services import actions, commands, gate
from lobby import tasks
from lobby.models import Member, RoomResult, Table
from lobby.services import room_scores, seating, tables
from players.services import deletion, merging, moderation
from rooms.models import Room
from rooms.services import access, joining, owning
from tests.games.playing import play_to_the_end
from tests.lobby.sitting import guest, start, table_in, win_in
from tests.ludo_site.histories import make_moderator
from tests.parts import draw, news_for
from tests.rooms.forming import room_of
from tests.tournaments.running import people, short_rules

DAY = 24 * 3600


@pytest.fixture
def room(owner, other):
    return room_of(owner, other)


def new_game(client, room):
    return client.post(f"/rooms/{room.code}/play/").url


def shown(client, room):
    return draw(client, "room-tables", str(room.pk)).text


def score(room):
    return [
        (line.member and line.member.called, line.wins, line.games) for line in room_scores.lines(room.pk)
    ]


def seated(code):
    return [member.user for member in seating.read(code).seated]


def test_only_members_make_see_or_sit_at_a_rooms_table(as_user, client, room, owner, other, stranger):
    def make(user, code=room.code):
        return as_user(user).post("/api/v1/tables/", {"seats": 2, "room": code}, "application/json")

    assert (make(stranger).status_code, make(owner, "nowhere").status_code) == (403, 404)
    made = make(owner, f" https://ludo.example/rooms/{room.code.upper()}/ ").json()
    code, outsider = made["code"], as_user(stranger)
    assert made["room"] == room.code
    assert as_user(other).get(f"/api/v1/rooms/{room.code}/").json()["tables"] == [code]
    for answer in (
        *(outsider.get(f"{prefix}/tables/{code}/") for prefix in ("", "/api/v1")),
        *(
            outsider.post(f"{prefix}/tables/{code}/sit/", {}, "application/json")
            for prefix in ("", "/api/v1")
        ),
        client.post(f"/tables/{code}/watch/"),
        outsider.get(f"/tables/new/?room={room.code}&rules=blitz"),
        outsider.post(f"/rooms/{room.code}/play/"),
    ):
        assert answer.status_code == 403
        assert room.name not in answer.text
    assert (
        draw(outsider, "table", code, "visitor").go
        == draw(outsider, "room-tables", str(room.pk)).go
        == "reload"
    )
    assert Member.objects.count() == 1


def test_new_game_tapped_twice_or_by_two_makes_one_table_and_a_running_game_is_gone_back_to(
    as_user, room, owner, other
):
    links = {new_game(as_user(person), room) for person in (owner, owner, other)}
    table = Table.objects.get()
    assert (links, seated(table.code)) == ({table.get_absolute_url()}, [owner, other])
    game = start(table.code).game
    assert (new_game(as_user(owner), room), Table.objects.count()) == (game.get_absolute_url(), 1)


def test_new_game_that_fills_a_slow_table_starts_it_once_and_later_opens_another(
    as_user, room, owner, other, later
):
    table_in(room, owner, turn_hours=24)
    later(DAY)
    assert {new_game(as_user(other), room) for _tap in range(2)} == {Game.objects.get().get_absolute_url()}
    assert Table.objects.count() == 1
    later(120)
    new_game(as_user(other), room)
    assert list(Table.objects.values_list("turn_hours", flat=True)) == [24, 24]


def test_the_usual_rules_are_the_last_chosen_and_outlast_their_table(as_user, room, owner, other, later):
    host = as_user(owner)
    link = new_game(host, room)
    chosen = {"room": room.code, "rules": "blitz", "seats": 3, "turn_hours": 72}
    assert {host.post("/tables/new/", chosen).url for _tap in range(2)} == {link}
    later(15 * DAY)
    tasks.prune()
    assert not Table.objects.exists()
    assert "Blitz · 3 players · 72 hours a turn" in shown(as_user(other), room)
    assert 'value="72" checked' in as_user(other).get(f"/tables/new/?room={room.code}").text
    new_game(as_user(other), room)
    table = Table.objects.get()
    assert (table.rule_set.name, table.seats, table.turn_hours) == ("Blitz", 3, 72)


def test_the_rooms_page_follows_its_tables_with_sit_and_watch(as_user, room, owner, other, stranger, later):
    joining.join(room.code, stranger)
    member = as_user(stranger)
    page = member.get(room.get_absolute_url())
    code = table_in(room, owner)
    assert f'id="sit-{code}"' in news_for(member, page).text
    later(21 * 60)
    assert code not in shown(member, room)
    tables.attend(code, owner)
    assert code in shown(member, room)
    tables.sit(code, other)
    game = start(code).game
    later(DAY)
    assert f'href="{game.get_absolute_url()}"' in shown(member, room)
    assert (">Watch<" in shown(member, room), ">Your game<" in shown(as_user(other), room)) == (True, True)


def test_a_guest_has_their_rooms_name_at_its_tables(room, owner):
    nani = guest()
    joining.join(room.code, nani, "<b>Nani")
    joining.create(nani, "Office", "Mrs Rao")
    nani.refresh_from_db()
    assert seating.read(table_in(room, owner, nani)).seated[1].called == "<b>Nani"


def test_a_removed_member_loses_their_seats_but_finishes_their_game(as_user, room, owner, other):
    idle, playing = table_in(room, other, owner), table_in(room, owner, other, turn_hours=24)
    game = start(playing).game
    owning.remove(room.code, owner, access.as_member(room.code, other).pk)
    assert seated(idle) == seated(playing) == [owner]
    assert as_user(other).post(f"/tables/{idle}/sit/").status_code == 403
    assert not game.seats.filter(left=True).exists()
    play_to_the_end(game.id)
    ended = as_user(other).get(game.get_absolute_url()).text
    assert (playing in ended, room.code in ended, 'id="chat"' in ended) == (False, False, False)


def test_a_closed_room_starts_nothing_and_a_deleted_one_leaves_private_tables(as_user, room, owner, other):
    code, host = table_in(room, owner, other), as_user(owner)
    actions.make_void(game_id := start(code).game.id)
    Room.objects.update(close_reason="Spam")
    for path in (f"/tables/{code}/start/", f"/rooms/{room.code}/play/"):
        assert "A moderator closed this room" in host.post(path).text
    assert news_for(host, host.get(f"/games/{game_id}/")).go is None
    Room.objects.update(close_reason="")
    owning.delete(room.code, owner)
    assert (
        host.post(f"/api/v1/tables/{code}/messages/", {"text": "Hi"}, "application/json").status_code == 201
    )
    assert start(code).game.id != game_id


def test_the_score_outlasts_tables_and_games_and_leaves_out_void_ones(as_user, room, owner, other, later):
    for winner, loser in ((other, owner), (other, owner), (owner, other)):
        win_in(room, winner, loser)
    actions.make_void(start(table_in(room, owner, other)).game.id)
    later(15 * DAY)
    tasks.prune()
    Game.objects.all().delete()
    assert score(room) == [("bram", 2, 3), ("ada", 1, 3)]
    assert '<td class="number wins">2</td>' in shown(as_user(owner), room)
    joining.leave(room.code, other)
    assert score(room) == [("ada", 1, 3)]
    joining.join(room.code, other)
    deletion.erase(owner)
    assert (score(room), RoomResult.objects.count()) == ([("bram", 2, 3)], 3)


def test_both_partners_have_a_teams_win(db):
    four = people(4)
    room = room_of(*four)
    rules = house_rules("blitz", {"teams": True, "goal": 1}, seats=4, tokens=2)
    ended = play_to_the_end(start(table_in(room, *four, seats=4, rules=rules, turn_hours=24)).game.id)
    winners = {seat.user.username for seat in ended.seats if seat.result == Result.WON}
    assert (len(winners), {name for name, wins, _games in score(room) if wins}) == (2, winners)


def test_the_computers_win_when_no_person_does(room, owner, other):
    game = start(table_in(room, owner, other, seats=3, rules=short_rules(3), turn_seconds=None)).game
    for person in (owner, other):
        actions.resign(game.id, person)
    play_to_the_end(game.id)
    assert score(room) == [("ada", 0, 1), ("bram", 0, 1), (None, 1, 1)]


def test_a_guest_who_signs_in_adds_their_score_and_a_game_that_both_were_in_counts_once(room, owner, other):
    nani = guest()
    joining.join(room.code, nani)
    for winner, loser in ((nani, other), (nani, owner), (other, owner)):
        win_in(room, winner, loser)
    merging.merge(nani, owner)
    assert score(room) == [("ada", 2, 3), ("bram", 1, 2)]


def test_a_game_that_ends_as_a_guest_in_it_signs_in_counts_for_their_account(room, owner, other):
    nani = guest()
    joining.join(room.code, nani)
    loaded = start(table_in(room, nani, other, turn_seconds=None))
    commands.resign(loaded, other)
    merging.merge(nani, owner)
    gate.store(loaded)
    assert score(room) == [("ada", 1, 1), ("bram", 0, 1)]


def test_the_score_leaves_out_a_suspended_member(room, owner, other):
    win_in(room, other, owner)
    moderation.impose(make_moderator(), other, "suspend", "Their name")
    assert score(room) == [("ada", 0, 1)]
