from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.origins import COMPUTER_DUEL, Origin, register

ONLINE_DUEL = register(
    Origin(
        "online-duel",
        _("Duel"),
        mode="duel",
        results_row=_("Duel with a person"),
        end_screen="lobby/_after_game.html",
        resign_question=_("Resign this game? Once you have both rolled, it counts as a loss."),
    )
)
QUEUE_COMPUTER = register(replace(COMPUTER_DUEL, key="queue-computer", level_is_chosen=False))
