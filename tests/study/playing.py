from games.computers.levels import choose
from games.engine.turns import choices
from tests import starting
from tests.games.playing import move, take_turn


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
