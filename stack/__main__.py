"""`bin/run stack`: PostgreSQL, Redis, two web processes and two workers, until Ctrl-C."""

import os
import shlex
import signal
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from ludo_site.server.web_server import listen
from stack.servers import CannotStart
from stack.site import Stack

_SHARED = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "LUDO_DATA_DIR")


def run() -> None:
    ports = (settings.PORT, settings.PORT + 1 if 0 < settings.PORT < 65535 else 0)
    for port in ports:
        listen("127.0.0.1", port).close()
    for how in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(how, signal.default_int_handler)
    with Stack(ports, LUDO_RATE_LIMITS="on" if settings.LUDO_RATE_LIMITS else "off") as stack:
        variables = stack.folder / "env"
        variables.write_text("".join(f"export {n}={shlex.quote(stack.environment[n])}\n" for n in _SHARED))
        print(f"Ludo is at {' and '.join(f'{web.url}/' for web in stack.webs)}")
        print(f"Logs: tail -f {stack.folder}/*.log")
        print(f"To point other commands at it: . {variables}")
        print("Ctrl-C stops it and deletes its data.", flush=True)
        while True:
            signal.pause()


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
    try:
        run()
    except (CannotStart, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped.")
