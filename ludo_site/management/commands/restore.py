import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from ludo_site.server import backups


class Command(BaseCommand):
    help = "Fill a new site from a backup, whichever database that was taken from."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a file that `backup` wrote, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with open(sys.stdin.fileno() if file == "-" else file, "rb") as source:
                rows, sessions_work = backups.restore(source)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {rows:,} rows.")
        if not sessions_work:
            self.stderr.write(
                "SECRET_KEY is not the old site's. Unless you add that to SECRET_KEY_FALLBACKS, "
                "everyone is signed out, and guests lose their games."
            )
