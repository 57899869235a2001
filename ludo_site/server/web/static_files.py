"""Static files, hashed and compressed into the data folder when the site starts."""

import hashlib
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

from ludo_site.server import data_folder

# The site uses neither DRF's browsable API nor htmx 4.
_UNUSED = ["rest_framework", "htmx-4*", "htmax-4*", "ext"]
_STAMP = ".collected"


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


class Middleware(WhiteNoiseMiddleware):
    """WhiteNoise lists the files once. This lists them again when a newer process has collected its own."""

    listed = ""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(self.static_prefix) and (collected := _collected()) != self.listed:
            self.add_files(self.static_root, self.static_prefix)
            self.listed = collected
        return super().__call__(request)


def collect() -> None:
    """Collect the static files, unless they are as they were last time."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    try:
        with data_folder.locked(settings.LUDO_DATA_DIR):
            if _collected() != digest.hexdigest():
                _add_files()
                (settings.STATIC_ROOT / _STAMP).write_text(digest.hexdigest())
    except OSError as error:
        raise data_folder.unwritable(settings.LUDO_DATA_DIR, error) from None


def _add_files() -> None:
    """Older processes may be serving the folder, so their files stay, and none is ever half written."""
    with tempfile.TemporaryDirectory(dir=settings.LUDO_DATA_DIR) as scratch:
        command = collectstatic.Command()
        command.storage = Storage(location=scratch)
        call_command(command, interactive=False, verbosity=0, ignore_patterns=_UNUSED)
        for file in [path for path in Path(scratch).rglob("*") if path.is_file()]:
            target = settings.STATIC_ROOT / file.relative_to(scratch)
            target.parent.mkdir(parents=True, exist_ok=True)
            file.replace(target)


def _collected() -> str:
    stamp = settings.STATIC_ROOT / _STAMP
    return stamp.read_text() if stamp.exists() else ""
