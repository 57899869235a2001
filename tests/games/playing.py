"""Setting up and playing stored games in tests."""

from contextlib import contextmanager
from itertools import count

import pytest

from core.refusals import Refusal
from games.computers.levels import choose_move
from games.engine import dice
from games.models import Game
from games.services import actions, timers
from games.services.loading import load
from ludo_site.errors import status_of


def seed_for(*rolls, start=0):
    """A seed whose rolls, from number `start`, are these."""
    seeds = (attempt.to_bytes(32, "big") for attempt in count())
    return next(
        seed for seed in seeds if all(dice.roll(seed, n) == die for n, die in enumerate(rolls, start))
    )


def rig(table, *rolls, position=None):
    """Give a game these next rolls and, if asked, a position that its log does not lead to."""
    game = table.game
    if rolls:
        seed = seed_for(*rolls, start=game.rolls)
        game.dice.seed, game.dice.commitment = seed.hex(), dice.commitment(seed)
        game.dice.save()
    if position:
        Game.objects.filter(id=game.id).update(position=position)
    return load(game.id)


def wake(game_id):
    """Do what the worker would."""
    timers.wake(game_id, load(game_id).game.version)
    return load(game_id)


def take_turn(game_id, level="standard"):
    """Make the next roll or move, for whoever is in turn."""
    table = load(game_id)
    game, seat = table.game, table.seat_in_turn
    if not seat.has_person:
        return wake(game_id)
    if game.die is None:
        return actions.roll(game_id, seat.user, game.version, auto_move=True)
    die, token = choose_move(level, table.rolled)
    return actions.move(game_id, seat.user, game.version, token, pause="none", die=die)


def play_to_the_end(game_id, level="standard"):
    while not (table := take_turn(game_id, level)).game.ending:
        pass
    return table


def once_both_have_rolled(table):
    """A duel that counts, even if it is resigned now."""
    while table.game.awaits_a_first_roll:
        table = take_turn(table.game.id)
    return table


def roll(table, **options):
    """Roll as the person in turn."""
    return actions.roll(table.game.id, table.seat_in_turn.user, table.game.version, **options)


def move(table, token, **options):
    return actions.move(table.game.id, table.seat_in_turn.user, table.game.version, token, **options)


def undo(table):
    return actions.undo(table.game.id, table.seats[0].user, table.game.version)


@contextmanager
def refused(status, code):
    with pytest.raises(Refusal) as caught:
        yield
    assert (status_of(caught.value), caught.value.code) == (status, code)
