"""The whole board in words, for players who cannot see it."""

from django.utils.translation import gettext as _

from games.engine.board import LAST_ON_TRACK, TRACK_SQUARES, square
from games.presentation import words
from games.presentation.view import GameView, SeatView

# Two rolls' reach: a 6, and then any die.
NEAR = 12


def describe(view: GameView) -> list[tuple[SeatView, list[str]]]:
    """For each seat, a line for each token: where it stands, and the rivals that are near it."""
    return [
        (
            seat,
            [
                "; ".join([words.place(token, at), *_near(view, seat, at)])
                for token, at in enumerate(seat.tokens)
            ],
        )
        for seat in view.seats
    ]


def _near(view: GameView, seat: SeatView, progress: int) -> list[str]:
    corners = view.state.corners
    here = square(corners[seat.index], progress)
    if here is None:
        return []
    lines = []
    if view.state.rules.blockades and seat.tokens.count(progress) > 1:
        lines.append(_("in a blockade"))
    for rival in view.seats:
        for theirs in sorted(set(rival.tokens)):
            there = square(corners[rival.index], theirs)
            if rival is seat or there is None:
                continue
            behind, ahead = (here - there) % TRACK_SQUARES, (there - here) % TRACK_SQUARES
            if here == there:
                lines.append(_("sharing it with %(name)s") % {"name": rival.called})
            elif behind <= min(NEAR, LAST_ON_TRACK - theirs):
                lines.append(_("%(gap)d ahead of %(name)s") % {"gap": behind, "name": rival.called})
            elif ahead <= min(NEAR, LAST_ON_TRACK - progress):
                lines.append(_("%(gap)d behind %(name)s") % {"gap": ahead, "name": rival.called})
    return lines
