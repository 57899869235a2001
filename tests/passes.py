"""What `bin/test` runs. Arguments go to pytest.

By default there is one quick pass, on SQLite. With `--all`, or with paths, there is a pass on a throwaway
PostgreSQL where one is installed, and then one on SQLite. With DATABASE_URL set, that server is the only one
used. tests/conftest.py says which tests belong in each pass.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from stack import servers

IN_PARALLEL = ["-q", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]


def run_pytest(arguments, **environment):
    return subprocess.call([sys.executable, "-m", "pytest", *arguments], env=os.environ | environment)


def names_tests(argument):
    return Path(argument).resolve().is_relative_to(Path(__file__).resolve().parent)


def main(arguments):
    if not any(map(names_tests, arguments)):
        arguments = [*IN_PARALLEL, *arguments]
        if "--all" not in arguments:
            return run_pytest([*arguments, "--pass=quick"])
    if os.environ.get("DATABASE_URL") or not servers.postgres_folder():
        return run_pytest(arguments)
    print("== On PostgreSQL", flush=True)
    with servers.Postgres(durable=False) as postgres:
        first = run_pytest([*arguments, "--pass=postgres"], DATABASE_URL=postgres.url)
    if first in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.USAGE_ERROR):
        return first
    print("== On SQLite", flush=True)
    second = run_pytest([*arguments, "--pass=sqlite"])
    if first not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        print("== The pass on PostgreSQL, further up, FAILED", flush=True)
        return first
    return first if second == pytest.ExitCode.NO_TESTS_COLLECTED else second


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
