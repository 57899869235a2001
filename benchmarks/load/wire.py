"""Just enough HTTP/1.1. The players share the cores with the site, and httpx costs as much as a move does."""

import asyncio
import gzip
import time
from dataclasses import dataclass

TIMEOUT_SECONDS = 150
# Well within the time for which the server keeps an idle connection.
REUSE_SECONDS = 30


class Refused(Exception):
    def __init__(self, status: int, what: str) -> None:
        super().__init__(f"{status} for {what}")
        self.status = status


@dataclass
class Answer:
    status: int
    headers: dict[str, str]
    text: str
    seconds: float
    size: int


class Visitor:
    """One browser or script: its cookies, a connection for requests, and any event streams."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.headers = {"Host": f"127.0.0.1:{port}", "Accept-Encoding": "gzip"}
        self.writers: list[asyncio.StreamWriter] = []
        self.used_at = -float("inf")

    async def request(self, method: str, path: str, body: str = "") -> Answer:
        if time.perf_counter() - self.used_at > REUSE_SECONDS:
            self.reader, self.writer = await self._connect()
        began = time.perf_counter()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                status, headers = await self._exchange(self.reader, self.writer, method, path, body)
                content = await self.reader.readexactly(int(headers.get("content-length", 0)))
        except BaseException:
            # As a browser does when it gives up on a request.
            self.writer.close()
            self.used_at = -float("inf")
            raise
        self.used_at = time.perf_counter()
        text = (gzip.decompress(content) if headers.get("content-encoding") else content).decode()
        if status >= 400:
            raise Refused(status, f"{method} {path}: {text[:200]}")
        return Answer(status, headers, text, self.used_at - began, len(content))

    async def stream(self, path: str) -> "Stream":
        reader, writer = await self._connect()
        status, _ = await self._exchange(reader, writer, "GET", path, "")
        if status != 200:
            writer.close()
            raise Refused(status, f"GET {path}")
        return Stream(reader, writer)

    def close(self) -> None:
        for writer in self.writers:
            writer.close()

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writers.append(writer)
        return reader, writer

    async def _exchange(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, method: str, path: str, body: str
    ) -> tuple[int, dict[str, str]]:
        sent = self.headers | {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies.get("csrftoken", ""),
            "Content-Type": "application/json" if body[:1] == "{" else "application/x-www-form-urlencoded",
            "Content-Length": str(len(body)),
        }
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in sent.items()), "", body]
        writer.write("\r\n".join(lines).encode())
        first, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for field in fields:
            name, value = field.split(":", 1)
            headers[name.lower()] = value.strip()
            if name.lower() == "set-cookie":
                cookie, content = value.strip().split(";")[0].split("=", 1)
                self.cookies[cookie] = content
        return int(first.split()[1]), headers


@dataclass
class Stream:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def beyond(self, version: int) -> int:
        """Wait until the stream tells of a later version, and return it."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                line = await self.reader.readuntil(b"\n")
                if line.startswith(b"data: ") and line[6:7].isdigit() and int(line[6:]) > version:
                    return int(line[6:])
