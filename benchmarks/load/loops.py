"""Times the site's loops on its database. Each line of input names one, and gets its seconds."""

import sys
import time

import django


def main() -> None:
    django.setup()
    from games.services import timers, uptime

    def sweep() -> object:
        return timers.has_overdue(), timers.sweep()

    for line in sys.stdin:
        one_pass = sweep if line.strip() == "sweeper" else uptime.clocked_games
        began = time.perf_counter()
        one_pass()
        print(time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    main()
