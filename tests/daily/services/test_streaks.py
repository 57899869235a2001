import pytest

from daily.services import streaks
from tests.daily.playing import DAY, at, begin, finish, lose, resign, win

DOING = {"W": win, "L": lose, "R": resign, "B": begin, "-": lambda user: None}


@pytest.mark.parametrize(
    ("history", "current", "best"),
    [
        ("WLW", 3, 3),
        ("WL-", 2, 2),
        ("WLB", 2, 2),
        ("WW--", 0, 2),
        ("WW-W", 1, 2),
        ("WWRW", 1, 2),
        ("WWR", 0, 2),
        ("WB-", 0, 1),
        ("-", 0, 0),
    ],
)
def test_a_streak_is_consecutive_days_played_to_the_end(day, clock, owner, history, current, best):
    for letter in history:
        clock.shift(DAY)
        DOING[letter](owner)
    assert streaks.of(owner.id) == streaks.Streaks(current, best)


def test_a_streak_waits_for_a_game_that_runs_past_midnight(day, clock, owner):
    win(owner)
    clock.move_to(at(1, 23, 59))
    game_id = begin(owner)
    clock.move_to(at(2, 0, 30))
    assert streaks.of(owner.id).current == 1
    finish(game_id)
    assert streaks.of(owner.id).current == 2
