"""Starts a game on a device, from one of the site's own forms."""

from dataclasses import replace

from django import forms

from accounts.models import User
from core.refusals import Malformed
from games import origins
from games.computers.levels import LEVELS_WITHOUT_NUMPY
from games.engine.rules import DUEL, Rules
from games.engine.state import State, from_text, to_text
from games.engine.validation import read_position
from games.forms import CustomGameForm, LocalGameForm, NewGameForm
from games.models import TakeBack
from games.services import openings, setups
from games.services.setups import Computer, Person, Setup
from offline.device.game import DeviceGame


def start(user: User, form: str, fields: dict[str, str]) -> DeviceGame:
    """`form` is the last part of the address that the form would post to. Raises Malformed."""
    # NumPy would double the download.
    if fields.get("level") not in LEVELS_WITHOUT_NUMPY:
        fields = fields | {"level": "standard"}
    setup = _setup(user, form, fields)
    return DeviceGame.begin(setup, None if setup.on_one_device else openings.seed_for(setup).hex())


def _setup(user: User, form: str, fields: dict[str, str]) -> Setup:
    if form == "new":
        _check(NewGameForm(fields))
        return setups.against_computers(user, fields["mode"], fields["level"])
    screen = CustomGameForm(fields) if form == "play" else LocalGameForm(fields)
    _check(screen)
    setup = screen.setup(user)
    return _going_on(user, setup, fields) if form == "go-on" else setup


def _going_on(user: User, setup: Setup, fields: dict[str, str]) -> Setup:
    """From where a game on the server stands. Dice that are waiting stay, and the later ones are new."""
    mode = "duel" if setup.rules == DUEL else fields["mode"]
    return replace(
        setup,
        origin=origins.ORIGINS[mode] if mode in setups.COMPUTER_MODES else origins.CUSTOM,
        seats=[
            Person(user) if seat == int(fields["seat"]) else Computer(fields["level"])
            for seat in range(len(setup.seats))
        ],
        take_back=TakeBack(fields["take_back"]),
        on_one_device=False,
        start=_position(setup.rules, fields["position"]),
        first_die=int(fields["die"]) if fields["die"] else None,
    )


def _position(rules: Rules, text: str) -> State:
    """A house game whose options are all classic goes on as a classic game, which remembers no captures."""
    if not rules.remembers_captures:
        text = to_text(replace(from_text(rules, text), captured=frozenset()))
    return read_position(rules, text, may_be_rolled=True)


def _check(form: forms.Form) -> None:
    if not form.is_valid():
        raise Malformed(" ".join(str(error) for errors in form.errors.values() for error in errors))
