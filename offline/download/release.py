"""The download: a list of files, each in pieces, so that a dropped line loses little.

A file's address changes with its content, so a new release fetches only the files that differ.
"""

import gzip
import hashlib
import json
import threading
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.template.loader import render_to_string
from django.templatetags.static import static

from offline.download import archives, pages

PYODIDE = Path(__file__).resolve().parents[1] / "pyodide"
PYODIDE_VERSION = "0.25.1"
PYODIDE_FILES = ["pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json"]
PIECE_BYTES = 256 * 1024
STATIC_FILES = [
    *("site/*.css", "site/*.js", "site/icon.svg", "live/*", "games/*", "offline/*", "avatars/*"),
    *("vendor/idiomorph*.js", "vendor/*.woff2", "django_htmx/htmx-2.min.js"),
]
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
# Only the worker may run WebAssembly. Before Safari 16, that takes 'unsafe-eval'.
WORKER_POLICY = "default-src 'none'; connect-src 'self'; script-src 'self' 'unsafe-eval'"

_building = threading.Lock()


class Piece(NamedTuple):
    gzipped: bytes
    headers: dict[str, str]


class Release:
    """`contents` is what static/offline/download.js reads. Its sizes are those on the line."""

    def __init__(self) -> None:
        self.pieces: dict[str, Piece] = {}
        self.files: list[dict[str, Any]] = []
        self.folder = f"/offline/files/pyodide-{PYODIDE_VERSION}/"
        static_names = dict(self._add_static_files())
        for name in PYODIDE_FILES:
            self._add(name, (PYODIDE / name).read_bytes(), url=self.folder + name)
        worker = render_to_string("offline/worker.js").encode()
        self.contents = {
            "files": self.files,
            "pyodide": self.folder,
            "worker": self._add("worker.js", worker, policy=WORKER_POLICY),
            "archives": [
                self._add_archive("python.zip", archives.standard_library(PYODIDE / "python_stdlib.zip")),
                self._add_archive("libraries.zip", archives.libraries()),
                self._add_archive("site.zip", archives.site(static_names)),
            ],
            "pages": {code: self._add_pages(code) for code, _name in settings.LANGUAGES},
        }

    @cached_property
    def id(self) -> str:
        return _digest(json.dumps(self.contents).encode())

    @cached_property
    def size(self) -> int:
        return sum(piece["size"] for file in self.files for piece in file["pieces"])

    def _add_static_files(self) -> Iterator[tuple[str, str]]:
        """Gives each one's name, and the name under which it is served."""
        found = {name: storage for finder in get_finders() for name, storage in finder.list([])}
        for name in sorted(found):
            if any(map(PurePosixPath("/", name).match, (f"/{each}" for each in STATIC_FILES))):
                url, size = static(name), len(gzip.compress(Path(found[name].path(name)).read_bytes()))
                self.files.append({"url": url, "pieces": [{"url": url, "size": size}]})
                yield name, url.removeprefix(settings.STATIC_URL)

    def _add_pages(self, language: str) -> dict[str, str]:
        rendered = pages.pages_in(language)
        return {name: self._add(f"{name}.html", text.encode()) for name, text in rendered.items()}

    def _add_archive(self, name: str, content: bytes) -> dict[str, str]:
        """The device compiles it, and keeps only the result."""
        source = self._add(name, content)
        compiled = self.files[-1]["compiled"] = f"{self.folder}{_digest(content)}/{name}"
        return {"source": source, "compiled": compiled}

    def _add(self, name: str, content: bytes, url: str = "", policy: str = "") -> str:
        """Returns the address under which the browser keeps it."""
        headers = {
            "Content-Type": TYPES[Path(name).suffix],
            "Content-Security-Policy": policy or settings.CONTENT_SECURITY_POLICY,
        }
        label, pieces = json.dumps(headers).encode(), []
        for start in range(0, len(content), PIECE_BYTES):
            part = content[start : start + PIECE_BYTES]
            digest, gzipped = _digest(label + part), gzip.compress(part, compresslevel=6, mtime=0)
            self.pieces[digest] = Piece(gzipped, headers)
            pieces.append({"url": f"/offline/pieces/{digest}/", "size": len(gzipped)})
        url = url or f"/offline/files/{_digest(label + content)}/{name}"
        self.files.append({"url": url, "pieces": pieces})
        return url


def current() -> Release:
    """Made when it is first asked for, which takes a second or two."""
    with _building:
        return _built()


_built = cache(Release)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
