from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.origins import Origin, register

TOURNAMENT = register(
    Origin(
        "tournament",
        _("Tournament"),
        mode="table",
        results_row=_("In a tournament"),
        end_screen="tournaments/_after_game.html",
        watching="tournaments/_watching.html",
        head="tournaments/_head.html",
        rules_are_chosen=True,
        sets_places=True,
        is_scheduled=True,
    )
)
PUBLIC_TOURNAMENT = register(replace(TOURNAMENT, key="public-tournament", with_strangers=True))
