"""The tallies stay right through any run of events, one after another or all at once."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction

from accounts.models import User
from core.refusals import Refusal
from daily import personal_data
from daily.models import Attempt, Day
from daily.services import attempts, days, grading, rulings
from games.services import actions
from games.services.loading import load
from players.services import merging
from players.services.leaving import leave_games
from study.services import reviews
from tests.daily.playing import DAY, account, begin, check_the_books, finish, guest, skill_of
from tests.lobby.test_races import in_line

numbers = count(1)


@pytest.fixture(autouse=True)
def _quick_reviews(monkeypatch):
    monkeypatch.setattr(reviews, "skill", lambda game_id, seat, version: skill_of(80 + ord(game_id[0]) % 3))


@transaction.atomic
def change(user, **fields):
    User.objects.filter(id=user.id).update(**fields)
    personal_data.standing_changed(user)


@transaction.atomic
def erase(user):
    """All but the account itself, so that it can play on."""
    User.objects.lock(user.id)
    leave_games(user)
    personal_data.erase(user)


def play(user, chance):
    game_id = begin(user)
    if load(game_id).game.ending or chance.random() < 0.2:
        return
    if chance.random() < 0.2:
        actions.resign(game_id, user)
    elif attempt := finish(game_id, chance.randint(1, 2), chance.randint(0, 1)):
        grading.grade(attempt.id)


def something_happens(chance, accounts):
    user = chance.choice(accounts)
    visitor = User.objects.filter(is_guest=True).order_by("id").first() or guest(next(numbers))
    attempt_id = chance.choice(list(Attempt.objects.order_by("id").values_list("id", flat=True)) or [0])
    events = [
        *[lambda: play(user, chance)] * 5,
        *[lambda: play(visitor, chance)] * 2,
        lambda: rulings.strike(attempt_id, "Scouted"),
        lambda: rulings.restore(attempt_id),
        lambda: change(user, is_barred=chance.random() < 0.4),
        lambda: change(visitor, is_guest=False),
        lambda: merging.merge(visitor, user),
        lambda: erase(user),
    ]
    with suppress(Refusal):
        chance.choice(events)()


@pytest.mark.parametrize("seed", range(2))
def test_the_books_balance_after_every_event(day, clock, seed):
    chance, accounts = random.Random(seed), [account(name) for name in ("ann", "ben", "cat")]
    for event in range(100):
        if event % 12 == 0:
            clock.shift(DAY)
        something_happens(chance, accounts)
        check_the_books()
    assert Attempt.objects.filter(listed=True, skill__isnull=False).exists()


def at_once(work, threads=6):
    start = threading.Barrier(threads)

    def run(number):
        start.wait()
        try:
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, range(threads)))


@pytest.mark.postgres
def test_the_books_balance_when_events_race(transactional_db, clock, unscreened):
    accounts = [account(name) for name in ("ann", "ben", "cat")]
    for round_ in range(8):
        clock.shift(DAY)

        def work(number, round_=round_):
            chance = random.Random(round_ * 10 + number)
            for _event in range(8):
                something_happens(chance, accounts)

        at_once(work)
        check_the_books()
    assert Attempt.objects.exists()


@pytest.mark.postgres
def test_a_bar_that_races_the_end_of_a_game_always_holds(transactional_db, clock, unscreened):
    for letter in "abcdefghjkmn":
        user = account(f"player-{letter}")
        game_id = begin(user)
        at_once(
            lambda n, user=user, game_id=game_id: change(user, is_barred=True) if n else finish(game_id, 1), 2
        )
    assert not Attempt.objects.filter(listed=True)
    check_the_books()


@pytest.mark.postgres
def test_racing_first_requests_make_one_day_and_one_attempt(transactional_db, clock, unscreened, monkeypatch):
    # As if each were a process of its own.
    monkeypatch.setattr(days, "_screening", nullcontext())
    user = account("ann")
    answers = at_once(lambda _number: attempts.play(user, days.find("today")))
    assert len({game_id for game_id, _is_new in answers}) == sum(is_new for _id, is_new in answers) == 1
    assert Day.objects.count() == user.seats.count() == 1


@pytest.mark.postgres
def test_a_result_is_struck_while_its_guest_signs_in_to_an_account_that_is_busy(
    transactional_db, clock, unscreened
):
    for number in range(4):
        visitor, user = guest(number), account(f"ann{number}")
        attempt = finish(begin(visitor))
        in_line(
            partial(merging.merge, visitor, user),
            partial(rulings.strike, attempt.id, "Scouted"),
            partial(change, user, is_barred=False),
            held=Attempt,
        )
        assert Attempt.objects.get(user=user).strike_reason == "Scouted"
        assert User.objects.get(pk=user.pk).has_news
