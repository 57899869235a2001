"""The folder of the SQLite file, the generated secret and the static files. Processes may share it."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

SECRET_FILE = "secret-key"


def make(folder: Path) -> Path:
    """Raises ImproperlyConfigured."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({error.strerror}): set LUDO_DATA_DIR to another."
    )


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process at a time. The lock goes with its process, however that ends."""
    descriptor = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def generated_secret(folder: Path) -> str:
    """Raises ImproperlyConfigured."""
    try:
        if not kept_secret(folder):
            with locked(folder):
                if not kept_secret(folder):
                    keep_secret(folder, secrets.token_urlsafe(50))
        return kept_secret(folder)
    except OSError as error:
        raise unwritable(folder, error) from None


def keep_secret(folder: Path, secret: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    replace(file.name, folder / SECRET_FILE)


def replace(draft: str, path: Path) -> None:
    """Rename a file so that a power cut cannot undo it."""
    os.replace(draft, path)
    descriptor = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def kept_secret(folder: Path) -> str:
    """The generated secret, or "" if there is none. Raises ImproperlyConfigured."""
    try:
        return (folder / SECRET_FILE).read_text().strip()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {folder / SECRET_FILE} ({error.strerror}).") from None
