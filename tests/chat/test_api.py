import pytest

from chat.api import NewestFirst
from tests.accounts.signing import signed_in
from tests.chat.talking import said, say


@pytest.fixture
def path(room):
    return f"/api/v1/rooms/{room.code}/messages/"


def post(user, path, body):
    return signed_in(user).post(path, body, content_type="application/json")


def test_a_repeated_key_gives_the_first_message(room, other, path):
    first, second = (post(other, path, {"text": text, "key": "k"}) for text in ["Eight?", "Nine?"])
    assert first.status_code == second.status_code == 201
    assert first.json() == second.json() == signed_in(other).get(path).json()["results"][0]
    assert first.json() | {"sent_at": ""} == {"id": 1, "name": "bram", "text": "Eight?", "sent_at": ""}
    for key in [None, None, "", ""]:
        post(other, path, {"text": "Again", "key": key})
    assert said(room) == ["Eight?", *["Again"] * 4]


def test_bad_bodies_are_refused(room, other, path):
    texts = ['""', "7", "null", r'"a\u0000"', r'"a\ud800"', r'"\u0007"', f'"{"a" * 501}"']
    keys = ["7", r'"\u0000"', r'"\ud800"', f'"{"k" * 65}"']
    for body in [
        "{}",
        *(f'{{"text": {each}}}' for each in texts),
        *(f'{{"text": "a", "key": {each}}}' for each in keys),
    ]:
        assert post(other, path, body).status_code == 400, body
    assert said(room) == []


def test_pages_come_newest_first_and_a_new_message_moves_none(room, owner, path, monkeypatch):
    monkeypatch.setattr(NewestFirst, "page_size", 2)
    for text in "abc":
        say(room, owner, text)
    client = signed_in(owner)
    first = client.get(path).json()
    say(room, owner, "d")
    second = client.get(first["next"]).json()
    assert [each["text"] for each in first["results"] + second["results"]] == ["c", "b", "a"]
    assert second["next"] is None
    assert client.get(path, {"cursor": "cD14"}).status_code == 404


def test_only_members_read_and_write_and_only_a_writer_or_the_owner_deletes(
    room, owner, other, stranger, path
):
    say(room, owner, "Hi")
    assert signed_in(stranger).get(path).status_code == post(stranger, path, {"text": "a"}).status_code == 403
    assert [signed_in(user).delete(f"{path}1/").status_code for user in (stranger, other, owner)] == [
        403,
        403,
        204,
    ]
    assert said(room) == []
