from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ludo_site.server import backups


class Command(BaseCommand):
    help = "Save the whole site to a file, while people play. Keep the file secret: it holds unrevealed dice."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="where to write, such as ludo.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows = backups.write(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except backups.BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Saved {rows:,} rows to {file}.")
