import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from accounts import tokens
from accounts.models import User
from core import limits
from games.engine.house import house_rules
from games.engine.record import Record, RecordStep, to_json
from games.models import Game, Step
from games.services import audit
from games.services.loading import load
from offline.models import Upload
from players.services import deletion, merging
from players.views.profiles import results_by_mode
from study.services import reviews
from tests.games.engine.playouts import playout, record_of
from tests.offline.devices import Device

STORED = Path(__file__).parents[1] / "stored"
PASS = {"die": 1, "token": None}


def resigned(steps=4, seats=2, **changes):
    return {
        "format": 1,
        "rules": "classic",
        "colours": ["blue", "red", "gold"][:seats],
        "tokens": 4,
        "steps": [{"seat": number % seats, **PASS} for number in range(steps)],
        "winner": 1 if seats == 2 else None,
        "ending": "resigned",
        "dice": None,
    } | changes


@pytest.fixture
def send(owner):
    def send(record, user=owner, **fields):
        api = Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'test')}"})
        return api.post("/api/v1/records/", {"record": record, **fields}, "application/json")

    return send


def upload(client, content, **fields):
    return client.post("/offline/records/", {"record": SimpleUploadedFile("ludo.json", content), **fields})


def page_of_upload(client, record, **fields):
    review = upload(client, json.dumps(record).encode(), **fields)["Location"]
    return client.get(review.removesuffix("review/")).text


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_format_becomes_a_local_game_with_the_same_steps_that_counts_for_nothing(
    send, client, owner, number
):
    record = json.loads((STORED / f"record-format-{number}.json").read_text())
    answer = send(record)
    game = answer.json()
    assert (answer.status_code, game["mode"], game["status"]) == (201, "local", "finished")
    assert client.get(f"/api/v1/games/{game['id']}/record/").json() == record | {"dice": None}
    assert audit.fault(load(game["id"])) == ""
    assert results_by_mode(owner) == []
    assert game["id"] not in client.get(owner.get_absolute_url()).text


@pytest.mark.parametrize(
    ("changes", "fields", "said"),
    [
        ({}, {"names": ["Ana", "Bo"]}, "Ana resigned."),
        ({"winner": 0, "ending": "forfeit"}, {}, "Gold ran out of time"),
        ({"seats": 3}, {}, "Red resigned."),
        ({"seats": 3}, {"computers": [1, 2], "level": "easy"}, "Blue resigned."),
        ({"winner": None, "ending": "void", "steps": 0}, {}, "abandoned"),
        ({"winner": None, "ending": "expired"}, {}, "ran out before"),
    ],
)
def test_every_ending_has_its_page_and_its_review(send, client, changes, fields, said):
    game_id = send(resigned(**changes), **fields).json()["id"]
    reviews.work_out(game_id)
    assert said in client.get(f"/games/{game_id}/").text
    assert said in client.get(f"/games/{game_id}/review/").text


def test_someone_who_left_a_game_on_a_device_has_left_the_game_that_is_sent(client, db):
    device = Device("local", rules="family", seats="3", name0="Ana", name1="Bo", computer2="on")
    for _seat in range(2):
        device.act("roll", die="1")
    device.take_turn()
    device.act("resign")
    device.take_turn()
    device.act("roll", die="1")
    device.act("resign")
    assert "Bo resigned." in device.html
    assert "Bo resigned." in page_of_upload(client, device.kept["record"], **dict(device.kept["players"]))
    loaded = load(Game.objects.get().id)
    assert [seat.left for seat in loaded.seats] == [True, False, False]
    first, *later = loaded.steps().filter(seat=0).values_list("mover", flat=True)
    assert (first, set(later), audit.fault(loaded)) == ("person", {"computer"}, "")


def test_one_person_stays_however_many_are_said_to_have_left(client, db):
    record = to_json(Record(house_rules("family", seats=3), tuple("abc"), 4, (), ending="resigned"))
    assert "Gold resigned." in page_of_upload(client, record, **{f"left{seat}": 0 for seat in range(6)})


def test_a_record_that_stops_between_two_dice_was_given_up_by_the_seat_that_rolled_them(client, db):
    rules = house_rules("two-dice", seats=3)
    record = Record(rules, tuple("abc"), 4, (RecordStep(0, 6, 0),), ending="resigned")
    assert "Blue resigned." in page_of_upload(client, to_json(record))


def test_a_key_finds_the_same_game_but_only_for_the_same_caller(send, other):
    first, again, others = send(resigned(), key="k"), send({}, key="k"), send(resigned(), other, key="k")
    assert [each.status_code for each in (first, again, others)] == [201, 200, 201]
    assert first.json() == again.json() != others.json()
    assert [send(resigned()).status_code for _time in range(2)] == [201, 201]


@pytest.mark.parametrize(
    ("record", "fields", "fault"),
    [
        (resigned() | {"steps": [{"seat": 0, **PASS}] * 3}, {}, "steps[1] breaks the rules"),
        (resigned() | {"steps": [{"seat": 0, "die": 7, "token": 0}]}, {}, "steps[0].die must be"),
        (resigned(ending="home"), {}, "no seat has all its tokens home"),
        (resigned(dice={"commitment": "a" * 64, "seed": "b" * 64}), {}, "seed does not match"),
        (resigned(ending=None, winner=None), {}, "once it is over"),
        (resigned(limits.RECORD_STEPS + 1), {}, "up to 3000 steps"),
        ([], {}, "must be a JSON object"),
        (None, {}, "record:"),
        (resigned(), {"key": "k" * 101}, "key:"),
        (resigned(), {"computers": [0, 1]}, "computers:"),
        (resigned(), {"names": ["a", "b", "c"]}, "more names than seats"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_first_fault_and_nothing_is_stored(send, record, fields, fault):
    answer = send(record, **fields)
    assert (answer.status_code, Game.objects.count()) == (400, 0)
    assert fault in answer.json()["detail"]


def test_the_longest_record_gets_in_and_a_larger_body_does_not(send):
    assert send(resigned(limits.RECORD_STEPS)).status_code == 201
    assert Step.objects.count() == limits.RECORD_STEPS
    answer = send(resigned(padding="x" * 512 * 1024))
    assert (answer.status_code, answer.json()["detail"]) == (413, "That request is larger than 512 KiB.")


def test_a_days_limit_counts_only_games_that_were_stored(send, other, settings, monkeypatch):
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setattr(limits, "RECORDS_A_DAY", 2)
    assert [send(resigned(), key=key).status_code for key in "aabac"] == [201, 200, 201, 200, 429]
    assert 86_000 < int(send(resigned())["Retry-After"]) <= 86_400
    assert send(resigned(), other).status_code == 201
    Game.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert send(resigned(), key="c").status_code == 201


def test_a_file_gives_one_game_and_one_guest_however_it_was_saved(client, db):
    indented = json.dumps(resigned(600), indent=4, sort_keys=True).replace("\n", "\r\n")
    files = [json.dumps(resigned(600)).encode(), indented.encode("utf-8-sig"), indented.encode("utf-16")]
    addresses = {upload(client, content)["Location"] for content in files}
    assert addresses == {f"/games/{Game.objects.get().id}/review/"}
    assert User.objects.get().is_guest


@pytest.mark.parametrize(("content", "fault"), [(b"", "empty"), (b"<b>", "not JSON"), (b"{}", "is missing")])
def test_the_page_says_what_is_wrong_with_a_file_and_makes_no_guest(client, db, content, fault):
    answer = upload(client, content)
    assert (answer.status_code, User.objects.count()) == (400, 0)
    assert fault in answer.context["fault"] in answer.text


def test_a_sent_game_follows_a_guest_into_their_account_and_its_export_and_is_deleted_with_it(
    send, client, owner
):
    guest = User.objects.create(username="Guest-1", is_guest=True)
    game_id = send(resigned(), guest, key="k").json()["id"]
    merging.merge(guest, owner)
    assert send(resigned(), key="k").json()["id"] == game_id
    client.force_login(owner)
    (exported,) = json.loads(client.post("/accounts/export/").getvalue())["games"]
    assert (exported["id"], exported["record_key"]) == (game_id, "k")
    deletion.erase(owner)
    assert (Game.objects.count(), Upload.objects.count()) == (0, 0)


def test_a_record_is_no_way_to_ask_the_master_about_a_running_duel(send, client, owner, duel):
    game_id = send(resigned()).json()["id"]
    client.force_login(owner)
    assert client.get(f"/games/{game_id}/review/").status_code == 409


@pytest.mark.parametrize("seeded", [True, False])
def test_a_game_of_six_with_two_dice_keeps_its_steps_and_has_its_page(send, client, seeded):
    seed = bytes(32)
    played = record_of(playout(house_rules("party", {"dice": 2}, seats=6), 6, 3, seed), seed)
    record = to_json(played if seeded else replace(played, commitment=None, seed=None))
    game = send(record, names=list("ABCDEF"), computers=[1, 2, 3, 4, 5]).json()
    assert (record["format"], game["home"], game["winner"]) == (4, 82, record["winner"])
    assert client.get(f"/api/v1/games/{game['id']}/record/").json() == record | {"dice": None}
    assert audit.fault(load(game["id"])) == ""
    assert client.get(f"/games/{game['id']}/").status_code == 200
    assert upload(client, json.dumps(record).encode()).status_code == 302


def test_the_longest_record_of_format_4_gets_in(send):
    def of_length(steps):
        record = to_json(Record(house_rules(seats=6), tuple("abcdef"), 4, (), ending="resigned"))
        return record | {"steps": [{"seat": number % 6, **PASS} for number in range(steps)]}

    assert "up to 12000 steps" in send(of_length(limits.EXTENDED_RECORD_STEPS + 1)).json()["detail"]
    assert send(of_length(limits.EXTENDED_RECORD_STEPS)).status_code == 201
