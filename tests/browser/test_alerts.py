"""From a tap to a notification. Only the browser maker's part is replaced, by the service on loopback."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from accounts.alerts.queueing import Text
from accounts.models import Subscription, User
from tests.accounts import push_service
from tests.accounts.devices import alert
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE
from tests.browser.table import sign_in, unfold
from tests.live import until

SUBSCRIBE = """(given) => {
  const subscription = { ...given, toJSON: () => given, unsubscribe: () => localStorage.clear() };
  PushManager.prototype.getSubscription = async () => (localStorage.getItem("key") ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem("key", applicationServerKey);
    return subscription;
  };
  const ask = Notification.requestPermission;
  window.asked = 0;
  Notification.requestPermission = () => ++window.asked && ask.call(Notification);
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body]).sort()"
# A browser lets a worker open or focus a window only after a real click, so these note what it asks for.
CLICK = """async (tag) => {
  const [notification] = await registration.getNotifications({ tag });
  return new Promise((resolve) => {
    clients.openWindow = (page) => resolve(`open ${page}`);
    WindowClient.prototype.focus = function () { resolve(`focus ${new URL(this.url).pathname}`); };
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  });
}"""
CHANGE = """(given) => new Promise((waitUntil) => {
  PushManager.prototype.subscribe = async () => ({ endpoint: given.endpoint, toJSON: () => given });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""


@pytest.fixture(scope="module")
def browser(browser):
    """The shell that the other tests use has no notifications."""
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs the whole of Chromium: install it (apt install chromium)")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    whole = browser.browser_type.launch(executable_path=path, args=["--disable-gpu", only_loopback])
    yield whole
    whole.close()


@pytest.fixture
def site_environment():
    return {"LUDO_PUSH_HOSTS": "127.0.0.1"}


@pytest.fixture
def service():
    with push_service.running() as service:
        yield service


def deliverer(page, site):
    tools, registrations = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    until(lambda: page.evaluate("true") and registrations)
    to = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
    return lambda content: tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(content)})


def test_a_tap_turns_on_alerts_which_show_replace_open_and_end_at_signing_out(visit, site, service, owner):
    phone = service.device()
    page = visit("/about/", PHONE, service_workers="allow", permissions=["notifications"])
    sign_in(page, owner)
    page.add_init_script(f"({SUBSCRIBE})({json.dumps(phone.subscription)})")
    page.goto("/accounts/alerts/")
    check_page(page)
    assert page.evaluate("asked") == 0
    page.get_by_role("button", name="Turn on alerts").dblclick()
    expect(page.get_by_text("Alerts are on for this device.")).to_be_visible()
    phone.site_key = page.evaluate("localStorage.getItem('key')")

    phone.answers = [push_service.HANG]
    for count, (tag, title) in enumerate([("hangs", ""), ("game", "First"), ("game", "Second")], start=1):
        alert(owner, tag=tag, text=lambda title=title: Text(title, "<b>Bram</b> moved"))
        until(lambda count=count: len(phone.requests) >= count)
    first, second = until(lambda: (shown := [each for each in phone.shown if each["title"]])[1:] and shown)
    deliver, (worker,) = deliverer(page, site), page.context.service_workers
    for content in (first, second):
        deliver(content)
        until(lambda content=content: worker.evaluate(SHOWN) == [[content["title"], "<b>Bram</b> moved"]])
    deliver(first)
    deliver(first | {"tag": "here", "page": "/accounts/alerts/?again"})
    until(lambda: [title for title, _body in worker.evaluate(SHOWN)] == ["First", "Second"])
    assert [worker.evaluate(CLICK, tag) for tag in ("game", "here")] == [
        "open /rules/",
        "focus /accounts/alerts/",
    ]

    deliver(second)
    until(lambda: worker.evaluate(SHOWN))
    page.goto("/rules/")
    until(lambda: not worker.evaluate(SHOWN))
    renewed = service.device()
    worker.evaluate(CHANGE, renewed.subscription)
    assert Subscription.objects.get().endpoint == renewed.endpoint

    deliver(second)
    until(lambda: worker.evaluate(SHOWN))
    page.goto("/accounts/logout/")
    page.get_by_role("button", name="Sign out").click()
    until(lambda: not worker.evaluate(SHOWN) and not Subscription.objects.exists())
    assert page.problems == []


def test_a_guest_is_told_what_their_browser_needs_and_moves_to_another_device(visit):
    old = visit(
        "/accounts/alerts/", PHONE, user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"
    )
    old.get_by_role("button", name="Save preferences").click()
    old.wait_for_selector("#alerts")
    for script, words in [
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "Alerts are blocked"),
        ("delete window.PushManager", "This browser cannot show alerts"),
        ("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })", "Add to Home Screen"),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only on a secure"),
    ]:
        old.add_init_script(script)
        old.reload()
        expect(old.locator("#alerts .note:visible")).to_contain_text(words)
    expect(old.get_by_role("button", name="Turn on alerts")).to_be_hidden()

    old.goto("/accounts/settings/")
    unfold(old, "Account")
    old.get_by_role("link", name="Move to another device").click()
    old.get_by_role("button", name="Get a code").click()
    code = old.inner_text("#device-code")
    check_page(old)
    new = visit("/accounts/login/", PHONE)
    new.get_by_role("link", name="A guest on another device?").click()
    new.get_by_label("The code from your other device").fill(code)
    new.get_by_role("button", name="Use the code").click()
    expect(new.get_by_text(f"You are now playing as {User.objects.get().username}")).to_be_visible()
    assert old.problems + new.problems == []
