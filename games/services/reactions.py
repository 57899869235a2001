"""The few fixed things that the players of a duel can say. They are passed on, and never stored."""

from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.services import notices
from games.services.table import Viewer, load

REACTIONS = {
    "good_luck": _("Good luck"),
    "nice_move": _("Nice move"),
    "ouch": _("Ouch!"),
    "well_played": _("Well played"),
    "thanks": _("Thanks"),
}


def react(game_id: str, user: Viewer, reaction: str) -> None:
    table = load(game_id)
    mine = table.seats_of(user)
    if not mine or not table.game.has_clock:
        raise Refusal(403, "not_your_seat", str(_("Reactions are for the two people in a duel.")))
    if reaction not in REACTIONS:
        raise Refusal(400, "malformed", str(_("There is no such reaction.")))
    notices.announce(game_id, f"reaction {mine[0]} {reaction}")
