"""Checks a database against the rules and against what players were told, with plain SQL and the engine."""

import json
from collections import defaultdict, namedtuple
from contextlib import contextmanager

from games.engine import dice
from games.engine.house import rules_of
from games.engine.rules import CLASSIC
from games.engine.state import from_text, opening, to_text
from games.engine.turns import play
from stack.site import connect

Game = namedtuple("Game", "id rules position rolls die version seed house start", defaults=[""])
Step = namedtuple("Step", "game number seat die token mover version")
# `games` has endings by id. `wins` and `results` are the table's and the seats' counts, by user.
Table = namedtuple("Table", "code game games_started games wins results")


@contextmanager
def _at_one_instant(environment):
    with connect(environment) as database:
        database.execute(
            "BEGIN ISOLATION LEVEL REPEATABLE READ" if "DATABASE_URL" in environment else "BEGIN"
        )
        yield database


def read(environment):
    """The games with server dice, by id, and their standing steps."""
    with _at_one_instant(environment) as database:
        games = database.execute(
            "SELECT g.id, rules, position, rolls, die, version, seed, CAST(house AS TEXT), start "
            "FROM games_game g JOIN games_dicesequence d ON d.id = g.dice_id"
        ).fetchall()
        steps = defaultdict(list)
        for row in database.execute(
            "SELECT game_id, number, seat, die, token, mover, version FROM games_step "
            "WHERE taken_back_in IS NULL ORDER BY game_id, number"
        ):
            steps[row[0]].append(Step(*row))
    return {row[0]: Game(*row) for row in games}, steps


def read_tables(environment):
    """The tables, by code."""
    with _at_one_instant(environment) as database:
        rows = database.execute("SELECT code, game_id, games_started FROM lobby_table")
        tables = {row[0]: Table(*row, {}, {}, {}) for row in rows}
        for code, game_id, ending in database.execute(
            "SELECT table_id, id, ending FROM games_game LEFT JOIN lobby_tablegame ON game_id = id "
            "WHERE origin_key = 'table'"
        ):
            assert code, f"{game_id} has no table"
            tables[code].games[game_id] = ending
        for code, user, wins, results in database.execute(
            "SELECT table_id, user_id, wins, ("
            "  SELECT COUNT(*) FROM games_seat s JOIN lobby_tablegame t ON t.game_id = s.game_id"
            "  WHERE t.table_id = m.table_id AND s.user_id = m.user_id AND result = 'won'"
            ") FROM lobby_member m"
        ):
            tables[code].wins[user], tables[code].results[user] = wins, results
    return tables


def check_logs(games, steps):
    """Every log replays to its stored position, with the dice that its seed gives."""
    for game in games.values():
        tokens, seed = from_text(CLASSIC, game.position).tokens, bytes.fromhex(game.seed)
        size = len(tokens), len(tokens[0])
        rules = rules_of(game.rules, json.loads(game.house or "null"), *size)
        state = from_text(rules, game.start) if game.start else opening(rules, *size)
        rolled = []
        assert [step.number for step in steps[game.id]] == list(range(game.rolls)), f"gaps in {game.id}"
        for step in steps[game.id]:
            assert (step.seat, step.die) == (state.turn, _next_die(state, seed, rolled)), (
                f"wrong roll: {step}"
            )
            state = play(state, step.die, step.token).after
            rolled.append(step.seat)
        assert to_text(state) == game.position, f"{game.id} does not replay to its position"
        assert game.die in (None, _next_die(state, seed, rolled)), f"wrong waiting die in {game.id}"


def _next_die(state, seed, rolled):
    return dice.next_die(
        state.rules, seed, state.turn, rolls=len(rolled), seat_rolls=rolled.count(state.turn)
    )


def check_actions(games, steps, diaries):
    """Every acknowledged action is there exactly once, and no move is there that nobody sent."""
    made = [(action.game, action.version) for diary in diaries for action in diary.acknowledged]
    assert len(set(made)) == len(made), "one version was acknowledged twice, so the first was lost"
    for diary in diaries:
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
        for game_id, seat in diary.seats.items():
            for step in steps[game_id]:
                is_theirs = step.seat == seat and step.version <= diary.resigned.get(game_id, step.version)
                is_sent = (game_id, step.version, step.token) in sent
                assert is_sent or not is_theirs or step.mover == "clock", f"never sent: {step}"


def check_pages(steps, tabs):
    """Every page has shown each step since it was opened, once and in order."""
    for tab in tabs:
        since = [step for step in steps[tab.game_id] if tab.opened_at < step.version <= tab.game["version"]]
        expected = [(step.number, step.seat, step.die) for step in since]
        assert tab.shown == expected, f"a page of {tab.game_id} showed {tab.shown}, and not {expected}"


def check_starts(tables, parties):
    """Every acknowledged start made one game, and no game is there that nobody started."""
    for party in parties:
        table, started = tables[party.code], party.started
        assert len(set(started)) == len(started), f"two starts made one game: {table}"
        assert set(started) <= set(table.games), f"a start was lost: {table}"
        assert len(table.games) <= len(started) + party.unanswered, f"a start was doubled: {table}"
        assert len(table.games) == table.games_started, f"the games are miscounted: {table}"
        running = [game_id for game_id, ending in table.games.items() if not ending]
        assert running in ([], [table.game]), f"a game runs beside the table's own: {table}"


def check_wins(tables):
    for table in tables.values():
        assert table.wins == table.results, f"the wins are not the games' results: {table}"
