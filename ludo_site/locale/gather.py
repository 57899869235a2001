"""What `bin/messages` runs: brings the catalogues up to date with the source, and compiles them."""

import contextlib
import re
import subprocess
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

LOCALE = Path(__file__).resolve().parent
# Hidden folders, such as .venv, are left out by Django. The admin stays in English.
LEFT_OUT = ["tests", "docs", "benchmarks", "training", "dist", "node_modules", "templates/admin"]


class MakeMessages(makemessages.Command):
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def gather(locale: Path) -> None:
    """Update and compile each catalogue under `locale`. Run again, it changes nothing."""
    # Not the site's settings, which would make a data folder.
    settings.configure(LOCALE_PATHS=[locale])
    django.setup()
    catalogues = sorted(locale.glob("*/LC_MESSAGES/django.po"))
    with contextlib.chdir(LOCALE.parent.parent):
        call_command(
            MakeMessages(),
            locale=[path.parent.parent.name for path in catalogues],
            ignore_patterns=[*LEFT_OUT, "ludo_site/locale"],
            no_location=True,
            no_obsolete=True,
            no_wrap=True,
            verbosity=0,
        )
    for path in catalogues:
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(r'(?m)^"POT-Creation-Date: .*\n', "", text), encoding="utf-8")
        compiled = path.with_suffix(".mo")
        subprocess.run(["msgfmt", "--check-format", "--statistics", "-v", "-o", compiled, path], check=True)


if __name__ == "__main__":
    gather(LOCALE)
