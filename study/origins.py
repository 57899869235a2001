from django.utils.translation import gettext_lazy as _

from games.origins import Origin, register

FROM_A_POSITION = register(
    Origin(
        "position",
        _("From a position"),
        mode="position",
        results_row=None,
        end_screen="study/_after_position.html",
        level_is_chosen=True,
        resign_question=_("Resign this game? It began from a position, so it counts for nothing."),
    )
)
LESSON = register(
    Origin(
        "lesson",
        _("The lesson’s game"),
        mode="position",
        results_row=None,
        end_screen="study/_after_lesson.html",
        resign_question=FROM_A_POSITION.resign_question,
    )
)
