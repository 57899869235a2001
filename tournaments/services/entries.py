"""Joining, being present, and leaving."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict, Forbidden, Refusal
from games.models import Seat
from games.services import actions
from games.services.loading import Viewer
from lobby.services.seating import PRESENCE
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament
from tournaments.services import naming
from tournaments.services.changes import changing

MOST_ENTRANTS = 128
# Any page keeps an entrant present from this long before a set start. A host may start early, so it does
# for this long after they were last there too.
SOON = timedelta(hours=1)


def join(code: str, user: User, name: str | None = None) -> None:
    """For someone who has joined already, it changes at most their name."""
    with changing(code, user) as tournament:
        entrant = tournament.entrants.filter(user=user).first()
        if entrant is None or entrant.out:
            check_open(tournament)
            if entrant and entrant.out == Out.REMOVED:
                raise Forbidden(_("The host has removed you."), "removed")
            if tournament.entered.count() >= MOST_ENTRANTS:
                detail = _("This tournament is full: it has %(count)d entrants.") % {"count": MOST_ENTRANTS}
                raise Conflict(detail, "tournament_full")
        fields: dict[str, object] = {"seen_at": timezone.now(), "out": ""}
        if entrant is None or (name and tournament.status == Status.OPEN):
            fields["name"] = naming.choose(tournament, user, name)
        Entrant.objects.update_or_create(tournament=tournament, user=user, defaults=fields)
        tournament.host_id = tournament.host_id or user.pk


def withdraw(code: str, user: Viewer) -> None:
    if not user.pk:
        return
    with changing(code):
        if (entrant := live(user, code).first()) is None:
            return
        Entrant.objects.filter(pk=entrant.pk).update(out=Out.WITHDREW)
    resign(entrant)


def resign(entrant: Entrant) -> None:
    """Someone who is out loses the game that they are in. Call it after `changing`."""
    seated = MatchPlayer.objects.filter(entrant=entrant, match__game__ending="", seat__isnull=False)
    for game_id in list(seated.values_list("match__game", flat=True)):
        # They may have left or taken a place, or the game may have just ended.
        with suppress(Refusal):
            if entrant.user:
                actions.resign(game_id, entrant.user)


def check_open(tournament: Tournament) -> None:
    if tournament.status == Status.RUNNING:
        raise Conflict(_("This tournament has already started."), "started")
    check_not_over(tournament)


def check_not_over(tournament: Tournament) -> None:
    if tournament.status == Status.FINISHED:
        raise Conflict(_("This tournament is over."), "finished")


def live(user: Viewer, code: str | None = None) -> QuerySet[Entrant]:
    """The person's entries that could still get a seat, in this tournament or in any."""
    own = Entrant.objects.filter(user=user.pk, out="") if user.pk else Entrant.objects.none()
    own = own.filter(tournament__status__in=[Status.OPEN, Status.RUNNING])
    return own.filter(tournament=code) if code else own


def may_soon_be_seated(user: Viewer) -> bool:
    now = timezone.now()
    soon = Q(tournament__starts_at__lt=now + SOON) | Q(seen_at__gt=now - SOON)
    return live(user).filter(soon | Q(tournament__status=Status.RUNNING)).exists()


def attend(user: Viewer, code: str | None = None) -> bool:
    """Note that the person is here for this tournament, or for all of theirs. False if they are in none."""
    # Reading first spares SQLite's one writer the polls of those who only watch.
    found = list(live(user, code).values_list("pk", flat=True))
    return bool(found and Entrant.objects.filter(pk__in=found).update(seen_at=timezone.now()))


def is_present(entrant: Entrant) -> bool:
    return timezone.now() - entrant.seen_at < PRESENCE


def game_to_play(user: Viewer, code: str | None = None) -> str | None:
    """The game in which the person has moves to make, in this tournament or in any."""
    own = Match.objects.filter(ended_at=None, players__entrant__in=live(user, code))
    seats = Seat.objects.filter(game__in=own.values("game"), game__ending="", user=user.pk, left=False)
    playing = (
        seat for seat in seats.select_related("game") if seat.index not in seat.game.state.finish_order
    )
    return next((seat.game_id for seat in playing), None)
