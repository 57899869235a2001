"""What a table's host chooses, and what a room usually plays."""

from dataclasses import dataclass
from typing import Any, Self

from games.engine.house import house_rules, rules_of, to_stored
from games.engine.rules import Rules
from games.presentation.rule_sets import RuleSet
from lobby.models import Table, UsualTerms
from lobby.services import pairing

CLOCKS = (15, 30, 60, None)


@dataclass(frozen=True)
class Terms:
    rules: Rules
    seats: int
    tokens: int = 4
    turn_seconds: int | None = pairing.TURN_SECONDS
    level: str = "standard"
    # It makes the games slow, and takes the place of `turn_seconds`.
    turn_hours: int | None = None

    @classmethod
    def of(cls, table: Table) -> Self:
        rules = rules_of(table.rules, table.house, table.seats, table.tokens)
        return cls(rules, table.seats, table.tokens, table.turn_seconds, table.level, table.turn_hours)

    @property
    def rule_set(self) -> RuleSet:
        return RuleSet(self.rules, self.seats, self.tokens)

    def fields(self) -> dict[str, Any]:
        """As a Table stores them."""
        clock = {"turn_seconds": None} if self.turn_hours else {}
        return vars(self) | to_stored(self.rules, self.tokens) | clock

    def are_those_of(self, table: Table) -> bool:
        return self.fields() == Terms.of(table).fields()


def usual_in(room_id: int) -> Terms:
    """Those of the room's last table, or Family for four."""
    stored = UsualTerms.objects.filter(room=room_id).first()
    return Terms.of(Table(**stored.columns)) if stored else Terms(house_rules("family", seats=4), 4)


def make_usual(room_id: int, terms: Terms) -> None:
    UsualTerms.objects.bulk_create(
        [UsualTerms(room_id=room_id, columns=terms.fields())],
        update_conflicts=True,
        unique_fields=["room"],
        update_fields=["columns"],
    )
