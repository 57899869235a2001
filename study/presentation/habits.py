"""A player's habits, made ready for their profile: the costliest kinds of mistake, and accuracy over time."""

from dataclasses import dataclass
from statistics import fmean

from accounts.models import User
from games.computers.habits import Habit
from games.services.loading import load_many
from games.viewing import view_of
from study.presentation import reasons
from study.presentation.mistakes import Mistake
from study.services import habits
from study.services.habits import PlayedGame

KINDS = 3
EXAMPLES = 3

PLOTTED_GAMES = 50
# A game with fewer real choices says little about accuracy.
FEWEST_CHOICES = 5
# The line is the mean of so many games, up to each one.
AVERAGED = 5
# The plot's edges. Points are whole numbers, so that no language reformats them.
LEFT, RIGHT, TOP, BOTTOM = 34, 312, 8, 108


@dataclass(frozen=True, slots=True)
class HabitCard:
    kind: str
    name: str
    count: int
    # For each game looked at.
    points: float
    examples: list[Mistake]


@dataclass(frozen=True, slots=True)
class Dot:
    x: int
    y: int
    mean_y: int
    game: PlayedGame


class Habits:
    def __init__(self, user: User) -> None:
        self.user, self._games = user, habits.latest_games(user, PLOTTED_GAMES)
        self.latest = self._games[: habits.GAMES]
        self.reviewed = sum(game.mistakes is not None for game in self.latest)
        self.is_waiting = self.reviewed < len(self.latest)

    def cards(self) -> list[HabitCard]:
        return [
            HabitCard(
                habit.kind,
                str(reasons.NAMES[habit.kind]),
                len(habit.mistakes),
                100 * habit.loss / self.reviewed,
                self._examples(habit),
            )
            for habit in habits.of(self.latest)[:KINDS]
        ]

    def dots(self) -> list[Dot]:
        """One for each reviewed game, oldest first."""
        games = [game for game in reversed(self._games) if game.choices >= FEWEST_CHOICES]
        heights = [BOTTOM - (BOTTOM - TOP) * (game.accuracy or 0) / 100 for game in games]
        return [
            Dot(
                LEFT + (RIGHT - LEFT) * number // (len(games) - 1) if len(games) > 1 else (LEFT + RIGHT) // 2,
                round(heights[number]),
                round(fmean(heights[: number + 1][-AVERAGED:])),
                game,
            )
            for number, game in enumerate(games)
        ]

    def _examples(self, habit: Habit) -> list[Mistake]:
        costliest = habit.mistakes[:EXAMPLES]
        games = {loaded.game.id: loaded for loaded in load_many([game_id for game_id, _stored in costliest])}
        return [
            Mistake(
                view_of(games[game_id], self.user), games[game_id].steps().get(number=stored["step"]), stored
            )
            for game_id, stored in costliest
        ]
