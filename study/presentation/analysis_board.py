"""The analysis board: a position with its moves rated, or with the reason why no game can be in it."""

import json
import math
from typing import NamedTuple

from django.utils.safestring import SafeString

from games import explaining
from games.computers import levels
from games.engine.board import START, YARD
from games.engine.state import State
from games.engine.turns import next_steps, play, with_die
from games.presentation import words
from study import position_links
from study.presentation.position import Move, Position, RatedPlan
from study.services.positions import LinkedPosition

WITHOUT_A_CONTROL = ("rules", "house", "near", "finished", "turn_start", "captured_before", "played", "bonus")
# A yard, or the centre, reaches to within this of the nearest square of a home column.
_CLEAR_OF_COLUMNS = 25


class RatedMove(NamedTuple):
    move: Move
    # In points, from the best move's chance: 0 or less.
    gap: float
    reason: str
    # To the position after its first step.
    link: str


class AnalysisBoard:
    """`fault` says why the position is impossible. Otherwise the master rates its moves.

    With two dice, each first move is shown with the best way to play the other die.
    """

    def __init__(self, linked: LinkedPosition, fault: str = "") -> None:
        self.linked, self.fault, state = linked, fault, linked.state
        rated = [] if fault else _rated_plans(with_die(state, linked.die))
        self.position = Position(state, linked.die, rated=rated, near=linked.near)
        pairs = zip(self.position.moves, rated, strict=True) if rated else ()
        in_order = sorted(pairs, key=lambda pair: -pair[1].chance)
        self.moves = [self._rated(move, each, in_order[0][1]) for move, each in in_order]
        self.is_for_places = state.rules.plays_for_places(len(state.tokens))
        self.link = position_links.link(linked)
        self.rules_link = position_links.link(linked, "analysis_rules")
        self.tokens_text = position_links.as_text(state.tokens)
        self.fields = position_links.all_fields(linked)
        self.fixed_fields = {name: self.fields.get(name, "") for name in WITHOUT_A_CONTROL}

    def pieces(self) -> SafeString:
        return self.position.pieces() if self.moves else self.position.board.pieces(self.linked.state)

    def why_not(self) -> list[str]:
        return list(words.why_not(self.linked.state, self.linked.die).values())

    def link_after_passing(self) -> str:
        state = self.linked.state
        for die in self.position.rolled.dice_left:
            state = play(state, die, None).after
        return self._link_to(state)

    def places(self) -> str:
        """For the page's script: by seat, each progress in a token's way, with its point for each token."""
        state, board, track = self.linked.state, self.position.board, self.linked.state.board
        round_again = [track.before_start] if state.rules.capture_first else []
        column = track.last_on_track + 1
        way = [YARD, *range(START, column), *round_again, *range(column, track.home + 1)]
        tokens = range(len(state.tokens[0]))
        seats = [
            [[at, *dict.fromkeys(board.point(seat, at, token) for token in tokens)] for at in way]
            for seat in range(len(state.tokens))
        ]
        return json.dumps(seats, separators=(",", ":"))

    def areas(self) -> str:
        """For the page's script: the middle and the reach of the centre, and then of each yard."""
        geometry, track = self.position.board.geometry, self.linked.state.board
        sides, column = range(track.arms), range(track.last_on_track + 1, track.home)
        squares = [geometry.point(side, at) for side in sides for at in column]
        middles = [(geometry.size // 2,) * 2, *map(geometry.yard_centre, sides)]
        reaches = [round(min(math.dist(at, each) for each in squares)) - _CLEAR_OF_COLUMNS for at in middles]
        return json.dumps(list(zip(middles, reaches, strict=True)), separators=(",", ":"))

    def _link_to(self, state: State) -> str:
        """The next roll shows the same dice."""
        return position_links.link(LinkedPosition.with_dice(state, self.linked.dice, self.linked.near))

    def _rated(self, move: Move, rated: RatedPlan, best: RatedPlan) -> RatedMove:
        loss = best.chance - rated.chance
        is_mistake = round(loss, 6) > levels.master_error(self.linked.state)
        why = explaining.sentence(rated.plan, best.plan) if is_mistake else ""
        return RatedMove(move, -100 * loss, why, self._link_to(rated.plan[0].after))


def _rated_plans(state: State) -> list[RatedPlan]:
    """One for each different first move."""
    steps = [play(state, *move) for move in next_steps(state) if move.token is not None]
    if not steps:
        return []
    options = levels.options(state)
    found = [options.best_plan_with(step) for step in steps]
    best = max(found, key=options.own)
    return [RatedPlan(plan, options.own(plan), "best" if plan is best else "") for plan in found]
