"""The pages that a browser keeps. They are rendered with no request, and so hold nothing of anyone's."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from games.forms import CustomGameForm, LocalGameForm, RulesForm

VALUES: dict[str, Any] = {"only_offline": True, "usual_level": "standard"}


def pages_in(language: str) -> dict[str, str]:
    """By the names that the service worker knows."""
    with translation.override(language):
        return {
            "home": _page("offline/home.html"),
            "play": _setup_screen(CustomGameForm({})),
            "local": _setup_screen(LocalGameForm({})),
            "game": _page("offline/game.html"),
            "rules": _page("rules.html"),
            "notice": _page("offline/notice.html"),
        }


def _page(template: str, **values: object) -> str:
    return render_to_string(template, VALUES | {"on_device": True} | values)


def _setup_screen(form: RulesForm) -> str:
    form.full_clean()
    return _page("offline/setup.html", form=form)
