from games.computers.levels import choose
from games.engine.turns import choices
from games.models import Game
from games.services import actions
from tests import starting
from tests.games.playing import move, rig, roll, take_turn


def careless_game(user):
    """A finished game against one computer, in which the user never played what `standard` would."""
    table = starting.start("one-opponent", [user, None], shared_dice=starting.new_dice(bytes([5]) * 32))
    while not table.game.ending:
        if table.game.die and table.seat_in_turn.has_person:
            good = choose("standard", table.state, table.game.die)
            table = move(table, min(choices(table.state, table.game.die), key=good.__eq__), pause="none")
        else:
            table = take_turn(table.game.id)
    return table


def resigned_after_a_blunder(user, rival=None):
    """The id of a game in which the user passes up a capture with token 2."""
    table = starting.start("duel" if rival else "one-opponent", [user, rival])
    table = roll(rig(table, 3, position="1,30,12,-1/7,-1,-1,-1 0 0"))
    Game.objects.filter(id=table.game.id).update(start="1,30,12,-1/7,-1,-1,-1 0 0")
    return actions.resign(move(table, 0).game.id, user).game.id
