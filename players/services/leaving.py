"""Taking a player out of their games with others, before they are deleted, suspended or merged."""

from accounts.models import User
from core.personal_data import declared
from games.personal_data import leave_shared_games


def leave_games(user: User, with_user: User | None = None) -> None:
    """Hold the users first, so that no game can start with them."""
    hold_shared([user, with_user] if with_user else [user])
    leave_shared_games(user, with_user)


def hold_shared(users: list[User]) -> None:
    """Take every app's locks, from the lowest app up, which is their one order. Open pages are told."""
    for lock in reversed(declared("lock")):
        lock(users)
