"""However a game began, its end screen has the verdict and one main action on a phone's first screen."""

from contextlib import suppress

import pytest
from playwright.sync_api import expect

from core.refusals import Refusal
from games import origins
from games.engine.house import house_rules
from games.services import setups
from games.services.loading import load
from games.services.starting import start
from tests import starting
from tests.browser.conftest import PHONE
from tests.browser.table import visit_as
from tests.games.playing import play_to_the_end
from tests.lobby import sitting
from tests.tournaments import running


def against_three(owner, other):
    return starting.against_computers(owner, "quick").game.id


def against_five(owner, other):
    seats = [setups.Person(owner), *[setups.Computer()] * 5]
    rules = house_rules(seats=6, tokens=2)
    return start(setups.Setup(origins.CUSTOM, rules, seats, tokens=2)).game.id


def at_a_table(owner, other):
    return sitting.start(sitting.table_of(owner, other, tokens=2)).game.id


def in_a_tournament(owner, other):
    running.started(owner, [owner, other, *running.people(2)])
    return running.game_of(owner)


def with_a_stranger(owner, other):
    return starting.start("duel", [owner, other]).game.id


@pytest.mark.parametrize("begin", [against_three, against_five, at_a_table, in_a_tournament, with_a_stranger])
def test_the_verdict_and_one_main_action_need_no_scrolling(visit, site, owner, other, begin):
    game_id = begin(owner, other)
    while not load(game_id).game.ending:
        # The site's own worker may get to a computer's turn first.
        with suppress(Refusal):
            play_to_the_end(game_id, "easy")
    page = visit_as(
        visit, owner, load(game_id).game.get_absolute_url(), device=PHONE, reduced_motion="reduce"
    )
    expect(page.locator("#to-review small")).to_be_in_viewport(ratio=1)
    main = page.locator("#result :is(.primary, .large)").filter(visible=True)
    expect(main).to_have_count(1)
    expect(main).to_be_in_viewport(ratio=1)
