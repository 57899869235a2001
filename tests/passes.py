"""What `bin/test` runs: pytest on a throwaway PostgreSQL where one is installed, and then on SQLite.

The first pass takes only the tests marked `postgres`. With LUDO_TEST_EVERYTHING set, it takes every test
that could tell the databases apart, and a skip is a failure. With DATABASE_URL set, there is one pass, on
that server.
"""

import os
import subprocess
import sys

import pytest

from stack import servers


def run_pytest(arguments, **environment):
    return subprocess.call([sys.executable, "-m", "pytest", *arguments], env=os.environ | environment)


def main(arguments):
    arguments = arguments or ["-q", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
    if os.environ.get("DATABASE_URL") or not servers.postgres_folder():
        return run_pytest(arguments)
    print("== On PostgreSQL", flush=True)
    with servers.Postgres(durable=False) as postgres:
        first = run_pytest(arguments, LUDO_TEST_PASS="postgres", DATABASE_URL=postgres.url)
    if first in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.USAGE_ERROR):
        return first
    print("== On SQLite", flush=True)
    second = run_pytest(arguments, LUDO_TEST_PASS="sqlite")
    if first not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        print("== The pass on PostgreSQL, further up, FAILED", flush=True)
        return first
    return first if second == pytest.ExitCode.NO_TESTS_COLLECTED else second


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
