"""A player's games."""

from django.db.models import Case, Exists, F, IntegerField, OuterRef, QuerySet, Value, When
from django.db.models.functions import Cast, StrIndex, Substr

from accounts.models import User
from games.models import Game, Seat
from games.origins import ORIGINS

# The seat in turn is the second word of a position's text.
_TURN = Cast(Substr("game__position", StrIndex("game__position", Value(" ")) + 1, 1), IntegerField())


def seats(user: User, **only: object) -> QuerySet[Seat]:
    """One seat for each of the user's games, newest first. `only` filters the seats to choose from."""
    own = Seat.objects.filter(user=user, **only)
    return own.filter(~Exists(own.filter(game=OuterRef("game"), index__lt=OuterRef("index")))).order_by("-id")


def unfinished(user: User, slow_turns_first: bool = True) -> QuerySet[Seat, str]:
    """The ids of the games that the user can play on in: any with a clock, then by the latest play.

    The slow games that wait for them come straight after those with a clock, or else last.
    """
    playing = seats(user, left=False).filter(game__ending="").alias(turn=_TURN)
    waits = Case(When(game__turn_hours__isnull=False, turn=F("index"), then=1), default=0)
    latest = F("game__played_at").desc(nulls_last=True)
    clocks_first = F("game__turn_seconds").asc(nulls_last=True)
    order = clocks_first, waits.desc() if slow_turns_first else waits.asc(), latest, "-id"
    return playing.order_by(*order).values_list("game_id", flat=True)


def waiting_for(user: User) -> QuerySet[Seat]:
    """The user's seat in each game in which it is their turn."""
    playing = Seat.objects.filter(user=user, left=False, covered=False, game__ending="")
    return playing.alias(turn=_TURN).filter(turn=F("index"))


def slow_turns(user: User) -> list[str]:
    """The ids of the slow games that wait for the user. The one with the least time left is first."""
    waiting = waiting_for(user).filter(game__turn_hours__isnull=False)
    return list(waiting.order_by("game__acts_at", "id").values_list("game_id", flat=True))


def last_level(user: User) -> str | None:
    """The level that the user last chose to play against."""
    chosen = Seat.objects.filter(user=user, game__origin_key__in=_origins_with_a_chosen_level())
    last = chosen.order_by("-id").values("game")[:1]
    computers = Seat.objects.filter(game=last, computer=True).order_by("index")
    return computers.values_list("level", flat=True).first()


def last_chosen_game(user: User) -> Game | None:
    """The latest game for which the user chose the rules."""
    keys = [key for key, origin in ORIGINS.items() if origin.rules_are_chosen]
    return _last_game(user, game__origin_key__in=keys)


def last_against_computers(user: User) -> Game | None:
    """The latest game that the user started from its opening, against computers that they chose."""
    return _last_game(user, game__origin_key__in=_origins_with_a_chosen_level(), game__start="")


def _origins_with_a_chosen_level() -> list[str]:
    return [key for key, origin in ORIGINS.items() if origin.level_is_chosen]


def _last_game(user: User, **only: object) -> Game | None:
    seat = Seat.objects.filter(user=user, **only).select_related("game").order_by("-id").first()
    return seat.game if seat else None


def is_new_here(user: User) -> bool:
    """Whether the user has yet to finish a game."""
    return not Seat.objects.filter(user=user).exclude(game__ending="").exists()
