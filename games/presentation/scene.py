"""A game as the browser shows it: the board as it stands, and a script of the steps that led there."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.board import HOME
from games.engine.state import State, from_text
from games.engine.turns import Outcome, held_up, play
from games.models import Result, Step
from games.presentation import end_screen, geometry, tips, words
from games.presentation.board import Board
from games.presentation.geometry import Point
from games.presentation.parts import joined, part
from games.presentation.standings import Standing, standings
from games.presentation.view import GameView, SeatView

# The characters of a name that leave room for the rest of a prompt on any screen.
_ALWAYS_FITS = 6


@dataclass(frozen=True, slots=True)
class Choice:
    token: int
    word: str
    text: str
    # Empty for a token that a blockade holds up.
    route: str


def board_for(view: GameView) -> Board:
    return Board.of(view.state, view.you[0] if view.you else 0)


def outcome_of(view: GameView, step: Step) -> Outcome:
    return play(from_text(view.state.rules, step.before), step.die, step.token)


class Scene:
    """`steps` are those that the viewer has not seen yet. `hint` is a token that the master would move."""

    def __init__(self, view: GameView, steps: Iterable[Step], hint: int | None = None, notice: str = ""):
        self.view, self.hint, self.notice = view, hint, notice
        self.board = board_for(view)
        self.steps = [self._scripted(step) for step in steps]
        self.prompt = words.prompt(view)
        self.colour = (view.winning_seat or view.seats[view.state.turn]).colour
        self.face = view.die or (self.steps[-1]["die"] if self.steps and not view.your_turn else 0)

    @cached_property
    def said(self) -> str:
        """What happened last."""
        view = self.view
        if view.ending:
            return end_screen.how_it_ended(view)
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
                *words.choice(self.view.names, play(state, die, token), token),
                json.dumps(self.board.route(state, die, token)),
            )
            for token in self.view.movable
        ]
        stuck = [Choice(token, *words.held(token), "") for token in held_up(state, die)]
        return sorted(free + stuck, key=lambda choice: choice.token)

    @property
    def standings(self) -> list[Standing]:
        """Once the game is over, the lead is the winners', however they won."""
        found = standings(self.view.state)
        if not self.view.ending:
            return found
        won = [seat.result == Result.WON for seat in self.view.seats]
        return [standing._replace(leads=leads) for standing, leads in zip(found, won, strict=True)]

    @property
    def action(self) -> str:
        """What pressing the die does."""
        return "go" if self.view.is_paused else "roll" if self.view.your_turn and not self.view.die else ""

    @property
    def waited_for(self) -> str:
        return self.view.seats[self.view.state.turn].called

    @property
    def prompt_around_name(self) -> tuple[str, str, str] | None:
        """The prompt split at a long name, so that the page can cut the name and keep the rest."""
        name = self.waited_for
        is_long = len(name) > _ALWAYS_FITS and not self.view.ending
        return self.prompt.partition(name) if is_long and name in self.prompt else None

    @property
    def resign_question(self) -> str:
        return words.resign_question(self.view)

    @property
    def moving_colour(self) -> str:
        return self.board.colours[self.view.state.moving]

    def choice_buttons(self) -> SafeString:
        return joined(
            part("choice", choice=choice, colour=self.moving_colour, is_hinted=choice.token == self.hint)
            for choice in self.choices
        )

    def dock(self) -> SafeString:
        view = self.view
        return part(
            "dock",
            language=get_language(),
            action=self.action,
            face=self.face,
            has_choices=bool(self.choices),
            offers_undo=view.offers_undo,
            can_undo=view.can_undo,
            offers_hints=view.offers_hints,
        )

    def yards(self) -> list[SafeString]:
        view = self.view
        return [
            self.board.yard(
                seat.index,
                _yard_name(seat),
                called=seat.called,
                aim=words.aim(view, view.state, seat.index) if view.rule_set.is_house else "",
                turn=words.whose_turn(seat),
                in_turn=view.turn == seat.index,
                die=view.die if view.turn == seat.index else None,
            )
            for seat in view.seats
        ]

    def trails(self) -> SafeString:
        free = [choice.token for choice in self.choices if choice.route]
        return self.board.trails(self.view.state, self.view.die or 0, free)

    def pieces(self) -> SafeString:
        state, die = self.view.state, self.view.die
        free = [choice.token for choice in self.choices if choice.route]
        held = [choice.token for choice in self.choices if not choice.route]
        return self.board.pieces(state, free, held, words.why_not(state, die) if die and free else {})

    def script(self) -> str:
        """For the browser, which animates the steps before it shows this board."""
        view = self.view
        running = view.deadline
        script = {
            "version": view.version,
            "rolls": view.rolls,
            "turn": view.turn,
            "moving": view.state.moving,
            "yours": view.your_turn,
            "die": view.die,
            "mayAutoRoll": view.may_auto_roll,
            "endsTakeBack": view.roll_ends_take_back,
            "won": any(view.seats[index].result == Result.WON for index in view.you),
            "playsOut": bool(view.you) and view.only_computers_remain,
            "clock": round((running - timezone.now()).total_seconds(), 1) if running else None,
            "coverIn": view.may_cover_at and round((view.may_cover_at - timezone.now()).total_seconds(), 1),
            "absent": [words.absent(seat) for seat in view.seats if seat.left or seat.covered],
            "away": [seat.index for seat in view.seats if seat.left or seat.covered],
            "standings": self.standings,
            "notice": self.notice,
            "warning": words.warning(view),
            "steps": self.steps,
        }
        if view.on_one_device:
            script["resignQuestion"] = self.resign_question
        return json.dumps(script, separators=(",", ":"), ensure_ascii=False)

    def layout(self, state: State) -> dict[str, Any]:
        layout: dict[str, Any] = {"places": self.board.spots(state), "walls": self.board.marks(state)}
        if self.view.rule_set.is_house:
            layout["aims"] = [words.aim(self.view, state, seat.index) for seat in self.view.seats]
        return layout

    def _scripted(self, step: Step) -> dict[str, Any]:
        outcome = outcome_of(self.view, step)
        said = [*tips.of_step(self.view, outcome, step.number)] if self.view.rule_set.is_house else []
        return {
            **({"tips": said} if said else {}),
            "number": step.number,
            "version": step.version,
            "seat": step.seat,
            "colour": self.view.seats[step.seat].colour,
            "die": step.die,
            "mover": step.mover,
            "text": words.step(self.view, outcome, step.mover),
            "kind": _kind(outcome),
            **({"victim": outcome.captured[0][0]} if outcome.captured else {}),
            "standings": standings(outcome.after),
            "walks": {f"{outcome.moving}-{token}": way for token, way in self._walks(outcome).items()},
            **self.layout(outcome.after),
        }

    def _walks(self, outcome: Outcome) -> dict[int, list[Point]]:
        """The squares that each token hops over. Any other token that has moved just flies to its place."""
        if outcome.token is not None:
            return {outcome.token: self.board.route(outcome.before, outcome.die, outcome.token)}
        seat = outcome.moving
        taken_back = zip(outcome.before.tokens[seat], outcome.after.tokens[seat], strict=True)
        return {
            token: geometry.way_back(self.board.side(seat), start, end, token)
            for token, (start, end) in enumerate(taken_back)
            if end < start <= HOME
        }


def _yard_name(seat: SeatView) -> str:
    if seat.left or seat.covered:
        return _("Computer, for %(name)s") % {"name": seat.name}
    label = seat.name if seat.computer else seat.label
    return f"{seat.called} · {label}" if label else seat.called


def _kind(outcome: Outcome) -> str:
    if outcome.token is None:
        return "lost" if outcome.third_six else ""
    return "capture" if outcome.captured else "home" if outcome.route[-1] == HOME else ""
