"""Static files, hashed and compressed into the data folder when the site starts."""

import hashlib
import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from ludo_site.server import data_folder

# The site uses neither DRF's browsable API nor htmx 4, and only the minified copy of each library.
_UNUSED = ["rest_framework", "htmx-4*", "htmax-4*", "ext"]
_UNUSED += ["htmx-2.js", "jquery.js", "select2.full.js", "xregexp.js"]
_OF_A_BOARD = re.compile(r"(site|live|games)/[\w-]+\.(js|css)")
# Only a comment that has its lines to itself, which needs no parser to find.
_COMMENT_LINES = re.compile(rb"^ *(//.*|/\*([^*]|\*(?!/))*\*/)\n", re.MULTILINE)


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    # A chain of imports can take a pass for each module in it.
    max_post_process_passes = 20

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        """Serve a board's scripts and styles without their comments, to make a first visit smaller."""
        for name in paths:
            if _OF_A_BOARD.fullmatch(name):
                copy = Path(self.path(name))
                copy.write_bytes(_COMMENT_LINES.sub(b"", copy.read_bytes()))
                paths[name] = self, name
        return super().post_process(paths, *args, **options)


def collect() -> None:
    """Collect the static files, unless they are as they were last time. Raises ImproperlyConfigured."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = settings.STATIC_ROOT / f".collected-{digest.hexdigest()}"
    with data_folder.locked(settings.LUDO_DATA_DIR):
        if not stamp.exists():
            call_command("collectstatic", clear=True, interactive=False, verbosity=0, ignore_patterns=_UNUSED)
            stamp.touch()
