"""The names and addresses under which this machine can be reached."""

import socket
from urllib.parse import urlsplit

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def on_the_network() -> list[str]:
    """This machine's IPv4 addresses that another device could reach."""
    return [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254."))
    ]


def allowed_hosts(site_url: str, host: str) -> list[str]:
    if site_url:
        return [in_url(urlsplit(site_url).hostname or "")]
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", in_url(host), name, f"{name}.local", *on_the_network()]


def welcome(site_url: str, host: str, port: int) -> str:
    """What `serve` prints once it is ready."""
    if site_url:
        return f"Ludo is at {site_url}/ (listening on {in_url(host)}:{port})"
    if host not in EVERYWHERE:
        return f"Ludo is at http://{in_url(host)}:{port}/"
    others = [f"On this network: http://{address}:{port}/" for address in on_the_network()]
    return "\n".join([f"Ludo is at http://127.0.0.1:{port}/", *others])
