import argparse
import signal
import sys

from tests.faults import scenes, tournament

TARGET_SECONDS = 5
ENTRANTS = 64


def main():
    usual = scenes.Plan()
    parser = argparse.ArgumentParser(prog="bin/faults", description="Break a local stack while people play.")
    parser.add_argument("--games", type=int, default=usual.games, help="games at once (%(default)s)")
    parser.add_argument("--rounds", type=int, default=usual.rounds, help="times for each fault (%(default)s)")
    parser.add_argument(
        "--down", type=float, default=usual.down_seconds, help="seconds a fault lasts (%(default)s)"
    )
    parser.add_argument(
        "--tournament", choices=["knockout", "rounds"], help="instead, have 64 programs play a tournament"
    )
    options = parser.parse_args()
    if options.games < 1 or options.rounds < 1 or options.down < 0:
        parser.error("--games and --rounds start at 1, and --down at 0")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if options.tournament:
        return play_a_tournament(options.tournament)
    plan, report = scenes.Plan(options.games, options.rounds, options.down), scenes.Report()
    print("Breaking the stack...", flush=True)
    scenes.on_the_stack(plan, report)
    print("Breaking the embedded site...", flush=True)
    scenes.on_the_embedded_site(plan, report)

    print(f"All {report.actions:,} acknowledged actions are there, once each.")
    print(f"All {report.games} logs ({report.steps:,} steps) replay, with the dice of their seeds.")
    print(f"Pages showed {report.shown_steps:,} steps, and missed none.")
    print(f"All {report.table_games} games at tables had one start, and {report.table_wins} wins agree.")
    print("The longest that any game stood still after each return, in seconds:")
    for fault, stalls in report.stalls.items():
        print(f"  {fault:28}", *(f"{stall:5.1f}" for stall in stalls))
    worst = max(map(max, report.stalls.values()))
    print(f"The worst was {worst:.1f} s, against a target of {TARGET_SECONDS} s.")
    return int(worst > TARGET_SECONDS)


def play_a_tournament(format):
    report = tournament.run(ENTRANTS, format, seats=2 if format == "knockout" else 4)
    print(f"{ENTRANTS} programs played {report.games} games in {report.seconds:.0f} s.")
    print(f"Its {report.rounds} rounds were made once each, through {report.kills} kills of two processes.")


sys.exit(main())
