"""Playing on a device, by the questions that its page asks."""

import json
import re
from html import unescape
from types import SimpleNamespace

from offline.device import answers

AUTO_MOVE = {"auto_move": "on"}


def script_in(html):
    return json.loads(unescape(html.split('data-script="')[1].split('"')[0]))


class Device:
    """Keeps a game as the browser does. `answer` takes and gives a question's JSON."""

    def __init__(self, form="new", saved=None, answer=answers.answer, **fields):
        self.answer, self.start = answer, {"form": form, "fields": fields}
        self.kept, self.preferences, self.language = {"saved": saved}, {}, "en"
        self.page = self.ask("page")

    @property
    def saved(self):
        return json.loads(self.kept["saved"])

    def ask(self, action, **fields):
        question = {"action": action, "saved": self.kept["saved"], "start": self.start, "fields": fields}
        question |= {"preferences": self.preferences, "language": self.language}
        answer = SimpleNamespace(**json.loads(self.answer(json.dumps(question))))
        self.kept, self.wake = getattr(answer, "changes", None) or self.kept, getattr(answer, "wake", None)
        return answer

    def act(self, action, **fields):
        """The script of the board that comes back."""
        self.html = self.ask(action, **{"version": self.saved["game"]["version"], **fields}).html
        return script_in(self.html)

    def use_seed(self, seed):
        self.kept["saved"] = json.dumps(self.saved | {"seed": seed})

    def forget(self):
        """As after a reload."""
        self.kept["saved"] += " "

    def take_turn(self, **roll):
        if self.wake:
            return self.act("catch-up", due=str(self.wake["due"]))
        if self.saved["game"]["die"] is None:
            return self.act("roll", **AUTO_MOVE, **roll)
        self.act("catch-up")
        return self.act("move", token=first_choice(self.html))


def first_choice(html):
    return re.search(r'value="([\d:]+)" data-action="move"[^>]* data-route', html)[1]
