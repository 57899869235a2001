"""Two people with the same name can be told apart, and each keeps one name from the table into its games."""

import pytest

from accounts import presence
from accounts.models import User
from core.refusals import Conflict
from games.services import actions
from games.viewing import view_of
from lobby.models import Member
from lobby.services import seating, tables
from tests.lobby.sitting import guest, start, table_of


@pytest.fixture
def sams(db):
    return [guest(number) for number in range(3)]


@pytest.fixture
def code(owner, sams):
    code = table_of(owner)
    for user, name in zip(sams, ["Sam", "Sam", "S\u200bAM"], strict=True):
        tables.sit(code, user, name=name)
    return code


def at_the_table(client, code):
    return [seat and seat["name"] for seat in client.get(f"/api/v1/tables/{code}/").json()["seats"]]


def test_namesakes_have_the_same_names_at_the_table_and_in_each_game(client, code, owner):
    names = ["ada", "Sam", "Sam 2", "S\u200bAM 3"]
    for first in range(2):
        assert at_the_table(client, code) == names
        game = start(code)
        assert view_of(game, owner).names == names[first:] + names[:first]
        actions.make_void(game.game.id)


def test_a_name_stays_when_a_namesake_leaves_and_when_its_form_is_sent_again(client, code, sams):
    tables.sit(code, sams[1], name="Sam")
    tables.leave(code, sams[0])
    assert at_the_table(client, code) == ["ada", None, "Sam 2", "S\u200bAM 3"]


def test_someone_who_takes_anothers_name_gets_the_number(client, code, sams):
    tables.sit(code, sams[0], name="Sam 2")
    assert at_the_table(client, code)[1:3] == ["Sam 2 2", "Sam 2"]


def test_the_number_does_not_follow_a_guest_to_another_table(client, code, sams):
    assert at_the_table(client, table_of(User.objects.get(pk=sams[1].pk)))[0] == "Sam"


def test_a_refusal_says_which_of_them_it_means(code, owner, sams):
    presence.leave(sams[1].pk, seating.place_of(code))
    with pytest.raises(Conflict, match="Sam 2 is not at the table"):
        tables.start(code, owner)


def test_an_account_that_is_made_later_keeps_its_name(client, code, sams):
    for user in sams[1:]:
        tables.leave(code, user)
    tables.sit(code, User.objects.create(username="Sam"))
    assert at_the_table(client, code) == ["ada", "Sam 2", "Sam", None]
    assert start(code).seats[1].name == "Sam 2"


def test_namesakes_who_were_stored_without_numbers_are_told_apart(code):
    Member.objects.exclude(name="").update(name="Sam")
    assert [member.called for member in seating.read(code).members] == ["ada", "Sam", "Sam 2", "Sam 3"]
