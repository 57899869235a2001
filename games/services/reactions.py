"""The few fixed things that people can say in an online game. They are passed on, and never stored."""

from django.utils.translation import gettext_lazy as _

from accounts import blocks
from core import notices
from core.refusals import Forbidden, Malformed
from games.services.loading import Viewer, load

REACTIONS = {
    "good_luck": _("Good luck"),
    "nice_move": _("Nice move"),
    "ouch": _("Ouch!"),
    "well_played": _("Well played"),
    "thanks": _("Thanks"),
    "thumbs_up": "👍",
    "laughing": "😂",
    "surprised": "😮",
    "crying": "😢",
    "party": "🎉",
}
# This many ids fit in a notice.
MOST_HIDDEN_FROM = 500


def react(game_id: str, user: Viewer, reaction: str) -> None:
    loaded = load(game_id)
    mine = loaded.seats_of(user)
    if not mine or not loaded.is_online:
        raise Forbidden(str(_("Reactions are for people who play each other online.")), "not_your_seat")
    if reaction not in REACTIONS:
        raise Malformed(str(_("There is no such reaction.")))
    assert user.pk
    blockers = blocks.blockers_of(user.pk, MOST_HIDDEN_FROM)
    notices.announce(f"game:{game_id}", f"{mine[0]} {reaction}", hidden_from=blockers)
