import re
import subprocess
import sys
from pathlib import Path

from games.engine.house import OPTIONS, PRESETS

ROOT = Path(__file__).parents[3]


def test_the_example_prints_what_the_page_shows_with_no_package_installed():
    program, shown = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/engine.md").read_text(), re.DOTALL)
    assert subprocess.check_output([sys.executable, "-S", "-c", program], cwd=ROOT, text=True) == shown


def test_the_rules_page_has_a_row_for_each_option_and_preset():
    rows = re.findall(r"^\| `([\w-]+)` \|", (ROOT / "docs/rules.md").read_text(), re.MULTILINE)
    assert rows[: len(OPTIONS) + len(PRESETS)] == [*OPTIONS, *PRESETS]
