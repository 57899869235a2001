"""Answers a game's page as the server would. The page keeps the game, and sends it with each question."""

import json
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences import FIELDS
from core.refusals import Conflict, Malformed, Refusal
from games.action_form import ActionForm
from games.engine.record import to_json
from games.models import Mover
from games.services import commands
from games.services.loading import Automatic
from offline.device import drawing, starting
from offline.device.game import DeviceGame

# The game of the last answer, by its text, so that each step does not replay the whole of it.
_last: dict[str, DeviceGame] = {}


def answer(text: str) -> str:
    """Both are JSON, and static/offline/device.js is the other side.

    The answer has `html` and `wake`, and `changes` if the page must first save those. A game that cannot
    start gets only a `refusal`.
    """
    question = json.loads(text)
    user, before = _player(question["preferences"]), question.get("saved")
    with translation.override(question["language"]):
        try:
            loaded = _open(before, user) if before else starting.start(user, **question["start"])
        except Refusal as refusal:
            return json.dumps({"refusal": refusal.detail})
        version = loaded.game.version
        html = _html(loaded, user, question["action"], question["fields"])
    saved = before if before and version == loaded.game.version else loaded.to_text()
    _last.clear()
    _last[saved] = loaded
    wake = None if loaded.wait is None else {"seconds": loaded.wait, "due": loaded.game.version}
    changes = None if saved == before else _changes(loaded, user, saved)
    return json.dumps({"html": html, "wake": wake, "changes": changes})


def _player(preferences: dict[str, Any]) -> User:
    known = [*FIELDS, "avatar", "device_avatars"]
    return User(pk=1, **{name: preferences[name] for name in known if name in preferences})


def _open(saved: str, user: User) -> DeviceGame:
    # It is taken out, so that a change which fails half way is not kept.
    loaded = _last.pop(saved, None) or DeviceGame.from_text(saved, user)
    loaded.seat_people(user)
    return loaded


def _html(loaded: DeviceGame, user: User, action: str, fields: dict[str, str]) -> str:
    if action == "page":
        return drawing.page(loaded, user)
    if action == "words":
        return drawing.in_words(loaded, user)
    form, notice = ActionForm(fields), ""
    try:
        if not form.is_valid():
            raise Malformed(_("The site could not understand that request."))
        loaded.automatic = Automatic(form.cleaned_data["auto_roll"], form.cleaned_data["auto_move"])
        if action == "catch-up":
            _wake(loaded, fields.get("due"))
        else:
            loaded.next_version(_act(loaded, user, action, form))
    except Refusal as refusal:
        notice = refusal.detail
    return drawing.table(loaded, user, form.cleaned_data.get("version", loaded.game.version), notice)


def _wake(loaded: DeviceGame, due: str | None) -> None:
    """Every tab asks when a computer is due, and only the first finds the game still at that version."""
    if loaded.wait is not None and due == str(loaded.game.version):
        commands.play_computers(loaded)
        loaded.next_version()


def _act(loaded: DeviceGame, user: User, action: str, form: ActionForm) -> float | None:
    """Returns how long a computer in turn now waits."""
    sent = form.cleaned_data
    version = sent["version"]
    if action == "move":
        lands_in = (sent["lands_in_ms"] or 0) / 1000
        die, token = form.move
        return commands.move(loaded, user, version, token, die, user.pause, lands_in)
    if action == "roll":
        commands.roll(loaded, user, version, sent["auto_move"], form.faces, not sent["automatic"])
    elif action == "go":
        commands.go(loaded, version)
    elif action == "undo":
        commands.undo(loaded, version)
    elif action == "resign":
        commands.resign(loaded, user)
    else:
        raise Conflict(_("Hints come from the master, who plays only online."))
    return 0


def _changes(loaded: DeviceGame, user: User, saved: str) -> dict[str, Any]:
    changes = {"saved": saved, "entry": drawing.entry(loaded, user)}
    if not loaded.game.ending:
        return changes
    # The fields of `offline.forms.RecordForm`.
    players = [(f"name{seat.index}", seat.name) for seat in loaded.seats]
    players += [("computers", str(seat.index)) for seat in loaded.seats if seat.computer]
    players += [
        (f"left{seat.index}", str(_left_at(loaded, seat.index))) for seat in loaded.seats if seat.left
    ]
    return changes | {"record": to_json(loaded.record()), "players": [*players, ("level", loaded.level)]}


def _left_at(loaded: DeviceGame, seat: int) -> int:
    """The number of the first step that a computer played in this person's place."""
    played = (step.number for step in loaded.log if (step.seat, step.mover) == (seat, Mover.COMPUTER))
    return next(played, len(loaded.log))
