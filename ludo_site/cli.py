"""The `ludo-site` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - reading one setting loads and checks them all
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
