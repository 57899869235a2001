"""Joining, being present, and leaving."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from core.refusals import Conflict, Forbidden, Refusal
from games.services import actions, cooldowns, in_play
from games.services.loading import Viewer
from rooms.services import people
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Stopped, Tournament
from tournaments.services import alerts
from tournaments.services.changes import change_entries, changing, find, place_of

MOST_ENTRANTS = 128
MOST_LISTED = 30


@transaction.atomic
def join(code: str, user: User, name: str | None = None) -> None:
    """For someone who has joined already, it changes at most their name."""
    User.objects.lock_active(user)
    presence.attend(user.pk, place_of(find(code).code))
    with changing(code) as tournament:
        own = tournament.entrants.filter(user=user)
        entrant = own.first()
        if entrant is None or entrant.out:
            check_open(tournament)
            if tournament.public:
                cooldowns.check(user)
            if entrant and entrant.out == Out.REMOVED:
                raise Forbidden(_("The host has removed you."), "removed")
            if tournament.entered.count() >= MOST_ENTRANTS:
                detail = _("This tournament is full: it has %(count)d entrants.") % {"count": MOST_ENTRANTS}
                raise Conflict(detail, "tournament_full")
        if entrant is None or (name and tournament.status == Status.OPEN):
            chosen = people.choose_name(user, name, people.read(tournament.entrants.all(), place_of(code)))
            tournament.entrants.update_or_create(user=user, defaults={"name": chosen})
        change_entries(own, out="")
        tournament.host_id = tournament.host_id or user.pk


def withdraw(code: str, user: Viewer) -> None:
    if entrant := live(user, code).first():
        with changing(code) as tournament:
            change_entries(live(user, code), out=Out.WITHDREW)
            alerts.withdraw(tournament, [entrant.user_id] if entrant.user_id else [])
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
    return own if code is None else own.filter(tournament=code)


def attend(user: Viewer, code: str) -> None:
    """Note that the person is here for this tournament, if they are in it."""
    if user.pk and live(user, code).exists():
        presence.attend(user.pk, place_of(code))


def game_to_play(user: Viewer, code: str) -> str | None:
    """The tournament's game in which the person has moves to make."""
    games = [loaded.game.id for loaded in in_play.games_of(user)]
    return Match.objects.filter(tournament=code, game__in=games).values_list("game", flat=True).first()


def own_tournaments(viewer: Viewer, only_unfinished: bool = False) -> QuerySet[Tournament]:
    """Those that the person hosts or has entered, with the newest first."""
    if viewer.pk is None:
        return Tournament.objects.none()
    hosted = Tournament.objects.filter(host=viewer.pk).values("pk")
    left_early = Q(tournament__status=Status.OPEN, out__in=[Out.WITHDREW, Out.REMOVED])
    entered = Entrant.objects.filter(user=viewer.pk).exclude(left_early).values("tournament")
    left_out = Q(status=Status.FINISHED) if only_unfinished else Q(stopped=Stopped.CLOSED)
    own = Tournament.objects.filter(pk__in=hosted.union(entered)).exclude(left_out)
    return own.order_by("-created_at")[:MOST_LISTED]
