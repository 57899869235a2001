"""Every route, walked by everyone. `routes.txt` says what each of them must get."""

import base64
import html
import re
from copy import deepcopy
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve

from accounts.models import ApiToken
from games.models import DiceSequence, Game
from live.parts import RELOAD, Shown
from tests.accounts.signing import signed_in
from tests.guards import world as worlds
from tests.parts import report

pytestmark = pytest.mark.slow

LINES = Path(__file__).with_name("routes.txt").read_text().splitlines()
EXPECTED = {line.split()[0]: line.split()[1:] for line in LINES if line.startswith("/")}
CAST = ["stranger", "guest", "other", "moderator"]


@pytest.fixture
def world(owner, other, settings):
    settings.LUDO_RATE_LIMITS = False
    return worlds.build(owner, other)


def walk(world, who):
    """Each route's answers to a GET and a POST, every one from the same state of the site."""
    client = Client()
    if who != "stranger":
        client.force_login(getattr(world, who))
    cookies = client.cookies
    for route in EXPECTED:
        for method in ("get", "post"):
            client.cookies = deepcopy(cookies)
            path = route.format(**world.places)
            with transaction.atomic():
                if method == "get":
                    yield route, client.get(path)
                else:
                    kind = {"content_type": "application/json"} if path.startswith("/api/") else {}
                    yield route, client.post(path, {"version": 1, "token": 0}, **kind)
                transaction.set_rollback(True)


def routes_under(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        yield from routes_under(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def holds_seed(text, dice):
    spellings = [dice.seed, dice.seed.upper(), base64.b64encode(bytes.fromhex(dice.seed)).decode()]
    return any(spelling[:24] in text for spelling in spellings)


def test_the_table_knows_every_route(world):
    known = {resolve(route.format(**world.places).partition("?")[0]).route for route in EXPECTED}
    assert set(routes_under(get_resolver().url_patterns)) - known == set()


# The walks for a seed, below, are on SQLite.
@pytest.mark.postgres
@pytest.mark.parametrize("who", CAST)
def test_everyone_gets_their_answer_and_nobody_changes_what_is_the_owners(world, who):
    def owners_things():
        games = Game.objects.filter(id__in=[world.places["solo"], world.places["daily"]]).order_by("id")
        return list(games.values()), ApiToken.objects.filter(user=world.owner).count()

    before, got = owners_things(), {route: [] for route in EXPECTED}
    for route, answer in walk(world, who):
        got[route].append(str(answer.status_code))
        assert owners_things() == before, route
        assert "default-src 'self'" in answer["Content-Security-Policy"], route
        text = answer.getvalue().decode()
        if text.lstrip().lower().startswith("<!doctype") and not route.startswith("/admin/"):
            assert len(re.findall(r"<h1\b", text)) == 1, route
    column = CAST.index(who)
    assert {route: "/".join(codes) for route, codes in got.items()} == {
        route: row[column] for route, row in EXPECTED.items()
    }


@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["stranger", "owner", "early", "superuser"])
def test_no_answer_holds_an_unrevealed_seed(world, who):
    seen = set()
    for route, answer in walk(world, who):
        text = (answer.serialize_headers() + answer.getvalue()).decode()
        # Read afresh, since a request that ends a game rightly reveals its seed.
        for dice in DiceSequence.objects.all():
            if holds_seed(text, dice):
                assert dice.revealed_seed, route
                seen.add(route)
    assert "/api/v1/games/{played}/" in seen, "the search must be able to find a seed"


@pytest.mark.sqlite
def test_no_live_part_of_the_owners_pages_gives_anyone_a_seed_or_the_owners_daily(world):
    own, tokens = signed_in(world.owner), set()
    for route in EXPECTED:
        if not route.startswith(("/admin/", "/api/")):
            page = own.get(route.format(**world.places)).getvalue().decode()
            tokens |= {*map(html.unescape, re.findall(r'data-(?:token|live)="([a-z_]+[ :].+?)"', page))}
    names = {Shown.from_token(token).name for token in tokens}
    assert {"board", "call", "table", "results"} <= names
    daily = Shown("board", (world.places["daily"],)).token()
    assert report(own, {daily: ""}).text
    for client in (own, Client(), signed_in(world.early), signed_in(world.superuser)):
        text = "".join(report(client, {token: "0?"}).text for token in tokens)
        assert all(dice.revealed_seed for dice in DiceSequence.objects.all() if holds_seed(text, dice))
        assert client is own or report(client, {daily: ""}) == ("", RELOAD)


def test_every_change_needs_the_csrf_token_even_from_a_guest(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.guest)
    paths = [route.format(**world.places) for route in EXPECTED]
    statuses = {path: client.post(path, {}, "application/json").status_code for path in paths}
    # The probe changes nothing. Making a guest reads no cookie and sets none, so there is nothing to forge.
    let_in = [path for path, status in statuses.items() if status not in (403, 405)]
    assert let_in == ["/healthz", "/api/v1/guests/"]
