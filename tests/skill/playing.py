from games.computers.levels import choose_move
from games.engine.plans import is_real_choice
from games.engine.turns import next_steps
from games.services import actions
from skill.models import Performance
from skill.services import counting, ratings
from tests import starting
from tests.games.playing import move, seed_for, take_turn


def dice():
    """Both of two seats have two tokens out at once, so real choices come early."""
    return starting.new_dice(SEED)


SEED = seed_for(6, 6, 2, 6, 6)


def seeded(user):
    return starting.start("one-opponent", [user, None], shared_dice=dice())


def play(table, choices=6, well=True, until_choice=False):
    """Play on until people have made so many real choices: the standard computer's, or else others."""
    while choices or (until_choice and not _has_choice(table)):
        if _has_choice(table):
            good = choose_move("standard", table.rolled)
            chosen = good if well else min(next_steps(table.rolled), key=good.__eq__)
            table, choices = move(table, chosen.token, pause="none"), choices - 1
        else:
            table = take_turn(table.game.id)
    return table


def _has_choice(table):
    return table.seat_in_turn.has_person and is_real_choice(table.rolled)


def played(user, **how):
    """A game that was resigned, and has been counted."""
    table = actions.resign(play(seeded(user), **how).game.id, user)
    count_all()
    return table


def count_all():
    """Do what the worker would."""
    for seat_id in Performance.objects.values_list("seat", flat=True):
        counting.count(seat_id)


def rated(user):
    """How many games their rating rests on."""
    found = ratings.of(user)
    return found.games if found else 0
