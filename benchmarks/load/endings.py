"""Whether grades and moves wait for reviews when 80 games end together: `python -m benchmarks.load.endings`.

Half are dailies, and half have four seats. The long games end first, and every player asks for a review.
To compare with, as many dailies first end with no review asked for.
The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.load import site
from benchmarks.load.overload import Lines, against_computers, playing
from benchmarks.load.players import ApiPlayer

GAMES = 80
MOVERS = 4
THINK_SECONDS = 0.1
# Moves are timed for this long, before the long games end and again after.
SECONDS = 10
GIVE_UP_SECONDS = 300
MOST_FOR_GRADES = 2
MOST_FOR_MOVES = 1.5

UNGRADED = "daily_attempt WHERE grade_due IS NOT NULL"
REVIEWED = "games_review WHERE data IS NOT NULL"


async def in_games(port: int, count: int, path: str, body: str = "") -> list[ApiPlayer]:
    players = [ApiPlayer(port) for _ in range(count)]
    for player in players:
        await player.become_a_guest()
        player.game_id = json.loads((await player.request("POST", path, body)).text)["id"]
    return players


async def end(players: list[ApiPlayer], review: bool) -> None:
    """Without a review, each player fetches the game instead, so that the requests are as many."""
    for player in players:
        game = f"/api/v1/games/{player.game_id}/"
        await player.request("POST", f"{game}resign/")
        await player.request("GET", f"{game}review/" if review else game)


async def seconds_to_grade(dailies: list[ApiPlayer], environment: dict[str, str], review: bool) -> float:
    """From the end of the first of these games to the last of their grades."""
    began = time.perf_counter()
    await end(dailies, review)
    async with asyncio.timeout(GIVE_UP_SECONDS):
        while await asyncio.to_thread(site.count, environment, UNGRADED):
            await asyncio.sleep(0.1)
    return time.perf_counter() - began


async def measure(started: ExitStack, database: str) -> Lines:
    web, environment = site.start(started, database)
    half = GAMES // 2
    first, *dailies = await in_games(web.port, 1 + 2 * half, "/api/v1/daily/today/play/")
    long_games = await in_games(web.port, half, "/api/v1/games/", json.dumps({"mode": "classic"}))
    command = [sys.executable, "-m", "benchmarks.load.late_games"]
    subprocess.run(command, env={"DJANGO_SETTINGS_MODULE": "ludo_site.settings"} | environment, check=True)
    # The first grade loads the weights.
    await seconds_to_grade([first], environment, review=False)

    async with playing(await against_computers(web.port, MOVERS), THINK_SECONDS) as results:
        alone = await seconds_to_grade(dailies[:half], environment, review=False)
        grading_alone = results.moves.copy()
        results.moves.clear()
        await asyncio.sleep(SECONDS)
        quiet = results.moves.copy()
        await end(long_games, review=True)
        # Soon after `quiet`, since a machine's speed drifts.
        results.moves.clear()
        await asyncio.sleep(SECONDS)
        reviewing = results.moves.copy()
        results.moves.clear()
        behind = await seconds_to_grade(dailies[half:], environment, review=True)
        grading = results.moves.copy()
    reviewed = site.count(environment, REVIEWED)

    def moves(what: str, times: list[float], base: list[float]) -> tuple[str, str, bool]:
        ratio, tail = median(times) / median(base), quantiles(times, n=20)[-1] / quantiles(base, n=20)[-1]
        figure = f"{ratio:.2f} ({1000 * median(times):.0f} ms), and {tail:.2f} at the 95th percentile"
        return what, figure, ratio <= MOST_FOR_MOVES

    return [
        (
            f"{half} grades among reviews ÷ alone",
            f"{behind / alone:.2f} ({behind:.1f} s and {alone:.1f} s)",
            behind <= MOST_FOR_GRADES * alone,
        ),
        moves("a move meanwhile ÷ with grades alone", grading, grading_alone),
        moves("a move beside reviews ÷ with none", reviewing, quiet),
        # With none left, nothing would have been ahead of the last grades.
        (
            "reviews done",
            f"{reviewed} of {GAMES} by the last grade",
            0 < reviewed < half,
        ),
        (
            "moves refused or failed",
            str(results.refused + results.failed),
            not results.refused + results.failed,
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    with ExitStack() as started:
        lines = asyncio.run(measure(started, parser.parse_args().database))
    for what, figure, met in lines:
        print(f"{'ok  ' if met else 'MISS'} {what:<40} {figure}")
    return 0 if all(met for _what, _figure, met in lines) else 1


if __name__ == "__main__":
    sys.exit(main())
