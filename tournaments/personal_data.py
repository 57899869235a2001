"""A player's tournaments. `core.personal_data` says what each name here is for."""

from typing import Any

from django.db.models import F, QuerySet

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from lobby.services import pairing
from tournaments.models import Entrant, MatchPlayer, Out, Tournament
from tournaments.services import entries, hosting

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
            **{name: getattr(entrant, name) for name in ("name", "joined_at", "seen_at")},
            "out": entrant.out or None,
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


def merge(guest: User, account: User) -> None:
    """Where both have entered one tournament, the account's entry stands, and the guest's is withdrawn."""
    with pairing.one_at_a_time():
        _withdraw(entries.live(guest).filter(tournament__entrants__user=account))
        _mark_changed(guest)
        _entries(guest).filter(tournament__entrants__user=account).update(user=None, name="")
        _entries(guest).update(user=account, name="")
        Tournament.objects.filter(host=guest).update(host=account)


def standing_changed(user: User) -> None:
    if not user.is_active:
        _leave(user)


def erase(user: User) -> None:
    """Others' results depend on this player's, so those stay, with no name."""
    with pairing.one_at_a_time():
        _leave(user)
        _mark_changed(user)
        _entries(user).update(user=None, name="")


def _leave(user: User) -> None:
    hosting.hand_over(user)
    _withdraw(entries.live(user))


def _withdraw(live: QuerySet[Entrant]) -> None:
    # The caller has locked the person's games already, so they can be resigned under the pairing lock.
    for entrant in list(live):
        entries.take_out(entrant.tournament_id, Out.WITHDREW, pk=entrant.pk)


def _entries(user: User) -> QuerySet[Entrant]:
    return Entrant.objects.filter(user=user)


def _mark_changed(user: User) -> None:
    Tournament.objects.filter(pk__in=_entries(user).values("tournament")).update(version=F("version") + 1)
