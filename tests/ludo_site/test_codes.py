"""Codes and addresses as people paste them, for every kind of code."""

import random
from urllib.parse import quote

import pytest

from core import limits
from core.codes import LETTERS, code_in
from games.engine.rules import CLASSIC
from lobby.models import Table
from lobby.services import tables
from rooms.models import Room
from tests.rooms.forming import room_of
from tests.tournaments.running import tournament_of
from tournaments.models import Tournament

CODE = "k3v9x2m7"
PASTED = [
    " K3V9 X2M7 ",
    "k3v9-x2m7",
    "k 3 v 9 x 2 m 7",
    "ｋ３ｖ９ x२m७",
    "k3v9x2m7.",
    "<K3V9 X2M7>",
    "Code: K3V9 X2M7",
    "Code:k3v9x2m7",
    "\u200eK3V9\u200e X2M7\u200e",
    "कोडK3V9 X2M7है।",
    "Same game next Saturday 2027? Use k3v9 x2m7 when they ask, and tell Margaret/Beth.",
    "{link}",
    "{link}.",
    "{link}\u200e",
    "<{link}>",
    "({link})",
    "{link}#seats",
    "{link}?from=whatsapp",
    "{link}qr.svg",
    "[31/12, 20:15] Margaret: Come and play Ludo with me {link} at 8, or see https://example.org/saturday",
    "https://chat.example/out?u={wrapped}&h=abcd2345",
]


@pytest.fixture(params=["tables", "tournaments", "rooms"])
def page(request, owner):
    """The path of something that has CODE."""
    if request.param == "tables":
        Table.objects.create(code=CODE, **tables.Terms(CLASSIC, 2).fields())
    elif request.param == "tournaments":
        Tournament.objects.filter(code=tournament_of(owner, [])).update(code=CODE)
    else:
        Room.objects.filter(code=room_of(owner).code).update(code=CODE)
    return f"/{request.param}/{CODE}/"


def reached(client, path):
    answer = client.get(quote(path, safe="/?="), follow=True)
    return answer.status_code, answer.wsgi_request.get_full_path()


def test_the_box_finds_any_kind_of_code_in_any_text(client, page):
    link = f"https://ludo.example{page}"
    for text in PASTED:
        typed = text.format(link=link, wrapped=quote(link, safe=""))
        assert (text, client.get("/tables/", {"code": typed}).get("Location")) == (text, page)


def test_any_code_is_the_likeliest_in_its_own_link_or_as_it_is_shown():
    chance = random.Random(1)
    for _code in range(300):
        code = "".join(chance.choices(LETTERS, k=8))
        shown = f"{code[:4]} {code[4:]}".upper()
        for text in (code, f"Code: {shown}.", f"Saturday: <https://ludo.example/tournaments/{code}/screen/>"):
            assert code_in(text) == code


def test_a_code_that_finds_nothing_says_so_and_keeps_all_that_was_typed(client, db):
    typed = "Come and play Ludo with me this evening, https://ludo.example/tables/22222222/\0"
    answer = client.get("/tables/", {"code": typed})
    assert answer.status_code == 404
    assert "No table, tournament or room has that code" in answer.text
    assert f'value="{typed}"' in answer.text


def test_each_guess_in_a_text_counts_against_the_limit(client, page, settings, monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    settings.LUDO_RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "queue", (3, 60))
    assert client.get("/tables/", {"code": f"aaaaaaa2 aaaaaaa3 aaaaaaa4 {CODE}"}).status_code == 429


def test_an_address_that_a_chat_app_has_changed_reaches_its_page(client, page):
    endings = [".", ")", ">", ").", ",", "!", "*", "_", "…", "।", "۔", "\u200e", "\u200e/", " see you there"]
    changed = [start + ending for start in (page, page[:-1]) for ending in endings]
    changed += [
        page.upper(),
        f"{page.upper()}.",
        page.replace(CODE, "K3V9 X2M7"),
        page.replace("x", "\u200ex"),
    ]
    for path in changed:
        assert (path, reached(client, path)) == (path, (200, page))


@pytest.mark.parametrize("page", ["tournaments"], indirect=True)
def test_an_address_keeps_its_part_after_the_code_and_its_query(client, page):
    screen = f"{page}screen/"
    for path in (f"{page}SCREEN/", f"/tournaments/{CODE.upper()}/screen/", screen.upper(), f"{screen})."):
        assert reached(client, f"{path}?a=B") == (200, f"{screen}?a=B")


def test_the_addresses_of_other_pages_are_mended_too(client, table):
    game = table.game.get_absolute_url()
    for path, meant in [(f"{game}).", game), (game.upper(), game), ("/Rules.", "/rules/"), ("/.", "/")]:
        assert reached(client, path) == (200, meant)


@pytest.mark.parametrize(
    "path",
    ["/nowhere/.", "/नहीं/", "/tables/22222222/.", "/tables/_/", "/api/v1/presets/.", "/API/V1/PRESETS/"],
)
def test_an_address_that_means_no_page_is_still_not_found(client, db, path):
    assert reached(client, path)[0] == 404


def test_a_post_is_never_sent_to_a_guessed_address(client, page):
    assert client.post(f"{page}LEAVE/.").status_code == 404
