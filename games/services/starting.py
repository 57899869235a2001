"""New games, in every mode."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from games.computers.levels import current_version
from games.engine import dice
from games.engine.rules import CLASSIC, DUEL, Rules
from games.engine.state import opening, to_text
from games.models import DiceSequence, Game, Mode, Seat, TakeBack
from games.services import gate
from games.services.loading import LoadedGame

CLASSIC_COLOURS = {2: ("blue", "gold"), 3: ("blue", "red", "gold"), 4: ("blue", "red", "gold", "green")}
DUEL_COLOURS = ("red", "violet")


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    seats: int
    tokens: int
    take_back: TakeBack


SETUPS: dict[str, Setup] = {
    Mode.CLASSIC: Setup(CLASSIC, 4, 4, TakeBack.UNDO),
    Mode.ONE_OPPONENT: Setup(CLASSIC, 2, 4, TakeBack.UNDO),
    Mode.QUICK: Setup(CLASSIC, 4, 2, TakeBack.UNDO),
    Mode.DAILY: Setup(CLASSIC, 2, 4, TakeBack.UNTIL_NEXT_ROLL),
    Mode.DUEL: Setup(DUEL, 2, 4, TakeBack.NEVER),
    Mode.LOCAL: Setup(DUEL, 2, 4, TakeBack.UNTIL_NEXT_ROLL),
}
COMPUTER_MODES = (Mode.CLASSIC, Mode.ONE_OPPONENT, Mode.QUICK, Mode.DUEL)


def new_dice(seed: bytes | None = None, reveal_at: datetime | None = None) -> DiceSequence:
    seed = seed or secrets.token_bytes(dice.SEED_BYTES)
    return DiceSequence.objects.create(seed=seed.hex(), commitment=dice.commitment(seed), reveal_at=reveal_at)


def against_computers(user: User, mode: str, level: str = "standard") -> LoadedGame:
    """The person takes the first seat, and so rolls first."""
    return start(mode, [user, *[None] * (SETUPS[mode].seats - 1)], level=level)


@transaction.atomic
def start(
    mode: str,
    players: Sequence[User | None],
    *,
    level: str = "standard",
    level_version: int | None = None,
    shared_dice: DiceSequence | None = None,
    closes_at: datetime | None = None,
) -> LoadedGame:
    """A game with server dice. A player of None is a computer; two people play with a clock.

    Until `closes_at` the game is private, and if it is still unfinished then, it expires.
    """
    game = Game(mode=mode, dice=shared_dice or new_dice(), private_until=closes_at, expires_at=closes_at)
    if None in players:
        game.level, game.level_version = level, level_version or current_version(level)
    else:
        game.has_clock, game.missed_turns = True, [None] * len(players)
    return _open(game, SETUPS[mode], [Seat(user=user, computer=user is None) for user in players])


@transaction.atomic
def local(
    user: User, rules: Rules = DUEL, seats: int = 2, tokens: int = 4, names: Sequence[str] = ()
) -> LoadedGame:
    """A game on one device: `user` holds every seat. Raises Malformed."""
    if seats not in rules.seat_counts or tokens not in rules.token_counts:
        raise Malformed(_("The duel rules are for two players with four tokens each."))
    if len(names) > seats:
        raise Malformed(_("There are more names than seats."))
    setup = replace(SETUPS[Mode.LOCAL], rules=rules, seats=seats, tokens=tokens)
    named = [Seat(user=user, name=name) for name in [*names, *[""] * (seats - len(names))]]
    return _open(Game(mode=Mode.LOCAL), setup, named)


def _open(game: Game, setup: Setup, seats: list[Seat]) -> LoadedGame:
    loaded = LoadedGame(game, seats, opening(setup.rules, setup.seats, setup.tokens))
    game.rules, game.take_back, game.position = setup.rules.name, setup.take_back, to_text(loaded.state)
    colours = DUEL_COLOURS if setup.rules is DUEL else CLASSIC_COLOURS[setup.seats]
    for index, (seat, colour) in enumerate(zip(seats, colours, strict=True)):
        seat.game, seat.index, seat.colour = game, index, colour
    gate.schedule(loaded, timezone.now())
    game.save(force_insert=True)
    Seat.objects.bulk_create(seats)
    return loaded
