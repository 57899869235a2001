import os
import sys
from typing import Any

from django.core.management.base import BaseCommand

from games.computers import advice


class Command(BaseCommand):
    help = "Ask a computer about positions: one JSON object a line, on standard input and output."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            for line in advice.answers(sys.stdin.buffer):
                self.stdout.write(line)
                self.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # The reader has gone. Without this, Python complains as it flushes on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
