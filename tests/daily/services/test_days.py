import secrets

import pytest
from django.db import connection
from django.utils import timezone

from core.refusals import Refusal
from daily import tasks
from daily.models import Day
from daily.services import days, screening
from games.models import DiceSequence
from games.services import starting
from tests.daily.playing import DAY, at


def test_the_task_publishes_today_and_tomorrow_once(db, clock, unscreened):
    tasks.publish_days()
    tasks.publish_days()
    assert [(str(day), day.number) for day in Day.objects.order_by("date")] == [
        ("2031-03-10", 1),
        ("2031-03-11", 2),
    ]
    assert DiceSequence.objects.count() == 2


def test_a_published_future_day_cannot_be_found_until_midnight_utc(day, clock):
    tasks.publish_days()
    clock.move_to(at(0, 23, 59, 59))
    with pytest.raises(Refusal):
        days.find("2031-03-11")
    clock.move_to(at(1, 0))
    assert days.find("2031-03-11") == days.find("today") != day


def test_numbers_follow_the_calendar_across_a_gap(day, clock):
    clock.shift(5 * DAY)
    assert days.find("today").number == 6


@pytest.mark.parametrize("zone", ["Etc/GMT+12", "Asia/Kathmandu", "Pacific/Kiritimati"])
@pytest.mark.parametrize("hour", [0, 23])
def test_the_day_is_the_same_in_every_time_zone(day, clock, zone, hour):
    clock.move_to(at(0, hour, 30))
    with timezone.override(zone):
        assert days.find("today") == day


def test_the_seed_does_not_follow_from_the_date_or_the_secret_key(db, clock, monkeypatch):
    monkeypatch.setattr(screening, "is_fair", lambda seed, version: True)
    first = days.find("today")
    Day.objects.all().delete()
    assert days.find("today").dice.seed != first.dice.seed


def test_a_publisher_that_loses_the_race_takes_the_winners_day(transactional_db, clock, monkeypatch):
    def screen_while_another_publishes(version):
        assert not connection.in_atomic_block
        Day.objects.create(date=days.today(), number=1, level_version=1, dice=starting.new_dice(b"w" * 32))
        return secrets.token_bytes(32)

    monkeypatch.setattr(screening, "fair_seed", screen_while_another_publishes)
    assert days.find("today").dice.seed == (b"w" * 32).hex()
    assert DiceSequence.objects.count() == 1


def test_a_day_joins_the_archive_at_one_the_next_morning(day, clock):
    clock.move_to(at(1, 0, 59, 59))
    assert not days.closed()
    clock.move_to(at(1, 1))
    assert list(days.closed()) == [day]
