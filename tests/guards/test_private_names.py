"""A library's private names can change in any release, so the source uses none."""

import ast
import sys
import tomllib
from importlib import import_module

import pytest

from tests.live import ROOT

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
# Django and Python document these, in spite of the underscore.
DOCUMENTED = {"_meta", "_state", "_base_manager", "_default_manager", "_replace", "_asdict", "_fields"}
# (file, name): why there is no public way, and the test that fails when the library changes.
EXCEPTIONS = {}


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in DOCUMENTED


def used_but_not_defined(source):
    used, defined = set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                defined.add(name)
            case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(ast.Name("self"), name, ast.Store()):
                defined.add(name)
            case ast.Attribute(attr=name) | ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                used.update(name.split("."))
            case ast.Call(ast.Name("getattr" | "setattr" | "hasattr"), [_, ast.Constant(name), *_]):
                used.add(name)
    return {*filter(is_private, used - defined)}


def overridden(module):
    return {
        name
        for own in vars(module).values()
        if isinstance(own, type) and own.__module__ == module.__name__
        for base in own.__mro__
        if base.__module__.partition(".")[0] not in {*PACKAGES, *sys.stdlib_module_names}
        for name in vars(own).keys() & vars(base).keys()
        if base is not own and is_private(name) and not name.startswith("_abc_") and callable(vars(own)[name])
    }


@pytest.mark.parametrize(
    "source", ["request._x", "self._x()", "cache._x = 1", "from a._x import b", "getattr(a, '_x', 0)"]
)
def test_each_way_to_use_a_private_name_is_found(source):
    assert used_but_not_defined(source) == {"_x"}


def test_the_source_neither_uses_nor_overrides_a_library_s_private_name():
    found = set()
    for file in (path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        source = (ROOT / file).read_text()
        names = used_but_not_defined(source)
        if "\nclass " in source:
            names |= overridden(import_module(".".join(file.with_suffix("").parts)))
        found |= {(str(file), name) for name in names}
    assert found == EXCEPTIONS.keys()
