from django.utils.translation import gettext_lazy as _

from games.origins import Origin, register

DAILY = register(
    Origin(
        "daily",
        _("Daily"),
        mode="daily",
        results_row=_("Daily"),
        end_screen="daily/_after_game.html",
        head="daily/_game_head.html",
        is_ranked=True,
        staff_links="admin/daily/_of_game.html",
        resign_question=_("Resign? This is your only try at this daily, and it ends your streak."),
        why_private=_("This daily game stays private until its day closes."),
        why_expired=_("The day closed before the game was finished."),
    )
)
# Anyone can read a closed day's dice, so these games count for nothing.
ARCHIVE = register(
    Origin(
        "archive",
        _("Past daily"),
        mode="daily",
        results_row=None,
        end_screen="daily/_after_game.html",
        head="daily/_game_head.html",
        resign_question=_("Resign this game? It is from the archive, so it counts for nothing."),
    )
)
