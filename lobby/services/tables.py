"""What people do at a table. Each change raises a Refusal, or is made whole."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import blocks, presence
from accounts.models import User
from chat.models import Conversation
from chat.services import alerting
from core.refusals import Conflict, Forbidden, Malformed, Refusal
from games.engine.rules import DUEL
from games.services import actions, cooldowns, in_play
from games.services.loading import Viewer
from games.services.setups import Computer, Setup
from lobby import origins
from lobby.models import Gone, Member, Table, TableGame
from lobby.services import pairing
from lobby.services.seating import Seating, announce, check_open_to, find, place_of, read
from lobby.services.terms import Terms, make_usual
from rooms.models import Room
from rooms.services import access, people

# A game with no clock expires after this long with no play.
IDLE_DAYS = 30
MOST_WAITING = 8
# For this long, a form that is sent again is taken for a copy of the first.
RESEND = timedelta(minutes=1)


@transaction.atomic
def create(
    host: User, terms: Terms, name: str | None = None, room: Room | None = None, public: bool = False
) -> Seating:
    """Hold the host and then the room, if there is one. A table is public from the start, or never."""
    chat = None if room or public else Conversation.objects.create(kind="table")
    code = Table.objects.create(room=room, conversation=chat, public=public, **terms.fields()).code
    sit(code, host, name=name)
    if room:
        make_usual(room.pk, terms)
    return read(code)


@transaction.atomic
def create_once(host: User, terms: Terms, name: str | None = None, public: bool = False) -> str:
    """Returns its code. A table of the host's that has had no game is used again, with its link.

    A slow table may be waiting for its people for days, so only a copy of its own form finds it.
    """
    User.objects.lock_active(host)
    unused = Member.objects.filter(
        user=host, table__games_started=0, table__by_consent=False, table__room=None, table__public=public
    )
    for own in unused.select_related("table").order_by("-id"):
        is_copy = terms.are_those_of(own.table) and own.table.created_at > timezone.now() - RESEND
        is_live = not (terms.turn_hours or own.table.is_slow)
        if (is_copy or is_live) and read(own.table_id).seated[:1] == [own]:
            sit(own.table_id, host, name=name)
            change(own.table_id, host, terms)
            return own.table_id
    return create(host, terms, name, public=public).table.code


def change(code: str, host: Viewer, terms: Terms) -> None:
    with _hosting(code, host) as seating:
        if (seated := len(seating.seated)) > terms.seats:
            detail = _("%(people)d people are already at your table.") % {"people": seated}
            raise Malformed(detail, field="seats")
        Table.objects.filter(code=code).update(**terms.fields())
        _fit_into(seating, terms.seats)
        if seating.table.room_id:
            make_usual(seating.table.room_id, terms)


def sit(code: str, user: User, seat: int | None = None, name: str | None = None) -> bool:
    """Take a seat, or move to another. At a table that starts by consent, this asks for the next game.

    Says whether it was the last seat of a table that `starts_when_full`. It is for the caller to start it.
    """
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
        arrival = {"joined_at": timezone.now()} if held is None else {}
        _join(seating, user, name, seat=chosen, ready=True, **arrival)
    start_if_agreed(code)
    return held is None and len(free) == 1 and seating.starts_when_full


def offer_rematch(code: str, user: User) -> None:
    """`sit`, for an end screen that is about to load again. They are away until the new page asks.

    A page that is loading cannot say that they have left it.
    """
    sit(code, user)
    presence.leave(user.pk, place_of(code))


def wait_for_a_seat(code: str, user: User, name: str | None = None) -> None:
    """Join a table that is full or playing, so as to watch, and be brought back to it afterwards."""
    with changing(code, user) as seating:
        waiting = [member for member in seating.members if member.seat is None]
        if not seating.member(user) and len(waiting) >= MOST_WAITING:
            away = [member.pk for member in waiting if not member.is_present]
            if not away:
                raise Conflict(_("Too many people are waiting at this table."), "table_full")
            _unseat(Member.objects.filter(pk__in=away))
        _join(seating, user, name)


def withdraw(code: str, user: Viewer) -> None:
    """At a table that starts by consent, stop asking for the next game."""
    with changing(code):
        Member.objects.filter(table=code, user=user.pk).update(ready=False)


def leave(code: str, user: Viewer) -> None:
    """Someone who leaves during a game gives that up too."""
    seating = read(code)
    # Before the table is locked, since a game that ends locks it too.
    if seating.is_running and seating.member(user):
        with suppress(Refusal):
            actions.resign(str(seating.table.game_id), user)
    with changing(code) as now:
        if now.is_running and now.table.game != seating.table.game and now.member(user) in now.seated:
            raise Conflict(_("The game had already begun."), "game_running")
        _unseat(Member.objects.filter(table=code, user=user.pk, gone=""))
        _withdraw_alerts(now.table, user.pk)


def free_seat(code: str, host: Viewer, seat: int) -> None:
    """`remove` whoever has this seat."""
    with _hosting(code, host) as seating:
        remove(code, host, next((each.user_id for each in seating.seated if each.seat == seat), None))


def remove(code: str, host: Viewer, user_id: int | None) -> None:
    """Keep this person out until `let_in`, even if they have just left. Removing oneself is leaving."""
    with _hosting(code, host) as seating:
        gone = Gone.LEFT if user_id == host.pk else Gone.REMOVED
        if _unseat(Member.objects.filter(table=code, user=user_id), gone):
            _withdraw_alerts(seating.table, user_id)


def let_in(code: str, host: Viewer, user_id: int | None) -> None:
    """Someone who was removed may then sit down again."""
    with _hosting(code, host):
        Member.objects.filter(table=code, user=user_id, gone=Gone.REMOVED).update(gone=Gone.LEFT)


def choose_partner(code: str, host: Viewer, user_id: int | None) -> None:
    """Move this person opposite the host, and whoever sat there to their seat. A full table needs it."""
    with _hosting(code, host) as seating:
        seated: dict[int | None, Member] = {member.user_id: member for member in seating.seated}
        own, chosen = seated.pop(host.pk).seat, seated.get(user_id)
        if chosen and own is not None and seating.table.rule_set.rules.teams:
            opposite, members = (own + 2) % 4, Member.objects.filter(table=code)
            # No two may have one seat, even for a moment.
            members.filter(pk=chosen.pk).update(seat=None)
            members.filter(seat=opposite).update(seat=chosen.seat)
            members.filter(pk=chosen.pk).update(seat=opposite)


def start(code: str, host: Viewer, without: Collection[str] = (), just_us: bool = False) -> None:
    """Empty seats go to computers. So do those of the users with ids in `without`, unless they are back.

    With `just_us`, the table loses its empty seats instead.
    """
    with _holding_everyone(code, host) as seating:
        if without or just_us or not (seating.anyone_may_start and seating.member(host) in seating.seated):
            _check_host(seating, host)
        _check_not_running(seating)
        away = [each.pk for each in seating.seated if str(each.user_id) in without and not each.is_present]
        _unseat(Member.objects.filter(pk__in=away))
        if problem := _why_not_start(seating := read(code), host):
            raise problem
        if just_us and seating.can_lose_empty_seats:
            Table.objects.filter(code=code).update(seats=len(seating.seated))
            _fit_into(seating, len(seating.seated))
            seating = read(code)
        _start(seating)
    if seating.table.room:
        access.note_use(seating.table.room)


def start_if_full(code: str, user: User) -> None:
    with _holding_everyone(code, user) as seating:
        if seating.starts_when_full and not (seating.free_seats or seating.is_running):
            _start(seating)


def start_if_agreed(code: str) -> None:
    if (seating := read(code)).is_agreed and not _why_not_start(seating):
        with _holding_everyone(code) as seating:
            if seating.is_agreed and not _why_not_start(seating):
                _start(seating)


def attend(code: str, viewer: Viewer) -> None:
    """Note that the viewer is looking at the table."""
    own = Table.objects.filter(code=code, members__user=viewer.pk, members__gone="")
    if viewer.pk and (table := own.first()):
        presence.attend(viewer.pk, place_of(code))
        if table.by_consent:
            start_if_agreed(code)


@contextmanager
def changing(code: str, asker: Viewer | None = None) -> Iterator[Seating]:
    """Hold the table, and then tell its pages. Nothing inside may end a game, which is locked before it.

    The `asker` is here, even if their page had stopped saying so.
    """
    with transaction.atomic():
        if isinstance(asker, User):
            User.objects.lock_active(asker)
            presence.attend(asker.pk, place_of(find(code).code))
        # This write takes the lock.
        Table.objects.filter(code=code).update(used_at=timezone.now())
        seating = read(code)
        if seating.table.room:
            seating = _without_outsiders(seating, seating.table.room)
        if seating.table.public and not seating.is_running:
            seating = _without_those_kept_out(seating)
        if asker:
            check_open_to(seating.table, asker)
        if asker and seating.keeps_out(asker):
            raise Forbidden(_("The host has removed you from this table, and can allow you back."), "removed")
        yield seating
        announce(seating.table)


@contextmanager
def _hosting(code: str, host: Viewer) -> Iterator[Seating]:
    with changing(code, host) as seating:
        _check_host(seating, host)
        yield seating


@contextmanager
def _holding_everyone(code: str, asker: Viewer | None = None) -> Iterator[Seating]:
    """Like `changing`, and nobody who is seated can be given another game, or be deleted, meanwhile."""
    while True:
        held = {member.user_id for member in read(code).seated}
        with transaction.atomic():
            User.objects.lock(*held, asker.pk if asker else None)
            with changing(code, asker) as seating:
                if held >= {member.user_id for member in seating.seated}:
                    yield seating
                    return


def _join(seating: Seating, user: User, name: str | None, **fields: object) -> None:
    if seating.table.public:
        cooldowns.check(user)
        if blocks.apart_from(user.pk) & {member.user_id for member in seating.seated}:
            raise Conflict(_("There is no seat for you at this table. Please try another."), "table_full")
    if seating.table.room and not name:
        fields["name"] = access.as_member_of(seating.table.room.pk, user).name
    elif name or not seating.member(user):
        everyone = seating.members + seating.removed
        fields["name"] = people.choose_name(user, name, everyone)
    Member.objects.update_or_create(table=seating.table, user=user, defaults={"gone": "", **fields})


def _without_outsiders(seating: Seating, room: Room) -> Seating:
    """Whoever has left the room has left its tables. A game that they are in goes on."""
    outsiders = seating.table.members.filter(gone="").exclude(user__in=access.members_of(room).values("user"))
    return read(seating.table.code) if _unseat(outsiders) else seating


def _without_those_kept_out(seating: Seating) -> Seating:
    """Of two strangers with a block between them, the one who sat down first stays.

    A cooldown costs a seat at a live table, where its holder would otherwise be in every game.
    """
    apart, staying = blocks.pairs_among(member.user_id for member in seating.seated), set[int]()
    for member in seating.seated:
        must_wait = not seating.table.is_slow and cooldowns.of(member.user)
        if not (must_wait or any(frozenset((member.user_id, each)) in apart for each in staying)):
            staying.add(member.user_id)
    leaving = [member.pk for member in seating.seated if member.user_id not in staying]
    return read(seating.table.code) if _unseat(Member.objects.filter(pk__in=leaving)) else seating


def _fit_into(seating: Seating, seats: int) -> None:
    """People whose seats go are moved to free ones."""
    free = seating.free_seats
    for member in filter(None, seating.by_seat[seats:]):
        Member.objects.filter(pk=member.pk).update(seat=free.pop(0))


def _unseat(members: QuerySet[Member], gone: Gone = Gone.LEFT) -> int:
    return members.update(gone=gone, seat=None, ready=False)


def _withdraw_alerts(table: Table, user_id: int | None) -> None:
    """For someone who can no longer read the table's own chat."""
    if table.conversation_id and user_id:
        alerting.withdraw(table.conversation_id, [user_id])


def _check_not_running(seating: Seating) -> None:
    if seating.is_running:
        raise Conflict(_("A game is being played at this table."), "game_running")


def _check_host(seating: Seating, viewer: Viewer) -> None:
    if seating.host is None or seating.host.user_id != viewer.pk or seating.table.by_consent:
        raise Forbidden(_("Only the table’s host can do that."), "not_host")
    _check_not_running(seating)


def _why_not_start(seating: Seating, asker: Viewer | None = None) -> Conflict | None:
    for member in [] if seating.table.is_slow else seating.seated:
        values = {"name": member.called}
        if not member.is_present:
            return Conflict(_("%(name)s is not at the table just now.") % values, "not_present")
        if in_play.timed_game(member.user):
            if member.user == asker:
                return Conflict(_("Finish the game that you are playing first."), "in_a_game")
            return Conflict(_("%(name)s is playing another game.") % values, "in_a_game")
    return None


def _start(seating: Seating) -> None:
    """The seats take turns to begin."""
    table, rules = seating.table, seating.table.rule_set.rules
    first = table.games_started % table.seats
    members = seating.by_seat[first:] + seating.by_seat[:first]
    origin = origins.PUBLIC_TABLE if table.public else origins.TABLE
    setup = Setup(
        origins.ONLINE_DUEL if table.by_consent else origin,
        rules,
        [people.in_a_game(each) if each else Computer(table.level) for each in members],
        table.tokens,
        turn_seconds=table.turn_seconds,
        turn_hours=table.turn_hours,
        rated=(rules, table.turn_seconds) == (DUEL, pairing.TURN_SECONDS),
        idle_days=None if table.turn_seconds or table.is_slow else IDLE_DAYS,
    )
    game = pairing.start(setup)
    TableGame.objects.create(game=game, table=table)
    Table.objects.filter(code=table.code).update(game=game, games_started=table.games_started + 1)
    table.members.update(ready=False)
