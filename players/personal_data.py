"""The one table of what export and deletion do to each thing that points at a user.

The tests fail for a field that is missing here, and check each row against a real export and deletion.
"""

from enum import Enum
from typing import NamedTuple


class Fate(Enum):
    DELETED = "the row is deleted"
    ANONYMISED = "the row stays for others' sake, and no longer points at the player"


class Holding(NamedTuple):
    # The path to it in the export.
    exported_at: str
    on_deletion: Fate


HOLDINGS = {
    "accounts.User_groups.user": Holding("account.groups", Fate.DELETED),
    "accounts.User_user_permissions.user": Holding("account.permissions", Fate.DELETED),
    "accounts.ApiToken.user": Holding("api_tokens", Fate.DELETED),
    "accounts.Sanction.user": Holding("sanctions", Fate.DELETED),
    "account.EmailAddress.user": Holding("emails", Fate.DELETED),
    "admin.LogEntry.user": Holding("staff_actions", Fate.ANONYMISED),
    # A game that nobody else played in is deleted whole, with its seats.
    "games.Seat.user": Holding("games", Fate.ANONYMISED),
    "lobby.Ticket.user": Holding("duels.ticket", Fate.DELETED),
    "lobby.Invitation.host": Holding("duels.invitations", Fate.DELETED),
    "lobby.Invitation.friend": Holding("duels.invitations", Fate.ANONYMISED),
    "lobby.Rating.user": Holding("duels.rating", Fate.DELETED),
    "lobby.RatingChange.user": Holding("duels.rating_changes", Fate.DELETED),
    "daily.Attempt.user": Holding("daily.attempts", Fate.DELETED),
    "daily.Week.user": Holding("daily.weeks", Fate.DELETED),
}
