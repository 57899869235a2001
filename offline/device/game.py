"""A game on a device, and the text in which the browser keeps it.

Later releases must go on reading that text. tests/stored/ has a sample of each format.
"""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

from django.utils import timezone

from accounts.models import User
from games.engine import verify
from games.engine.record import Record, RecordStep, final_places, to_json
from games.engine.rules import CLASSIC
from games.engine.state import Dice, Roll, from_text, to_text
from games.engine.turns import play, roll
from games.models import DiceSequence, Mover, Step, TakeBack
from games.origins import ORIGINS
from games.services import changes, openings
from games.services.loading import LoadedGame
from games.services.setups import Person, Setup

# Format 2 added `start`, `rolls` and `position`, since a record holds no die that is yet to be played.
FORMAT = 2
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
        start = from_text(record.rules, saved["start"]) if saved.get("start") else record.start
        setup = Setup(origin, record.rules, seats, record.tokens, take_back=take_back, start=start)
        loaded = cls.begin(setup, saved["seed"])
        rolls = iter(saved.get("rolls") or [[step.die] for step in record.steps])
        for step, mover, version in zip(record.steps, saved["movers"], saved["versions"], strict=True):
            state = loaded.state if loaded.state.roll else roll(loaded.state, next(rolls))
            loaded.game.version = version - 1
            changes.settle(loaded, play(state, step.die, step.token), Mover(mover))
        if "position" in saved:
            loaded.state = from_text(loaded.state.rules, saved["position"])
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
            "record": to_json(self._whole_log()),
            "start": game.start,
            "rolls": self._rolls(),
            "position": to_text(self.state),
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
        """It has no dice, since a seed that was on the player's device proves nothing.

        A record starts before a roll. If the game began between two dice, that is its next roll.
        """
        whole, start = self._whole_log(), self.start
        if start and start.roll and len(self.log) > 1:
            second = from_text(start.rules, self.log[1].before)
            return replace(whole, steps=whole.steps[1:], start=second.with_roll(None))
        return replace(whole, start=start and changes.without_roll(start))

    def _whole_log(self) -> Record:
        """It lacks the position that the game began from."""
        return Record(
            self.state.rules,
            tuple(seat.colour for seat in self.seats),
            len(self.state.tokens[0]),
            tuple(RecordStep(step.seat, step.die, step.token) for step in self.log),
            self.game.winner,
            self.game.ending or None,
            places=final_places(self.state, self.game.winner),
        )

    def _rolls(self) -> list[Dice]:
        """Each roll that a step began. Empty with one die, where the steps say it all."""
        rolled = (_roll_in(step.before) for step in self.log) if self.state.rules.dice > 1 else ()
        return [each.dice for each in rolled if each and each.left == each.dice]

    def _end_change(self, pause: float | None) -> None:
        self.log = (self.log + self.new_steps)[: self.game.rolls]
        self.new_steps, self.changed_seats = [], []
        self.wait = None if self.game.ending or self.seat_in_turn.has_person else pause
        self.game.acts_at = None if self.wait is None else timezone.now()


# The game is saved after each step, and reading all its positions again would slow a long one.
@lru_cache(maxsize=16384)
def _roll_in(position: str) -> Roll | None:
    return from_text(CLASSIC, position).roll
