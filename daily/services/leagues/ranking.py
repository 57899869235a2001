"""The owner's choice of what ranks a room's days."""

from accounts.models import User
from daily.services.leagues import months
from rooms.services import access, owning


def change(code: str, owner: User, ranked_by: str) -> None:
    """It holds from the start of this month. Months that have ended keep theirs. Raises a Refusal."""
    with owning.owned(code, owner) as room:
        if ranked_by != room.ranked_by:
            for month in months.ended_since(room.created_at):
                room.ranked_before.setdefault(str(month), room.ranked_by)
            room.ranked_by = ranked_by
            room.save(update_fields=["ranked_by", "ranked_before"])
            access.members_of(room).exclude(user=owner).update(ranking_is_news=True)
