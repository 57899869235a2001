"""The real site in a process of its own, on the tests' database."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.db import connection

from stack.servers import free_port

ROOT = Path(__file__).resolve().parent.parent
# Left to itself, each client would spend 50 ms reading the system's certificates.
TLS = httpx.create_ssl_context()


def until(condition, seconds=30):
    """Wait for a condition to give something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


class Site:
    def __init__(self, log, **environment):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.log, self.settings = log, environment
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "ludo_site.settings",
            "HOST": "127.0.0.1",
            "PORT": str(port),
            "LUDO_RATE_LIMITS": "off",
            **environment,
        }
        if connection.vendor == "postgresql":
            url = urlsplit(os.environ["DATABASE_URL"])
            self.environment["DATABASE_URL"] = url._replace(path=connection.settings_dict["NAME"]).geturl()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, ROOT / "manage.py", "serve"], env=self.environment, stdout=log, stderr=log
            )
        try:
            until(self.is_serving, 120)
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    def is_serving(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=TLS).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
