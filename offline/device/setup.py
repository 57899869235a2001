"""Starts Django on the device, with no database."""

import gc
import json
import tempfile
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings

APPS = ["games", "accounts", "core", *(f"django.contrib.{name}" for name in ("auth", "contenttypes"))]


def start(site_archive: str) -> None:
    """Call this before importing any other module of this package."""
    # Importing makes many objects and little garbage, so looking for it less often speeds the start.
    gc.set_threshold(100_000)
    data = Path(tempfile.mkdtemp(), "data")
    with ZipFile(site_archive) as archive:
        archive.extractall(data.parent, [name for name in archive.namelist() if name.startswith("data/")])
    settings.configure(
        **json.loads((data / "settings.json").read_text()),
        INSTALLED_APPS=[*APPS, "django.contrib.staticfiles"],
        AUTH_USER_MODEL="accounts.User",
        ROOT_URLCONF="offline.device.urls",
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": [data / "templates"]}
        ],
        FORM_RENDERER="django.forms.renderers.TemplatesSetting",
        LANGUAGE_CODE="en",
        LOCALE_PATHS=[data / "locale"],
        STATIC_URL="/static/",
        STATIC_ROOT=data,
        STORAGES={
            "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"}
        },
        # Pyodide has no table of time zones.
        USE_TZ=False,
    )
    # The rest of `django.setup` is for logging and for a site under a prefix, and takes time to import.
    apps.populate(settings.INSTALLED_APPS)
