import re

import pytest

from games.engine import house
from games.models import Game
from games.presentation.lengths import MINUTES
from games.presentation.options import CARDS, OPTIONS
from games.presentation.rule_sets import RuleSet
from games.services import actions
from study.services import reviews
from tests.accounts.signing import signed_in

pytestmark = pytest.mark.django_db


def ticked(page):
    """What the form would send as it stands."""
    sent = re.findall(
        r'<input type="(hidden|radio|checkbox)" name="(\w+)" value="([^"]*)"([^>]*)>', page.text
    )
    return {name: value for kind, name, value, rest in sent if kind == "hidden" or "checked" in rest}


def test_every_option_and_preset_has_its_words():
    assert (set(OPTIONS), set(CARDS)) == (set(house.OPTIONS), {*house.PRESETS, "classic", "duel"})
    assert all(set(option.values) in (set(), set(house.OPTIONS[name])) for name, option in OPTIONS.items())


@pytest.mark.parametrize("preset", house.PRESETS)
def test_a_link_starts_nothing_and_its_screen_starts_just_those_rules(client, preset):
    page = client.get("/play/", {"rules": f" {preset.upper()} ", "utm_source": "chat"})
    assert not Game.objects.exists()
    board = client.post("/play/", ticked(page), follow=True)
    assert Game.objects.get().state.rules == house.house_rules(preset, seats=4)
    assert f"<title>{CARDS[preset].name}" in board.text


@pytest.mark.parametrize("path", ["/play/", "/local/", "/tables/new/"])
@pytest.mark.parametrize("rules", ["", "&rules=house"])
def test_a_link_may_name_a_preset_as_the_api_does_whatever_was_last_played(owner, path, rules):
    client = signed_in(owner)
    client.post("/play/", {"rules": "nordic"})
    chosen = client.get(f"{path}?preset=Blitz&house=safe:none&seats=3{rules}").context["form"].chosen
    assert chosen.rules == house.house_rules("blitz", {"safe": "none"}, seats=3)


def test_one_device_remembers_its_names_computers_and_level(owner):
    client = signed_in(owner)
    sent = {"rules": "family", "seats": 3, "name0": "Nani", "computer1": "on", "name2": "Raj"}
    client.post("/local/", sent | {"level": "easy"})
    client.post("/play/", {"rules": "nordic", "level": "master"})
    form = client.get("/local/").context["form"]
    seats = [(name.value() or "", computer.value()) for name, computer, _colour in form.seat_fields()]
    assert seats == [("Nani", False), ("", True), ("Raj", False), *[("", False)] * 3]
    assert form.level_chosen == "easy"


def test_changed_rules_have_a_link_that_brings_them_back_and_are_remembered(owner):
    client = signed_in(owner)
    sent = ticked(client.get("/play/?rules=hunter")) | {
        "seats": 3,
        "tokens": 3,
        "goal": 2,
        "home_bonus": "false",
    }
    client.post("/play/", sent)
    chosen = RuleSet.of(Game.objects.get().state)
    assert (chosen.name, chosen.query) == (
        "House rules",
        "rules=hunter&house=home_bonus:false,goal:2&seats=3&tokens=3",
    )
    for path in (f"/local/?{chosen.query}", "/play/", "/local/"):
        assert client.get(path).context["form"].chosen == chosen


@pytest.mark.parametrize(
    ("query", "summary"),
    [
        ("rules=nordic", CARDS["nordic"].summary),
        ("rules=classic&tokens=3", "Tokens each: 3"),
        ("rules=classic&house=capture_bonus:true", "Extra roll for a capture"),
        (
            "rules=nordic&house=safe:starts,overshoot:wait",
            "To leave the yard: A 1 or a 6 · Safe squares: Starts only",
        ),
    ],
)
def test_a_shared_link_is_summed_up_by_its_own_rules(client, query, summary):
    assert f'"og:description" content="{summary}"' in client.get(f"/play/?{query}").text


def test_a_classic_game_with_three_tokens_lists_that_as_its_rule(client):
    page = client.post("/play/", {"rules": "classic", "tokens": 3}, follow=True)
    assert re.findall(r"<li><strong>(.*?)</strong>", page.text) == ["Tokens each: 3"]


def test_in_teams_each_card_and_each_row_of_the_review_shows_who_plays_together(client):
    names = {f"name{seat}": name for seat, name in enumerate(["Christopher", "B", "C", "D"])}
    page = client.post("/local/", {"rules": "teams"} | names, follow=True).text
    partners = re.findall(r'class="partner" role="img" aria-label="With (\w+)"', page)
    assert partners == ["C", "D", "Christopher", "B"]
    game = Game.objects.get()
    actions.make_void(game.id)
    reviews.work_out(game.id)
    assert re.findall(r"Team (\w)<", client.get(f"/games/{game.id}/review/").text) == list("ABAB")


def test_without_scripts_another_card_brings_its_own_options(client):
    client.post("/play/", ticked(client.get("/play/?rules=family")) | {"rules": "nordic"})
    assert Game.objects.get().state.rules == house.house_rules("nordic", seats=4)


@pytest.mark.parametrize(("tokens", "kind"), [(4, "classic"), (2, "classic"), (3, "house")])
def test_the_classic_card_left_as_it_is_makes_a_classic_game(client, tokens, kind):
    client.post("/play/", ticked(client.get("/play/", {"rules": "classic", "tokens": tokens})))
    assert Game.objects.get().rules == kind


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"rules": "<b>"}, "Rules"),
        ({"rules": "", "preset": "speedy"}, "Rules"),
        ({"rules": "duel", "preset": "blitz"}, "Rules"),
        ({"house": "stack:safe"}, "stack"),
        ({"house": "entry:7"}, "To leave the yard"),
        ({"house": "goal:4", "tokens": 2}, "Tokens to bring home"),
        ({"rules": "teams", "seats": 3}, "Two against two"),
        ({"rules": "teams", "seats": 6}, "Two against two"),
        ({"house": "dice:3"}, "Number of dice"),
        ({"seats": 7}, "Players"),
        ({"rules": "classic", "places": "1"}, "Play on for second and third"),
    ],
)
@pytest.mark.parametrize("method", ["get", "post"])
def test_a_bad_option_gets_a_400_that_names_it_as_the_screen_does(client, method, fields, named):
    page = getattr(client, method)("/play/", {"rules": "family"} | fields)
    assert (page.status_code, re.findall(r'role="alert">([\w ]+):', page.text)) == (400, [named])
    assert not Game.objects.exists()


def test_a_refused_form_keeps_what_was_typed(client):
    sent = {
        "rules": "family",
        "seats": 2,
        "stacks": "blockade",
        "name0": "Nani",
        "computer0": "on",
        "computer1": "on",
    }
    page = client.post("/local/", sent)
    assert (page.status_code, ticked(page)["stacks"], 'value="Nani"' in page.text) == (400, "blockade", True)


def test_play_again_starts_the_same_seats_and_rules(client):
    sent = {
        "rules": "blitz",
        "house": "safe:none",
        "seats": 2,
        "name0": "Nani",
        "computer1": "on",
        "level": "easy",
    }
    address = client.post("/local/", sent).url
    end_screen = client.post(f"{address}resign/", follow=True)
    client.post("/local/", ticked(end_screen))
    first, second = (
        (game.state.rules, list(game.seats.values_list("name", "level"))) for game in Game.objects.all()
    )
    assert (
        first
        == second
        == (house.house_rules("blitz", {"safe": "none"}, seats=2), [("Nani", ""), ("", "easy")])
    )


def test_the_rules_page_explains_every_option_and_preset(client):
    page = client.get("/rules/").text
    assert all(f"<h3>{option.label}</h3>" in page for option in OPTIONS.values())
    assert all(f"?rules={preset}" in page for preset in house.PRESETS)


def test_the_offline_page_and_the_setup_screens_quote_the_same_measured_lengths(client, db):
    alone, together = MINUTES["classic", 4]
    assert f"The full game. About {alone} minutes." in client.get("/offline/").text
    assert f'for-4">About {alone} min' in client.get("/play/").text
    assert f'for-4">About {together} min' in client.get("/local/").text


@pytest.mark.parametrize(
    ("path", "usual"), [("/play/", "family"), ("/local/", "family"), ("/tables/new/", "family")]
)
def test_party_comes_first_for_five_or_six(client, path, usual):
    for seats, first in [(2, usual), (5, "party"), (6, "party")]:
        page = client.get(path, {"seats": seats})
        assert re.findall(r'name="rules" value="([\w-]+)"', page.text)[0] == ticked(page)["rules"] == first
    assert ticked(page)["tokens"] == "3"


@pytest.mark.parametrize(
    ("shown", "tokens", "card", "played"),
    [
        ("family", 4, "party", 3),
        ("party", 3, "family", 4),
        ("family", 2, "party", 2),
        ("party", 4, "party", 4),
    ],
)
def test_without_scripts_the_tokens_follow_the_card_unless_they_were_changed(
    client, shown, tokens, card, played
):
    client.post("/play/", ticked(client.get("/play/", {"rules": shown})) | {"rules": card, "tokens": tokens})
    assert len(Game.objects.get().state.tokens[0]) == played


def test_six_names_on_one_device_play_classic_rules_as_a_house_game(client):
    names = ["Asha", "Ben", "Chi", "Dev", "Eva", "Femi"]
    sent = {f"name{seat}": name for seat, name in enumerate(names)} | {"rules": "classic", "seats": 6}
    client.post("/local/", sent)
    game = Game.objects.get()
    assert (game.rules, RuleSet.of(game.state).name) == ("house", "Classic")
    assert list(game.seats.values_list("name", flat=True)) == names


@pytest.mark.parametrize("path", ["/play/", "/tables/new/"])
def test_the_master_is_remembered_and_accepted_for_two_dice(owner, path):
    client = signed_in(owner)
    client.post("/play/", {"rules": "nordic", "level": "master"})
    page = client.get(path, {"rules": "two-dice", "turn_hours": 24})
    assert (page.status_code, ticked(page)["level"]) == (200, "master")
    assert client.post(path, ticked(page)).status_code == 302
