"""A daily with Auto-roll against the same moves on an earlier commit, and the lengths that the site quotes.

`python -m benchmarks.pace`, in a git clone on Linux. Exits with 1 if a target is missed or a quote is wrong.
"""

import argparse
import asyncio
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.pace import lengths
from benchmarks.pace.dailies import Site, play, replay
from daily.services import screening
from games.engine import dice
from games.engine.rules import CLASSIC
from games.presentation.lengths import MINUTES

ROOT = Path(__file__).resolve().parents[2]
BASELINE = "b324685"
MOST_TAPS, MOST_PROCESSOR_TIME = 0.5, 0.7
# The processor's time is compared at Instant speed with a short take-back, which makes the same requests.
SHORT_TAKE_BACK, USUAL_TAKE_BACK = 0.02, 1.5
REPLAYS = 5
# How far a quoted length may be from the measured one, beyond rounding.
QUOTE_TOLERANCE = 0.1


def daily_steps(seed: bytes) -> list[lengths.Step]:
    return [*lengths.steps_of(CLASSIC, 2, partial(dice.roll, seed))]


def costs(browser: Browser, sites: Sequence[Site], steps: Sequence[lengths.Step]) -> list[list[float]]:
    """Taps, requests and processor seconds: by hand on the first site, with Auto-roll on the second."""
    played = [play(browser, site, steps, "instant", auto_roll=site is sites[1]) for site in sites]
    # Playwright keeps an event loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        rounds = [
            [
                thread.submit(asyncio.run, replay(site, each.requests, steps)).result()
                for site, each in zip(sites, played, strict=True)
            ]
            for _round in range(REPLAYS)
        ]
    used = np.median(rounds, axis=0)
    return [[each.taps, len(each.requests), used[index]] for index, each in enumerate(played)]


def compare(browser: Browser, folder: Path, seeds: Sequence[bytes]) -> bool:
    baseline = folder / BASELINE
    subprocess.run(["git", "archive", "--output", f"{baseline}.tar", BASELINE], cwd=ROOT, check=True)
    shutil.unpack_archive(f"{baseline}.tar", baseline)
    totals = np.zeros((2, 3))
    for seed in seeds:
        with (
            Site(baseline, folder / f"before-{seed.hex()}", seed, SHORT_TAKE_BACK) as before,
            Site(ROOT, folder / f"now-{seed.hex()}", seed, SHORT_TAKE_BACK) as now,
        ):
            totals += costs(browser, [before, now], daily_steps(seed))
    print(f"the mean of {len(seeds)} dailies, on {BASELINE} and with Auto-roll:")
    for name, old, new in zip(("taps", "requests", "processor seconds"), *totals / len(seeds), strict=True):
        print(f"  {name}: {old:.4g} and {new:.4g}, which is {new / old:.0%}", flush=True)
    taps, _requests, processor_time = totals[1] / totals[0]
    return bool(taps <= MOST_TAPS and processor_time <= MOST_PROCESSOR_TIME)


def check_lengths(browser: Browser, folder: Path, seed: bytes, games: int) -> bool:
    with Site(ROOT, folder / "lengths", seed, USUAL_TAKE_BACK) as site:
        waits = play(browser, site, daily_steps(seed), "normal", auto_roll=True).waits
    seconds = lengths.fit(daily_steps(seed), waits, USUAL_TAKE_BACK)
    print(f"a daily at normal speed, with {len(waits)} taps, waits {sum(waits):.0f} s for the page")
    print("seconds for a pass {:.2f}, for a move {:.2f}, and for a choice {:.2f} more".format(*seconds))
    print("minutes against computers and among people, and as quoted:")
    are_right = True
    for (card, seats), quoted in MINUTES.items():
        measured = lengths.typical_minutes(card, seats, seconds, games)
        is_right = np.allclose(quoted, measured, rtol=QUOTE_TOLERANCE, atol=0.5)
        are_right &= is_right
        verdict = "" if is_right else " WRONG"
        print(f"  {card}, {seats} seats: {measured[0]:.1f}, {measured[1]:.1f}; {quoted}{verdict}")
    return are_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dailies", type=int, default=3, help="to compare; 0 skips that part")
    parser.add_argument(
        "--games", type=int, default=40, help="to simulate for each length; 0 skips that part"
    )
    options = parser.parse_args()
    fair = (seed for number in count() if screening.is_fair(seed := number.to_bytes(32), 1))
    seeds, is_met = [*islice(fair, max(options.dailies, 1))], True
    with tempfile.TemporaryDirectory(prefix="ludo-pace-") as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-gpu"],
        )
        if options.dailies:
            is_met &= compare(browser, Path(folder), seeds)
        if options.games:
            is_met &= check_lengths(browser, Path(folder), seeds[0], options.games)
    print("Met." if is_met else "MISSED.")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
