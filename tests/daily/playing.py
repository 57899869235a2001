"""Daily games with chosen results, and the boards worked out the slow way to compare with."""

import datetime as dt
from collections import Counter
from unittest import mock

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from daily.models import Attempt, Tally, Week
from daily.services import attempts, boards, days, grading
from games.engine.state import from_text
from games.models import Ending, Mover, Step
from games.services import actions, changes, gate
from games.services.loading import load
from study.services import reviews

NOON = dt.datetime(2031, 3, 10, 12, tzinfo=dt.UTC)
DAY = dt.timedelta(days=1)


def at(days_on, hour, minute=0, second=0):
    return NOON.replace(hour=hour, minute=minute, second=second) + days_on * DAY


def account(name):
    return User.objects.create(username=name)


def guest(number=1):
    return User.objects.create(username=f"Guest-{number:04}", is_guest=True)


def begin(user, day=None):
    return attempts.play(user, day or days.find("today"))[0]


def finish(game_id, rolls=60, distance=0):
    """End the game at once: a win in so many rolls, or a loss by a distance of up to 57."""
    table = load(game_id)
    before = table.game.position
    table.new_steps = [
        Step(game=table.game, number=n, seat=0, die=1, mover=Mover.AUTO, before=before, version=0)
        for n in range(table.game.rolls, table.game.rolls + rolls)
    ]
    table.game.rolls += rolls
    ending = f"56,56,56,{56 - distance}/56,56,56,56 1 0" if distance else "56,56,56,56/0,0,0,0 0 0"
    table.state = from_text(table.state.rules, ending)
    changes.end(table, Ending.HOME)
    gate.store(table)
    return Attempt.objects.filter(game=game_id).first()


def win(user, rolls=60):
    return finish(begin(user), rolls)


def lose(user, distance=20):
    return finish(begin(user), 3, distance)


def resign(user):
    return Attempt.objects.get(game=actions.resign(begin(user), user).game)


def skill_of(accuracy, choices=15, agreed=8):
    return {"accuracy": accuracy, "choices": choices, "agreed": agreed}


def grade(attempt, accuracy, **counts):
    """Grade it as if the review had said this."""
    with mock.patch.object(reviews, "skill", return_value=skill_of(accuracy, **counts)):
        grading.grade(attempt.id)
    attempt.refresh_from_db()
    return attempt


def board(kind="results", day="today", viewer=None):
    page = boards.Board(days.find(day), kind, viewer or AnonymousUser()).page()
    return [(row.rank, row.name) for row in page.rows]


def check_the_books():
    """Listing, weeks and tallies are all what the attempts and their players say that they should be."""
    tallies, skills = Counter(), {}
    for attempt in Attempt.objects.select_related("user"):
        user = attempt.user
        welcome = user.is_active and not user.is_guest and not user.is_barred
        assert attempt.listed == bool(
            welcome and attempt.outcome and attempt.ranked and not attempt.strike_reason
        )
        if attempt.listed:
            tallies[attempt.day_id, "results", attempt.score] += 1
        if attempt.listed and attempt.skill is not None:
            tallies[attempt.day_id, "skill", attempt.skill] += 1
            for later in range(7):
                skills.setdefault((attempt.day_id + later * DAY, user.id), []).append(attempt.skill)
    weeks = {key: round(sum(sorted(found + [1000] * 5)[:5]) / 5) for key, found in skills.items()}
    assert {(week.date, week.user_id): week.score for week in Week.objects.all()} == weeks
    tallies.update((date, "week", score) for (date, _user), score in weeks.items())
    stored = {(t.date, t.board, t.score): t.players for t in Tally.objects.exclude(players=0)}
    assert stored == dict(tallies)
