import html
import re

import pytest

from core import task_queue
from games.engine.house import SEAT_COUNTS, usual_tokens
from lobby import simulation, tasks
from lobby.forms import TableForm
from lobby.services import lengths


def chosen(card, seats, tokens):
    form = TableForm({"rules": card, "seats": seats, "tokens": tokens})
    return form.chosen if form.is_valid() and form.size == (seats, tokens) else None


def test_every_card_has_its_figures_at_full_length_and_short():
    for card in TableForm.cards:
        for seats in SEAT_COUNTS:
            if full := chosen(card, seats, usual_tokens(card)):
                short = lengths.shorter(full)
                assert short == chosen(card, seats, lengths.SHORT_TOKENS)
                assert lengths.choices_each(full) > (lengths.choices_each(short) if short else 0)


@pytest.mark.slow
@pytest.mark.parametrize(("card", "tokens"), lengths.STORED)
def test_the_stored_figures_are_what_the_simulation_gives(card, tokens):
    """A change to the engine or the computer shows at any number of seats, so long games get fewer."""
    stored = [
        (seats, each) for seats, each in zip(SEAT_COUNTS, lengths.STORED[card, tokens], strict=False) if each
    ]
    is_short = tokens == lengths.SHORT_TOKENS
    for seats, expected in stored[-1:] if card == "party" and is_short else stored[: 3 if is_short else 1]:
        assert simulation.choices_each(chosen(card, seats, tokens).rules, seats, tokens) == expected


def test_setup_says_how_many_choices_a_slow_game_has_and_links_to_a_short_one(client, db):
    assert "choices to make" not in client.get("/tables/new/?rules=blitz&seats=3").text
    page = client.get("/tables/new/?rules=blitz&seats=3&turn_hours=72").text
    assert f"about {lengths.STORED['blitz', 4][1]} choices to make" in page
    link = html.unescape(re.search(r'id="shorter"[^>]*href="(.*?)"', page)[1])
    page = client.get(f"/tables/new/{link}").text
    assert f"about {lengths.STORED['blitz', 2][1]} choices to make" in page
    assert ('id="shorter"' in page, 'name="turn_hours" value="72" checked' in page) == (False, True)


def test_changed_rules_are_simulated_once_by_the_worker_and_never_by_the_request(client, db, monkeypatch):
    sent = []
    monkeypatch.setattr(task_queue, "send", lambda task, *arguments, queue: sent.append((task, arguments)))
    path = "/tables/length/?rules=classic&house=goal:1&seats=2&tokens=2&turn_hours=24"
    assert all("data-pending" in client.get(path).text for _time in range(2))
    ((task, arguments),) = sent
    assert task == tasks.count_choices.name
    tasks.count_choices(*arguments)
    found = int(re.search(r"about (\d+) choices to make", client.get(path).text)[1])
    assert 0 < found < lengths.STORED["classic", 2][0]


def test_rules_that_cannot_be_played_have_no_length(client, db):
    assert client.get("/tables/length/?rules=teams&seats=3&turn_hours=24").text.strip() == ""
