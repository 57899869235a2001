"""A push service on loopback. It checks each push's signature, and decrypts it as a browser would.

    with push_service.running() as service:
        settings.LUDO_PUSH_HOSTS = service.hosts  # for a running site, LUDO_PUSH_HOSTS=service.host
        phone = service.subscribe(client)         # Django's client or httpx's, signed in
        tasks.send_alerts()
        phone.shown == [{"title": ..., "body": ..., "page": ..., "tag": ..., "kind": ..., "badge": ...}]

Decrypting follows RFC 8291, and shares no code with the site's library.
"""

import json
import os
import re
import secrets
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client
from django.utils.http import urlsafe_base64_decode as decoded
from django.utils.http import urlsafe_base64_encode as encoded

CALL = "/api/v1/push/"
# In `Device.answers`: no answer, one that never ends, and a connection that is closed with none.
HANG, DRIP, CLOSE = "hang", "drip", "close"
LONGEST_STALL_SECONDS = 120


class Request(NamedTuple):
    headers: dict
    content: dict


class Device:
    def __init__(self, origin):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/w/?token={secrets.token_hex(8)}%2b%3D"
        self.endpoint = origin + self.path
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}
        # The site's key that it subscribed with. With none, any key will do.
        self.site_key = None
        # What the next requests get, before 201 again: a status, a status with headers, or one of the above.
        self.answers = []
        # Every request, and the content of those that got 201.
        self.requests, self.shown = [], []

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class Service(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host, self.hosts = f"127.0.0.1:{self.server_port}", [("127.0.0.1", self.server_port)]
        self.origin = f"http://{self.host}"
        self.devices, self.faults, self.stopping = {}, [], threading.Event()

    def device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device

    def subscribe(self, client, **options):
        device = self.device()
        if isinstance(client, Client):
            answer = client.post(CALL, device.subscription, "application/json", **options)
        else:
            answer = client.post(CALL, json=device.subscription, **options)
        assert answer.status_code == 201, answer.text
        device.site_key = answer.json()["public_key"]
        return device

    def check(self, headers, body, device):
        token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", headers["Authorization"]).groups()
        assert key == (device.site_key or key)
        signed, _dot, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        _public_key(decoded(key)).verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
        heading, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert (heading["alg"], claims["aud"]) == ("ES256", self.origin)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"])
        assert len(body) <= 4096


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        try:
            device = service.devices[self.path]
            service.check(self.headers, body, device)
            content = device.decrypt(body)
        except Exception as fault:
            service.faults.append(fault)
            return self.answer(400)
        answer = device.answers.pop(0) if device.answers else 201
        if answer == 201:
            device.shown.append(content)
        device.requests.append(Request(dict(self.headers), content))
        # The site may have hung up.
        with suppress(OSError):
            if answer in (HANG, DRIP):
                self.stall(b"a" if answer == DRIP else b"")
            elif answer != CLOSE:
                self.answer(*(answer if isinstance(answer, tuple) else [answer]))
        return None

    def do_GET(self):
        self.server.faults.append(AssertionError("a redirect was followed"))
        self.answer(405)

    def stall(self, drop):
        self.wfile.write(drop and b"HTTP/1.1 201 Created\r\nX-Slow: ")
        for _tenth in range(LONGEST_STALL_SECONDS * 10):
            if self.server.stopping.wait(0.1):
                return
            self.wfile.write(drop)

    def answer(self, status, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": "0", "Connection": "close", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *line):
        pass


@contextmanager
def running():
    """At the end, it fails if any push was badly encrypted or signed."""
    with Service() as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield service
        finally:
            service.stopping.set()
            service.shutdown()
    assert service.faults == []


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
