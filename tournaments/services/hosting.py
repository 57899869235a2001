"""What a host does. Each action raises a Refusal, or changes the tournament."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence, screening
from accounts.models import User
from core.refusals import Conflict, Forbidden, Malformed, NotFound
from games import typed_names
from games.engine.house import to_stored
from games.engine.rules import Rules
from games.services import actions
from games.services.loading import Viewer
from lobby.services import pairing
from tournaments.models import Entrant, Format, Out, Status, Stopped, Tournament
from tournaments.services import alerts, entries, ranks, rounds
from tournaments.services.changes import change_entries, changing, find, hold

TABLE_SIZES = (2, 4)
# With no clock, one person could hold up everyone.
CLOCKS = (15, 30, 60)
USUAL_ROUNDS = 3
MOST_ROUNDS = 10
FURTHEST_START = timedelta(days=60)
# A tournament that nobody starts is deleted this long after it was made, or its last entrant was here.
OPEN_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Plan:
    """What the host chooses."""

    name: str
    format: str
    rules: Rules
    seats: int
    tokens: int = 4
    turn_seconds: int = pairing.TURN_SECONDS
    # A knockout takes as many as it needs.
    rounds: int = USUAL_ROUNDS
    starts_at: datetime | None = None
    public: bool = False

    def fields(self) -> dict[str, object]:
        """As a Tournament stores them. Raises Malformed."""
        if self.rules.teams:
            raise Malformed(_("A tournament cannot be played in teams."), field="teams")
        name = typed_names.title(self.name)
        if self.public and not screening.passes(name):
            raise Malformed(_("Strangers would see that name. Please choose another."), field="name")
        return vars(self) | {
            **to_stored(self.rules, self.tokens),
            "name": name,
            "rounds": self.rounds if self.format == Format.ROUNDS else None,
            "starts_at": _checked_start(self.starts_at),
        }


@transaction.atomic
def create(host: User, plan: Plan, once: bool = False) -> Tournament:
    """With `once`, a form that is sent twice finds the tournament that it made."""
    fields = plan.fields()
    User.objects.lock_active(host)
    newest = Tournament.objects.filter(host=host, status=Status.OPEN).order_by("-created_at").first()
    if once and newest and fields.items() <= vars(newest).items():
        return newest
    return Tournament.objects.create(host=host, **fields)


def start(code: str, host: Viewer) -> None:
    with changing(code) as tournament:
        _check_host(tournament, host)
        entries.check_open(tournament)
        if tournament.entered.count() < rounds.FEWEST_ENTRANTS:
            raise Conflict(_("A tournament needs at least two entrants."), "too_few")
        rounds.close_entries(tournament)
        alerts.tell_of_start(tournament, is_on_time=False)
    rounds.advance(code)


def set_time(code: str, host: Viewer, starts_at: datetime | None) -> None:
    """With None, it waits for the host."""
    with changing(code) as tournament:
        _check_host(tournament, host)
        entries.check_open(tournament)
        if _checked_start(starts_at) != tournament.starts_at:
            tournament.starts_at = starts_at
            alerts.forget(tournament)


def remove(code: str, host: Viewer, entrant_id: int) -> None:
    """It holds for someone who has withdrawn or lost, too."""
    with changing(code) as tournament:
        _check_host(tournament, host)
        entries.check_not_over(tournament)
        entrant = _entrant(tournament, entrant_id)
        change_entries(Entrant.objects.filter(pk=entrant.pk), out=Out.REMOVED)
        alerts.withdraw(tournament, [entrant.user_id] if entrant.user_id else [])
    entries.resign(entrant)


def readmit(code: str, host: Viewer, entrant_id: int) -> None:
    """Before the start, let someone who was removed join again."""
    with changing(code) as tournament:
        _check_host(tournament, host)
        entries.check_open(tournament)
        entrant = _entrant(tournament, entrant_id)
        Entrant.objects.filter(pk=entrant.pk, out=Out.REMOVED).update(out=Out.WITHDREW)


def cancel(code: str, host: Viewer) -> None:
    _check_host(find(code), host)
    stop(code, Stopped.CANCELLED)


def stop(code: str, why: Stopped) -> None:
    """End it with no winner, and make its running games void. One that is over can only be closed."""
    with changing(code) as tournament:
        if why == Stopped.CANCELLED and not tournament.stopped:
            entries.check_not_over(tournament)
        if tournament.status == Status.OPEN:
            rounds.close_entries(tournament)
        tournament.stopped = why
        alerts.withdraw(tournament)
        if tournament.status == Status.RUNNING:
            ranks.finish(tournament)
    for game_id in list(tournament.matches.filter(game__ending="").values_list("game", flat=True)):
        actions.make_void(game_id)


def hand_over(host: User) -> None:
    """Give each of a leaving host's tournaments to its first entrant who is still in. Hold them first."""
    for tournament in Tournament.objects.filter(host=host).exclude(status=Status.FINISHED):
        heirs = tournament.entrants.filter(out="").exclude(user=host).order_by("id")
        tournament.host_id = heirs.values_list("user", flat=True).first()
        tournament.save()


@transaction.atomic
def prune() -> None:
    long_ago = timezone.now() - OPEN_FOR
    old = Tournament.objects.filter(status=Status.OPEN, starts_at=None, created_at__lt=long_ago)
    unused = old.exclude(presence.visited("tournament", long_ago))
    hold(unused)
    unused.delete()


def _entrant(tournament: Tournament, entrant_id: int) -> Entrant:
    if (entrant := tournament.entrants.filter(pk=entrant_id).first()) is None:
        raise NotFound(_("That person is not in this tournament."))
    return entrant


def _check_host(tournament: Tournament, viewer: Viewer) -> None:
    if viewer.pk is None or tournament.host_id != viewer.pk:
        raise Forbidden(_("Only the tournament’s host can do that."), "not_host")


def _checked_start(starts_at: datetime | None) -> datetime | None:
    now = timezone.now()
    if starts_at and starts_at <= now:
        raise Malformed(_("That time has passed."), field="starts_at")
    if starts_at and starts_at > now + FURTHEST_START:
        detail = _("A tournament can start up to %(days)d days from now.") % {"days": FURTHEST_START.days}
        raise Malformed(detail, field="starts_at")
    return starts_at
