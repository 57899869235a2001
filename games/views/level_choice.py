"""Which computer a page offers first: the player's own choice, or else the site's suggestion."""

from django.http import HttpRequest

from accounts.models import User
from games.services import history, ladder

# In the session: the level that was last started because it was the suggested one.
_FOLLOWED = "followed_level"


def offer(request: HttpRequest) -> tuple[ladder.Progress, str]:
    """The visitor's progress, and the level to tick."""
    user = request.user if isinstance(request.user, User) else None
    progress, last = ladder.progress_of(user), user and history.last_level(user)
    return progress, last if last and last != request.session.get(_FOLLOWED) else progress.suggested


def remember(request: HttpRequest, level: str) -> None:
    """Call it as a form starts a game. A form with no suggestion, such as Play again, changes nothing."""
    if suggested := request.POST.get("suggested"):
        followed = level if level == suggested else None
        if request.session.get(_FOLLOWED) != followed:
            request.session[_FOLLOWED] = followed
