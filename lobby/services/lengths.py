"""How many real choices each player can expect. No request waits for a simulation."""

import json

from django.core.cache import cache

from core import computing, task_queue
from games.engine.house import SEAT_COUNTS, rules_of
from games.presentation.rule_sets import RuleSet
from lobby import simulation

# What a slow game's setup suggests.
SHORT_TOKENS = 2
# `simulation.choices_each` for each card and number of tokens, by the number of seats from two.
STORED: dict[tuple[str, int], tuple[int | None, ...]] = {
    ("family", 4): (60, 70, 75, 135, 165),
    ("family", 2): (20, 20, 20, 30, 30),
    ("blitz", 4): (40, 45, 60, 105, 120),
    ("blitz", 2): (20, 25, 30, 40, 50),
    ("classic", 4): (55, 70, 70, 140, 160),
    ("classic", 2): (20, 20, 20, 30, 30),
    ("teams", 4): (None, None, 65),
    ("teams", 2): (None, None, 20),
    ("hunter", 4): (65, 70, 65, 120, 130),
    ("hunter", 2): (30, 25, 20, 30, 30),
    ("nordic", 4): (80, 95, 140, 205, 290),
    ("nordic", 2): (30, 30, 25, 40, 40),
    ("two-dice", 4): (30, 25, 15, 20, 15),
    ("two-dice", 2): (15, 10, 5, 10, 5),
    ("party", 3): (25, 25, 30, 40, 60),
    ("party", 2): (20, 20, 20, 25, 35),
    ("three-tries", 4): (50, 50, 55, 100, 125),
    ("three-tries", 2): (15, 15, 15, 25, 25),
    ("duel", 4): (50,),
}
KEPT_SECONDS = 30 * 24 * 3600
# A task that was lost is queued again after this long.
QUEUED_SECONDS = 30


def choices_each(rule_set: RuleSet) -> int | None:
    """None until it has been worked out."""
    fields = rule_set.fields
    if "house" not in fields and (by_seats := STORED.get((fields["rules"], rule_set.tokens))):
        return by_seats[SEAT_COUNTS.index(rule_set.seats)]
    return cache.get(f"choices:{rule_set.query}")


def shorter(rule_set: RuleSet) -> RuleSet | None:
    """The same rules with two tokens each, unless they have so few already, or cannot."""
    rules, options = rule_set.rules, rule_set.options
    if options:
        counts = {name: min(options[name], SHORT_TOKENS) for name in ("head_start", "goal")}
        rules = rules_of(rules.kind, options | counts, rule_set.seats, SHORT_TOKENS)
    can_be = rule_set.tokens > SHORT_TOKENS and SHORT_TOKENS in rules.token_counts
    return RuleSet(rules, rule_set.seats, SHORT_TOKENS) if can_be else None


def is_first_to_ask(rule_set: RuleSet) -> bool:
    return cache.add(f"choices-asked:{rule_set.query}", True, QUEUED_SECONDS)


def ask_for(rule_set: RuleSet) -> None:
    rules = rule_set.rules.kind, json.dumps(rule_set.options), rule_set.seats, rule_set.tokens
    task_queue.send("lobby.tasks.count_choices", *rules, queue=task_queue.SLOW)


def work_out(kind: str, options: str, seats: int, tokens: int) -> None:
    rule_set = RuleSet(rules_of(kind, json.loads(options), seats, tokens), seats, tokens)
    if choices_each(rule_set) is None:
        found = computing.run(simulation.choices_each, rule_set.rules, seats, tokens)
        cache.set(f"choices:{rule_set.query}", found, KEPT_SECONDS)
