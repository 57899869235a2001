"""The whole board in words, for players who cannot see it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from core.wording import listed
from games.engine.safety import distances, is_blockade, protection
from games.presentation import words
from games.presentation.view import GameView, SeatView

# Two rolls' reach: a 6, and then any die.
NEAR = 12


def describe(view: GameView) -> list[tuple[SeatView, list[str]]]:
    """For each seat, a line for each token: where it stands, and the rivals that are near it."""
    return [
        (seat, [*_roll(view, seat), *(_line(view, seat.index, token) for token in range(len(seat.tokens)))])
        for seat in view.seats
    ]


def _roll(view: GameView, seat: SeatView) -> Iterator[str]:
    """What the prompt does not say of the turn: its try, and which of several dice are left."""
    if seat.index != view.turn:
        return
    if attempt := words.which_try(view.state):
        yield attempt
    if len(view.faces) > 1:
        yield _("Dice left to play: %(dice)s") % {"dice": listed(list(map(str, view.dice_left)))}


def _line(view: GameView, seat: int, token: int) -> str:
    state, progress = view.state, view.state.tokens[seat][token]
    parts = [words.standing(state, seat, token)]
    here = state.board.square(state.corners[seat], progress)
    if here is None:
        return parts[0]
    if is_blockade(state, seat, progress):
        parts.append(_("in a blockade"))
    elif protection(state, seat, progress) == "safe_stack":
        parts.append(_("in a safe pair"))
    if not state.column_is_open(seat):
        parts.append(_("its home column is shut"))
    for rival in state.rivals(seat):
        name = view.seats[rival].called
        for theirs in sorted(set(state.tokens[rival])):
            there = state.board.square(state.corners[rival], theirs)
            if there is None:
                continue
            behind = dict(distances(state, rival, here)).get(theirs)
            ahead = dict(distances(state, seat, there)).get(progress)
            if here == there:
                parts.append(_("sharing it with %(name)s") % {"name": name})
            elif behind and behind <= NEAR:
                parts.append(_("%(gap)d ahead of %(name)s") % {"gap": behind, "name": name})
            elif ahead and ahead <= NEAR:
                parts.append(_("%(gap)d behind %(name)s") % {"gap": ahead, "name": name})
    return listed(parts, "; ")
