"""A game on a device, and the text in which the browser keeps it.

Later releases must go on reading that text. tests/stored/ has a sample of each format.
"""

import json
from dataclasses import dataclass, field
from typing import Any, Self

from django.utils import timezone

from accounts.models import User
from games.engine import verify
from games.engine.record import Record, RecordStep, final_places, to_json
from games.models import DiceSequence, Mover, Step, TakeBack
from games.origins import ORIGINS
from games.services import changes, openings
from games.services.loading import LoadedGame
from games.services.setups import Person, Setup

FORMAT = 1
_GAME_FIELDS = ["version", "die", "undo_to", "ending", "winner"]
_SEAT_FIELDS = ["name", "computer", "level", "level_version", "left", "result"]


@dataclass(eq=False)
class DeviceGame(LoadedGame):
    # The steps that stand.
    log: list[Step] = field(default_factory=list)
    # The seconds after which a computer in turn rolls. None if it waits until told, or none is in turn.
    wait: float | None = None

    @classmethod
    def begin(cls, setup: Setup, seed: str | None) -> Self:
        """With no seed, the browser rolls for its people."""
        loaded = openings.unsaved(setup)
        if seed:
            loaded.game.dice = DiceSequence(id=1, seed=seed)
        begun = cls(loaded.game, loaded.seats, loaded.state)
        begun._end_change(0)
        return begun

    @classmethod
    def from_text(cls, text: str, user: User) -> Self:
        saved = json.loads(text)
        record = verify.read(json.dumps(saved["record"]).encode())
        origin, seats = ORIGINS[saved["origin"]], [Person(user)] * len(record.colours)
        take_back = TakeBack(saved["take_back"])
        setup = Setup(origin, record.rules, seats, record.tokens, take_back=take_back, start=record.start)
        loaded = cls.begin(setup, saved["seed"])
        for step, mover, version in zip(record.steps, saved["movers"], saved["versions"], strict=True):
            loaded.game.die, loaded.game.version = step.die, version - 1
            changes.settle(loaded, step.token, Mover(mover))
        for row, values in zip([loaded.game, *loaded.seats], [saved["game"], *saved["seats"]], strict=True):
            for name, value in values.items():
                setattr(row, name, value)
        loaded.seat_people(user)
        loaded._end_change(saved["wait"])
        return loaded

    def to_text(self) -> str:
        game = self.game
        saved: dict[str, Any] = {
            "format": FORMAT,
            "origin": game.origin_key,
            "take_back": game.take_back,
            "seed": game.dice and game.dice.seed,
            "record": to_json(self.record()),
            "movers": [step.mover for step in self.log],
            "versions": [step.version for step in self.log],
            "game": {name: getattr(game, name) for name in _GAME_FIELDS},
            "seats": [{name: getattr(seat, name) for name in _SEAT_FIELDS} for seat in self.seats],
            "wait": self.wait,
        }
        return json.dumps(saved, separators=(",", ":"))

    def seat_people(self, user: User) -> None:
        for seat in self.seats:
            seat.user = None if seat.computer else user

    def next_version(self, pause: float | None = 0) -> None:
        """In place of `gate.store`. A computer in turn waits `pause` seconds, or with None until told."""
        self.game.version += 1
        self._end_change(pause)

    def steps_since(self, version: int) -> list[Step]:
        return [step for step in self.log if step.version > version]

    def record(self) -> Record:
        """It has no dice, since a seed that was on the player's device proves nothing."""
        return Record(
            self.state.rules,
            tuple(seat.colour for seat in self.seats),
            len(self.state.tokens[0]),
            tuple(RecordStep(step.seat, step.die, step.token) for step in self.log),
            self.game.winner,
            self.game.ending or None,
            places=final_places(self.state, self.game.winner),
            start=self.start,
        )

    def _end_change(self, pause: float | None) -> None:
        self.log = (self.log + self.new_steps)[: self.game.rolls]
        self.new_steps, self.changed_seats = [], []
        self.wait = None if self.game.ending or self.seat_in_turn.has_person else pause
        self.game.acts_at = None if self.wait is None else timezone.now()
