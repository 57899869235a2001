"""The audit must notice each kind of damage that the fault test is there to find."""

from types import SimpleNamespace

import pytest

from games.models import Game, Step
from games.services import actions
from tests import starting
from tests.faults import audit
from tests.faults.players import Action, Diary, Party
from tests.games.playing import rig


@pytest.fixture
def played(owner):
    """A game after a 6 and its move: its row, its steps, and what the player was told."""
    table = rig(starting.against_computers(owner, "one-opponent"), 6)
    rolled = actions.roll(table.game.id, owner, table.game.version).game
    moved = actions.move(rolled.id, owner, rolled.version, 0).game
    row = Game.objects.values_list("id", "rules", "position", "rolls", "die", "version", "dice__seed").get()
    steps = [audit.Step(*step) for step in Step.objects.values_list(*audit.Step._fields)]
    told = [Action(moved.id, rolled.version, None, 6), Action(moved.id, moved.version, 0, 6)]
    return audit.Game(*row, house=None), steps, told


def check(game, steps, told):
    audit.check_logs({game.id: game}, {game.id: steps})
    audit.check_actions({game.id: game}, {game.id: steps}, [Diary({game.id: 0}, acknowledged=told)])


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda game, steps, told: (game, [], told), "gaps"),
        (lambda game, steps, told: (game, [steps[0]._replace(die=5)], told), "wrong roll"),
        (lambda game, steps, told: (game, [steps[0]._replace(token=1)], told), "does not replay"),
        (lambda game, steps, told: (game, steps, [*told, told[1]]), "twice"),
        (lambda game, steps, told: (game, steps, [*told, Action(game.id, 9, 0, 3)]), "lost"),
        (lambda game, steps, told: (game, steps, [*told, Action(game.id, 9, None, 3)]), "lost"),
        (lambda game, steps, told: (game, steps, told[:1]), "never sent"),
    ],
)
def test_the_audit_passes_a_sound_game_and_fails_a_damaged_one(played, damage, complaint):
    check(*played)
    with pytest.raises(AssertionError, match=complaint):
        check(*damage(*played))


def check_table(table, started):
    audit.check_starts({table.code: table}, [Party(2, {}, table.code, started)])
    audit.check_wins({table.code: table})


@pytest.mark.parametrize(
    ("damage", "started", "complaint"),
    [
        ({}, ["first", "first"], "two starts"),
        ({}, ["first", "second", "third"], "lost"),
        ({}, ["first"], "doubled"),
        ({"games_started": 3}, ["first", "second"], "miscounted"),
        ({"games": {"first": "", "second": ""}}, ["first", "second"], "runs beside"),
        ({"wins": {1: 2, 2: 0}}, ["first", "second"], "wins"),
    ],
)
def test_the_audit_passes_a_sound_table_and_fails_a_damaged_one(damage, started, complaint):
    table = audit.Table("code", "second", 2, {"first": "home", "second": ""}, {1: 1, 2: 0}, {1: 1, 2: 0})
    check_table(table, ["first", "second"])
    with pytest.raises(AssertionError, match=complaint):
        check_table(table._replace(**damage), started)


@pytest.mark.parametrize("shown", [[], [(0, 0, 5)], [(0, 0, 6)] * 2])
def test_the_audit_fails_a_page_that_missed_changed_or_repeated_a_step(played, shown):
    game, steps, _told = played
    tab = SimpleNamespace(game_id=game.id, opened_at=0, game={"version": game.version}, shown=[(0, 0, 6)])
    audit.check_pages({game.id: steps}, [tab])
    tab.shown = shown
    with pytest.raises(AssertionError, match="a page of"):
        audit.check_pages({game.id: steps}, [tab])
