from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ludo_site.server import backups


class Command(BaseCommand):
    help = "Fill a new site from a backup, whichever database that was taken from."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            rows, sessions_work = backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        except backups.BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Restored {rows:,} rows from {file}.")
        if not sessions_work:
            self.stderr.write(
                "SECRET_KEY is not the old site's. Unless you set it to that, everyone is signed out, "
                "and guests lose their games."
            )
