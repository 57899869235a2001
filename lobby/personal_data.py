"""A player in the lobby. `core.personal_data` says what each name here is for."""

from typing import Any

from django.db.models import F, Q

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from games.services import cooldowns, in_play
from lobby.models import Gone, Member, Rating, RatingChange, RoomResult, Table, TableGame, Ticket
from lobby.services import room_scores, seating

STORED = {
    "lobby.Ticket.user": Stored("duels.ticket", OnDeletion.DELETED),
    "lobby.Member.user": Stored("tables", OnDeletion.DELETED),
    "lobby.RoomResult.user": Stored("room_results", OnDeletion.DELETED),
    "lobby.Rating.user": Stored("duels.rating", OnDeletion.DELETED),
    "lobby.RatingChange.user": Stored("duels.rating_changes", OnDeletion.DELETED),
}
RATING_FIELDS = ["rating", "deviation", "volatility", "games", "wins", "played_at"]


def lock(users: list[User]) -> None:
    """A ticket needs no lock but its user's."""
    played_at = TableGame.objects.filter(game__seats__user__in=users, game__ending="").values("table")
    tables = Table.objects.filter(
        Q(pk__in=Member.objects.filter(user__in=users).values("table")) | Q(pk__in=played_at)
    )
    for table in tables.order_by("pk").select_for_update(no_key=True):
        seating.announce(table)


def merge(guest: User, account: User) -> None:
    """A guest has no rating. Where both are at one table, the account's place stands."""
    if ticket := Ticket.objects.filter(user=guest).first():
        Ticket.objects.filter(user=guest).delete()
        ticket.user = account
        ticket.save()
    if timed := in_play.timed_game(account) or in_play.timed_game(guest):
        Ticket.objects.filter(user=account).update(game=timed)
    _merge_places(guest, account)
    room_scores.merge(guest, account)
    if account.is_bot or cooldowns.of(account):
        Ticket.objects.filter(user=account, game=None).delete()


def _merge_places(guest: User, account: User) -> None:
    """Where both have been at a table, the wins add up. A seat stands, or else a removal."""
    for place in Member.objects.filter(user=guest):
        own = Member.objects.filter(table=place.table_id, user=account).first()
        if own:
            place, spare = sorted([own, place], key=_precedence)
            place.wins += spare.wins
            spare.delete()
        place.user, place.name = account, place.name if account.is_guest else ""
        place.save()


def _precedence(place: Member) -> tuple[bool, bool, bool]:
    return place.seat is None, place.gone != Gone.REMOVED, place.gone == Gone.LEFT


def standing_changed(user: User) -> None:
    if user.is_bot or not user.is_active:
        Ticket.objects.filter(user=user, game=None).delete()
    if not user.is_active:
        Member.objects.filter(user=user, gone="").update(gone=Gone.LEFT, seat=None, ready=False)


def export(user: User) -> dict[str, Any]:
    """It leaves out the codes of tables, since anyone who has one can take the seat."""
    rating = Rating.objects.filter(user=user).values(*RATING_FIELDS).first()
    ticket = Ticket.objects.filter(user=user).values("joined_at", "game").first()
    changes = RatingChange.objects.filter(user=user).order_by("id").values("game", "before", "after")
    places = Member.objects.filter(user=user).order_by("id")
    results = RoomResult.objects.filter(user=user).order_by("id")
    return {
        "duels": {"rating": rating, "rating_changes": list(changes), "ticket": ticket},
        "tables": list(places.values("seat", "gone", "name", "wins", "joined_at", game=F("table__game"))),
        "room_results": list(results.values("game", "won", room_name=F("room__name"))),
    }
