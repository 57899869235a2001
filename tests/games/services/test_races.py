from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from core.refusals import Refusal
from games.services import actions, audit, timers
from games.services.loading import load
from tests.games.playing import move, rig, roll, undo


def at_once(*calls):
    """Run each call on a connection of its own, and say which were accepted."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            call()
        except Refusal:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_of_eight_racing_rolls_one_is_made(transactional_db, table):
    table = rig(table, 6)
    assert sum(at_once(*[lambda: roll(table, auto_move=True)] * 8)) == 1
    assert load(table.game.id).steps().count() == 1


def test_undo_resign_and_the_computer_racing_leave_a_game_that_holds(transactional_db, table, owner):
    table = move(roll(move(roll(rig(table, 6, 2)), 0)), 0)
    game = table.game
    at_once(
        lambda: undo(table),
        lambda: timers.wake(game.id, game.version),
        lambda: actions.resign(game.id, owner),
    )
    table = load(game.id)
    assert (table.game.ending, audit.fault(table)) == ("resigned", "")
