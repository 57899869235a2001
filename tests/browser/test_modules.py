"""Only a script that a template names may act as it loads. The others export functions."""

import re

from tests.live import ROOT

DECLARATION = re.compile(r"(import [{*]|export |const |let |class |(async )?function |[ })\]]|/[/*]|$)")
# A constant that is looked up in the page, and not in a function.
LOOK_UP = re.compile(r"(export )?(const|let) \w+ = (document\.|byId\(|matchMedia\()")


def test_importing_a_module_does_nothing():
    templates = "".join(path.read_text() for path in ROOT.glob("templates/**/*.html"))
    modules = [
        script
        for folder in ROOT.glob("*/static")
        for script in folder.rglob("*.js")
        if f"'{script.relative_to(folder).as_posix()}'" not in templates
    ]
    assert "display.js" in {script.name for script in modules}
    acting = [
        (script.name, line)
        for script in modules
        for line in script.read_text().splitlines()
        if not DECLARATION.match(line) or LOOK_UP.match(line)
    ]
    assert acting == []
