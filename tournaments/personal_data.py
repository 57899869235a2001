"""A player's tournaments. `core.personal_data` says what each name here is for."""

from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from tournaments.models import Entrant, MatchPlayer, Out, Status, Tournament
from tournaments.services import entries, hosting
from tournaments.services.changes import hold

STORED = {
    "tournaments.Tournament.host": Stored("tournaments.hosted", OnDeletion.ANONYMISED),
    "tournaments.Entrant.user": Stored("tournaments.entered", OnDeletion.ANONYMISED),
}
HOSTED_FIELDS = ["name", "format", "seats", "rules", "house", "tokens", "turn_seconds", "rounds", "status"]
MATCH_FIELDS = ["round", "seat", "place", "choices", "loss"]


def export(user: User) -> dict[str, Any]:
    """It leaves out the codes, since anyone who has one can enter."""
    hosted = Tournament.objects.filter(host=user).order_by("created_at")
    entered = [
        {
            "tournament": entrant.tournament.name,
            **{name: getattr(entrant, name) for name in ("name", "joined_at")},
            "out": entrant.out or None,
            "rank": entrant.rank,
            "matches": list(
                MatchPlayer.objects.filter(entrant=entrant)
                .order_by("round")
                .values(*MATCH_FIELDS, game=F("match__game"))
            ),
        }
        for entrant in _entries(user).select_related("tournament").order_by("id")
    ]
    return {
        "tournaments": {
            "hosted": list(hosted.values(*HOSTED_FIELDS, "created_at", "starts_at")),
            "entered": entered,
        }
    }


def lock(users: list[User]) -> None:
    entered = Entrant.objects.filter(user__in=users).values("tournament")
    hold(Tournament.objects.filter(Q(pk__in=entered) | Q(host__in=users)))


def merge(guest: User, account: User) -> None:
    """Where both have entered one tournament, one entry is kept, and the other loses its name."""
    for own in _entries(guest).filter(tournament__entrants__user=account).select_related("tournament"):
        accounts = _entries(account).get(tournament=own.tournament)
        if _is_kept(own, accounts):
            _forget(Entrant.objects.filter(pk=accounts.pk))
        else:
            _withdraw(guest, own.tournament_id)
            _forget(Entrant.objects.filter(pk=own.pk))
    _entries(guest).update(user=account, name=F("name") if account.is_guest else "")
    Tournament.objects.filter(host=guest).update(host=account)


def standing_changed(user: User) -> None:
    if not user.is_active:
        _leave(user)


def erase(user: User) -> None:
    """Others' results depend on this player's, so those stay, with no name."""
    _leave(user)
    _forget(_entries(user))


def _leave(user: User) -> None:
    hosting.hand_over(user)
    _withdraw(user)


def _withdraw(user: User, code: str | None = None) -> None:
    # The person's games are locked already, so they can be resigned while the tournament is.
    for entrant in list(entries.live(user, code)):
        entries.withdraw(entrant.tournament_id, user)


def _is_kept(guests: Entrant, accounts: Entrant) -> bool:
    """Whether the guest's entry is the one to keep: it ranked higher, or only the account's has left."""
    if guests.rank and accounts.rank:
        return guests.rank < accounts.rank
    if guests.tournament.status == Status.OPEN:
        return accounts.out == Out.WITHDREW
    return accounts.out in (Out.WITHDREW, Out.LOST) and not guests.out


def _forget(entrants: QuerySet[Entrant]) -> None:
    entrants.filter(tournament__status=Status.OPEN).delete()
    entrants.update(user=None, name="")


def _entries(user: User) -> QuerySet[Entrant]:
    return Entrant.objects.filter(user=user)
