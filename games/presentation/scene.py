"""A game as the browser shows it: the table as it stands, and a script of the steps that led there."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine.board import HOME
from games.engine.state import State, from_text
from games.engine.turns import Outcome, held_up, play
from games.models import Step
from games.presentation import geometry, words
from games.presentation.board import Board
from games.presentation.view import GameView


@dataclass(frozen=True, slots=True)
class Choice:
    token: int
    word: str
    text: str
    # Empty for a token that a blockade holds up.
    route: str


def board_for(view: GameView) -> Board:
    return Board(tuple(seat.colour for seat in view.seats), view.you[0] if view.you else 0)


def outcome_of(view: GameView, step: Step) -> Outcome:
    return play(from_text(view.state.rules, step.before), step.die, step.token)


def _takes_room(letter: str) -> bool:
    return not unicodedata.category(letter).startswith("M")


class Scene:
    """`steps` are those that the viewer has not seen yet. `hint` is a token that the master would move."""

    def __init__(self, view: GameView, steps: Iterable[Step], hint: int | None = None, notice: str = ""):
        self.view, self.hint, self.notice = view, hint, notice
        self.board = board_for(view)
        self.steps = [self._scripted(step) for step in steps]
        self.prompt = words.prompt(view)
        self.colour = view.seats[view.state.turn if view.winner is None else view.winner].colour
        self.face = view.die or (self.steps[-1]["die"] if self.steps and not view.your_turn else 0)

    @cached_property
    def said(self) -> str:
        """What happened last."""
        view = self.view
        if view.ending:
            return words.ending(view)
        if self.hint is not None:
            return _("The master would move token %(number)d.") % {"number": self.hint + 1}
        if view.die:
            return words.rolled(view.seats[view.state.turn], view.die)
        return self.steps[-1]["text"] if self.steps else ""

    @cached_property
    def choices(self) -> list[Choice]:
        state, die = self.view.state, self.view.die
        if not (die and self.view.your_turn):
            return []
        free = [
            Choice(
                token,
                *words.choice(self.view, play(state, die, token), token),
                json.dumps(self.board.route(state, die, token)),
            )
            for token in self.view.movable
        ]
        stuck = [Choice(token, *words.held(token), "") for token in held_up(state, die)]
        return sorted(free + stuck, key=lambda choice: choice.token)

    @property
    def action(self) -> str:
        """What pressing the die does."""
        return "go" if self.view.is_paused else "roll" if self.view.your_turn and not self.view.die else ""

    def drawing(self) -> SafeString:
        view = self.view
        free = [choice.token for choice in self.choices if choice.route]
        held = [choice.token for choice in self.choices if not choice.route]
        trails = self.board.trails(view.state, view.die or 0, free)
        yards = "".join(self._yard(seat.index) for seat in view.seats)
        return mark_safe(f'{yards}<g class="trails">{trails}</g>{self.board.pieces(view.state, free, held)}')

    def script(self) -> str:
        """For the browser, which animates the steps before it shows this table."""
        view = self.view
        running = view.has_clock and view.acts_at
        script = {
            "version": view.version,
            "rolls": view.rolls,
            "turn": view.turn,
            "yours": view.your_turn,
            "die": view.die,
            "won": view.winner in view.you,
            "clock": round((running - timezone.now()).total_seconds(), 1) if running else None,
            "notice": self.notice,
            "warning": words.warning(view),
            "steps": self.steps,
        }
        return json.dumps(script, separators=(",", ":"), ensure_ascii=False)

    def layout(self, state: State) -> dict[str, Any]:
        return {"places": self.board.places(state), "walls": self.board.walls(state)}

    def _yard(self, index: int) -> str:
        view, seat = self.view, self.view.seats[index]
        x, y = geometry.yard_centre(self.board.side(index))
        name = f"{seat.name} · {view.level_name}" if seat.computer else seat.name
        in_turn = view.turn == index
        die = f' href="#face-{view.die}"' if in_turn and view.die else ""
        squeezed = (
            ' textLength="216" lengthAdjust="spacingAndGlyphs"' if sum(map(_takes_room, name)) > 15 else ""
        )
        return (
            f'<g class="yard {seat.colour}{" in-turn" * in_turn}" data-seat="{index}" '
            f'data-turn="{escape(words.whose_turn(seat))}" data-name="{escape(seat.called)}" '
            f'transform="translate({x} {y})"><use href="#halo" class="halo"/>'
            f'<text y="{107 if y > geometry.SIZE / 2 else -93}"{squeezed}>{escape(name)}</text>'
            f'<use class="face" x="-23" y="-23" width="46" height="46"{die}/></g>'
        )

    def _scripted(self, step: Step) -> dict[str, Any]:
        outcome = outcome_of(self.view, step)
        before, after = outcome.before.tokens[step.seat], outcome.after.tokens[step.seat]
        side = self.board.side(step.seat)
        home = step.token is not None and after[step.token] == HOME
        return {
            "number": step.number,
            "version": step.version,
            "seat": step.seat,
            "colour": self.view.seats[step.seat].colour,
            "die": step.die,
            "mover": step.mover,
            "text": words.step(self.view, outcome, step.mover),
            "kind": "capture"
            if outcome.captured
            else "home"
            if home
            else "lost"
            if outcome.third_six
            else "",
            "walks": {
                f"{step.seat}-{token}": geometry.path(side, start, end, token)
                for token, (start, end) in enumerate(zip(before, after, strict=True))
                if start != end
            },
            **self.layout(outcome.after),
        }
