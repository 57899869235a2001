"""Choosing a computer, beating it, and going on to the next."""

import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import tokens
from games.computers.levels import LEVELS, LEVELS_WITHOUT_NUMPY, RATINGS
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.models import Beaten, Game, Seat
from games.presentation.levels import LOOKS, face_of
from games.services import actions, gate, ladder
from games.services.loading import load
from games.viewing import view_of
from lobby.services import tables
from offline.download.pages import pages_in
from players.services import merging
from tests import starting
from tests.accounts.signing import become_guest, sign_in, signed_in
from tests.games.playing import rig, roll
from tests.games.views.test_setup import ticked
from tests.lobby.sitting import guest, start, table_of

pytestmark = pytest.mark.django_db

ABOUT_TO_WIN = "55,56,56,56/3,-1,-1,-1 0 0"


def win(table):
    table = roll(rig(table, 1, position=ABOUT_TO_WIN), auto_move=True)
    assert table.seats[0].result == "won"
    return table


def beat(user, level):
    return win(starting.against_computers(user, "one-opponent", level))


def api_of(user):
    return Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'test')}"})


def offered(page):
    return re.findall(r'type="radio" name="level" value="(\w+)"', page)


def test_every_level_has_its_own_name_and_face_and_fits_its_columns():
    assert tuple(LOOKS) == LEVELS
    assert len({str(look.name) for look in LOOKS.values()}) == len(LEVELS)
    assert all(finders.find(f"avatars/{face_of(level)}.svg") for level in LEVELS)
    for model in "games.Seat", "games.Beaten", "lobby.Table":
        assert max(map(len, LEVELS)) <= apps.get_model(model)._meta.get_field("level").max_length


def test_anyone_gets_the_levels_from_the_api_and_each_starts_a_game_and_a_table(client, owner):
    found = client.get("/api/v1/levels/").json()["results"]
    assert [(each["level"], each["rating"]) for each in found] == list(RATINGS.items())
    assert {"level": "standard", "name": "Robot", "rating": 1500} in found
    api = api_of(owner)
    for level in LEVELS:
        game = api.post("/api/v1/games/", {"mode": "quick", "level": level}, "application/json").json()
        table = api.post("/api/v1/tables/", {"seats": 2, "level": level}, "application/json").json()
        assert load(game["id"]).level == table["level"] == level


def test_the_api_and_a_form_that_name_no_level_get_standard(owner):
    api_of(owner).post("/api/v1/games/", {"mode": "quick"}, "application/json")
    signed_in(owner).post("/play/", {"rules": "family"})
    assert list(Seat.objects.filter(computer=True).values_list("level", flat=True)) == ["standard"] * 6


@pytest.mark.parametrize(
    ("mode", "level", "seats"),
    [
        ("one-opponent", "shark", [("Shark", "computer-shark")]),
        ("one-opponent", "standard", [("Goldie", "computer-gold")]),
        ("quick", "shark", [(name, "computer-shark") for name in ("Rusty", "Goldie", "Minty")]),
    ],
)
def test_a_computer_has_its_levels_face_and_its_name_too_unless_there_are_several(owner, mode, level, seats):
    view = view_of(starting.against_computers(owner, mode, level), owner)
    assert [(seat.called, seat.avatar) for seat in view.seats[1:]] == seats


def test_a_person_named_like_a_level_keeps_the_name(owner):
    visitor = guest(1)
    code = table_of(visitor, seats=2, level="shark")
    tables.sit(code, visitor, name="Shark")
    assert view_of(start(code), owner).names == ["Shark", "Shark 2"]


def test_only_a_fair_win_counts_and_counts_once(owner):
    hinted = roll(
        rig(starting.against_computers(owner, "one-opponent", "butterfly"), 6, position="4,9/3,-1 0 0")
    )
    actions.hint(hinted.game.id, owner, hinted.game.version)
    Game.objects.filter(id=hinted.game.id).update(die=None)
    win(load(hinted.game.id))
    win(starting.start("one-opponent", [owner, None], start=from_text(CLASSIC, ABOUT_TO_WIN)))
    win(starting.start("daily", [owner, None]))
    local = rig(starting.local(owner, CLASSIC, computers=[1], level="shark"), position=ABOUT_TO_WIN)
    assert roll(local, die=1, auto_move=True).game.ending == "home"
    actions.resign(starting.against_computers(owner, "one-opponent", "master").game.id, owner)
    assert ladder.beaten_by(owner) == []
    for level in "turtle", "hare", "turtle":
        beat(owner, level)
    assert ladder.beaten_by(owner) == ["hare", "turtle"]

    # The migration finds the same in the stored games. A game from a position has its own origin.
    Game.objects.exclude(start="").update(origin_key="position")
    Beaten.objects.all().delete()
    import_module("games.migrations.0014_earlier_wins_over_computers").count_earlier_wins(apps, None)
    assert ladder.beaten_by(owner) == ["hare", "turtle"]


def test_a_guests_wins_are_ticked_and_go_with_them_to_their_account(client, owner):
    visitor = become_guest(client)
    beat(owner, "easy")
    for level in "easy", "hare":
        beat(visitor, level)
    assert client.get("/play/").text.count("level-face beaten") == 2
    sign_in(client, owner.username)
    assert ladder.beaten_by(owner) == ["hare", "easy"]


def test_a_win_goes_to_the_account_if_its_guest_signs_in_during_the_last_move(owner, monkeypatch):
    visitor, store = guest(1), gate.store

    def signs_in_first(*args, **options):
        merging.merge(visitor, owner)
        store(*args, **options)

    table = starting.against_computers(visitor, "one-opponent", "shark")
    monkeypatch.setattr(gate, "store", signs_in_first)
    win(table)
    assert list(Beaten.objects.values_list("user", "level")) == [(owner.pk, "shark")]


def test_progress_reads_no_games(owner):
    with CaptureQueriesContext(connection) as queries:
        ladder.beaten_by(owner)
    assert [re.findall(r'(?:FROM|JOIN) "(\w+)"', query["sql"]) for query in queries] == [["games_beaten"]]


@pytest.mark.parametrize(
    ("rating", "beaten", "level"),
    [
        (None, [], "butterfly"),
        (None, ["hare"], "butterfly"),
        (None, ["butterfly", "standard"], "eagle"),
        (None, ["master"], "master"),
        (1490, ["master"], "standard"),
        (0, [], "hare"),
        (3000, [], "master"),
    ],
)
def test_the_suggestion_goes_by_the_rating_or_else_by_wins(rating, beaten, level):
    assert ladder.suggestion(rating, beaten) == level


@pytest.mark.parametrize(("page", "form"), [("/", "/games/new/"), ("/play/", "/play/")])
def test_the_ticked_level_follows_the_suggestion_until_the_player_picks_another(
    client, monkeypatch, page, form
):
    def rate(level):
        monkeypatch.setattr(ladder, "_raters", [lambda user: RATINGS[level]])

    def play(**changes):
        assert client.post(form, ticked(client.get(page)) | {"mode": "quick"} | changes).status_code == 302

    assert ticked(client.get(page))["level"] == "butterfly"
    play()
    rate("shark")
    assert ticked(client.get(page))["level"] == "shark"
    play(level="butterfly")
    rate("eagle")
    assert [ticked(client.get(page))[name] for name in ("level", "suggested")] == ["butterfly", "eagle"]
    play(level="eagle")
    rate("standard")
    assert ticked(client.get(page))["level"] == "standard"
    assert ticked(client.get("/play/?level=hare"))["level"] == "hare"


def test_after_a_win_the_main_button_starts_the_next_computer(owner):
    client = signed_in(owner)
    page = client.get(beat(owner, "standard").game.get_absolute_url()).text
    assert re.search(r'primary large" name="level" value="eagle">.*Next: Eagle', page)
    board = client.post("/games/new/", {"mode": "one-opponent", "level": ["standard", "eagle"]}, follow=True)
    assert board.context["view"].level == "eagle"


def test_no_next_computer_is_offered_after_a_loss_at_the_top_or_to_a_watcher(client, owner):
    lost = actions.resign(starting.against_computers(owner, "one-opponent", "easy").game.id, owner)
    for table in lost, beat(owner, "master"):
        assert 'primary large">Play again' in signed_in(owner).get(table.game.get_absolute_url()).text
    assert "Next:" not in client.get(beat(owner, "easy").game.get_absolute_url()).text


def test_offline_pages_offer_only_the_levels_that_need_no_numpy(client):
    kept = pages_in("en")
    for page in client.get("/offline/").text, kept["home"], kept["play"], kept["local"]:
        assert offered(page) == list(LEVELS_WITHOUT_NUMPY)
    for path in "/play/", "/local/", "/tables/new/", "/analysis/":
        assert offered(client.get(path).text) == list(LEVELS)
