import shlex
import signal
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from ludo_site.server import web_server
from ludo_site.server.local.servers import CannotStart
from ludo_site.server.local.stack import Stack

_SHARED = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "LUDO_DATA_DIR")


class Command(BaseCommand):
    help = "Run PostgreSQL, Redis, two web processes and two workers until Ctrl-C. Their data is not kept."

    def handle(self, *args: Any, **options: Any) -> None:
        ports = (settings.PORT, settings.PORT + 1 if 0 < settings.PORT < 65535 else 0)
        for port in ports:
            web_server.listen("127.0.0.1", port).close()
        for how in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(how, signal.default_int_handler)
        try:
            with Stack(ports, LUDO_RATE_LIMITS="on" if settings.LUDO_RATE_LIMITS else "off") as stack:
                self._describe(stack)
                while True:
                    signal.pause()
        except CannotStart as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            self.stdout.write("Stopped.")

    def _describe(self, stack: Stack) -> None:
        variables = stack.folder / "env"
        variables.write_text("".join(f"export {n}={shlex.quote(stack.environment[n])}\n" for n in _SHARED))
        self.stdout.write(f"Ludo is at {' and '.join(f'{web.url}/' for web in stack.webs)}")
        self.stdout.write(f"Logs: tail -f {stack.folder}/*.log")
        self.stdout.write(f"To point other commands at it: . {variables}")
        self.stdout.write("Ctrl-C stops it and deletes its data.")
        self.stdout.flush()
