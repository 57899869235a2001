import json
from datetime import timedelta

import time_machine
from django.utils import timezone

from accounts.models import ApiToken
from games import personal_data
from games.models import DiceSequence, Step
from tests import starting
from tests.accounts.signing import become_guest, signed_in


def download(client):
    response = client.post("/accounts/export/")
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue().decode()


def test_the_export_holds_every_game_once_with_its_steps(veteran, monkeypatch):
    monkeypatch.setattr(personal_data, "BATCH", 3)
    data = json.loads(download(signed_in(veteran)))
    assert [game["mode"] for game in data["games"]] == ["table", "quick", "local", "duel", "daily"]
    assert sum(len(game["steps"]) for game in data["games"]) == Step.objects.count()
    assert [seat["name"] for seat in data["games"][2]["seats"]] == ["Granny", "Tom"]
    assert data["sanctions"][0]["reason"] == "Two accounts"


def test_the_export_holds_no_secret(veteran):
    text = download(signed_in(veteran))
    origins = {"quick": "quick", "duel": "online-duel", "daily": "daily"}
    seeds = {mode: DiceSequence.objects.get(games__origin_key=key).seed for mode, key in origins.items()}
    assert [mode for mode, seed in seeds.items() if seed in text] == ["duel"]
    assert not any(secret in text for secret in (veteran.password, ApiToken.objects.get().digest, '"mona"'))
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert seeds["daily"] in download(signed_in(veteran))


def test_a_guest_can_export_and_a_visitor_has_nothing_to(client, other):
    assert client.post("/accounts/export/").url == "/accounts/settings/"
    starting.local(other)
    guest = become_guest(client)
    data = json.loads(download(client))
    assert (data["account"]["username"], data["games"]) == (guest.username, [])


def test_exports_are_limited(owner):
    client = signed_in(owner)
    with time_machine.travel(timezone.now(), tick=False):
        statuses = [client.post("/accounts/export/").status_code for _try in range(11)]
    assert statuses == [200] * 10 + [429]
