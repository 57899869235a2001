"""A player's habits, made ready for their profile: the costliest kinds of mistake, and accuracy over time."""

from accounts.models import User
from games.computers.habits import Habit
from games.explaining import NAMES
from games.services.loading import load_many
from games.viewing import view_of
from study.presentation import trend
from study.presentation.mistakes import Mistake
from study.services import habits

KINDS = 3
EXAMPLES = 3

PLOTTED_GAMES = 50
# A game with fewer real choices says little about accuracy.
FEWEST_CHOICES = 5


class Habits:
    def __init__(self, user: User) -> None:
        self.user, self._games = user, habits.latest_games(user, PLOTTED_GAMES)
        self.latest = self._games[: habits.GAMES]
        self.reviewed = sum(game.mistakes is not None for game in self.latest)
        self.is_waiting = self.reviewed < len(self.latest)

    def cards(self) -> list[tuple[Habit, str, float, list[Mistake]]]:
        """The costliest habits, each with its name, the points that it costs a game, and examples."""
        return [
            (habit, str(NAMES[habit.kind]), 100 * habit.loss / self.reviewed, self._examples(habit))
            for habit in habits.of(self.latest)[:KINDS]
        ]

    def dots(self) -> list[trend.Dot]:
        games = [game for game in reversed(self._games) if game.choices >= FEWEST_CHOICES]
        return trend.dots(games, range(len(games)))

    def _examples(self, habit: Habit) -> list[Mistake]:
        costliest = habit.mistakes[:EXAMPLES]
        games = {loaded.game.id: loaded for loaded in load_many([game_id for game_id, _stored in costliest])}
        return [
            Mistake(
                view_of(games[game_id], self.user), games[game_id].steps().get(number=stored["step"]), stored
            )
            for game_id, stored in costliest
        ]
