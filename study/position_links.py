"""The analysis board's position in a link or a form: writing it, and reading what anyone has written."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.engine.board import BOARDS, Board
from games.engine.house import SEAT_COUNTS
from games.engine.state import Roll, State, Tokens, opening
from games.engine.validation import BadPosition, check_tokens
from games.forms import RulesForm
from games.presentation.options import CARDS
from games.presentation.rule_sets import RuleSet
from study.services.positions import USUAL_DIE, USUAL_SECOND_DIE, LinkedPosition

OWN_FIELDS = (
    *(
        "position",
        "turn",
        "sixes",
        "try_number",
        "turn_start",
        "captured",
        "captured_before",
        "finished",
        "near",
    ),
    *("played", "bonus", "die", "second_die"),
)
LAST_SEAT = max(SEAT_COUNTS) - 1
_TOKENS = re.compile(r"-?\d{1,3}(?:[,/]-?\d{1,3})*", re.ASCII)


def link(position: LinkedPosition, page: str = "analysis") -> str:
    """A position's tokens give its size."""
    fields = all_fields(position)
    if "position" in fields:
        del fields["seats"], fields["tokens"]
    return f"{reverse(page)}?{urlencode(fields, safe=':,/')}"


def all_fields(position: LinkedPosition) -> dict[str, str]:
    return RuleSet.of(position.state).fields | own_fields(position)


def own_fields(position: LinkedPosition) -> dict[str, str]:
    """All but the rules. The dice are last, since a chat app may drop punctuation from a link's end."""
    state = position.state
    is_opening = state.tokens == opening(state.rules, len(state.tokens), len(state.tokens[0])).tokens
    fields = {
        "position": "" if is_opening else as_text(state.tokens),
        "turn": str(state.turn),
        "sixes": str(state.sixes or ""),
        "try_number": str(state.try_number) if state.try_number > 1 else "",
        "turn_start": as_text(state.turn_start or ()),
        "captured": "".join(map(str, sorted(state.captured))),
        "captured_before": _captured_before(state),
        "finished": "".join(map(str, state.finish_order)) if len(state.finish_order) > 1 else "",
        "near": str(position.near or ""),
    }
    return {name: value for name, value in (fields | _dice_fields(position)).items() if value}


def _captured_before(state: State) -> str:
    """It says no if a third 6 would take back the first capture of the side in turn."""
    return "no" if state.turn_start and state.captured_before != state.captured else ""


def _dice_fields(position: LinkedPosition) -> dict[str, str]:
    """A die that was passed is given as if it were still to play, since the other has no move either."""
    roll = position.state.roll
    if roll and roll.moved:
        played = roll.dice[roll.dice[0] == position.die]
        return {"played": str(played), "bonus": roll.bonus or "", "die": str(position.die)}
    return dict(zip(("die", "second_die"), map(str, position.dice), strict=False))


def as_text(tokens: Tokens) -> str:
    return "/".join(",".join(map(str, seat)) for seat in tokens)


def _read_tokens(text: str) -> Tokens | None:
    text = re.sub(r" ?([,/]) ?", r"\1", " ".join(text.split())).replace("−", "-")
    if not _TOKENS.fullmatch(text):
        return None
    return tuple(tuple(map(int, seat.split(","))) for seat in text.split("/"))


class PositionForm(RulesForm):
    """Once it is valid, `position` holds what it says. With no tokens given, that is the opening."""

    cards = ["classic", *(card for card in CARDS if card != "classic")]
    usual_seats = 2

    turn = forms.IntegerField(label=_("To move"), required=False, min_value=0, max_value=LAST_SEAT)
    near = forms.IntegerField(label=_("The board"), required=False, min_value=0, max_value=LAST_SEAT)
    sixes = forms.IntegerField(
        label=_("6s in a row before this roll"), required=False, min_value=0, max_value=2
    )
    die = forms.IntegerField(label=_("The die"), required=False, min_value=1, max_value=6)
    second_die = forms.IntegerField(label=_("The second die"), required=False, min_value=1, max_value=6)
    # Between two dice, these take the place of `second_die`: the one that was played, and what it earned.
    played = forms.IntegerField(label=_("The second die"), required=False, min_value=1, max_value=6)
    bonus = forms.ChoiceField(
        label=_("The second die"), choices=[("capture", ""), ("home", "")], required=False
    )
    try_number = forms.IntegerField(label=_("This try"), required=False, min_value=1, max_value=3)
    captured = forms.RegexField(
        rf"^[0-{LAST_SEAT}]*$", label=_("Has captured, and so may go home"), required=False, strip=True
    )

    captured_before = forms.ChoiceField(
        label=_("Has captured, and so may go home"), choices=[("no", "")], required=False
    )
    finished = forms.RegexField(
        rf"^[0-{LAST_SEAT}]*$", label=_("The order of finishing"), required=False, strip=True
    )

    @classmethod
    def cards_for(cls, seats: int) -> list[str]:
        """A position with no rules named is a classic one, on either board."""
        return cls.cards

    def __init__(self, given: QueryDict) -> None:
        data: dict[str, Any] = given.dict() | {"captured": "".join(given.getlist("captured"))}
        if tokens := _read_tokens(data.get("position", "")):
            data = {"seats": len(tokens), "tokens": len(tokens[0])} | data
        super().__init__(data)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.errors:
            return data
        rules, start = self.chosen.rules, opening(self.chosen.rules, *self.size)
        state = State(
            rules,
            self._tokens("position") or start.tokens,
            data["turn"] or 0,
            0 if rules.third_six == "plays" else data["sixes"] or 0,
            captured=frozenset(map(int, data["captured"] if rules.remembers_captures else "")),
            try_number=min(data["try_number"] or 1, rules.tries),
            finish_order=tuple(dict.fromkeys(map(int, data["finished"]))),
        )
        dice = data["die"] or USUAL_DIE, data["second_die"] or USUAL_SECOND_DIE
        if rules.dice > 1 and data["played"] and not data["second_die"]:
            earned = {"capture": rules.capture_bonus, "home": rules.home_bonus}.get(data["bonus"])
            roll = Roll((data["played"], dice[0]), dice[:1], True, data["bonus"] if earned else None)
            state = state.with_roll(roll)
        if (state.sixes or state.roll) and rules.third_six == "takes-back":
            state = replace(state, turn_start=self._tokens("turn_start"))
        if state.turn_start:
            by_rivals = frozenset(seat for seat in state.captured if state.are_rivals(state.turn, seat))
            state = replace(state, captured_before=by_rivals if data["captured_before"] else state.captured)
        self.position = self.fitted(LinkedPosition.with_dice(state, dice, data["near"] or 0), start)
        return data

    def fitted(self, position: LinkedPosition, start: State) -> LinkedPosition:
        """Raises ValidationError unless the position is of the size that the rules have."""
        state = position.state
        try:
            if (len(state.tokens), len(state.tokens[0])) != self.size:
                raise BadPosition("not_a_position")
            for tokens in filter(None, [state.tokens, state.turn_start]):
                check_tokens(state.rules, tokens)
        except BadPosition:
            raise ValidationError(_("Its tokens do not fit a board under these rules.")) from None
        if max(state.turn, position.near, *state.captured, *state.finish_order) >= len(state.tokens):
            raise ValidationError(_("It names a seat that this game does not have."))
        return position

    def _tokens(self, name: str) -> Tokens | None:
        text = self.data.get(name, "").strip()
        if re.search(r"\d\s+-?\d", text):
            raise ValidationError(
                _("Its tokens have a space between two numbers. Give turn= and sixes= separately.")
            )
        if text and not _read_tokens(text):
            raise ValidationError(_("Its tokens must be written like this: 4,-1/28,9"))
        return _read_tokens(text)


class NewRulesForm(PositionForm):
    """Other rules for a position. Each colour keeps its tokens, as far as the new rules have them."""

    def fitted(self, position: LinkedPosition, start: State) -> LinkedPosition:
        state, board = position.state, start.board
        before = BOARDS.get(len(state.tokens), board)
        corners = before.corners.get(len(state.tokens), ())
        new_seat = {old: start.corners.index(at) for old, at in enumerate(corners) if at in start.corners}
        tokens = list(start.tokens)
        for old, new in new_seat.items():
            kept = [_moved(at, before, board, state.rules.capture_first) for at in state.tokens[old]]
            tokens[new] = (*kept, *tokens[new][len(kept) :])[: len(tokens[new])]
        captured = {new_seat[seat] for seat in state.captured if seat in new_seat}
        if state.rules.capture_first:
            captured |= {seat for seat, own in enumerate(tokens) if any(map(board.has_turned_in, own))}
        state = State(
            state.rules,
            tuple(tokens),
            new_seat.get(state.turn, 0),
            state.sixes,
            captured=frozenset(captured),
            try_number=state.try_number,
            finish_order=tuple(new_seat[seat] for seat in state.finish_order if seat in new_seat),
            roll=state.roll,
        )
        return super().fitted(LinkedPosition(state, position.die, new_seat.get(position.near, 0)), start)


def _moved(progress: int, old: Board, new: Board, may_go_round: bool) -> int:
    """The same place on a board of either size. A track that is too short gives its last square."""
    if progress == old.before_start and not may_go_round:
        return new.last_on_track
    if progress > old.last_on_track:
        return progress - old.home + new.home
    return min(progress, new.last_on_track)


class PlayOnForm(PositionForm):
    seat = forms.IntegerField(label=_("You play"), min_value=0, max_value=LAST_SEAT)
    keeps_die = forms.BooleanField(required=False)
