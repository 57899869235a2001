"""A player's games. `core.personal_data` says what each name here is for."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from core.personal_data import OnDeletion, Stored, declared
from core.refusals import Refusal
from games.models import Abandonment, Game, Seat, Step
from games.services import actions, cooldowns, discarding, history, ladder
from games.services.loading import load_many
from games.viewing import view_of

# A game that nobody else played in is deleted whole, with its seats.
STORED = {
    "games.Seat.user": Stored("games", OnDeletion.ANONYMISED),
    "games.Beaten.user": Stored("computers_beaten", OnDeletion.DELETED),
    "games.Abandonment.user": Stored("games_abandoned", OnDeletion.DELETED),
}
GAME_FIELDS = [
    "id",
    "mode",
    "rules",
    "level",
    "you",
    "winner",
    "ending",
    "assisted",
    "die",
    "dice_left",
    "created_at",
]
STORED_FIELDS = ["house", "start", "turn_hours", "played_at", "finished_at"]
SEAT_FIELDS = ["colour", "name", "computer", "level", "left", "covered", "place", "result", "tokens"]
STEP_FIELDS = ["number", "seat", "die", "token", "mover", "created_at", "taken_back_at"]
BATCH = 50


def export(user: User) -> dict[str, Any]:
    abandoned = Abandonment.objects.filter(user=user).order_by("id")
    return {
        "games": _games(user),
        "computers_beaten": ladder.beaten_by(user),
        "games_abandoned": list(abandoned.values("game", "created_at")),
    }


def badge(user: User) -> int:
    return len(history.slow_turns(user))


def keeps_guests(since: datetime) -> Exists:
    playing = Seat.objects.filter(user=OuterRef("pk"), left=False, game__ending="")
    return Exists(playing.filter(game__turn_hours__isnull=False))


def lock(users: list[User]) -> None:
    running = Game.objects.filter(id__in=Seat.objects.filter(user__in=users).values("game"), ending="")
    list(running.order_by("id").select_for_update(no_key=True).values_list("id"))


def leave_shared_games(user: User, with_user: User | None = None) -> None:
    """Give up the running games in which someone else sits, or only those against `with_user`."""
    shared = Seat.objects.filter(_has_another(user), user=user, game__ending="")
    if with_user:
        shared = shared.filter(game__seats__user=with_user)
    for game_id in list(shared.values_list("game_id", flat=True)):
        # It may have just ended by itself.
        with suppress(Refusal):
            actions.resign(game_id, user, counts=with_user is None)


def merge(guest: User, account: User) -> None:
    # Nobody may hold two seats of a game between people, so the guest's is left empty.
    _seats(guest).filter(game__seats__user=account).update(user=None, name="")
    _seats(guest).update(user=account)
    ladder.add_beaten(account.pk, ladder.beaten_by(guest))
    cooldowns.hand_over(guest, account)


def erase(user: User) -> None:
    alone = set(_seats(user).filter(~_has_another(user)).values_list("game_id", flat=True))
    _seats(user).update(user=None, name="")
    discarding.discard(alone)


def _seats(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user)


def _has_another(user: User) -> Exists:
    return Exists(Seat.objects.filter(game=OuterRef("game"), user__isnull=False).exclude(user=user))


def _games(user: User) -> Iterator[dict[str, Any]]:
    game_ids = list(history.seats(user).values_list("game_id", flat=True))
    for start in range(0, len(game_ids), BATCH):
        batch = load_many(game_ids[start : start + BATCH])
        games = [loaded.game for loaded in batch]
        extras = [pair for export in declared("export_of_games") for pair in export(user, games).items()]
        for loaded in batch:
            view, game = view_of(loaded, user), loaded.game
            yield {
                **{name: getattr(view, name) for name in GAME_FIELDS},
                **{name: getattr(game, name) for name in STORED_FIELDS},
                "origin": view.origin.key,
                "seats": [{name: getattr(seat, name) for name in SEAT_FIELDS} for seat in view.seats],
                "dice": view.dice and {"commitment": view.dice.commitment, "seed": view.dice.seed},
                "steps": list(Step.objects.filter(game_id=view.id).order_by("id").values(*STEP_FIELDS)),
                **{name: by_game.get(view.id) for name, by_game in extras},
            }
