"""The Python that runs on a device, as zip files that it can import from.

Two are made from what this process runs, so the device has the same Django, templates and catalogues.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module, metadata
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from django.conf import settings

# The larger parts of Python's own library that nothing here imports. Zip files need the encoding cp437.
UNUSED = re.compile(
    r"(multiprocessing|unittest|xml|xmlrpc|wsgiref)/|(doctest|pydoc|pdb|pickletools|optparse|imaplib)\.py"
    r"|encodings/(cp(?!437)|mac_|iso|koi|euc)"
)
# By package, the folders whose modules a device gets.
LIBRARIES = {
    "asgiref": ["."],
    "sqlparse": ["**"],
    "django": [
        *(".", "apps", "conf", "conf/locale", "dispatch", "forms", "http", "middleware", "templatetags"),
        *("template/**", "urls", "utils/**", "views/**"),
        *("core", "core/cache/**", "core/checks/**", "core/files/**", "core/handlers", "core/mail"),
        *("core/management", "core/serializers"),
        *("db", "db/backends", "db/backends/base", "db/backends/dummy", "db/migrations/**", "db/models/**"),
        *("contrib", "contrib/auth", "contrib/auth/management", "contrib/staticfiles"),
        *("contrib/contenttypes", "contrib/contenttypes/management"),
    ],
}
OWN = {
    "games": [".", "engine", "computers", "models", "presentation", "services", "templatetags"],
    "accounts": ["."],
    "core": [".", "templatetags"],
    "offline": ["device"],
}
TEMPLATES = ["base.html", "_*.html", "games/**/*.html", "account/_avatars.html", "offline/_after_game.html"]

Files = Iterator[tuple[str, bytes]]


def standard_library(pyodides: Path) -> bytes:
    with ZipFile(pyodides) as whole:
        return _zipped((name, whole.read(name)) for name in whole.namelist() if not UNUSED.match(name))


def libraries() -> bytes:
    formats = [f"conf/locale/{code}" for code, _name in settings.LANGUAGES]
    folders = LIBRARIES | {"django": LIBRARIES["django"] + formats}
    return _zipped([*_modules(folders), *_licences()])


def site(static_names: Mapping[str, str]) -> bytes:
    """`static_names` has each static file's name as it is served. `data/` is unpacked on the device."""
    django, templates = _folder_of("django"), Path(settings.TEMPLATES[0]["DIRS"][0])  # type: ignore[index]
    values = {"LANGUAGES": settings.LANGUAGES, "LUDO_TAKE_BACK_SECONDS": settings.LUDO_TAKE_BACK_SECONDS}
    return _zipped(
        [
            *_modules(OWN),
            *_files(_folder_of("offline"), ["__init__.py"], "offline"),
            # It has the master's version, and none of its code.
            *_files(_folder_of("games"), ["computers/master/__init__.py"], "games"),
            *_files(templates, TEMPLATES, "data/templates"),
            *_files(django / "forms/templates", ["django/forms/widgets/*"], "data/templates"),
            *_files(Path(settings.LOCALE_PATHS[0]), ["*/*/django.mo"], "data/locale"),
            # Django needs a catalogue for the default language.
            *_files(django / "conf/locale", ["en/*/django.mo"], "data/locale"),
            ("data/settings.json", json.dumps(values).encode()),
            ("data/staticfiles.json", json.dumps({"version": "1.1", "paths": static_names}).encode()),
        ]
    )


def _folder_of(package: str) -> Path:
    return Path(import_module(package).__path__[0])


def _modules(folders: Mapping[str, list[str]]) -> Files:
    for package, names in folders.items():
        yield from _files(_folder_of(package), [f"{name}/*.py" for name in names], package)


def _files(folder: Path, patterns: Iterable[str], under: str) -> Files:
    for pattern in patterns:
        for path in folder.glob(pattern):
            yield f"{under}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _licences() -> Files:
    for package in LIBRARIES:
        for file in metadata.files(package) or ():
            if file.name.startswith("LICENSE") and file.parts[0].endswith(".dist-info"):
                yield f"{package}/{file.name}", file.read_binary()


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same bytes in every process. It is compressed as it is sent, which packs it tighter."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(ZipInfo(name), data)
    return content.getvalue()
