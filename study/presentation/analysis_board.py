"""The analysis board: a position with its moves rated, or with the reason why no game can be in it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.computers.review import MISTAKE
from games.engine.board import BEFORE_START, HOME, LAST_ON_TRACK, START, YARD
from games.engine.turns import play
from games.presentation import geometry, words
from study import position_links
from study.presentation import reasons
from study.presentation.position import Move, Position
from study.services.positions import LinkedPosition

WITHOUT_A_CONTROL = ("rules", "house", "near", "turn_start")


class RatedMove(NamedTuple):
    move: Move
    # In points, from the best move's chance: 0 or less.
    gap: float
    reason: str
    # To the position after it.
    link: str


class AnalysisBoard:
    """`fault` says why the position is impossible. It then has no chances, and so no moves."""

    def __init__(self, linked: LinkedPosition, chances: Mapping[int, float], fault: str = "") -> None:
        self.linked, self.chances, self.fault = linked, chances, fault
        state, best = linked.state, max(chances, key=chances.__getitem__, default=None)
        self.position = Position(state, linked.die, best=best, chances=chances, near=linked.near)
        rated = [] if best is None else [self._rated(move, best) for move in self.position.moves]
        self.moves = sorted(rated, key=lambda each: -each.gap)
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

    def link_after(self, token: int | None = None) -> str:
        """With no token, the roll is passed."""
        after = play(self.linked.state, self.linked.die, token).after
        return position_links.link(replace(self.linked, state=after))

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

    def _rated(self, move: Move, best: int) -> RatedMove:
        loss = self.chances[best] - self.chances[move.token]
        why = reasons.sentence(self.linked.state, self.linked.die, move.token, best) if loss > MISTAKE else ""
        return RatedMove(move, -100 * loss, why, self.link_after(move.token))
