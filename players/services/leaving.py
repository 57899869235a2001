"""Taking a player out of their games with others, before they are deleted, suspended or merged."""

from django.db import transaction

from accounts.models import User
from games.models import Seat
from games.personal_data import leave_shared_games
from lobby.services import pairing


def leave_games(user: User, with_user: User | None = None) -> None:
    """Like `leave_shared_games`, and no table or queue can start a game until the transaction ends."""
    seats = Seat.objects.filter(user=user)
    while True:
        with transaction.atomic():
            before = seats.count()
            leave_shared_games(user, with_user)
            with pairing.one_at_a_time():
                if seats.count() == before:
                    return
            # A game began meanwhile. It must be locked before the pairing lock, so let go and try again.
            transaction.set_rollback(True)
