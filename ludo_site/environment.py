"""What the settings take from the machine: its data folder, its secret and its addresses."""

import secrets
import socket
import tempfile
from pathlib import Path

import ifaddr
from django.core.exceptions import ImproperlyConfigured


def writable_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {path} ({error.strerror}): set LUDO_DATA_DIR to another."
        ) from None
    return path


def generated_secret(folder: Path) -> str:
    file = folder / "secret-key"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50))
    return file.read_text().strip()


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that another device could reach."""
    return [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith("127.")
    ]


def own_hosts() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *network_addresses()]
