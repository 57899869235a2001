"""Checks a database against the rules and against what players were told, with plain SQL and the engine."""

import sqlite3
from collections import defaultdict, namedtuple
from contextlib import closing

import psycopg

from games.engine import dice
from games.engine.rules import RULES
from games.engine.state import from_text, opening, to_text
from games.engine.turns import play

Game = namedtuple("Game", "id rules position rolls die version seed")
Step = namedtuple("Step", "game number seat die token mover version")


def connect(environment):
    if "DATABASE_URL" in environment:
        return closing(psycopg.connect(environment["DATABASE_URL"], autocommit=True))
    return closing(sqlite3.connect(f"{environment['LUDO_DATA_DIR']}/ludo.sqlite3", 30, isolation_level=None))


def read(environment):
    """The games with server dice, by id, and their standing steps, as of one instant."""
    with connect(environment) as database:
        database.execute(
            "BEGIN ISOLATION LEVEL REPEATABLE READ" if "DATABASE_URL" in environment else "BEGIN"
        )
        games = database.execute(
            "SELECT g.id, rules, position, rolls, die, version, seed "
            "FROM games_game g JOIN games_dicesequence d ON d.id = g.dice_id"
        ).fetchall()
        steps = defaultdict(list)
        for row in database.execute(
            "SELECT game_id, number, seat, die, token, mover, version FROM games_step "
            "WHERE taken_back_in IS NULL ORDER BY game_id, number"
        ):
            steps[row[0]].append(Step(*row))
    return {row[0]: Game(*row) for row in games}, steps


def check_logs(games, steps):
    """Every log replays to its stored position, with the dice that its seed gives."""
    for game in games.values():
        rules, seed = RULES[game.rules], bytes.fromhex(game.seed)
        stored = from_text(rules, game.position)
        state = opening(rules, len(stored.tokens), len(stored.tokens[0]))
        assert [step.number for step in steps[game.id]] == list(range(game.rolls)), f"gaps in {game.id}"
        for step in steps[game.id]:
            assert (step.seat, step.die) == (state.turn, dice.roll(seed, step.number)), f"wrong roll: {step}"
            state = play(state, step.die, step.token).after
        assert to_text(state) == game.position, f"{game.id} does not replay to its position"
        assert game.die in (None, dice.roll(seed, game.rolls)), f"wrong waiting die in {game.id}"


def check_actions(games, steps, diaries):
    """Every acknowledged action is there exactly once, and no move is there that nobody sent."""
    for diary in diaries:
        made = [(action.game, action.version) for action in diary.acknowledged]
        assert len(set(made)) == len(made), "one version was acknowledged twice, so the first was lost"
        for action in diary.acknowledged:
            game, log = games[action.game], steps[action.game]
            logged = [(step.die, step.token) for step in log if step.version == action.version]
            if action.token is not None:
                assert logged == [(action.die, action.token)], f"lost or doubled: {action}"
            elif action.die is None:
                assert [token for _die, token in logged] == [None], f"lost or doubled: {action}"
            else:
                then = [step.die for step in log if step.version == action.version + 1]
                is_waiting = (game.version, game.die) == (action.version, action.die)
                assert is_waiting or then == [action.die], f"lost or doubled: {action}"
        sent = {(a.game, a.version, a.token) for a in diary.acknowledged + diary.unanswered}
        for game_id in diary.games:
            for step in steps[game_id]:
                assert step.seat != 0 or (game_id, step.version, step.token) in sent, f"never sent: {step}"
