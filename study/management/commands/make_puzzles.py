import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from core import atomic_files
from study.services import puzzle_set


class Command(BaseCommand):
    help = "Find puzzles in the master's games against itself, and replace the site's set with them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--count", type=int, default=1000, help="how many, from 1 to 20000 (default 1000)"
        )
        parser.add_argument(
            "--seed", type=int, default=1, help="the same seed gives the same set (default 1)"
        )
        parser.add_argument("--to", type=Path, default=puzzle_set.FILE, help="another file to write")

    def handle(self, *args: Any, count: int, seed: int, to: Path, **options: Any) -> None:
        from games.computers import puzzles  # NumPy loads on first use.

        if not 1 <= count <= 20_000:
            raise CommandError("--count must be from 1 to 20000.")
        try:
            with atomic_files.replacing(to) as file:
                found = puzzles.make(count, seed)
                file.writelines(json.dumps(each, separators=(",", ":")).encode() + b"\n" for each in found)
            # The site may run as another user.
            to.chmod(0o644)
        except OSError as error:
            raise CommandError(f"Cannot write {to}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(found):,} puzzles to {to}.")
