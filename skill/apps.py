from django.apps import AppConfig


class SkillConfig(AppConfig):
    name = "skill"

    def ready(self) -> None:
        from games.services import ladder
        from games.services.gate import game_finished
        from skill.services import counting, ratings

        game_finished.connect(counting.note_finish)
        ladder.rate_players_with(ratings.rating_of)
