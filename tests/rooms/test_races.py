"""Changes to one room at the same moment, on PostgreSQL."""

import pytest

from accounts.models import Alert, User
from core.refusals import Refusal
from daily.models import MonthEntry
from daily.services.leagues import settling
from players.services import deletion, merging, moderation
from rooms.models import Membership, Room
from rooms.services import access, calling, joining, owning
from tests.accounts.devices import give_device
from tests.daily.leagues.forming import table
from tests.daily.playing import DAY, account, grade, guest, win
from tests.daily.services.test_standings import at_once
from tests.ludo_site.histories import make_moderator
from tests.rooms.forming import membership, names, room_of

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def race(*actions):
    """The code of each one's refusal, or None."""

    def run(number):
        function, *arguments = actions[number]
        try:
            function(*arguments)
        except Refusal as refusal:
            return refusal.code
        return None

    return at_once(run, len(actions))


def test_six_who_race_for_the_last_two_places_leave_500_members():
    users = User.objects.bulk_create(User(username=f"p{number}") for number in range(504))
    room = room_of(users[0])
    Membership.objects.bulk_create(Membership(room=room, user=user) for user in users[1:498])
    refusals = race(*((joining.join, room.code, user) for user in users[498:]))
    assert (refusals.count(None), refusals.count("full"), access.members_of(room).count()) == (2, 4, 500)


def test_a_form_that_races_itself_acts_once():
    ann, ben = account("ann"), account("ben")
    assert race(*[(joining.create_once, ann, "Club")] * 3) == [None] * 3
    room = Room.objects.get()
    assert race(*[(joining.join, room.code, ben)] * 3) == [None] * 3
    assert race(*[(owning.replace_link, room.code, ann)] * 3) == [None] * 3
    assert (names(room), room.former_codes.count()) == (["*ann", "ben"], 1)


def test_a_room_keeps_one_owner_who_can_sign_in_whatever_races():
    moderator = make_moderator()
    for number in range(4):
        ann, ben, cat, dev, eva = users = [
            account(f"{name}{number}") for name in ("ann", "ben", "cat", "dev", "eva")
        ]
        room, second = room_of(*users), room_of(ben, eva, ann)
        code = room.code
        refusals = race(*((owning.hand_over, code, ann, membership(room, heir)) for heir in (ben, cat)))
        assert sorted(refusals, key=str) == [None, "not_the_owner"]
        owner = room.memberships.get(is_owner=True).user
        race(
            (owning.hand_over, code, owner, membership(room, dev)),
            (moderation.impose, moderator, dev, "suspend", "Abuse"),
            (deletion.erase, ann),
            (deletion.erase, ben),
            (joining.leave, code, cat),
        )
        assert (names(room), names(second)) == ([dev.username, f"*{eva.username}"], [f"*{eva.username}"])
        # The suspended player may have a claim to the room, which would keep it from being deleted.
        deletion.erase(dev)
        race((owning.delete, code, eva), (joining.join, code, cat), (joining.leave, second.code, eva))
        assert (Room.objects.count(), Membership.objects.count()) == (0, 0)


def test_a_month_is_settled_once_while_its_members_are_deleted(day, clock):
    users = [account(name) for name in ("ann", "ben", "cat", "dev")]
    rooms = [room_of(*users), room_of(*users[::-1])]
    for number, user in enumerate(users):
        grade(win(user, 1), 90 - number)
    clock.shift(30 * DAY)
    race((settling.settle_due,), (settling.settle_due,), *((deletion.erase, user) for user in users[:3]))
    assert MonthEntry.objects.count() == 8
    for room in rooms:
        assert [points for _rank, _name, points, _days in table(room, "2031-03")] == [4, 3, 2, 1]


def test_of_members_who_call_everyone_at_once_just_one_gets_through():
    callers, listener = [account(f"p{number}") for number in range(5)], account("ann")
    room = room_of(listener, *callers)
    give_device(listener)
    refusals = race(*((calling.call, room.code, user) for user in callers))
    assert (refusals.count(None), refusals.count("rate_limited")) == (1, 4)
    assert Alert.objects.get().body.startswith(callers[refusals.index(None)].username)


def test_guests_who_join_at_once_under_one_name_get_a_number_each():
    room = room_of(account("ann"))
    assert race(*((joining.join, room.code, guest(number), "Sam") for number in range(3))) == [None] * 3
    assert sorted(room.memberships.values_list("name", flat=True)) == ["", "Sam", "Sam 2", "Sam 3"]


def test_a_guest_who_signs_in_while_the_account_joins_is_a_member_once():
    for number in range(4):
        sam, ann = guest(number), account(f"ann{number}")
        room = room_of(sam)
        race((merging.merge, sam, ann), (joining.join, room.code, ann), (calling.call, room.code, sam))
        assert names(room) == [f"*{ann.username}"]
