"""What people do at a table. Each change returns the table as it then stands, or raises a Refusal."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from core import notices
from core.refusals import Conflict, Forbidden, Malformed, Refusal
from games.engine.house import to_options
from games.engine.rules import DUEL, HOUSE, Rules
from games.services import actions, in_play
from games.services.loading import Viewer
from games.services.setups import Computer, Setup
from games.typed_names import told_apart
from lobby import origins
from lobby.models import Gone, Member, Table, TableGame
from lobby.services import nicknames, pairing
from lobby.services.seating import Seating, place_of, read

CLOCKS = (15, 30, 60, None)
# A game with no clock expires after this long with no play.
IDLE_DAYS = 30
MOST_WAITING = 8


@dataclass(frozen=True, slots=True)
class Terms:
    """What the host chooses."""

    rules: Rules
    seats: int
    tokens: int = 4
    turn_seconds: int | None = pairing.TURN_SECONDS
    level: str = "standard"

    def fields(self) -> dict[str, object]:
        """As a Table stores them."""
        house = to_options(self.rules, self.tokens) if self.rules.kind == HOUSE else None
        return {name: getattr(self, name) for name in self.__slots__} | {
            "rules": self.rules.kind,
            "house": house,
        }


@transaction.atomic
def create(host: User, terms: Terms, name: str | None = None) -> Seating:
    return sit(Table.objects.create(**terms.fields()).code, host, name=name)


def create_once(host: User, terms: Terms, name: str | None = None) -> Seating:
    """Like `create`, but a table of the host's that has had no game is used again, with its link."""
    with transaction.atomic():
        User.objects.lock_active(host)
        unused = Member.objects.filter(user=host, table__games_started=0, table__by_consent=False)
        for code in unused.order_by("-id").values_list("table_id", flat=True):
            if [member.user for member in read(code).seated][:1] == [host]:
                sit(code, host, name=name)
                return change(code, host, terms)
        return create(host, terms, name)


def change(code: str, host: User, terms: Terms) -> Seating:
    """People whose seats go are moved to free ones."""
    with changing(code) as seating:
        _check_host(seating, host)
        if len(seating.seated) > terms.seats:
            raise Malformed(
                _("%(people)d people are already at your table.") % {"people": len(seating.seated)},
                field="seats",
            )
        Table.objects.filter(code=code).update(**terms.fields())
        free = seating.free_seats
        for member in filter(None, seating.by_seat[terms.seats :]):
            Member.objects.filter(pk=member.pk).update(seat=free.pop(0))
    return read(code)


def sit(code: str, user: User, seat: int | None = None, name: str | None = None) -> Seating:
    """Take a seat, or move to another. At a table that starts by consent, this asks for the next game."""
    with changing(code, user) as seating:
        _check_not_running(seating)
        held, free = getattr(seating.member(user), "seat", None), seating.free_seats
        if seat is not None and not 0 <= seat < seating.table.seats:
            raise Malformed(_("The table has no such seat."), field="seat")
        if seat is None and held is None and not free:
            raise Conflict(_("This table is full."), "table_full")
        if seat not in (None, held, *free):
            raise Conflict(_("Someone else has taken this seat."), "seat_taken")
        chosen = next(each for each in (seat, held, *free) if each is not None)
        _join(
            seating,
            user,
            name,
            seat=chosen,
            ready=True,
            **({"joined_at": timezone.now()} if held is None else {}),
        )
    return start_if_agreed(code)


def offer_rematch(code: str, user: User) -> Seating:
    """`sit`, for an end screen that is about to load again. They are away until the new page asks.

    A page that is loading cannot say that they have left it.
    """
    sit(code, user)
    presence.leave(user.pk, place_of(code))
    return read(code)


def wait_for_a_seat(code: str, user: User, name: str | None = None) -> Seating:
    """Join a table that is full or playing, so as to watch, and be brought back to it afterwards."""
    with changing(code, user) as seating:
        waiting = [member for member in seating.members if member.seat is None]
        if not seating.member(user) and len(waiting) >= MOST_WAITING:
            away = [member.pk for member in waiting if not seating.is_present(member)]
            if not away:
                raise Conflict(_("Too many people are waiting at this table."), "table_full")
            _unseat(Member.objects.filter(pk__in=away), Gone.LEFT)
        _join(seating, user, name)
    return read(code)


def withdraw(code: str, user: Viewer) -> Seating:
    """At a table that starts by consent, stop asking for the next game."""
    with changing(code):
        Member.objects.filter(table=code, user=user.pk).update(ready=False)
    return read(code)


def leave(code: str, user: Viewer) -> Seating:
    """Someone who leaves during a game gives that up too."""
    seating = read(code)
    # Before the table is locked, since a game that ends locks it too.
    if seating.is_running and seating.member(user):
        with suppress(Refusal):
            actions.resign(str(seating.table.game_id), user)
    with changing(code) as now:
        if now.is_running and now.table.game != seating.table.game and now.member(user) in now.seated:
            raise Conflict(_("The game had already begun."), "game_running")
        _unseat(Member.objects.filter(table=code, user=user.pk, gone=""), Gone.LEFT)
    return read(code)


def free_seat(code: str, host: Viewer, seat: int) -> Seating:
    """`remove` whoever has this seat."""
    with changing(code) as seating:
        return remove(code, host, next((each.user_id for each in seating.seated if each.seat == seat), None))


def remove(code: str, host: Viewer, user_id: int | None) -> Seating:
    """Keep this person out until `let_in`, even if they have just left. Removing oneself is leaving."""
    with changing(code) as seating:
        _check_host(seating, host)
        gone = Gone.LEFT if user_id == host.pk else Gone.REMOVED
        _unseat(Member.objects.filter(table=code, user=user_id), gone)
    return read(code)


def let_in(code: str, host: Viewer, user_id: int | None) -> Seating:
    """Someone who was removed may then sit down again."""
    with changing(code) as seating:
        _check_host(seating, host)
        Member.objects.filter(table=code, user=user_id, gone=Gone.REMOVED).update(gone=Gone.LEFT)
    return read(code)


def choose_partner(code: str, host: Viewer, user_id: int | None) -> Seating:
    """Move this person opposite the host, and whoever sat there to their seat. A full table needs it."""
    with changing(code) as seating:
        _check_host(seating, host)
        people: dict[int | None, Member] = {member.user_id: member for member in seating.seated}
        own, chosen = people.pop(host.pk).seat, people.get(user_id)
        if chosen and own is not None and seating.table.game_rules.teams:
            opposite, members = (own + 2) % 4, Member.objects.filter(table=code)
            # No two may have one seat, even for a moment.
            members.filter(pk=chosen.pk).update(seat=None)
            members.filter(seat=opposite).update(seat=chosen.seat)
            members.filter(pk=chosen.pk).update(seat=opposite)
    return read(code)


def start(code: str, host: Viewer, without: Collection[int] = ()) -> Seating:
    """Empty seats go to computers. So do those of the people in `without`, unless they have come back."""
    with _holding_everyone(code) as seating:
        _check_host(seating, host)
        away = [
            each.pk for each in seating.seated if each.user_id in without and not seating.is_present(each)
        ]
        _unseat(Member.objects.filter(pk__in=away), Gone.LEFT)
        seating = replace(read(code), until=seating.until)
        if problem := _why_not_start(seating, host):
            raise problem
        _start(seating)
    return read(code)


def start_if_agreed(code: str) -> Seating:
    if (seating := read(code)).is_agreed and not _why_not_start(seating):
        with _holding_everyone(code) as seating:
            if seating.is_agreed and not _why_not_start(seating):
                _start(seating)
        return read(code)
    return seating


def attend(code: str, viewer: Viewer) -> Seating:
    """Note that the viewer is looking at the table."""
    if member := (seating := read(code)).member(viewer):
        presence.attend(member.user_id, place_of(code))
        return start_if_agreed(code)
    return seating


@contextmanager
def changing(code: str, joining: User | None = None) -> Iterator[Seating]:
    """Hold the table, and then tell its pages. Nothing inside may end a game, which is locked before it."""
    with transaction.atomic():
        if joining:
            User.objects.lock_active(joining)
        seating = read(code, lock=True)
        if joining and seating.is_removed(joining):
            raise Forbidden(_("The host has removed you from this table, and can allow you back."), "removed")
        yield seating
        notices.announce(place_of(code).name)


@contextmanager
def _holding_everyone(code: str) -> Iterator[Seating]:
    """Like `changing`, and nobody who is seated can be given another game, or be deleted, meanwhile."""
    while True:
        people = {member.user_id for member in read(code).seated}
        with transaction.atomic():
            User.objects.lock(*people)
            with changing(code) as seating:
                if people >= {member.user_id for member in seating.seated}:
                    yield seating
                    return


def _join(seating: Seating, user: User, name: str | None, **fields: object) -> None:
    if name or not seating.member(user):
        chosen = nicknames.choose(user, name)
        taken = [each for user_id, each in seating.names.items() if user_id != user.pk]
        # The number is stored, so that it stays when the other person leaves.
        fields["name"] = chosen and told_apart([*taken, chosen])[-1]
    Member.objects.update_or_create(table=seating.table, user=user, defaults={"gone": "", **fields})
    presence.attend(user.pk, place_of(seating.table.code))


def _unseat(members: QuerySet[Member], gone: Gone) -> None:
    members.update(gone=gone, seat=None, ready=False)


def _check_not_running(seating: Seating) -> None:
    if seating.is_running:
        raise Conflict(_("A game is being played at this table."), "game_running")


def _check_host(seating: Seating, viewer: Viewer) -> None:
    if member := seating.member(viewer):
        # Whoever sends this is here, even if their page had stopped saying so.
        seating.until[member.user_id] = timezone.now() + place_of(seating.table.code).lasts
    if member is None or member != seating.host or seating.table.by_consent:
        raise Forbidden(_("Only the table’s host can do that."), "not_host")
    _check_not_running(seating)


def _why_not_start(seating: Seating, asker: Viewer | None = None) -> Conflict | None:
    for member in seating.seated:
        values = {"name": seating.names[member.user_id]}
        if not seating.is_present(member):
            return Conflict(_("%(name)s is not at the table just now.") % values, "not_present")
        if in_play.timed_game(member.user):
            if member.user == asker:
                return Conflict(_("Finish the game that you are playing first."), "in_a_game")
            return Conflict(_("%(name)s is playing another game.") % values, "in_a_game")
    return None


def _start(seating: Seating) -> None:
    table, first = seating.table, seating.first_seat
    members = seating.by_seat[first:] + seating.by_seat[:first]
    names = seating.names
    setup = Setup(
        origins.ONLINE_DUEL if table.by_consent else origins.TABLE,
        table.game_rules,
        [
            pairing.person(each.user, each.name and names[each.user_id]) if each else Computer(table.level)
            for each in members
        ],
        table.tokens,
        turn_seconds=table.turn_seconds,
        rated=(table.game_rules, table.turn_seconds) == (DUEL, pairing.TURN_SECONDS),
        idle_days=None if table.turn_seconds else IDLE_DAYS,
    )
    game = pairing.start(setup)
    TableGame.objects.create(game=game, table=table)
    Table.objects.filter(code=table.code).update(game=game, games_started=table.games_started + 1)
    table.members.update(ready=False)
