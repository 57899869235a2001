"""Finding the person behind a seat, a name or a message. What the viewer cannot see is refused."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from chat.models import Message
from chat.services import conversations
from core.refusals import Malformed, NotFound
from games.services.loading import Viewer, load_for
from games.viewing import view_of
from lobby.services import seating
from players.models import Reason, Source
from rooms.services import people
from tournaments.models import Stopped, Tournament

REASONS: dict[str, list[Reason]] = {
    Source.GAME: [Reason.NAME, Reason.RUDE, Reason.STALLING, Reason.CHEATING, Reason.OTHER],
    Source.PROFILE: [Reason.NAME, Reason.CHEATING, Reason.OTHER],
    Source.TABLE: [Reason.NAME, Reason.OTHER],
    Source.TOURNAMENT: [Reason.NAME, Reason.OTHER],
    Source.MESSAGE: [Reason.MESSAGE, Reason.OTHER],
}


@dataclass(frozen=True, slots=True)
class Target:
    """Its fields are those of a `Report`."""

    player: User
    name: str
    source: Source
    # The page that shows it.
    url: str
    source_id: str = ""
    seat: int | None = None
    message: str = ""

    @property
    def reasons(self) -> list[Reason]:
        return REASONS[self.source]

    @property
    def is_a_person(self) -> bool:
        """A tournament's host answers for its name, but cannot be blocked through it."""
        return self.source != Source.TOURNAMENT


def in_game(viewer: Viewer, game_id: str, index: int) -> Target:
    loaded = load_for(game_id, viewer)
    if not 0 <= index < len(loaded.seats):
        raise Malformed(_("The game has no such seat."), field="seat")
    seat = loaded.seats[index]
    if seat.computer or loaded.game.on_one_device:
        raise Malformed(_("That seat is not another player’s."), field="seat")
    name = view_of(loaded, viewer).seats[index].called
    return Target(
        _someone(seat.user, viewer), name, Source.GAME, loaded.game.get_absolute_url(), game_id, index
    )


def on_profile(viewer: Viewer, name: str) -> Target:
    player = User.objects.publicly_named(name)
    if player is None or player.is_guest:
        raise NotFound(_("There is no player of that name."))
    shown = name if name == player.public_name else player.username
    return Target(_someone(player, viewer), shown, Source.PROFILE, reverse("profile", args=[shown]))


def at_table(viewer: Viewer, code: str, member_id: int | None) -> Target:
    """One of its members, even if they have just left, or else its host."""
    found = seating.read(code)
    seating.check_open_to(found.table, viewer)
    member = found.host if member_id is None else found.table.members.filter(pk=member_id).first()
    if member is None:
        raise NotFound(_("That player is no longer here."))
    url = found.table.get_absolute_url()
    return Target(_someone(member.user, viewer), people.own_name(member), Source.TABLE, url, code)


def of_tournament(viewer: Viewer, code: str) -> Target:
    tournament = Tournament.objects.filter(code=code).exclude(stopped=Stopped.CLOSED).first()
    if tournament is None:
        raise NotFound(_("There is no such page."))
    host = _someone(tournament.host, viewer)
    return Target(host, tournament.name, Source.TOURNAMENT, tournament.get_absolute_url(), code)


def of_message(viewer: Viewer, message_id: int) -> Target:
    message = Message.objects.filter(pk=message_id).select_related("writer").first()
    # To someone outside the chat, a message that exists and one that does not give the same answer.
    opened = conversations.admit(conversations.find(message.conversation_id) if message else None, viewer)
    if not (message and message.text and message.writer.is_active):
        raise NotFound(_("That message is no longer there."))
    writer, url = _someone(message.writer, viewer), f"{opened.audience.url}#chat"
    name = opened.audience.name_of(writer)
    return Target(writer, name, Source.MESSAGE, url, str(message_id), message=message.text)


def _someone(player: User | None, viewer: Viewer) -> User:
    if player is None:
        raise NotFound(_("That player is no longer here."))
    if player.pk == viewer.pk:
        raise Malformed(_("You cannot report or block yourself."), "yourself")
    return player
