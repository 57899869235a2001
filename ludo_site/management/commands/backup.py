import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from core import atomic_files
from ludo_site.server import backups


class Command(BaseCommand):
    help = "Save the whole site to a file, while people play. Keep the file secret: it holds unrevealed dice."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="where to write, such as ludo.jsonl.gz, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        path = Path(file)
        if file == "-" and sys.stdout.isatty():
            raise CommandError("A backup is not written to a terminal. Redirect it, or name a file.")
        try:
            if file == "-":
                with open(sys.stdout.fileno(), "wb", closefd=False) as output:
                    backups.write(output)
            elif path.exists() and not backups.is_backup(path):
                raise CommandError(f"{file} exists and is not a backup, so it was left alone.")
            else:
                with atomic_files.replacing(path) as target:
                    rows = backups.write(target)
                self.stdout.write(f"Saved {rows:,} rows to {file}.")
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
