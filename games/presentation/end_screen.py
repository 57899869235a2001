"""A finished game as its last screen shows it: a podium, a line on the result, and the story of the race."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording import listed
from games.engine.outcome import Outcome
from games.presentation.standings import lead, squares_to_go
from games.presentation.story import Story
from games.presentation.view import GameView, SeatView
from games.presentation.words import victims
from games.terms import Ending, Result

# In squares: a finish that two rolls could have changed, and a gap that is worth telling of.
CLOSE = 12
FAR_BEHIND = 20
# The race's plot, in whole numbers so that no language reformats them.
PLOT_WIDTH, PLOT_HEIGHT, PLOT_POINTS = 300, 56, 50


@dataclass(frozen=True, slots=True)
class Stand:
    """One block of the podium, for a seat or a team. It has no rank if they left, or nobody won."""

    rank: int | None
    seats: list[SeatView]
    home: int
    goal: int
    captures: int
    sixes: int

    @property
    def is_yours(self) -> bool:
        return any(seat.is_you for seat in self.seats)

    @property
    def pips(self) -> list[bool]:
        """For each token of its goal, whether it is home."""
        return [token < self.home for token in range(self.goal)]


class EndScreen:
    def __init__(self, view: GameView, story: Story) -> None:
        self.view, self.story = view, story
        # Not so where the only seat to finish is one that its person had left.
        self._is_won = any(seat.result == Result.WON for seat in view.seats)
        # Whoever won the race on the board, if it was run to the end.
        winner = view.state.winner
        self._winner = None if winner is None or view.seats[winner].left else view.seats[winner]
        self.turning_point = self.story.turning_point(self._winner.index) if self._winner else None

    @cached_property
    def podium(self) -> list[Stand]:
        """Best first. Seats that the rules give no place rank by the squares that they had left."""
        view, state = self.view, self.view.state

        def standing(seat: SeatView) -> tuple[bool, int, int]:
            to_go = 0 if seat.rank else squares_to_go(state, seat.index)
            return seat.left, seat.rank or len(view.seats), to_go

        teams: dict[tuple[int, ...], list[SeatView]] = {}
        for seat in sorted(view.seats, key=standing):
            teams.setdefault(state.rivals(seat.index), []).append(seat)
        standings = [standing(seats[0]) for seats in teams.values()]
        return [
            Stand(
                rank=standings.index(standing(seats[0])) + 1 if self._is_won and not seats[0].left else None,
                seats=seats,
                home=sum(min(seat.home, state.goal) for seat in seats),
                goal=state.goal * len(seats),
                captures=sum(self.story.captured_by(seat.index) for seat in seats),
                sixes=sum(self.story.sixes(seat.index) for seat in seats),
            )
            for seats in teams.values()
        ]

    @property
    def is_celebrated(self) -> bool:
        """A win is, for all but those whom it beat."""
        own = [self.view.seats[index].result for index in self.view.you]
        return self._is_won and (not own or Result.WON in own)

    @property
    def heading(self) -> str:
        if self.turning_point:
            number = self.story.roll_number(self.turning_point.number)
            return _("The turning point, at roll %(number)d") % {"number": number}
        return _("The race") if self._winner else _("The biggest capture")

    @property
    def told(self) -> str:
        """The story in a sentence or two. Empty where there is nothing to tell."""
        turn = self.turning_point
        if not self._winner:
            captures = self.story.captures.values()
            return _capture(self.view, max(captures, key=_squares_lost)) if captures else ""
        first = self.podium[0]
        name = first.seats[0].called
        if len(first.seats) > 1:
            name = _("%(name)s and %(other)s") % {"name": name, "other": first.seats[1].called}

        def say(to_you: str, of_others: str, squares: int = 0) -> str:
            return (to_you if first.is_yours else of_others) % {"name": name, "squares": squares}

        if not turn:
            return say(_("You were never behind."), _("Nobody was ever ahead of %(name)s."))
        if turn.capture:
            told = _capture(self.view, turn.capture)
        else:
            told = say(_("You took the lead, and kept it."), _("%(name)s took the lead, and kept it."))
        if turn.deficit >= FAR_BEHIND:
            comeback = (
                _("You won from %(squares)d squares behind!"),
                _("%(name)s won from %(squares)d squares behind."),
            )
            return f"{told} {say(*comeback, turn.deficit)}"
        if turn.capture and len(self.view.seats) > 2:
            # The capture may be by a third seat, and of a fourth.
            return told + " " + say(_("You went on to win."), _("%(name)s went on to win."))
        return told

    @property
    def lines(self) -> list[tuple[str, str]]:
        """Each stand's colour, and its way to go as a polyline. The best is last, so that it is on top."""
        positions = [self.story.steps[0].before, *self.story.positions(PLOT_POINTS)]
        seats = [stand.seats[0] for stand in reversed(self.podium)]
        to_go = [[squares_to_go(state, seat.index) for state in positions] for seat in seats]
        most = max(map(max, to_go))
        xs = range(0, PLOT_WIDTH + 1, PLOT_WIDTH // PLOT_POINTS)
        points = [[f"{x},{PLOT_HEIGHT * y // most}" for x, y in zip(xs, ys, strict=True)] for ys in to_go]
        return [(seat.colour, " ".join(line)) for seat, line in zip(seats, points, strict=True)]

    @property
    def turning_x(self) -> int | None:
        turn = self.turning_point
        return PLOT_WIDTH * (turn.number + 1) // len(self.story.steps) if turn else None


def how_it_ended(view: GameView) -> str:
    """The line under the headline."""
    if view.ending == Ending.HOME:
        return _finish(view)
    if view.ending == Ending.VOID:
        return _("The game was abandoned, so it counts for nobody.")
    if view.ending == Ending.EXPIRED:
        return str(view.origin.why_expired)
    loser = next(seat for seat in view.seats if seat.result == Result.LOST and not seat.left)
    if view.ending == Ending.RESIGNED:
        return _("You resigned.") if loser.is_you else _("%(name)s resigned.") % {"name": loser.called}
    if loser.is_you:
        return _("You ran out of time three turns in a row.")
    return _("%(name)s ran out of time three turns in a row.") % {"name": loser.called}


def _finish(view: GameView) -> str:
    state = view.state
    assert state.winner is not None
    you = next((seat for seat in view.seats if seat.is_you), None)
    if you and you.result == Result.LOST:
        return _consolation(view, you)
    if state.finish_order or view.seats[state.winner].left:
        return _("Well played!") if you else _("Every place is taken.")
    margin = lead(state, state.winner)
    if margin <= CLOSE:
        text = ngettext("Won by just %(count)d square!", "Won by just %(count)d squares!", margin)
    else:
        text = ngettext("Won by %(count)d square.", "Won by %(count)d squares.", margin)
    return text % {"count": margin}


def _consolation(view: GameView, you: SeatView) -> str:
    """The best that can truly be said of a loss."""
    left = squares_to_go(view.state, you.index)
    if not left:
        return _("Well played. You made it home.")
    if left <= CLOSE:
        text = ngettext(
            "So close! Only %(count)d square to go.", "So close! Only %(count)d squares to go.", left
        )
        return text % {"count": left}
    if you.home:
        text = ngettext(
            "Good game. You brought %(count)d token home.",
            "Good game. You brought %(count)d tokens home.",
            you.home,
        )
        return text % {"count": you.home}
    return _("That was a hard one. Better luck next time!")


def _squares_lost(capture: Outcome) -> int:
    before, after = capture.before.tokens, capture.after.tokens
    distance_left = capture.before.board.distance_left
    return sum(
        distance_left((after[seat][token],)) - distance_left((before[seat][token],))
        for seat, token in capture.captured
    )


def _capture(view: GameView, capture: Outcome) -> str:
    mover, losers = view.seats[capture.seat], [view.seats[seat] for seat in victims(capture)]
    squares = _squares_lost(capture)
    if mover.is_you:
        text = ngettext(
            "Your capture set %(other)s back %(count)d square.",
            "Your capture set %(other)s back %(count)d squares.",
            squares,
        )
    elif all(seat.is_you for seat in losers):
        text = ngettext(
            "%(name)s’s capture set you back %(count)d square.",
            "%(name)s’s capture set you back %(count)d squares.",
            squares,
        )
    else:
        text = ngettext(
            "%(name)s’s capture set %(other)s back %(count)d square.",
            "%(name)s’s capture set %(other)s back %(count)d squares.",
            squares,
        )
    told = text % {"name": mover.called, "other": listed(seat.called for seat in losers), "count": squares}
    return told + " " + _("It also brought a token home.") if capture.captor_went_home else told
