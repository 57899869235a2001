"""No two seats of a game are called the same, on its cards or in its log."""

from django.utils import translation

from games.colours import COMPUTER_NAMES
from games.engine.rules import CLASSIC
from games.models import Seat
from games.services import setups, starting
from games.services.loading import load
from games.viewing import view_of
from lobby.services import tables
from tests.games.playing import rig, roll
from tests.lobby.sitting import guest, start, table_of


def on_one_device(user, *names, **more):
    return starting.start(setups.local(user, CLASSIC, 4, names=names, **more))


def test_namesakes_on_one_device_differ_on_their_cards_and_in_the_api(client, owner):
    game = on_one_device(owner, "Sam", "sam", "Green").game
    names = ["Sam", "sam 2", "Green 2", "Green"]
    page = client.get(game.get_absolute_url()).text
    assert all(f'<strong class="name"><bdi>{name}</bdi>' in page for name in names)
    assert [seat["name"] for seat in client.get(f"/api/v1/games/{game.id}/").json()["seats"]] == names


def test_namesakes_stored_by_an_earlier_release_differ_in_the_log(client, db):
    table = start(table_of(guest(1), guest(2), seats=2))
    Seat.objects.update(name="Sam")
    roll(roll(rig(table, 1, 2)))
    page = client.get(table.game.get_absolute_url()).text
    assert ("Sam rolled 1" in page, "Sam 2 rolled 2" in page) == (True, True)


def test_a_person_named_like_a_computer_keeps_the_name_in_any_language(owner):
    for language in ("en", "hi"):
        with translation.override(language):
            name, visitor = str(COMPUTER_NAMES["red"]), guest(len(language) + ord(language[0]))
            code = table_of(visitor, seats=3)
            tables.sit(code, visitor, name=name)
            assert view_of(start(code), owner).names[:2] == [name, f"{name} 2"]


def test_two_people_who_have_deleted_their_accounts_differ(duel, owner):
    Seat.objects.update(user=None)
    assert view_of(load(duel.game.id), owner).names == ["Anonymous", "Anonymous 2"]


def test_a_numbered_name_leads_to_no_profile(duel, owner):
    Seat.objects.update(user=owner)
    seats = view_of(load(duel.game.id), owner).seats
    assert [(seat.name, seat.has_profile) for seat in seats] == [("ada", True), ("ada 2", False)]
