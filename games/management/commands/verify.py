from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import verify
from games.engine.record import BadRecord

DICE_NOT_CHECKED = 3


class Command(BaseCommand):
    help = "Replay a downloaded record, and check its dice against its commitment."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record, as downloaded from a game's review page")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with open(file, "rb") as source:
                record = verify.read(source.read(verify.MAX_BYTES + 1))
            verify.check(record)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BadRecord as fault:
            raise CommandError(str(fault)) from None
        self.stdout.write(f"All {len(record.steps)} steps follow the {record.rules.kind} rules.")
        if record.seed:
            self.stdout.write(
                f"Every die comes from the seed, which matches the commitment {record.commitment}."
            )
        elif record.commitment:
            raise CommandError(
                "The dice were not checked: the record has a commitment and no seed.",
                returncode=DICE_NOT_CHECKED,
            )
        else:
            self.stdout.write("The dice were not checked: the record holds no seed.")
