"""`push/`, and what becomes of a subscription as its session changes. No test here sends to a real host."""

import base64

import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from accounts import tasks, tokens
from accounts.alerts import choices, devices, endpoints, sending
from accounts.models import Alert, Subscription
from ludo_site.server import environment
from players.services import moderation
from tests.accounts.devices import alert, send_again
from tests.accounts.push_service import CALL, Device, decoded, encoded
from tests.accounts.signing import PASSWORD, become_guest, sign_in, sign_up, signed_in
from tests.ludo_site.histories import make_moderator

ALLOWED = [
    "https://fcm.googleapis.com/fcm/send/a:b-c_d",
    "https://FCM.googleapis.com:443/wp/a",
    "https://jmt17.google.com/fcm/send/a",
    "https://updates.push.services.mozilla.com/wpush/v2/a",
    "https://web.push.apple.com/a",
    "https://wns2-par02p.notify.windows.com/w/?token=a%2b%3d",
    "https://push.example.org/a",
    "https://other.example.org:8443/a",
    "http://127.0.0.1:9/a",
    "http://localhost:7/a",
    "http://[::1]:9/a",
]
REFUSED = [
    *("", "fcm.googleapis.com/a", "https:///a", "https://[/a", "ftp://127.0.0.1:9/a"),
    *("http://fcm.googleapis.com/a", "http://fcm.googleapis.com:443/a", "https://fcm.googleapis.com:8443/a"),
    *("https://fcm.googleapis.com.example.org/a", "https://xfcm.googleapis.com/a", "https://google.com/a"),
    *("https://webpush.apple.com/a", "https://example.org/.push.apple.com", "https://fcm.googleapis.com./a"),
    *("https://fcm.googleapis.com@example.org/", "https://example.org@fcm.googleapis.com/"),
    *("https://example.org\\@fcm.googleapis.com/", "https://example.org\\.push.apple.com/"),
    *("https://example.org#.push.apple.com/", "https://example.org?.push.apple.com/"),
    *("https://example.org%2f.push.apple.com/", "https://ｆcm.googleapis.com/a"),
    *("https://fcm.googleapis.com/a\r\nb", "https://fcm.googleapis.com/a b", "https://fcm.googleapis.com:x/"),
    *("http://push.example.org/a", "https://push.example.org:8443/a", "https://other.example.org/a"),
    *("http://127.0.0.1:10/a", "http://127.0.0.2:9/a", "http://127.0.0.1:99999/a"),
    "https://fcm.googleapis.com/" + "a" * 2000,
]


def post(client, subscription):
    return client.post(CALL, subscription, "application/json")


def hears(user, device):
    before = len(device.shown)
    alert(user)
    for _try in range(sending.TRIES_WHILE_SIGNED_OUT):
        send_again()
    return len(device.shown) > before


def test_only_the_makers_hosts_and_the_operators_are_allowed(settings):
    given = " Push.Example.org, other.example.org:8443,127.0.0.1:9 ,localhost,[::1]:9,"
    settings.LUDO_PUSH_HOSTS = environment.read({"LUDO_PUSH_HOSTS": given}).LUDO_PUSH_HOSTS
    assert [each for each in ALLOWED + REFUSED if endpoints.allowed(each)] == ALLOWED
    services = [endpoints.service_of(endpoints.allowed(ALLOWED[each])) for each in (1, -1)]
    assert services == ["https://fcm.googleapis.com", "http://[::1]:9"]


@pytest.mark.parametrize(
    "hosts", ["https://push.example.org", "*.example.org", "a:b", "a@b", "a b", "a:99999"]
)
def test_a_mistake_in_the_operators_hosts_is_named(hosts):
    with pytest.raises(ImproperlyConfigured, match="LUDO_PUSH_HOSTS must be hosts"):
        environment.read({"LUDO_PUSH_HOSTS": hosts})


def test_a_bad_subscription_gets_a_400_that_names_its_field(service, owner):
    client, good = signed_in(owner), service.device().subscription
    point = decoded(good["keys"]["p256dh"])
    points = ["", "é", "a", 5, encoded(b"\4" + bytes(64)), encoded(bytes([2 + point[-1] % 2]) + point[1:33])]
    bad = [
        *(
            ("endpoint", good | {"endpoint": each})
            for each in ("http://127.0.0.1:9/a", None, 5, "\0", "\ud800")
        ),
        *(("keys", good | {"keys": each}) for each in (None, [], {}, "keys")),
        *(("keys", good | {"keys": good["keys"] | {"p256dh": each}}) for each in points),
        *(("keys", good | {"keys": good["keys"] | {"auth": each}}) for each in ("abc", "!" * 22, "a" * 101)),
    ]
    for field, sent in bad:
        answer = post(client, sent)
        assert (answer.status_code, answer.json()["detail"].partition(":")[0]) == (400, field), sent
    assert not Subscription.objects.exists()


def test_keys_in_ordinary_base64_work_and_sending_twice_makes_one_subscription(service, owner):
    client, phone = signed_in(owner), service.device()
    keys = {name: base64.b64encode(decoded(key)).decode() for name, key in phone.subscription["keys"].items()}
    for _tap in range(2):
        assert post(client, phone.subscription | {"keys": keys}).status_code == 201
    assert client.get(CALL).json()["endpoints"] == [phone.endpoint]
    assert hears(owner, phone)
    assert len(phone.requests) == 1


def test_only_its_owner_can_delete_a_subscription_and_may_do_so_twice(service, owner, other):
    phone = service.subscribe(signed_in(owner))
    for person, is_left in ((other, True), (owner, False), (owner, False)):
        answer = signed_in(person).delete(CALL, {"endpoint": phone.endpoint}, "application/json")
        assert (answer.status_code, hears(owner, phone)) == (204, is_left)


def test_a_subscription_is_one_persons_and_the_last_ones_alerts_do_not_follow_it(service, owner, other):
    phone = service.subscribe(signed_in(owner))
    alert(owner)
    post(signed_in(other), phone.subscription)
    tasks.send_alerts()
    assert phone.requests == []
    assert (hears(owner, phone), hears(other, phone)) == (False, True)


def test_one_device_too_many_replaces_the_oldest(service, owner):
    client = signed_in(owner)
    given = [service.subscribe(client).endpoint for _device in range(devices.MOST + 1)]
    assert client.get(CALL).json()["endpoints"] == given[1:]


def test_a_tokens_subscription_ends_with_the_token(service, owner):
    bearer = Client(headers={"Authorization": f"Bearer {tokens.issue(owner, 'app')}"})
    app = service.subscribe(bearer)
    tasks.prune()
    assert hears(owner, app)
    assert "X-CSRFToken" not in bearer.get(CALL).headers
    tokens.revoke_all(owner)
    assert not Subscription.objects.exists()


def test_signing_out_ends_that_devices_alerts_only(service, owner):
    client = signed_in(owner)
    phone, laptop = service.subscribe(client), service.subscribe(signed_in(owner))
    alert(owner)
    client.post("/accounts/logout/")
    assert [device.endpoint for device in Subscription.objects.all()] == [laptop.endpoint]
    assert (hears(owner, laptop), phone.requests) == (True, [])


def test_a_new_password_ends_the_alerts_of_the_devices_that_it_signs_out(service, owner):
    client = signed_in(owner)
    phone, stolen = service.subscribe(client), service.subscribe(signed_in(owner))
    new = {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"}
    client.post("/accounts/password/change/", new)
    assert (hears(owner, phone), stolen.requests, Subscription.objects.count()) == (True, [], 1)
    client.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_an_expired_session_gets_no_alert_and_its_device_is_pruned(service, owner):
    phone = service.subscribe(signed_in(owner))
    tasks.prune()
    Session.objects.update(expire_date=timezone.now())
    alert(owner)
    tasks.send_alerts()
    assert (phone.requests, Subscription.objects.count()) == ([], 1)
    tasks.prune()
    assert not Subscription.objects.exists()


@pytest.mark.parametrize("has_account", [True, False])
def test_a_guest_keeps_their_alerts_on_signing_in_or_up(service, client, owner, has_account):
    guest = become_guest(client)
    phone = service.subscribe(client)
    choices.change(guest, chat=True)
    alert(guest, tag="waiting")
    sign_in(client, "ada") if has_account else sign_up(client, "dora")
    account = get_user(client)
    assert (account.is_guest, hears(account, phone), choices.of(account).chat) == (False, True, True)
    assert "waiting" in [each["tag"] for each in phone.shown]
    client.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_suspended_player_gets_none_until_they_are_let_back(service, owner):
    phone, moderator = service.subscribe(signed_in(owner)), make_moderator()
    alert(owner)
    moderation.impose(moderator, owner, "suspend", "Spam")
    assert (Alert.objects.count(), hears(owner, phone)) == (0, False)
    moderation.lift(moderator, owner, "suspend", "A mistake")
    assert hears(owner, phone)


def test_the_service_worker_can_subscribe_with_the_token_that_it_is_given(owner, settings):
    settings.LUDO_PUSH_HOSTS = [("127.0.0.1", 9)]
    client, sent = Client(enforce_csrf_checks=True), Device("http://127.0.0.1:9").subscription
    client.force_login(owner)
    token = client.get(CALL)["X-CSRFToken"]
    assert post(client, sent).status_code == 403
    assert client.post(CALL, sent, "application/json", headers={"X-CSRFToken": token}).status_code == 201
