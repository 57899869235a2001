"""A room's tables: those that are in use, a new game, and what changes to the room do to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts import presence
from accounts.models import User
from chat.models import Conversation
from core.refusals import Refusal
from games.services import in_play
from lobby.models import Member, Table
from lobby.services import seating, tables
from lobby.services.terms import Terms, make_usual, usual_in
from rooms.models import Room
from rooms.services import access, hooks

# A live table stays open for this long with nobody at it, while its host is off calling the others.
OPEN_FOR = timedelta(minutes=20)
MOST_SHOWN = 20


def in_use(room_ids: Sequence[int]) -> QuerySet[Table]:
    """The tables with a running game, or with someone seated who can be expected to play. Latest first."""
    now = timezone.now()
    found = Table.objects.filter(room__in=room_ids).annotate(
        seated=Count("members__seat"), has_company=presence.visited("table", now)
    )
    is_open = Q(turn_hours__isnull=False) | Q(used_at__gt=now - OPEN_FOR) | Q(has_company=True)
    return found.filter(Q(game__ending="") | (Q(seated__gt=0) & is_open)).order_by("-used_at")


def shown_in(room_id: int) -> list[seating.Seating]:
    """In an order that sitting down does not change, so that no button moves under a finger."""
    codes = in_use([room_id]).values_list("code", flat=True)[:MOST_SHOWN]
    return [
        seating.with_people(table)
        for table in seating.TABLES.filter(code__in=list(codes)).order_by("created_at")
    ]


def summaries(room_ids: Sequence[int], **signal: object) -> list[hooks.RoomTable]:
    columns = ("room", "code", "game__ending", "seats", "seated", "has_company", "turn_hours")
    return [
        hooks.RoomTable(room, code, ending == "", ending != "" and seated < seats and bool(company or hours))
        for room, code, ending, seats, seated, company, hours in in_use(room_ids).values_list(*columns)
    ]


def create(room_code: str, host: User, terms: Terms, name: str | None = None) -> str:
    """Returns the new table's code. Raises a Refusal unless the host is a member."""
    with _holding(room_code, host) as room:
        return tables.create(host, terms, name, room).table.code


def new_game(room_code: str, user: User, terms: Terms | None = None) -> str:
    """Seat a member for a game on these terms, or the usual ones, and return the table's code.

    It makes a table only if no other will do, so a second tap, or a second member's, finds the first's.
    """
    with _holding(room_code, user) as room:
        terms = terms or usual_in(room.pk)
        if code := _game_in_hand(room, user, terms):
            return code
        code, is_full = None, False
        # Its last seat may have just been taken.
        with suppress(Refusal):
            if found := _table_for(room, user, terms):
                code, is_full = found, tables.sit(found, user)
        if code is None:
            return tables.create(user, terms, room=room).table.code
        make_usual(room.pk, terms)
    # Everyone's user is locked for that, which comes before the room.
    if is_full:
        tables.start_if_full(code, user)
    return code


def unseat(room: Room, user_id: int, **signal: object) -> None:
    """For someone who has just stopped being a member."""
    places = Member.objects.filter(table__room=room, user=user_id, gone="").values("table")
    # Locked first, since they may be sitting down at any of them just now.
    for table in _locked(room).filter(code__in=places):
        with tables.changing(table.code):
            pass


def release(instance: Room, **signal: object) -> None:
    """A deleted room's tables go on as private tables, each with a new chat."""
    for table in _locked(instance):
        table.room, table.conversation = None, Conversation.objects.create(kind="table")
        table.save(update_fields=["room", "conversation"])
        seating.announce(table)


def _locked(room: Room) -> QuerySet[Table]:
    own = Table.objects.filter(room=room)
    list(own.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    return own


@contextmanager
def _holding(room_code: str, user: User) -> Iterator[Room]:
    with transaction.atomic():
        User.objects.lock_active(user)
        with access.changing(room_code, user):
            room = access.as_member(room_code, user).room
            access.note_use(room)
            yield room


def _game_in_hand(room: Room, user: User, terms: Terms) -> str | None:
    """The table of a game that they must be in now, or of a slow one that a first tap has just started."""
    if not terms.turn_hours:
        games = [loaded.game for loaded in in_play.games_of(user)]
        return room.tables.filter(game__in=games).values_list("code", flat=True).first()
    just_now = timezone.now() - tables.RESEND
    seats = Member.objects.filter(
        user=user, gone="", joined_at__gt=just_now, table__room=room, table__game__ending=""
    )
    return next(
        (own.table_id for own in seats.select_related("table") if terms.are_those_of(own.table)), None
    )


def _table_for(room: Room, user: User, terms: Terms) -> str | None:
    """An open table with these terms and a seat for them, or else a live one that they have to themselves."""
    idle = [each for each in shown_in(room.pk) if not (each.is_running or each.keeps_out(user))]
    alike = [each for each in idle if terms.are_those_of(each.table)]
    own = [each for each in alike if each.member(user) in each.seated]
    if found := own or [each for each in alike if each.free_seats]:
        return max(found, key=lambda each: sum(member.is_present for member in each.seated)).table.code
    for each in idle:
        if each.seated == [each.member(user)] and not each.table.is_slow:
            tables.change(each.table.code, user, terms)
            return each.table.code
    return None
