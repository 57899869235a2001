"""What a tournament of 8 and of 128 costs: `python -m benchmarks.tournaments`.

Every open page polls. It exits with 1 if a poll with no new results costs over twice as much with 128.
"""

import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from benchmarks.leaderboard import add_players, scratch_databases

SIZES = (8, 128)
TURNS = 20
MOST = 2.0


def measures(size: int, first_user: int) -> dict[str, Callable[[], object]]:
    """For a tournament of rounds at tables of two, as its first games are played."""
    from django.test import Client

    from accounts.models import User
    from games.engine.house import house_rules
    from tournaments.services import entries, hosting

    add_players(first_user, first_user + size)
    host, *entrants = User.objects.filter(id__gte=first_user)
    made = hosting.create(host, hosting.Plan("Club night", "rounds", house_rules("blitz", seats=2), 2, 4))
    for entrant in entrants:
        entries.join(made.code, entrant)
    hosting.start(made.code, host)
    client, address = Client(headers={"Host": "localhost"}), made.get_absolute_url()
    client.force_login(host)
    known = dict(re.findall(r'(role|stamp)(?:" value)?="([\w-]*\d[\w-]*)"', client.get(address).text))
    poll = partial(client.post, f"{address}poll/", known)
    assert 'id="boards"' in poll().text
    assert 'id="results"' not in poll().text
    return {
        "a poll": poll,
        "the page": partial(client.get, address),
        "the API": partial(client.get, f"/api/v1{address}"),
    }


def main() -> int:
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with scratch_databases("tournaments"):
        by_size = {size: measures(size, 1000 * size) for size in SIZES}
        for size in SIZES * TURNS:
            for name, action in by_size[size].items():
                started = time.process_time()
                action()
                times[name][size].append(1000 * (time.process_time() - started))
    ratios = {}
    for name, taken in times.items():
        small, large = (statistics.median(taken[size]) for size in SIZES)
        ratios[name] = large / small
        print(f"{name}: {small:.0f} ms and {large:.0f} ms, {ratios[name]:.2f} times")
    return int(ratios["a poll"] > MOST)


if __name__ == "__main__":
    sys.exit(main())
