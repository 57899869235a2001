from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import presence
from accounts.models import Alert
from tests.accounts.devices import give_device
from tests.parts import news_for
from tests.tournaments.running import tournament_of, work
from tournaments.services import alerts, entries, hosting

SOON, BEGUN = "The tournament is about to begin.", "The tournament has begun. Come now to keep your seat."


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def sent():
    """What the worker would send now, which is then no longer queued."""
    found = dict(Alert.objects.values_list("user__username", "body"))
    Alert.objects.all().delete()
    return found


@pytest.fixture
def code(owner, other, stranger, later):
    for user in (owner, other, stranger):
        give_device(user)
    return tournament_of(owner, [owner, other], starts_at=in_minutes(60))


def test_entrants_are_alerted_once_five_minutes_before_and_a_late_one_at_the_start(code, stranger, later):
    later(54 * 60)
    work()
    assert sent() == {}
    later(61)
    work()
    assert set(Alert.objects.values_list("title", "page")) == {("Club night", f"/tournaments/{code}/")}
    assert sent() == {"ada": SOON, "bram": SOON}
    later(60)
    entries.join(code, stranger)
    work()
    assert sent() == {}
    later(4 * 60)
    work()
    assert sent() == {"cleo": BEGUN}


def test_a_start_by_hand_alerts_those_who_are_not_looking_at_its_page(as_user, code, owner, other, stranger):
    entries.join(code, stranger)
    for user, state in ((owner, "leaving"), (other, "hidden"), (stranger, "looking")):
        client = as_user(user)
        news_for(client, client.get(f"/tournaments/{code}/"), state)
    hosting.start(code, owner)
    assert sent() == {"bram": BEGUN}


def test_a_warning_that_was_held_for_someone_looking_is_dropped_at_the_start(code, owner, later):
    later(56 * 60)
    work()
    assert set(Alert.objects.values_list("place", flat=True)) == {alerts.page_of(code).name}
    later(4 * 60)
    presence.attend(owner.pk, alerts.page_of(code))
    work()
    assert sent() == {"bram": SOON}


def test_a_new_time_takes_the_warning_back_and_gets_its_own(code, owner, later):
    later(56 * 60)
    work()
    hosting.set_time(code, owner, in_minutes(30))
    work()
    assert sent() == {}
    later(26 * 60)
    work()
    assert sent() == {"ada": SOON, "bram": SOON}
    hosting.set_time(code, owner, in_minutes(4))
    work()
    assert sent() == {}


def test_nobody_is_alerted_to_what_they_have_left_or_what_is_cancelled(code, owner, other, stranger, later):
    entries.join(code, stranger)
    later(56 * 60)
    work()
    entries.withdraw(code, other)
    hosting.remove(code, owner, entries.live(stranger).get().pk)
    assert list(Alert.objects.values_list("user", flat=True)) == [owner.pk]
    hosting.cancel(code, owner)
    assert sent() == {}
