"""The analysis board: a position with its moves rated, or with the reason why no game can be in it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.safestring import SafeString

from games.computers.review import MISTAKE
from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, START, YARD
from games.engine.turns import play
from games.presentation import geometry, words
from games.presentation.rule_sets import RuleSet
from study import position_links
from study.presentation import reasons
from study.presentation.position import Move, Position
from study.services.positions import LinkedPosition


@dataclass(frozen=True, slots=True)
class RatedMove:
    move: Move
    # In points, from the best move's chance: 0 or less.
    gap: float
    reason: str
    # To the position after it.
    link: str


@dataclass(frozen=True, slots=True)
class SeatRow:
    index: int
    colour: str
    name: str
    captured: bool
    has_a_place: bool
    # Where each token stands, in words.
    tokens: list[str]


@dataclass(frozen=True)
class AnalysisBoard:
    """`fault` says why the position is impossible. It then has no moves."""

    linked: LinkedPosition
    chances: Mapping[int, float]
    fault: str = ""

    @cached_property
    def position(self) -> Position:
        best = max(self.chances, key=self.chances.__getitem__, default=None)
        return Position(
            self.linked.state, self.linked.die, best=best, chances=self.chances, near=self.linked.near
        )

    def pieces(self) -> SafeString:
        return self.position.pieces() if self.moves else self.position.board.pieces(self.linked.state)

    @property
    def is_for_places(self) -> bool:
        return self.linked.state.rules.plays_for_places(len(self.seats))

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet.of(self.linked.state)

    @property
    def link(self) -> str:
        return position_links.link(self.linked)

    @property
    def rules_link(self) -> str:
        return position_links.link(self.linked, "analysis_rules")

    @cached_property
    def fields(self) -> dict[str, str]:
        return position_links.all_fields(self.linked)

    @property
    def fixed_fields(self) -> dict[str, str]:
        """Those for which the page has no control."""
        return {name: self.fields.get(name, "") for name in ("rules", "house", "near", "turn_start")}

    @property
    def tokens_text(self) -> str:
        return position_links.as_text(self.linked.state.tokens)

    @property
    def opening_link(self) -> str:
        return position_links.link_to_opening(self.rule_set)

    @cached_property
    def seats(self) -> list[SeatRow]:
        state = self.linked.state
        return [
            SeatRow(
                seat,
                self.position.board.colours[seat],
                name,
                seat in state.captured,
                seat in state.finish_order,
                lines,
            )
            for seat, (name, lines) in enumerate(self.position.in_words())
        ]

    @property
    def in_turn(self) -> SeatRow:
        return self.seats[self.linked.state.turn]

    @cached_property
    def moves(self) -> list[RatedMove]:
        """The best first."""
        state, die, best = self.linked.state, self.linked.die, self.position.best
        if best is None:
            return []
        rated = []
        for move in sorted(self.position.moves, key=lambda move: -self.chances[move.token]):
            loss = self.chances[best] - self.chances[move.token]
            reason = reasons.sentence(state, die, move.token, best) if loss > MISTAKE else ""
            rated.append(RatedMove(move, -100 * loss, reason, self._link_after(move.token)))
        return rated

    @property
    def why_not(self) -> list[str]:
        return list(words.why_not(self.linked.state, self.linked.die).values())

    @property
    def pass_link(self) -> str:
        return self._link_after(None)

    def places(self) -> str:
        """For the page's script: by seat, each progress in a token's way, with its point for each token."""
        state, board = self.linked.state, self.position.board
        round_again = [BEFORE_START] if state.rules.capture_first else []
        way = [YARD, *range(START, LAST_ON_TRACK + 1), *round_again, *range(LAST_ON_TRACK + 1, HOME + 1)]
        seats = [
            [
                [at, *dict.fromkeys(geometry.point(side, at, token) for token in range(len(state.tokens[0])))]
                for at in way
            ]
            for side in map(board.side, range(len(state.tokens)))
        ]
        return json.dumps(seats, separators=(",", ":"))

    def _link_after(self, token: int | None) -> str:
        after = play(self.linked.state, self.linked.die, token).after
        return position_links.link(replace(self.linked, state=after))
