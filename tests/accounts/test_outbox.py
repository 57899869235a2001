"""Mail, sent to a real SMTP server that asks for a password."""

import signal
from contextlib import contextmanager

import httpx
import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from accounts import outbox, tasks
from accounts.models import Mail
from daily.services import days, screening
from stack.site import Stack
from tests.accounts.mail_server import link_in, running
from tests.accounts.signing import PASSWORD, ask_for_reset, change_email, sign_up
from tests.live import free_port, until

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:Requiring AUTH")]
EMAIL = "dora@example.com"


@pytest.fixture(autouse=True)
def smtp(settings):
    with running() as smtp:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ludo", "p/w"
        yield smtp


@pytest.fixture
def site_environment(smtp):
    return {"EMAIL_URL": smtp.url}


@pytest.fixture
def dailies(transactional_db, monkeypatch):
    """Published already, or the site's reviews would wait while it screens their dice."""
    monkeypatch.setattr(screening, "fair_seed", lambda version: bytes(32))
    days.publish_ahead()


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now())
    return time_machine


def send_again(client):
    return client.post("/accounts/email/", {"email": EMAIL, "action_send": ""}, follow=True).text


@contextmanager
def signed_up(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as browser:
        browser.get("/accounts/signup/")
        browser.headers["X-CSRFToken"] = browser.cookies["csrftoken"]
        form = {"username": "dora", "email": EMAIL, "password1": PASSWORD, "password2": PASSWORD}
        assert browser.post("/accounts/signup/", data=form).status_code == 302
        yield browser


def test_a_request_sends_nothing_itself_and_the_task_sends_once(client, smtp):
    sign_up(client, "dora", email=EMAIL)
    assert smtp.received == []
    tasks.send_mail()
    tasks.send_mail()
    (message,) = smtp.received
    assert (message["To"], message["Subject"]) == (EMAIL, "Ludo: Confirm your email")
    assert "Yes, confirm it" in client.get(link_in(message)).text


@pytest.mark.parametrize("fault", ["down", "busy", "stalled", "wrong password"])
def test_mail_that_fails_is_tried_again_and_the_player_is_told(client, smtp, settings, clock, caplog, fault):
    sign_up(client, "dora", email=EMAIL)
    assert get_user(client).username == "dora"
    if fault == "down":
        settings.EMAIL_PORT = free_port()
    elif fault == "busy":
        smtp.reply = f"451 Not now, {EMAIL}"
    elif fault == "stalled":
        smtp.stalls, settings.EMAIL_TIMEOUT = True, 0.2
    else:
        settings.EMAIL_HOST_PASSWORD = "wrong"
    tasks.send_mail()
    assert "could not send the email yet" in client.get("/accounts/email/").text
    assert "has not been sent yet" in send_again(client)
    assert ("Could not send mail" in caplog.text, EMAIL in caplog.text) == (True, False)

    smtp.reply, smtp.stalls = "250 OK", False
    settings.EMAIL_PORT, settings.EMAIL_HOST_PASSWORD, settings.EMAIL_TIMEOUT = smtp.port, "p/w", 10
    clock.shift(outbox.FIRST_RETRY)
    tasks.send_mail()
    assert len(smtp.received) == 1
    assert "could not send" not in client.get("/accounts/email/").text


@pytest.mark.parametrize(("reply", "hours"), [("550 No such person", 0), ("451 Not now", 3)])
def test_mail_is_given_up_when_refused_for_good_or_after_three_hours(client, smtp, clock, reply, hours):
    sign_up(client, "dora", email=EMAIL)
    smtp.reply = reply
    clock.shift(hours * 3600)
    tasks.send_mail()
    assert "Check the address" in client.get("/accounts/email/").text
    smtp.reply = "250 OK"
    assert "We are sending" in send_again(client)
    tasks.send_mail()
    assert len(smtp.received) == 1


def test_send_the_link_again_says_what_it_did(client, smtp, clock):
    sign_up(client, "dora", email=EMAIL)
    tasks.send_mail()
    client.get("/accounts/email/")
    page = send_again(client)
    assert ("We have just sent a link" in page, "We are sending" in page) == (True, False)
    clock.shift(outbox.RESEND_AFTER)
    assert "We are sending" in send_again(client)
    tasks.send_mail()
    assert len(smtp.received) == 2


def test_removing_and_adding_an_email_cannot_flood_it(client, smtp):
    sign_up(client, "dora")
    for _time in range(4):
        page = change_email(client, EMAIL, follow=True).text
        tasks.send_mail()
        client.post("/accounts/email/", {"email": EMAIL, "action_remove": ""})
    assert (len(smtp.received), "No link was sent" in page) == (3, True)


def test_a_reset_gets_one_answer_whatever_becomes_of_its_mail(client, smtp):
    smtp.reply = "451 Not now"
    sign_up(client, "dora", email=EMAIL)
    get_user(client).emailaddress_set.update(verified=True)
    for email in (EMAIL, EMAIL, "nobody@example.com"):
        page = ask_for_reset(email)
        tasks.send_mail()
        assert ("a link is on its way" in page.text, list(page.context["messages"])) == (True, [])
    assert Mail.objects.filter(kind=Mail.Kind.RESET).count() == 1


def test_the_outbox_forgets_a_mail_after_a_day(client, clock):
    sign_up(client, "dora", email=EMAIL)
    tasks.send_mail()
    assert Mail.objects.exists()
    clock.shift(outbox.KEPT_FOR)
    tasks.send_mail()
    assert not Mail.objects.exists()


@pytest.mark.live
@pytest.mark.sqlite
def test_reviews_go_on_while_mail_stalls_and_the_mail_survives_a_crash(dailies, site, smtp):
    smtp.stalls = smtp.trickles = True
    with signed_up(site.url) as browser:
        until(lambda: smtp.has_stalled)
        game = "/api/v1/games/" + browser.post("/api/v1/games/", json={"mode": "quick"}).json()["id"]
        browser.post(f"{game}/resign/")
        until(lambda: browser.get(f"{game}/review/").status_code == 200, 180)
    site.stop(signal.SIGKILL)
    assert smtp.received == []

    smtp.stalls = False
    # In place of waiting for the killed worker's claim to run out.
    Mail.objects.filter(due_at__isnull=False).update(due_at=timezone.now())
    site.start()
    (message,) = until(lambda: smtp.received)
    assert link_in(message).startswith(f"{site.url}/accounts/confirm-email/")
    assert not any(secret in site.log.read_text() for secret in (EMAIL, link_in(message)))


@pytest.mark.live
@pytest.mark.sqlite
@pytest.mark.usefixtures("has_servers")
def test_a_deployments_worker_sends_the_mail(smtp, site_environment):
    with Stack(ports=[0], workers=1, **site_environment) as stack, signed_up(stack.webs[0].url):
        (message,) = until(lambda: smtp.received)
    assert message["To"] == EMAIL
