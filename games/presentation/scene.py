"""A game as the browser shows it: the board as it stands, and a script of the steps that led there."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.engine.state import Roll, State, from_text, to_text
from games.engine.turns import Outcome, play
from games.presentation import end_screen, tips, words
from games.presentation.board import Board, Face, faces
from games.presentation.choices import held_back
from games.presentation.geometry import Point
from games.presentation.parts import joined, part
from games.presentation.standings import Standing, standings
from games.presentation.view import GameView, SeatView, StepView
from games.terms import Result, TakeBack

# The characters of a name that leave room for the rest of a prompt on any screen.
_ALWAYS_FITS = 6

as_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


class Choice(NamedTuple):
    token: int
    word: str
    text: str
    # Empty for a token that is held back.
    route: str = ""
    # The die that it plays, where a roll has more than one.
    die: int | None = None
    captures: bool = False

    @property
    def value(self) -> str:
        """What its button posts as `token`."""
        return f"{self.die}:{self.token}" if self.die else str(self.token)


class Advice(NamedTuple):
    """A hint: the step that the master would take next, and its words."""

    die: int
    token: int | None
    text: str

    def is_for(self, choice: Choice) -> bool:
        return choice.token == self.token and choice.die in (None, self.die)


def board_for(view: GameView) -> Board:
    return Board.of(view.state, view.you[0] if view.you else 0)


def outcome_of(view: GameView, step: StepView) -> Outcome:
    return _played(view.state.rules, step.before, step.die, step.token)


class Scene:
    """`steps` are those that the viewer has not seen yet."""

    def __init__(
        self, view: GameView, steps: Iterable[StepView], hint: Advice | None = None, notice: str = ""
    ):
        self.view, self.hint, self.notice = view, hint, notice
        self.board = board_for(view)
        self.steps = [self._scripted(step) for step in steps]
        self.prompt = words.prompt(view)
        self.waited_for = view.seats[view.state.turn].called
        self.colour = (view.winning_seat or view.seats[view.state.turn]).colour
        self.choices = self._choices() if view.die and view.your_turn else []

    @property
    def said(self) -> str:
        """What happened last."""
        view = self.view
        if view.ending:
            return end_screen.how_it_ended(view)
        if self.hint is not None:
            return self.hint.text
        if view.die:
            return words.waiting_roll(view)
        return self.steps[-1]["text"] if self.steps else ""

    @property
    def standings(self) -> Sequence[Standing]:
        """Once the game is over, the lead is the winners', however they won."""
        found = standings(self.view.state)
        if not self.view.ending:
            return found
        return [found[seat.index]._replace(leads=seat.result == Result.WON) for seat in self.view.seats]

    @property
    def heading(self) -> SafeString:
        """The prompt, split at a long name, so that the page can cut the name and keep the rest."""
        name = self.waited_for
        is_cut = len(name) > _ALWAYS_FITS and name in self.prompt and not self.view.ending
        return part("prompt", prompt=self.prompt, parts=self.prompt.partition(name) if is_cut else None)

    @property
    def resign_question(self) -> str:
        return words.resign_question(self.view)

    @property
    def choice_buttons(self) -> SafeString:
        colour = self.board.colours[self.view.state.moving]
        return joined(
            part(
                "choice", choice=choice, colour=colour, is_hinted=bool(self.hint and self.hint.is_for(choice))
            )
            for choice in self.choices
        )

    @property
    def dock(self) -> SafeString:
        view = self.view
        shown, rolled_by = self._dice_in_dock()
        return part(
            "dock",
            language=get_language(),
            action="go" if view.is_paused else "roll" if view.your_turn and not view.die else "",
            faces=shown,
            colour=rolled_by,
            has_choices=bool(self.choices),
            offers_undo=view.take_back != TakeBack.NEVER,
            can_undo=view.can_undo,
            offers_hints=view.offers_hints,
            is_slow=bool(view.turn_hours),
        )

    @property
    def drawing(self) -> SafeString:
        """All of the board but its ground."""
        view, board, language = self.view, self.board, get_language()
        state, turn = view.rolled, view.turn
        aims = words.aims(view, state) or [""] * len(view.seats)
        # A player's dice are on the Roll button. Whoever has no such button sees them on the board.
        has_dice = bool(view.ending) or not view.is_playing
        rolls = {turn: state.roll} if has_dice else {}
        yards = [
            _yard(language, board, seat, aim, seat.index == turn, rolls.get(seat.index), has_dice)
            for seat, aim in zip(view.seats, aims, strict=True)
        ]
        free = [choice for choice in self.choices if choice.route]
        held = [choice.token for choice in self.choices if not choice.route]
        die = view.die or 0
        trails = joined(board.trails(state, each.die or die, [each.token]) for each in free)
        pieces = board.pieces(
            state, {each.token for each in free}, held, words.why_not(state, die) if free else {}
        )
        return joined([*yards, format_html('<g class="trails">{}</g>', trails), pieces])

    @property
    def script(self) -> str:
        """For the browser, which animates the steps before it shows this board."""
        view = self.view
        away = [seat for seat in view.seats if seat.left or seat.covered]
        script = {
            "version": view.version,
            "rolls": view.rolls,
            "turn": view.turn,
            "moving": view.state.moving,
            "yours": view.your_turn,
            "die": view.die,
            **_whole_roll(view.state.roll),
            "mayAutoRoll": view.may_auto_roll,
            "endsTakeBack": view.roll_ends_take_back,
            "won": any(view.seats[index].result == Result.WON for index in view.you),
            "playsOut": bool(view.you) and view.only_computers_remain,
            "clock": _seconds_until(view.deadline),
            "coverIn": _seconds_until(view.may_cover_at),
            "absent": [words.absent(seat) for seat in away],
            "away": [seat.index for seat in away],
            "standings": self.standings,
            "notice": self.notice,
            "warning": words.warning(view),
            "steps": self.steps,
        }
        if view.on_one_device:
            script["resignQuestion"] = self.resign_question
        if view.may_go_on_offline:
            script["position"] = to_text(view.state)
        return as_json(script)

    def replay_from(self, step: StepView) -> str:
        """For the browser, which goes back to the position before this step and plays on from there."""
        before = outcome_of(self.view, step).before
        return as_json({"number": step.number, "standings": standings(before), **self.layout(before)})

    def layout(self, state: State) -> dict[str, Any]:
        layout: dict[str, Any] = {"places": self.board.spots(state), "walls": self.board.marks(state)}
        if aims := words.aims(self.view, state):
            layout["aims"] = aims
        return layout

    def _choices(self) -> list[Choice]:
        """By token, and for each token in the order that the dice were rolled."""
        view, state = self.view, self.view.rolled
        found = [Choice(token, *words.held(token, why)) for token, why in held_back(state).items()]
        for die, token in view.moves:
            assert token is not None
            outcome, route = play(state, die, token), json.dumps(self.board.route(state, die, token))
            named = die if len(view.faces) > 1 else None
            found.append(
                Choice(token, *words.choice(view.names, outcome, token), route, named, bool(outcome.captured))
            )
        return sorted(found, key=lambda choice: choice.token)

    def _dice_in_dock(self) -> tuple[tuple[Face, ...], str]:
        """The roll that waits. While others play, the last one, with the colour of whoever rolled it."""
        view = self.view
        if self.steps and not (view.die or view.your_turn):
            last = self.steps[-1]
            return tuple(map(Face, last.get("dice") or [last["die"]])), last["colour"]
        return faces(view.rolled.roll, self.board.dice_count), ""

    def _scripted(self, step: StepView) -> dict[str, Any]:
        outcome = outcome_of(self.view, step)
        said = [*tips.of_step(self.view, outcome, step.number)] if self.view.rule_set.is_house else []
        return {
            **({"tips": said} if said else {}),
            "number": step.number,
            "version": step.version,
            "seat": step.seat,
            "colour": self.view.seats[step.seat].colour,
            "die": step.die,
            **_whole_roll(outcome.before.roll),
            "mover": step.mover,
            "text": words.step(self.view, outcome, step.mover),
            "kind": _kind(outcome),
            **({"victim": outcome.captured[0][0]} if outcome.captured else {}),
            **({"captor": self._home_of(outcome)} if outcome.captor_went_home else {}),
            "standings": standings(outcome.after),
            "walks": {f"{outcome.moving}-{token}": way for token, way in self._walks(outcome).items()},
            **self.layout(outcome.after),
        }

    def _home_of(self, outcome: Outcome) -> Point:
        assert outcome.token is not None
        return self.board.point(outcome.moving, outcome.after.board.home, outcome.token)

    def _walks(self, outcome: Outcome) -> dict[int, list[Point]]:
        """The squares that each token hops over. Any other token that has moved just flies to its place."""
        if outcome.token is not None:
            return {outcome.token: self.board.route(outcome.before, outcome.die, outcome.token)}
        seat = outcome.moving
        taken_back = zip(outcome.before.tokens[seat], outcome.after.tokens[seat], strict=True)
        return {
            token: [self.board.point(seat, progress, token) for progress in reversed(range(end, start))]
            for token, (start, end) in enumerate(taken_back)
            if end < start <= outcome.before.board.home
        }


# Each seat at a table is shown the same step.
@lru_cache(maxsize=64)
def _played(rules: Rules, before: str, die: int, token: int | None) -> Outcome:
    return play(from_text(rules, before), die, token)


@lru_cache(maxsize=2048)
def _yard(
    language: str, board: Board, seat: SeatView, aim: str, in_turn: bool, roll: Roll | None, has_dice: bool
) -> SafeString:
    label = seat.name if seat.computer else seat.label
    name = f"{seat.called} · {label}" if label else seat.called
    if seat.is_you and not (seat.has_profile or seat.guest):
        name = _("You")
    if seat.left or seat.covered:
        name = _("Computer, for %(name)s") % {"name": seat.name}
    turn = words.whose_turn(seat)
    return board.yard(seat.index, name, aim, roll, has_dice, called=seat.called, turn=turn, in_turn=in_turn)


def _whole_roll(roll: Roll | None) -> dict[str, Any]:
    """For a script: every die of a stored roll, and the indexes of those used. A single die is not stored."""
    if roll is None:
        return {}
    shown = faces(roll, len(roll.dice))
    return {"dice": roll.dice, "used": [index for index, face in enumerate(shown) if face.is_used]}


def _seconds_until(moment: datetime | None) -> float | None:
    return round((moment - timezone.now()).total_seconds(), 1) if moment else None


def _kind(outcome: Outcome) -> str:
    if outcome.token is None:
        return "lost" if outcome.third_six and outcome.ends_roll else ""
    return "capture" if outcome.captured else "home" if outcome.end == outcome.before.board.home else ""
