"""The worker's task, against a push service on loopback."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone
from django.utils.http import http_date

from accounts import presence, tasks
from accounts.alerts import pushing, queueing, sending
from accounts.alerts.queueing import Kind, Text
from accounts.models import Alert, Presence, PushKey, Subscription
from players.services import export
from tests.accounts import push_service
from tests.accounts.devices import BOARD, alert, send_again
from tests.accounts.push_service import CLOSE, DRIP, HANG
from tests.accounts.signing import signed_in
from tests.live import until


@pytest.fixture
def phone(service, owner):
    return service.subscribe(signed_in(owner))


@pytest.fixture
def brief_tasks(monkeypatch):
    """A task leaves its open requests to the next one, and they stay open for longer than a test."""
    monkeypatch.setattr(sending, "TASK_SECONDS", 0.05)
    monkeypatch.setattr(sending, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(sending, "CLAIMED_FOR", timedelta(hours=1))
    monkeypatch.setattr(pushing, "SECONDS", 600)


def seconds_to_next_try():
    return (Alert.objects.get().due_at - timezone.now()).total_seconds()


def test_a_push_is_signed_encrypted_and_sent_once(service, owner, monkeypatch):
    monkeypatch.setattr(sending, "declared", lambda name: [lambda user: 3])
    phone = service.subscribe(signed_in(owner), headers={"Accept-Language": "ur"})
    alert(owner, text=lambda: Text("باری", "<b>🎲" * 200), hours=1)
    tasks.send_alerts()
    tasks.send_alerts()
    ((headers, content),) = phone.requests
    assert content.pop("sent_at") <= time.time() * 1000
    assert content == {
        **{"kind": "turn", "title": "باری", "body": ("<b>🎲" * 200)[:299] + "…", "badge": 3},
        **{"tag": "game:abc", "page": "/rules/", "language": "ur", "direction": "rtl"},
    }
    assert 3000 < int(headers["TTL"]) <= 3600
    assert not Alert.objects.exists()


def test_the_longest_alert_fits_in_a_push(phone, owner):
    alert(owner, text=lambda: Text("\1" * 500, "\1" * 500), tag="t" * 60)
    tasks.send_alerts()
    assert len(phone.shown) == 1


def test_a_service_is_told_which_push_replaces_which_and_not_the_tag(phone, owner):
    for tag in ("room:secret", "room:secret", "room:other"):
        alert(owner, tag=tag)
        tasks.send_alerts()
    first, second, third = (request.headers["Topic"] for request in phone.requests)
    assert first == second != third
    assert "secret" not in str(phone.requests[0].headers)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted_and_the_other_devices_stay(service, phone, owner, status):
    laptop, phone.answers = service.subscribe(signed_in(owner)), [status]
    alert(owner)
    tasks.send_alerts()
    assert [device.endpoint for device in Subscription.objects.all()] == [laptop.endpoint]
    assert (len(laptop.shown), Alert.objects.count()) == (1, 0)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_back_all_of_that_devices_alerts_and_no_others(service, phone, owner, as_date):
    phone.answers = [(429, {"Retry-After": http_date(time.time() + 3600) if as_date else "3600"})]
    alert(owner)
    tasks.send_alerts()
    assert 3000 < seconds_to_next_try() <= 3600
    laptop = service.subscribe(signed_in(owner))
    alert(owner, tag="game:other")
    tasks.send_alerts()
    assert (len(phone.requests), len(laptop.shown)) == (1, 1)
    Subscription.objects.update(paused_until=timezone.now())
    send_again()
    assert sorted(each["tag"] for each in phone.shown) == ["game:abc", "game:other"]


@pytest.mark.parametrize(
    "answer",
    [500, 503, 408, 429, (429, {"Retry-After": "soon"}), (503, {"Retry-After": "-5"}), CLOSE],
    ids=str,
)
def test_a_passing_fault_is_tried_again_with_a_longer_wait_each_time(
    phone, owner, answer, monkeypatch, caplog
):
    monkeypatch.setattr(sending, "FIRST_RETRY", timedelta(minutes=3))
    phone.answers, waits = [answer] * 3, []
    alert(owner)
    for _try in range(3):
        send_again()
        waits.append(round(seconds_to_next_try() / 60))
    send_again()
    assert (waits, len(phone.shown), Alert.objects.count()) == ([3, 6, 10], 1, 0)
    assert caplog.text
    assert "token=" not in caplog.text


@pytest.mark.parametrize("answer", [HANG, DRIP])
def test_a_request_that_never_ends_is_cut_off_and_tried_again(phone, owner, answer, monkeypatch):
    monkeypatch.setattr(sending, "FIRST_RETRY", timedelta(minutes=3))
    phone.answers = [answer]
    alert(owner)
    with monkeypatch.context() as patch:
        patch.setattr(pushing, "SECONDS", 0.4)
        tasks.send_alerts()
    assert Alert.objects.get().failures == 1
    until(lambda: phone.requests)
    send_again()
    assert len(phone.shown) == 1


def test_requests_that_hang_hold_up_no_other_alert(service, phone, owner, other, brief_tasks):
    healthy, phone.answers = service.subscribe(signed_in(other)), [HANG, DRIP] * 15
    for game in range(30):
        alert(owner, tag=f"game:{game}")
    until(lambda: tasks.send_alerts() or len(phone.requests) == 30)
    alert(other)
    until(lambda: tasks.send_alerts() or (healthy.shown and Alert.objects.count() == 30))
    assert not Alert.objects.filter(failures__gt=0).exists(), "all of them are still open"


def test_one_service_cannot_use_up_the_requests(
    phone, service, owner, other, settings, brief_tasks, monkeypatch
):
    monkeypatch.setattr(sending, "BATCH", 1)
    monkeypatch.setattr(sending, "MOST_OPEN", 3)
    monkeypatch.setattr(sending, "MOST_OPEN_TO_A_SERVICE", 2)
    phone.answers = [HANG] * 5
    with push_service.running() as second:
        settings.LUDO_PUSH_HOSTS = service.hosts + second.hosts
        healthy = second.subscribe(signed_in(other))
        for game in range(5):
            alert(owner, tag=f"game:{game}")
        alert(other)
        until(lambda: tasks.send_alerts() or (healthy.shown and len(phone.requests) > 1))
    assert len(phone.requests) == 2


@pytest.mark.parametrize("status", [301, 307, 400, 403, 413])
def test_a_refusal_is_not_tried_again_and_no_redirect_is_followed(service, phone, owner, status):
    elsewhere = service.device()
    phone.answers = [(status, {"Location": elsewhere.endpoint})]
    alert(owner)
    tasks.send_alerts()
    assert (len(phone.requests), elsewhere.requests) == (1, [])
    assert (Alert.objects.count(), Subscription.objects.count()) == (0, 1)


def test_the_host_is_checked_again_when_a_push_is_sent(phone, owner, settings):
    settings.LUDO_PUSH_HOSTS = []
    alert(owner)
    tasks.send_alerts()
    assert (phone.requests, Alert.objects.count()) == ([], 0)


def test_an_alert_that_is_withdrawn_replaced_or_out_of_date_is_not_tried_again(phone, owner):
    phone.answers = [500] * 3
    for tag in ("withdrawn", "replaced", "old"):
        alert(owner, tag=tag)
    tasks.send_alerts()
    queueing.withdraw("withdrawn")
    alert(owner, tag="replaced", text=lambda: Text("later"))
    Alert.objects.filter(tag="old").update(kind=Kind.CALL, expires_at=timezone.now())
    send_again()
    assert ([each["title"] for each in phone.shown], Alert.objects.count()) == (["later"], 0)


@pytest.mark.parametrize("kind", [Kind.TURN, Kind.REMINDER])
def test_a_slow_games_alert_is_sent_after_a_stop_of_days_as_its_turn_still_waits(phone, owner, kind):
    alert(owner, kind=kind, hours=-72)
    tasks.send_alerts()
    ((headers, _content),) = phone.requests
    assert (int(headers["TTL"]), Alert.objects.count()) == (6 * 3600, 0)


@pytest.mark.parametrize("kind", [Kind.TURN, Kind.REMINDER, Kind.TOURNAMENT])
def test_someone_who_is_looking_hears_only_once_they_have_left(phone, owner, kind, monkeypatch):
    monkeypatch.setattr(sending, "AWAY_FOR", timedelta(minutes=5))
    presence.attend(owner.pk, BOARD)
    alert(owner, kind=kind)
    tasks.send_alerts()
    presence.leave(owner.pk, BOARD)
    tasks.send_alerts()
    assert phone.requests == [], "they may only be reloading"
    Presence.objects.update(until=timezone.now() - sending.AWAY_FOR)
    tasks.send_alerts()
    assert len(phone.shown) == 1


def test_a_call_is_never_sent_to_someone_who_saw_it_on_the_page(service, phone, owner, other):
    elsewhere = service.subscribe(signed_in(other))
    presence.attend(owner.pk, BOARD._replace(lasts=timedelta(hours=1)))
    presence.attend(other.pk, presence.Place("seen:another"))
    alert(owner, other, kind=Kind.CALL)
    tasks.send_alerts()
    assert (len(phone.requests), len(elsewhere.shown), Alert.objects.count()) == (0, 1, 0)


def test_the_sites_secret_and_a_devices_keys_are_in_no_page_or_export(phone, owner):
    client = signed_in(owner)
    exported = "".join(export.as_json(owner))
    pages = [client.get(path).text for path in ("/accounts/alerts/", "/api/v1/push/", "/service-worker.js")]
    for secret in (PushKey.objects.get().secret, phone.endpoint, *phone.subscription["keys"].values()):
        assert secret not in exported + "".join(pages)
    assert [device["language"] for device in json.loads(exported)["alerts"]["devices"]] == ["en"]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_an_open_transaction_holds_up_no_other_alert_and_survives_a_sign_out(service, phone, owner, other):
    def elsewhere(work):
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(work).result(60)
            finally:
                thread.submit(lambda: connection.close())

    client = signed_in(other)
    leaving = service.subscribe(client)
    alert(owner, tag="moved")
    alert(owner, tag="waits")
    with transaction.atomic():
        queueing.withdraw("moved")
        alert(owner, other, tag="new")
        elsewhere(tasks.send_alerts)
        assert [each["tag"] for each in phone.shown] == ["waits"]
        elsewhere(lambda: client.post("/accounts/logout/"))
    tasks.send_alerts()
    assert ([each["tag"] for each in phone.shown], leaving.requests) == (["waits", "new"], [])
    assert not Alert.objects.exists()
