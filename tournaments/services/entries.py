"""Joining, being present, and leaving."""

from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from core import notices
from core.refusals import Conflict, Forbidden, Refusal
from games.services import actions, in_play
from games.services.loading import Viewer
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status, Tournament
from tournaments.services import naming
from tournaments.services.changes import changing, place_of

MOST_ENTRANTS = 128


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
        fields: dict[str, object] = {"out": ""}
        if entrant is None or (name and tournament.status == Status.OPEN):
            fields["name"] = naming.choose(tournament, user, name)
        Entrant.objects.update_or_create(tournament=tournament, user=user, defaults=fields)
        tournament.host_id = tournament.host_id or user.pk
        presence.attend(user.pk, place_of(code))
        notices.announce(f"user:{user.pk}")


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


def attend(user: Viewer, code: str) -> None:
    """Note that the person is here for this tournament, if they are in it."""
    if user.pk and live(user, code).exists():
        presence.attend(user.pk, place_of(code))


def game_to_play(user: Viewer, code: str) -> str | None:
    """The tournament's game in which the person has moves to make."""
    games = [loaded.game.id for loaded in in_play.games_of(user)]
    return Match.objects.filter(tournament=code, game__in=games).values_list("game", flat=True).first()
