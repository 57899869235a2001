import hashlib
import re

import pytest
from django.conf import settings
from django.urls import reverse

from offline.device.urls import ADDRESSES
from offline.download import release

# Of the files in Pyodide's npm package, version 0.25.1.
PYODIDE = {
    "pyodide-lock.json": "6526dae570ab7db7",
    "pyodide.asm.js": "512042dfdd406971",
    "pyodide.asm.wasm": "aa920641c032c3db",
    "pyodide.js": "b9cb64a73cc4127e",
    "python_stdlib.zip": "52866039fa3097e5",
}


@pytest.fixture
def contents(client):
    return client.get("/offline/release/").json()


def fetch(client, contents, url):
    (file,) = [file for file in contents["files"] if file["url"] == url]
    answers = [client.get(piece["url"]) for piece in file["pieces"]]
    return b"".join(answer.content for answer in answers), answers[0].headers


def test_pyodide_is_unchanged_and_its_pieces_add_up_to_it(client, contents):
    for name, digest in PYODIDE.items():
        content = (release.PYODIDE / name).read_bytes()
        assert hashlib.sha256(content).hexdigest().startswith(digest), name
        if name in release.PYODIDE_FILES:
            assert fetch(client, contents, contents["pyodide"] + name)[0] == content


def test_the_download_is_at_most_7_mb_and_its_page_says_how_large(client, db, contents):
    pieces = [piece for file in contents["files"] for piece in file["pieces"]]
    largest = max(pieces, key=lambda piece: piece["size"])
    assert len(client.get(largest["url"], headers={"Accept-Encoding": "gzip"}).content) == largest["size"]
    size = sum(piece["size"] for piece in pieces)
    assert size <= 7_000_000
    assert f"Download ({size / 1e6:.1f} MB)" in client.get("/offline/").text


def test_the_download_is_the_same_whoever_asks_first(client, owner, contents):
    client.force_login(owner)
    client.get("/offline/", headers={"Accept-Language": "ur"})
    assert release.Release().id == contents["id"]


def test_each_page_has_its_files_in_the_download_and_keeps_the_strict_policy(client, contents):
    kept = {file["url"] for file in contents["files"]}
    assert set(contents["pages"]) == {code for code, _name in settings.LANGUAGES}
    for language, pages in contents["pages"].items():
        for url in pages.values():
            content, headers = fetch(client, contents, url)
            assert f'<html lang="{language}"' in content.decode()
            assert {*re.findall(r'"(/static/[^"]+)', content.decode())} <= kept
            assert b"csrfmiddlewaretoken" not in content
            assert headers["Content-Security-Policy"] == settings.CONTENT_SECURITY_POLICY
    assert "unsafe-eval" in fetch(client, contents, contents["worker"])[1]["Content-Security-Policy"]


def test_the_status_gives_preferences_and_nothing_that_names_the_player(client, owner, contents):
    assert client.get("/offline/status/").json() == {"release": contents["id"], "preferences": {}}
    client.force_login(owner)
    answer = client.get("/offline/status/")
    assert answer.json()["preferences"]["auto_move"] is True
    assert owner.username not in str(answer.json()["preferences"])


def test_a_device_knows_the_sites_own_addresses():
    assert {name: reverse(name) for name in ADDRESSES} == {
        name: f"/{route}" for name, route in ADDRESSES.items()
    }
