import pytest
from django.test import Client

from rooms.models import Room
from rooms.services import owning
from tests.accounts.signing import signed_in
from tests.rooms.forming import membership

JSON = "application/json"


def new_guest():
    token = Client().post("/api/v1/guests/").json()["token"]
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_guests_make_join_read_and_leave_a_room(day):
    mo, sam = new_guest(), new_guest()
    made = mo.post("/api/v1/rooms/", {"name": "Us", "your_name": "Mo"}, JSON)
    room = Room.objects.get()
    about = {"code": room.code, "name": "Us", "url": f"http://testserver/rooms/{room.code}/", "owner": True}
    members = [{"id": room.memberships.get().id, "name": "Mo", "present": True}]
    assert (made.status_code, made.json()) == (201, about | {"members": members, "tables": []})
    assert mo.get("/api/v1/rooms/").json() == {"results": [about]}
    call = f"/api/v1/rooms/{room.code}/"
    assert (sam.get(call).status_code, sam.get(call).json()["code"]) == (403, "not_a_member")
    joined = [sam.post(f"{call}join/", body, JSON).json() for body in ({"your_name": "mo"}, {}, "")]
    assert joined == [sam.get(call).json()] * 3
    assert ([each["name"] for each in joined[0]["members"]], joined[0]["owner"]) == (["Mo", "mo 2"], False)
    standings = sam.get(f"/api/v1/leagues/{room.code}/").json()["results"]
    assert [row["name"] for row in standings] == ["Mo", "mo 2"]
    assert [mo.post(f"{call}leave/").status_code for _call in range(2)] == [204, 204]
    assert (mo.get(call).status_code, sam.get(call).json()["owner"]) == (403, True)


def test_a_league_that_the_api_makes_is_a_room(day, owner):
    ada = signed_in(owner)
    code = ada.post("/api/v1/leagues/", {"name": "Club"}, JSON).json()["code"]
    assert ada.get(f"/api/v1/rooms/{code}/").json()["name"] == "Club"


@pytest.mark.parametrize(
    "body", [{"name": " "}, {"name": "n" * 51}, *({"name": "Us", "your_name": bad} for bad in (7, "n" * 21))]
)
def test_a_bad_room_is_refused_with_the_name_of_the_field(db, body):
    answer = new_guest().post("/api/v1/rooms/", body, JSON)
    assert (answer.status_code, answer.json()["detail"].partition(":")[0]) == (400, [*body][-1])
    assert not Room.objects.exists()


def test_members_write_and_read_and_the_owner_can_delete_what_another_wrote(room, owner, other, stranger):
    path, ada, bram = f"/api/v1/rooms/{room.code}/messages/", signed_in(owner), signed_in(other)
    sent = [bram.post(path, {"text": "Eight?", "key": "a"}, JSON) for _call in range(2)]
    own = ada.post(path, {"text": "Yes"}, JSON).json()
    assert (sent[0].status_code, ada.get(path).json()["results"]) == (201, [own, sent[0].json()])
    assert bram.delete(f"{path}{own['id']}/").status_code == 403
    assert ada.delete(f"{path}{sent[0].json()['id']}/").status_code == 204
    owning.remove(room.code, owner, membership(room, other))
    for client in (bram, signed_in(stranger)):
        assert [client.get(path).status_code, client.post(path, {"text": "Hi"}, JSON).status_code] == [
            403
        ] * 2
