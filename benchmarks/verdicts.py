"""Whether a review names the right cause, and habits the right habit: `python -m benchmarks.verdicts`.

The exit status is 1 if a target is missed.
"""

import argparse
import sys
from collections.abc import Callable

from benchmarks.matches import Player, Size, interval, player, records, states
from games.computers.habits import ranked
from games.computers.master.positions import Ints, Positions
from games.computers.review import review
from games.engine.board import YARD, is_on_track
from games.engine.record import Record
from games.engine.rules import CLASSIC
from games.engine.safety import threats
from games.engine.turns import Outcome, choices, play

SIZE = Size(CLASSIC, 2, 4)
LOSSES = 16
GAMES_OF_A_HABIT = 8

# What a player with the habit likes in a move. These know nothing of the review's reasons.
Liking = Callable[[Outcome], bool]


def _is_within_reach(move: Outcome) -> bool:
    behind = threats(move.after, move.seat, move.route[-1])
    return any(is_on_track(threat.progress) and threat.distance <= 6 for threat in behind)


HABITS: dict[str, Liking] = {
    "misses_capture": lambda move: not move.captured,
    "moves_into_danger": _is_within_reach,
    "stays_in_yard": lambda move: move.before.tokens[move.seat][move.token or 0] != YARD,
}


def with_habit(likes: Liking, otherwise: Player) -> Player:
    """Plays as `otherwise` does, unless that move is not to its liking and another is."""

    def choose(positions: Positions, dice: Ints) -> Ints:
        tokens = otherwise(positions, dice)
        for row, (state, die) in enumerate(zip(states(positions), dice.tolist(), strict=True)):
            liked = [token for token in choices(state, die) if likes(play(state, die, token))]
            if liked and tokens[row] not in liked:
                tokens[row] = liked[0]
        return tokens

    return choose


def blamed_on_choices(name: str, size: Size, losses: int, seed: int = 1) -> int:
    """Of so many games that this player loses to the master, how many get the verdict `choices`."""
    lost: list[Record] = []
    while len(lost) < losses:
        games = records(size, [player(name, size), player("master", size)], losses, seed)
        lost += [game for number, game in enumerate(games) if name == "master" or game.winner != number % 2]
        seed += 1000
    return sum(review(game)["verdict"] == "choices" for game in lost[:losses])


def habits_of(likes: Liking, size: Size, games: int, seed: int = 1) -> dict[str, float]:
    """Points a game by kind, costliest first, for `standard` with this liking."""
    standard = player("standard", size)
    mistakes = (
        (str(number), mistake)
        for number, game in enumerate(records(size, [with_habit(likes, standard), standard], games, seed))
        for mistake in review(game)["mistakes"]
        if mistake["seat"] == number % 2
    )
    return {habit.kind: 100 * habit.loss / games for habit in ranked(mistakes)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=1, help="play so many times as many games")
    times, met = parser.parse_args().times, []

    def report(is_met: bool, line: str) -> None:
        met.append(is_met)
        print("ok  " if is_met else "MISS", line, flush=True)

    losses = times * LOSSES
    own = blamed_on_choices("master", SIZE, losses)
    print(f"     the master loses to itself: choices in {own} of {losses}")
    for name in ("easy", "random"):
        count = blamed_on_choices(name, SIZE, losses)
        apart = interval(count, losses)[0] > interval(own, losses)[1]
        report(apart, f"{name} loses to the master: choices in {count} of {losses}")

    games = times * GAMES_OF_A_HABIT
    usual = habits_of(lambda move: True, SIZE, games)
    for kind, likes in HABITS.items():
        told = habits_of(likes, SIZE, games)
        place = [*told, kind].index(kind) + 1
        figures = f"{told.get(kind, 0):.1f} points a game, and {usual.get(kind, 0):.1f} without the habit"
        report(kind in told and place == 1, f"planted {kind}: number {place} after {games} games, {figures}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
