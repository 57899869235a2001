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
        head="lobby/_game_head.html",
        with_strangers=True,
        resign_question=_("Resign this game? Once you have both rolled, it counts as a loss."),
    )
)
QUEUE_COMPUTER = register(
    replace(COMPUTER_DUEL, key="queue-computer", name=_("Duel with a computer"), level_is_chosen=False)
)
TABLE = register(
    Origin(
        "table",
        _("Table"),
        mode="table",
        results_row=_("At a table"),
        end_screen="lobby/_after_game.html",
        head="lobby/_game_head.html",
        rules_are_chosen=True,
        why_expired=_("Nobody played for 30 days, so the game has ended with no result."),
    )
)
PUBLIC_TABLE = register(replace(TABLE, key="public-table", with_strangers=True))
BLITZ = register(
    Origin(
        "online-blitz",
        _("Blitz"),
        mode="table",
        results_row=_("Blitz online"),
        end_screen="lobby/_after_blitz.html",
        with_strangers=True,
    )
)
