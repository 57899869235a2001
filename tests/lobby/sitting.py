"""Setting up tables in tests."""

from functools import partial

from accounts.models import User
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.models import Abandonment
from games.services import actions
from games.services.loading import load
from lobby.services import room_tables, seating, tables
from lobby.services.terms import Terms
from tests import starting


def guest(number=1):
    return User.objects.create(username=f"Guest-{number:04}", is_guest=True)


def cool_down(user):
    """They must then wait for two minutes."""
    for _game in range(2):
        Abandonment.objects.create(user=user, game=starting.against_computers(user, "quick").game)


def table_of(*people, seats=4, rules=CLASSIC, tokens=4, public=False, **terms):
    """The code of a table at which these people sit in order. `rules` may be a preset's name."""
    if isinstance(rules, str):
        rules = house_rules(rules, seats=seats, tokens=tokens)
    code = tables.create(people[0], Terms(rules, seats, tokens, **terms), public=public).table.code
    for person in people[1:]:
        tables.sit(code, person)
    return code


public_table = partial(table_of, public=True)


def start(code):
    """With everyone back at the table, the host starts a game."""
    for member in seating.read(code).seated:
        tables.attend(code, member.user)
    tables.start(code, seating.read(code).host.user)
    return load(seating.find(code).game_id)


def table_in(room, *people, seats=2, rules=CLASSIC, **terms):
    code = room_tables.create(room.code, people[0], Terms(rules, seats, 2, **terms))
    for person in people[1:]:
        tables.sit(code, person)
    return code


def win_in(room, winner, loser):
    """A game at a new table of the room's, which the loser resigns."""
    game = start(table_in(room, winner, loser, turn_seconds=None)).game
    actions.resign(game.id, loser)
    return game
