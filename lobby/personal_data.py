"""A player in the lobby. `core.personal_data` says what each name here is for."""

from typing import Any

from django.db.models import F, Q

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from lobby.models import Gone, Invitation, Member, Rating, RatingChange, Rematch, Ticket
from lobby.services import pairing

STORED = {
    "lobby.Ticket.user": Stored("duels.ticket", OnDeletion.DELETED),
    "lobby.Member.user": Stored("tables", OnDeletion.DELETED),
    "lobby.Invitation.host": Stored("duels.invitations", OnDeletion.DELETED),
    "lobby.Invitation.friend": Stored("duels.invitations", OnDeletion.ANONYMISED),
    "lobby.Rating.user": Stored("duels.rating", OnDeletion.DELETED),
    "lobby.RatingChange.user": Stored("duels.rating_changes", OnDeletion.DELETED),
}


def merge(guest: User, account: User) -> None:
    """A guest has no rating. Where both are at one table, the account's place stands."""
    with pairing.one_at_a_time():
        ticket = Ticket.objects.filter(user=guest).first()
        if ticket:
            Ticket.objects.filter(user=guest).delete()
            ticket.user = account
            ticket.save()
        if timed := pairing.timed_game(account) or pairing.timed_game(guest):
            Ticket.objects.filter(user=account).update(game=timed)
        _merge_places(guest, account)
        if account.is_bot:
            Ticket.objects.filter(user=account, game=None).delete()
        between_them = Invitation.objects.filter(host__in=[guest, account], friend__in=[guest, account])
        between_them.update(friend=None, friend_seen_at=None)
        Invitation.objects.filter(host=guest).update(host=account)
        Invitation.objects.filter(friend=guest).update(friend=account)


def _merge_places(guest: User, account: User) -> None:
    """Where both have been at a table, the wins add up. A seat stands, or else a removal."""
    for place in Member.objects.filter(user=guest):
        own = Member.objects.filter(table=place.table_id, user=account).first()
        if own:
            place, spare = sorted([own, place], key=_precedence)
            place.wins += spare.wins
            spare.delete()
        place.user, place.name = account, ""
        place.save()


def _precedence(place: Member) -> tuple[bool, bool, bool]:
    return place.seat is None, place.gone != Gone.REMOVED, place.gone == Gone.LEFT


def standing_changed(user: User) -> None:
    if user.is_bot or not user.is_active:
        Ticket.objects.filter(user=user, game=None).delete()
    if not user.is_active:
        Member.objects.filter(user=user, gone="").update(gone=Gone.LEFT, seat=None, ready=False)
        Invitation.objects.filter(host=user).delete()


def export(user: User) -> dict[str, Any]:
    """It leaves out the codes of tables and invitations, since anyone who has one can take the seat."""
    rating = Rating.objects.filter(user=user).first()
    ticket = Ticket.objects.filter(user=user).first()
    changes = RatingChange.objects.filter(user=user).order_by("id")
    invitations = Invitation.objects.filter(Q(host=user) | Q(friend=user)).order_by("expires_at")
    offers = Rematch.objects.filter(game__seats__user=user, game__seats__index=F("seat"))
    duels = {
        "rating": rating
        and {
            "rating": rating.rating,
            "deviation": rating.deviation,
            "volatility": rating.volatility,
            "games": rating.games,
            "wins": rating.wins,
            "played_at": rating.played_at.isoformat(),
        },
        "rating_changes": [
            {"game": row.game_id, "before": row.before, "after": row.after} for row in changes
        ],
        "ticket": ticket and {"joined_at": ticket.joined_at.isoformat(), "game": ticket.game_id},
        "invitations": [
            {"sent": row.host_id == user.pk, "expires_at": row.expires_at.isoformat(), "game": row.game_id}
            for row in invitations
        ],
        "rematch_offers": [
            {"game": row.game_id, "offered_at": row.offered_at.isoformat(), "next_game": row.next_game_id}
            for row in offers.order_by("offered_at")
        ],
    }
    places = Member.objects.filter(user=user).order_by("id")
    return {
        "duels": duels,
        "tables": list(
            places.values("seat", "gone", "name", "wins", "joined_at", "seen_at", game=F("table__game"))
        ),
    }


def erase(user: User) -> None:
    """Opponents keep the points that they won or lost against this player."""
    with pairing.one_at_a_time():
        Ticket.objects.filter(user=user).delete()
        Member.objects.filter(user=user).delete()
        Invitation.objects.filter(host=user).delete()
        Invitation.objects.filter(friend=user).update(friend=None, friend_seen_at=None)
        Rematch.objects.filter(game__seats__user=user, next_game=None).delete()
    Rating.objects.filter(user=user).delete()
    RatingChange.objects.filter(user=user).delete()
