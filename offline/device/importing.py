"""Imports from the download's archives in less time."""

import sys
from zipimport import zipimporter


class Importer(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """Python's own reads the whole module to find this, and then reads it again to run it."""
        module = fullname.rpartition(".")[2] + ("/__init__" if self.is_package(fullname) else "")
        return f"{self.archive}/{self.prefix}{module}.py"


def speed_up() -> None:
    sys.path_hooks.insert(0, Importer)
    sys.path_importer_cache.clear()
