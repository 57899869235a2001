"""The folder of the SQLite file, the generated secret and the static files. Processes may share it.

What cannot be read or written there raises ImproperlyConfigured.
"""

import fcntl
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from core import atomic_files

SECRET_FILE = "secret-key"


def make(folder: Path) -> Path:
    with _writing(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process at a time. The lock goes with its process, however that ends."""
    with _writing(folder), (folder / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def generated_secret(folder: Path) -> str:
    if not kept_secret(folder):
        with locked(folder):
            if not kept_secret(folder):
                keep_secret(folder, secrets.token_urlsafe(50))
    return kept_secret(folder)


def keep_secret(folder: Path, secret: str) -> None:
    with atomic_files.replacing(folder / SECRET_FILE) as file:
        file.write(secret.encode())


def kept_secret(folder: Path) -> str:
    """The generated secret, or "" if there is none."""
    try:
        return (folder / SECRET_FILE).read_text().strip()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {folder / SECRET_FILE} ({error.strerror}).") from None


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}): set LUDO_DATA_DIR to another."
        ) from None
