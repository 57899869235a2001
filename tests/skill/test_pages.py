import re

from accounts import bots, tokens
from accounts.models import User
from games.computers import levels
from games.services import actions, ladder
from live.parts import PARTS
from skill.models import Skill
from skill.presentation import Figure
from skill.services import ratings
from tests.accounts.signing import become_guest, signed_in
from tests.parts import news_for
from tests.skill.playing import count_all, play, played, seeded


def words(html):
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def test_the_call_gives_null_until_a_game_counts(client, owner):
    assert client.get("/api/v1/skill/").status_code == 401
    headers = {"Authorization": f"Bearer {tokens.issue(owner, 'test')}"}
    assert client.get("/api/v1/skill/", headers=headers).json() == {
        "rating": None,
        "deviation": None,
        "games": 0,
    }
    played(owner)
    assert client.get("/api/v1/skill/", headers=headers).json() == {
        "rating": round(owner.skill.rating),
        "deviation": round(owner.skill.deviation),
        "games": 1,
    }


def test_an_end_screen_shows_its_own_games_change_once_that_is_known(owner, other, monkeypatch):
    client = signed_in(owner)
    first = played(owner, well=False).game.get_absolute_url()
    before = Figure.of(Skill.objects.get())
    address = actions.resign(play(seeded(owner)).game.id, owner).game.get_absolute_url()
    page = client.get(address)
    assert "Working out your skill rating" in page.text
    topics = []
    monkeypatch.setattr("core.notices.announce", topics.append)
    count_all()
    assert topics == [topic.format(user=owner.pk) for topic in PARTS["skill"].topics]
    after = Figure.of(Skill.objects.get())
    assert f"Skill rating {after} (+{after.rating - before.rating})" in words(news_for(client, page).text)
    assert re.search(rf"Skill rating {before} [^(]", words(client.get(first).text))
    assert "kill rating" not in signed_in(other).get(address).text


def test_an_end_screen_says_that_an_assisted_game_does_not_count(owner):
    table = play(seeded(owner), choices=1)
    actions.undo(table.game.id, owner, table.game.version)
    actions.resign(table.game.id, owner)
    assert "does not count for your skill" in signed_in(owner).get(table.game.get_absolute_url()).text


def test_a_profile_has_the_chart_in_words_and_says_what_is_left_out(client, owner):
    text = words(client.get("/players/ada/").text)
    assert "No skill rating yet" in text
    assert "cannot detect someone who copies the master" in text
    assert "Duel (2), Classic (2 to 4), Quick (2 to 4)" in text
    played(owner, well=False)
    low = Figure.of(Skill.objects.get())
    played(owner)
    high = Figure.of(Skill.objects.get())
    page = client.get("/players/ada/").text
    assert re.search(rf"from {low.rating} on .* to {high.rating} on", page)
    heights = re.search(r'<polyline points="\d+,(\d+) \d+,(\d+) "', page).groups()
    assert int(heights[0]) > int(heights[1])
    assert f"± {high.margin}" in page


def test_every_page_leads_a_guest_to_their_profile(client, db):
    assert "/players/" not in client.get("/rules/").text
    guest = become_guest(client)
    played(guest, choices=2)
    assert f'href="{guest.get_absolute_url()}"' in client.get("/rules/").text
    assert f"± {Figure.of(guest.skill).margin}" in client.get(guest.get_absolute_url()).text


def test_the_bots_list_has_bots_in_good_standing_who_have_played_enough(
    client, owner, other, stranger, monkeypatch
):
    def listed():
        names = [row["name"] for row in client.get("/api/v1/skill/bots/").json()["results"]]
        assert re.findall(r"<bdi>(\w+)</bdi></a>", client.get("/ratings/bots/").text) == names
        return names

    bots.declare(owner)
    played(owner, well=False)
    assert listed() == []
    monkeypatch.setattr(ratings, "LISTED_FROM", 0.01)
    played(owner, well=False)
    played(other)
    played(stranger, choices=2)
    assert listed() == ["ada"]
    bots.declare(other)
    assert listed() == ["bram", "ada"]
    User.objects.filter(pk=other.pk).update(is_barred=True)
    assert listed() == ["ada"]
    assert 'href="/ratings/bots/"' in client.get("/ratings/").text


def test_the_suggested_computer_is_the_one_nearest_the_rating(owner):
    Skill.objects.create(user=owner, rating=levels.RATINGS["shark"] + 5, deviation=40, games=9)
    assert ladder.progress_of(owner).suggested == "shark"
