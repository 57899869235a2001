"""Just enough HTTP and WebSocket. Visitors share the site's cores, and httpx costs as much as a move."""

import asyncio
import gzip
import json
import time
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

TIMEOUT_SECONDS = 150
# Well within the time for which the server keeps an idle connection.
REUSE_SECONDS = 30


class Refused(Exception):
    def __init__(self, status: int, what: str) -> None:
        super().__init__(f"{status} for {what}")
        self.status = status


@dataclass
class Answer:
    headers: dict[str, str]
    text: str
    seconds: float


@dataclass
class Line:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class Stream(Line):
    async def beyond(self, version: int) -> int:
        """Wait until the event stream tells of a later version, and return it."""
        while True:
            line = await self.reader.readuntil(b"\n")
            if line.startswith(b"data: ") and line[6:7].isdigit() and int(line[6:]) > version:
                return int(line[6:])


class Socket(Line):
    def send(self, text: str) -> None:
        """As one frame, masked with zeros."""
        content = text.encode()
        length = bytes([0x80 | len(content)]) if len(content) < 126 else b"\xfe" + len(content).to_bytes(2)
        self.writer.write(b"\x81" + length + bytes(4) + content)

    async def receive(self) -> bytes:
        kind, length = await self.reader.readexactly(2)
        if kind == 0x88:
            raise EOFError("The site closed the WebSocket.")
        if length >= 126:
            length = int.from_bytes(await self.reader.readexactly(2 if length == 126 else 8))
        return await self.reader.readexactly(length)


class Visitor:
    """One browser or script: its cookies, and its connections."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.headers = {"Host": f"127.0.0.1:{port}", "Accept-Encoding": "gzip"}
        # Connections that no request is using, and when each was last used.
        self.idle: list[tuple[Line, float]] = []

    async def request(
        self, method: str, path: str, body: str = "", headers: dict[str, str] | None = None
    ) -> Answer:
        """Raises Refused for a status of 400 or more."""
        line = await self._line()
        began = time.perf_counter()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                status, received = await self._exchange(line, f"{method} {path}", headers or {}, body)
                content = await line.reader.readexactly(int(received.get("content-length", 0)))
        except BaseException:
            # As a browser does when it gives up on a request.
            line.writer.close()
            raise
        ended = time.perf_counter()
        self.idle.append((line, ended))
        text = (gzip.decompress(content) if received.get("content-encoding") else content).decode()
        if status >= 400:
            raise Refused(status, f"{method} {path}: {text[:200]}")
        return Answer(received, text, ended - began)

    async def insist(
        self, method: str, path: str, body: str = "", headers: dict[str, str] | None = None
    ) -> Answer:
        """Ask again each second, for as long as the site is too busy."""
        while True:
            try:
                return await self.request(method, path, body, headers)
            except Refused as refusal:
                if refusal.status != 503:
                    raise
            await asyncio.sleep(1)

    async def call(self, path: str, **body: object) -> Any:
        """Post to the API."""
        return json.loads((await self.request("POST", f"/api/v1/{path}", json.dumps(body))).text)

    async def stream(self, path: str) -> Stream:
        return Stream(*await self._hold(path, {}))

    async def socket(self, path: str) -> Socket:
        upgrade = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Origin": f"http://127.0.0.1:{self.port}",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": b64encode(bytes(16)).decode(),
        }
        return Socket(*await self._hold(path, upgrade))

    async def _hold(
        self, path: str, headers: dict[str, str]
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        line = Line(*await asyncio.open_connection("127.0.0.1", self.port))
        status, _ = await self._exchange(line, f"GET {path}", headers, "")
        if status not in (101, 200):
            line.writer.close()
            raise Refused(status, f"GET {path}")
        return line.reader, line.writer

    async def _line(self) -> Line:
        while self.idle:
            line, used_at = self.idle.pop()
            if time.perf_counter() - used_at < REUSE_SECONDS:
                return line
            line.writer.close()
        return Line(*await asyncio.open_connection("127.0.0.1", self.port))

    async def _exchange(
        self, line: Line, request: str, headers: dict[str, str], body: str
    ) -> tuple[int, dict[str, str]]:
        sent = self.headers | headers
        sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if request.startswith("POST"):
            sent["X-CSRFToken"] = self.cookies.get("csrftoken", "")
            sent["Content-Type"] = f"application/{'json' if body[:1] == '{' else 'x-www-form-urlencoded'}"
            sent["Content-Length"] = str(len(body))
        lines = [f"{request} HTTP/1.1", *(f"{name}: {value}" for name, value in sent.items()), "", body]
        line.writer.write("\r\n".join(lines).encode())
        first, *fields = (await line.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        received = {}
        for field in fields:
            name, value = field.split(":", 1)
            received[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, content = value.strip().split(";")[0].split("=", 1)
                self.cookies[cookie] = content
        return int(first.split()[1]), received
