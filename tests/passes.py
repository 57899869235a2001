"""What `bin/test` runs. Arguments go to pytest.

By default there is one quick pass, on SQLite. With `--all`, or with paths, there is also a pass on a
throwaway PostgreSQL where one is installed. With DATABASE_URL set, that server is the only one used.
tests/conftest.py says which tests belong in each pass.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from stack import servers

CORES = min(os.cpu_count(), 4)


def start_pytest(arguments, output=None, **environment):
    command = [sys.executable, "-m", "pytest", *arguments]
    return subprocess.Popen(command, env=os.environ | environment, stdout=output, stderr=output)


def in_parallel(workers):
    return ["-q", "-n", str(workers), "--dist", "loadfile"]


def names_tests(argument):
    return Path(argument).resolve().is_relative_to(Path(__file__).resolve().parent)


def one_after_the_other(arguments, postgres):
    """The status of each pass. Both have the terminal, as a debugger needs."""
    print("== On PostgreSQL", flush=True)
    first = start_pytest([*arguments, "--pass=postgres"], DATABASE_URL=postgres.url).wait()
    if first in (pytest.ExitCode.INTERRUPTED, pytest.ExitCode.USAGE_ERROR):
        return [first]
    print("== On SQLite", flush=True)
    return [first, start_pytest([*arguments, "--pass=sqlite"]).wait()]


def side_by_side(arguments, postgres):
    """The status of each pass. PostgreSQL's, a third as long, uses the time that the other spends waiting."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        its_own = [*in_parallel(max(1, CORES // 2)), *arguments, "--pass=postgres"]
        with start_pytest(its_own, output, DATABASE_URL=postgres.url) as first:
            print("== On SQLite", flush=True)
            second = start_pytest([*in_parallel(CORES + 1), *arguments, "--pass=sqlite"]).wait()
            print("== On PostgreSQL", flush=True)
        output.seek(0)
        print(output.read(), end="", flush=True)
    return [first.returncode, second]


def main(arguments):
    has_paths = any(map(names_tests, arguments))
    if not has_paths and "--all" not in arguments:
        return start_pytest([*in_parallel(CORES), *arguments, "--pass=quick"]).wait()
    if os.environ.get("DATABASE_URL") or not servers.postgres_folder():
        return start_pytest(arguments if has_paths else [*in_parallel(CORES + 1), *arguments]).wait()
    with servers.Postgres(durable=False) as postgres:
        statuses = (one_after_the_other if has_paths else side_by_side)(arguments, postgres)
    for name, status in zip(["PostgreSQL", "SQLite"], statuses, strict=False):
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            print(f"== The pass on {name} FAILED", flush=True)
            return status
    return min(statuses)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
