import pickle
import subprocess
import sys
from types import SimpleNamespace

from django.conf import settings

from games.presentation.view import StepView
from games.viewing import view_of
from games.views.fragment import fragment
from tests.games.playing import rig, roll, wake

DRAW = """
import importlib, pickle, pkgutil, sys
import django
from django.conf import settings
from django.template.loader import render_to_string

templates = {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": sys.argv[1:]}
settings.configure(TEMPLATES=[templates], USE_TZ=False)
django.setup()
by_django = set(sys.modules)

from games import presentation
for module in pkgutil.iter_modules(presentation.__path__, "games.presentation."):
    importlib.import_module(module.name)
view, steps = pickle.load(sys.stdin.buffer)
added = set(sys.modules) - by_django
html = render_to_string("games/_table.html", {"view": view, "scene": presentation.scene.Scene(view, steps)})
pickle.dump((html, added), sys.stdout.buffer)
"""
STORAGE = ("django.db", "django.contrib", "accounts", "games.models", "games.services")


def test_plain_values_draw_the_same_board_with_no_app_and_no_database(rf, owner, table):
    loaded = roll(wake(roll(rig(table, 2, 3, 6)).game.id))
    steps = loaded.steps_since(0)
    plain = [
        SimpleNamespace(**{name: getattr(step, name) for name in StepView.__annotations__}) for step in steps
    ]
    answer = subprocess.run(
        [sys.executable, "-c", DRAW, *settings.TEMPLATES[0]["DIRS"]],
        input=pickle.dumps((view_of(loaded, owner), plain)),
        stdout=subprocess.PIPE,
        check=True,
    )
    html, modules = pickle.loads(answer.stdout)
    request = rf.get("/")
    request.user = owner
    assert html == fragment(request, loaded, steps)
    assert not [name for name in modules if name.startswith(STORAGE)]
