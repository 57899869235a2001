"""`python -m benchmarks NAME [MEASURE ...]`. Each NAME is a module here, with a list of MEASURES."""

import argparse
import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import ExitStack
from importlib import import_module

from benchmarks.harness import Run
from ludo_site.server import web_server

NAMES = [
    "live",
    "server",
    "overload",
    "growth",
    "slow",
    "rooms",
    "browser",
    "offline",
    "computers",
    "ladder",
    "skill",
]


async def print_each(lines: AsyncIterator[str]) -> None:
    async for line in lines:
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Measure the site, on loopback."
    )
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="by default, all that it has")
    parser.add_argument("--quick", action="store_true", help="a tenth of the size, for rough figures")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    parser.add_argument("--against", metavar="PATH_OR_COMMIT", help="also measure this source")
    options = parser.parse_intermixed_args()
    measures = {each.__name__: each for each in import_module(f"benchmarks.{options.name}").MEASURES}
    if not set(options.measures) <= set(measures):
        parser.error(f"the measures of {options.name} are: {', '.join(measures)}")
    # So that being stopped also stops the site.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    web_server.allow_many_streams()
    for name in options.measures or measures:
        print(f"== {name}", flush=True)
        with ExitStack() as cleanup:
            lines = measures[name](Run(options.quick, options.database, options.against, cleanup))
            if isinstance(lines, AsyncIterator):
                asyncio.run(print_each(lines))
            else:
                for line in lines:
                    print(line, flush=True)


if __name__ == "__main__":
    main()
