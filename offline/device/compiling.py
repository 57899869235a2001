"""Compiles the modules that a game needs, once, since doing so at each start takes several seconds.

The server cannot do it, because it may run another version of Python.
"""

import py_compile
import sys
import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile


def compiled(path: str) -> bytes:
    """A copy of an archive, with bytecode in place of each module that has been imported from it."""
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    content = BytesIO()
    with ZipFile(path) as archive, ZipFile(content, "w") as copy, tempfile.TemporaryDirectory() as folder:
        for entry in archive.infolist():
            name, data = entry.filename, archive.read(entry)
            if name.endswith(".py") and f"{path}/{name}" in imported:
                copy.writestr(f"{name}c", _bytecode(data, name, Path(folder)))
            else:
                copy.writestr(entry, data)
    return content.getvalue()


def _bytecode(source: bytes, name: str, folder: Path) -> bytes:
    given, made = folder / "module.py", folder / "module.pyc"
    given.write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(given), str(made), name, doraise=True, invalidation_mode=unchecked)
    return made.read_bytes()
