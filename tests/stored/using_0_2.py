"""Uses `site-0.2.jsonl.gz`, once it is restored, on the day of its backup. The values are that release's."""

import json

import time_machine
from django.test import Client

from accounts.models import User
from games.models import Game, Step
from games.services import audit, loading
from ludo_site.server.web import static_files
from players.services import deletion, export
from tests.games.playing import play_to_the_end

KNOCKOUT, ROUNDS, LEAGUE, TABLE = "5x4sd5et", "deurxv54", "sjzgb9vf", "gqwztevs"
OTHER_TOURNAMENTS = ["xescmxsz", "yj67fkha", "9d45wqdj", "em4ezswh"]


@time_machine.travel("2026-12-30 12:00:20+00:00")
def check():
    static_files.collect()
    ada, client = User.objects.get(username="ada"), Client(SERVER_NAME="localhost")
    client.force_login(ada)
    assert [model.objects.count() for model in (User, Game, Step)] == [9, 29, 2939]

    def call(path):
        return client.get(f"/api/v1/{path}").json()

    def ranks(rows):
        return [(row["rank"], row["name"]) for row in rows]

    assert ranks(call(f"tournaments/{KNOCKOUT}/")["standings"]) == [
        *enumerate(["fay", "ada", "dev", "cleo", "bram"], 1)
    ]
    assert [(rank, name[:3]) for rank, name in ranks(call(f"tournaments/{ROUNDS}/")["standings"])] == [
        *enumerate(["ada", "Sam", "cle", "bra", "Sam", "dev"], 1)
    ]
    november = call(f"leagues/{LEAGUE}/?month=2026-11")["results"]
    assert [(row["name"], row["points"]) for row in november[:3]] == [("ada", 4), ("cleo", 4), ("bram", 1)]
    room = call(f"rooms/{LEAGUE}/")
    assert (room["owner"], [each["name"] for each in room["members"]]) == (True, ["ada", "bram", "cleo"])
    assert call("rooms/5dkb2r87/")["code"] == "veag47fh"
    assert User.objects.get(username="mona").has_perms(["rooms.view_room", "rooms.close_room"])
    assert [bool(seat) for seat in call(f"tables/{TABLE}/")["seats"]] == [True, True, True, False]

    games = [game["id"] for game in json.loads("".join(export.as_json(ada)))["games"]]
    pages = ["/", "/games/", "/players/ada/", f"/leagues/{LEAGUE}/", f"/tables/{TABLE}/"]
    pages += [f"/rooms/{LEAGUE}/", f"/leagues/{LEAGUE}/champions/", f"/leagues/{LEAGUE}/months/2026-11.csv"]
    pages += [f"/tournaments/{code}/" for code in (KNOCKOUT, ROUNDS, *OTHER_TOURNAMENTS)]
    pages += [f"/games/{game}/" for game in games]
    assert {client.get(page, follow=True).status_code for page in pages} == {200}

    running = Game.objects.filter(ending="").exclude(dice=None)
    assert [play_to_the_end(game.id).game.ending for game in running] == ["home"] * 6
    assert {audit.fault(loading.load(game.id)) for game in Game.objects.all()} == {""}
    for user in User.objects.all():
        deletion.erase(user)
    assert not User.objects.filter(is_active=True).exists()
    print("checked")
