"""The page of alerts, the offer on other pages, and alerts by mail."""

import re
from datetime import timedelta
from email import message_from_bytes

import pytest
from allauth.account.models import EmailAddress
from django.core import mail
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from accounts import presence, tasks
from accounts.alerts import choices, queueing
from accounts.alerts.queueing import Kind, Text
from accounts.models import Alert, Mail
from tests.accounts.devices import BOARD, alert, give_device, send_again
from tests.accounts.signing import sent_mail, signed_in

PAGE = "/accounts/alerts/"
ALL = dict.fromkeys(Kind.values, "on")


@pytest.fixture
def address(owner):
    """The owner has chosen mail, on a page in Spanish."""
    address = EmailAddress.objects.create(user=owner, email="ada@example.com", verified=True, primary=True)
    signed_in(owner).post(PAGE, ALL | {"by_mail": "on"}, headers={"Accept-Language": "es"})
    return address


def mailed():
    tasks.send_alerts()
    return sent_mail()


def offer(client):
    request = client.get("/about/").wsgi_request
    found = re.search("<section.*>", render_to_string("account/_offer_alerts.html", request=request))
    return found and ("hidden" if " hidden" in found[0] else "shown")


def test_turning_a_kind_off_drops_what_is_waiting_of_it(owner):
    give_device(owner)
    alert(owner)
    alert(owner, kind=Kind.CALL, tag="room")
    client = signed_in(owner)
    page = client.post(PAGE, {"call": "on", "chat": "on"}, follow=True)
    assert re.findall(r'name="(\w+)"[^>]* checked', page.text) == ["call", "chat"]
    assert [each.kind for each in Alert.objects.all()] == ["call"]


def test_alerts_are_offered_until_they_are_on_or_declined_on_that_device(service, owner, time_machine):
    phone, laptop = signed_in(owner), signed_in(owner)
    assert (offer(Client()), offer(phone)) == (None, "shown")
    service.subscribe(phone)
    laptop.post(f"{PAGE}decline/")
    assert (offer(phone), offer(laptop)) == ("hidden", None)
    time_machine.move_to(timezone.now() + timedelta(days=15))
    assert offer(laptop) == "shown"


def test_mail_takes_the_place_of_pushes_and_is_in_the_players_language(service, owner, address):
    phone = service.subscribe(signed_in(owner))
    alert(owner)
    (letter,) = mailed()
    assert (letter.to, letter.subject, phone.requests) == (["ada@example.com"], "Ludo: Ajustes", [])
    assert letter.body.startswith("Ada moved\n\nhttp://testserver/rules/\n")
    assert (len(mailed()), Alert.objects.count(), offer(signed_in(owner))) == (1, 0, None)


def test_each_games_alert_is_mailed_and_stays_text(owner, address):
    alert(owner, text=lambda: Text("<Tom>\r\nBcc: x@example.com", "Tom & Ann"))
    alert(owner, tag="game:other")
    first, _second = mailed()
    assert (first.subject, first.body[:9]) == ("Ludo: <Tom> Bcc: x@example.com", "Tom & Ann")


def test_one_tap_unsubscribes_and_opening_the_link_does_not(owner, address, settings):
    settings.LUDO_SITE_URL = "http://a-rather-long-name.ludo.example.org"
    alert(owner)
    (letter,) = mailed()
    headers = message_from_bytes(letter.message().as_bytes())
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"<(http://\S+)>", headers["List-Unsubscribe"].strip())[1]
    assert link in letter.body
    path, program = link.removeprefix(settings.LUDO_SITE_URL), Client(enforce_csrf_checks=True)
    assert "Stop these emails" in program.get(path).text
    assert program.post(path.replace(f"/{owner.pk}:", f"/{owner.pk + 1}:")).status_code == 403
    assert choices.of(owner).by_mail
    alert(owner)
    for _tap in range(2):
        assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert (choices.of(owner).by_mail, len(mailed())) == (False, 1)


def test_only_a_confirmed_address_gets_alerts_and_devices_take_over_without_one(owner, other, address):
    EmailAddress.objects.create(user=other, email="typo@example.com")
    signed_in(other).post(PAGE, ALL | {"by_mail": "on"})
    assert not choices.of(other).by_mail
    device = give_device(owner)
    address.delete()
    alert(owner, other)
    assert Alert.objects.get().subscription == device


def test_an_alert_in_the_outbox_is_tried_again_until_it_is_withdrawn(owner, address, settings):
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", 0
    alert(owner, tag="moved", text=lambda: Text("moved"))
    alert(owner, tag="waits", text=lambda: Text("waits"))
    assert mailed() == []
    queueing.withdraw("moved")
    settings.EMAIL_BACKEND = working
    Mail.objects.update(due_at=timezone.now())
    assert [letter.subject for letter in mailed()] == ["Ludo: waits"]


def test_after_a_stop_of_days_a_turn_is_still_mailed_and_a_call_is_not(owner, address):
    alert(owner, tag="turn", text=lambda: Text("turn"), hours=-72)
    alert(owner, tag="forgotten", hours=-31 * 24)
    alert(owner, tag="call", kind=Kind.CALL, hours=-72)
    assert ([letter.subject for letter in mailed()], Alert.objects.count()) == (["Ludo: turn"], 0)


def test_mail_waits_while_its_page_is_looked_at_and_chat_until_it_is_quiet(owner, address):
    presence.attend(owner.pk, BOARD._replace(lasts=timedelta(hours=1)))
    alert(owner)
    assert mailed() == []
    queueing.withdraw("game:abc")
    presence.leave(owner.pk, BOARD)
    for words in ("one", "two"):
        alert(owner, kind=Kind.CHAT, text=lambda words=words: Text(words))
        assert mailed() == []
    send_again()
    sent_mail()
    assert [letter.subject for letter in mail.outbox] == ["Ludo: two"]
