import json

import pytest
from django.contrib.staticfiles import finders

from accounts.avatars import NOBODY, Avatar
from accounts.models import User
from games.colours import COLOURS
from games.services.loading import load
from games.viewing import view_of
from players.services import deletion
from tests import starting
from tests.accounts.signing import signed_in


def faces(table, viewer):
    return [seat.avatar for seat in view_of(load(table.game.id), viewer).seats]


def test_every_face_is_drawn():
    names = [*Avatar.values, NOBODY, *(f"computer-{colour}" for colour in COLOURS)]
    assert [name for name in names if not finders.find(f"avatars/{name}.svg")] == []


def test_a_visitor_picks_a_face_and_finds_it_in_settings_and_the_export(client, db):
    page = client.post("/accounts/avatar/", {"avatar": "owl"}, follow=True)
    assert 'aria-label="Owl" aria-pressed="true"' in page.text
    assert json.loads(client.post("/accounts/export/").getvalue())["account"]["avatar"] == "owl"


@pytest.mark.parametrize("sent", [{"avatar": "computer-gold"}, {"avatar": ""}, {"avatar": "cat", "seat": 6}])
def test_nobody_can_pick_a_computers_face_or_a_seat_that_there_is_not(owner, sent):
    assert signed_in(owner).post("/accounts/avatar/", sent).status_code == 400
    assert User.objects.values_list("avatar", "device_avatars").get() == ("", "")


def test_others_see_a_face_until_its_account_is_deleted(owner, other):
    signed_in(owner).post("/accounts/avatar/", {"avatar": "dog"})
    table = starting.start("duel", [owner, other])
    assert faces(table, other) == ["dog", other.shown_avatar]
    deletion.erase(owner)
    assert faces(table, other) == [NOBODY, other.shown_avatar]


@pytest.mark.parametrize("own", ["", *Avatar.values])
def test_the_seats_of_one_device_start_with_different_faces(own):
    for user_id in range(1, 20):
        assert len({User(pk=user_id, avatar=own).avatar_on_device(seat) for seat in range(6)}) == 6


def test_a_face_picked_for_a_seat_on_one_device_changes_no_other(owner):
    table = starting.local(owner)
    signed_in(owner).post("/accounts/avatar/", {"avatar": "monkey", "seat": 1})
    assert faces(table, owner) == [owner.shown_avatar, "monkey"]


def test_six_seats_can_have_the_longest_name_of_a_face_after_four_were_stored(owner):
    longest = max(Avatar.values, key=len)
    User.objects.update(device_avatars=",".join([longest] * 4))
    for seat in 4, 5:
        signed_in(owner).post("/accounts/avatar/", {"avatar": longest, "seat": seat})
    owner.refresh_from_db()
    owner.clean_fields(exclude=["password"])
    assert owner.picked_on_device == [longest] * 6
