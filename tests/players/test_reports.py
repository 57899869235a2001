import json
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from accounts.models import User
from chat.models import Message
from chat.services import writing
from core import limits
from lobby.models import Member
from lobby.services import tables
from players.models import Report, ReportGroup
from players.services import deletion, export, merging, moderation, reporting
from tests import starting
from tests.accounts.signing import signed_in
from tests.chat.talking import SCRIPT, opened, room_with, said, say
from tests.lobby.sitting import guest, table_of
from tests.ludo_site.histories import make_moderator, start_daily
from tests.players.reporting import LIST, call, decide, page_about, report
from tests.tournaments.running import stored, tournament_of


@pytest.fixture
def mona(db):
    return make_moderator()


@pytest.fixture
def room(owner, other):
    """The other player has written twice in it."""
    room = room_with(owner, other)
    say(room, other, "A private matter")
    say(room, other, "You <b>fool</b>")
    return room


def report_message(user, text="You <b>fool</b>"):
    return signed_in(user).post(
        f"/report/?message={Message.objects.get(text=text).pk}", {"reason": "message"}
    )


def exported(user):
    return json.loads("".join(export.as_json(User.objects.get(pk=user.pk))))


def test_a_report_names_the_person_in_the_seat(duel, owner, other):
    answer = report(owner, duel, text=" Never rolls ")
    assert (answer.status_code, answer.json()["name"], answer.json()["handled_at"]) == (201, "bram", None)
    made = Report.objects.get()
    assert (made.group.player, made.reporter, made.text) == (other, owner, "Never rolls")
    assert (made.source_id, made.seat, made.reason) == (duel.game.id, 1, "stalling")


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"seat": 0}, 400),
        ({"seat": 2}, 400),
        ({"seat": -1}, 400),
        ({"seat": "1"}, 400),
        ({"reason": "message"}, 400),
        ({"text": "x" * 501}, 400),
        ({"text": "\x07"}, 400),
        ({"game": "nosuchgame"}, 404),
    ],
)
def test_a_bad_report_is_refused_and_stores_nothing(duel, owner, change, status):
    sent = {"game": duel.game.id, "seat": 1, "reason": "name"} | change
    assert (call(owner, "reports", **sent).status_code, ReportGroup.objects.count()) == (status, 0)


def test_there_is_nobody_to_report_in_a_computers_seat_on_one_device_or_in_a_private_game(
    table, owner, other
):
    assert report(owner, table).status_code == report(other, starting.local(owner)).status_code == 400
    assert call(other, "reports", game=start_daily(owner), seat=0, reason="name").status_code == 403


def test_a_repeat_adds_its_words_and_no_report(duel, owner):
    ids = {report(owner, duel, text=text).json()["id"] for text in ("Slow", "Slow", "", "And rude")}
    assert (len(ids), Report.objects.get().text) == (1, "Slow\nAnd rude")


def test_a_repeat_does_not_reopen_a_closed_report_for_a_week(duel, owner, other, mona, time_machine):
    report(owner, duel)
    decide(mona, other, outcome="none")
    report(owner, duel)
    assert Report.objects.count() == 1
    time_machine.move_to(timezone.now() + timedelta(days=8))
    report(owner, duel)
    assert ReportGroup.objects.filter(closed_at=None).count() == 1


def test_one_person_can_have_five_open_reports_of_a_player_and_send_twenty_a_day(owner, other, settings):
    settings.LUDO_RATE_LIMITS = False
    of_one = [report(owner, starting.start("duel", [owner, other])).status_code for _game in range(6)]
    of_many = [report(owner, starting.start("duel", [owner, guest(each)])).status_code for each in range(16)]
    assert (of_one, of_many) == ([201] * 5 + [429], [201] * 15 + [429])


def test_new_guests_share_their_networks_limit(duel, monkeypatch):
    monkeypatch.setitem(limits.ATTEMPTS, "reports from a network", (2, 3600))
    assert [report(guest(each), duel).status_code for each in range(3)] == [201, 201, 429]


def test_a_visitor_can_report_a_profile_and_becomes_a_guest_only_by_sending(client, other):
    assert "/report/?player=bram" in client.get("/players/bram/").text
    assert "/report/" not in signed_in(other).get("/players/bram/").text
    assert (client.get("/report/?player=bram").status_code, User.objects.count()) == (200, 1)
    page = client.post("/report/?player=bram", {"reason": "name"}, follow=True).text
    assert ("Thank you" in page, 'name="reason"' in page, 'name="block"' in page) == (True, False, True)
    assert Report.objects.get().reporter.is_guest
    assert 'name="reason"' not in client.post("/report/?player=bram", {"block": "on", "sent": ""}).text


def test_a_refused_form_keeps_what_was_typed(owner, other):
    answer = signed_in(owner).post("/report/?player=bram", {"text": "<i>My words"})
    assert (answer.status_code, "choose what is wrong" in answer.text) == (400, True)
    assert "&lt;i&gt;My words</textarea>" in answer.text


@pytest.mark.parametrize(
    "query",
    [
        "",
        "game=x",
        "game=%00&seat=1",
        "player=%00",
        "player=Guest-0001",
        "table=x",
        "tournament=x",
        "message=x",
    ],
)
def test_a_bad_address_finds_nothing(client, db, query):
    guest()
    assert client.get(f"/report/?{query}").status_code == 404


def test_a_guest_at_a_table_is_reported_by_the_name_that_they_typed(owner, stranger):
    code, elsewhere = table_of(owner), table_of(stranger)
    tables.sit(code, rude := guest(), name="Rude one")
    member = Member.objects.get(user=rude).pk
    assert signed_in(owner).get(f"/report/?table={elsewhere}&member={member}").status_code == 404
    signed_in(owner).post(f"/report/?table={code}&member={member}", {"reason": "name"})
    assert list(Report.objects.values_list("name", "group__player")) == [("Rude one", rude.pk)]


def test_a_reported_tournament_can_be_closed_from_its_hosts_reports(owner, other, mona):
    code = tournament_of(other, [])
    signed_in(owner).post(f"/report/?tournament={code}", {"reason": "name"})
    assert "Club night" in signed_in(mona).get(page_about(other)).text
    decide(mona, other, remove=Report.objects.get().pk)
    assert (stored(code).stopped, ReportGroup.objects.get().acted_on) == ("closed", True)


def test_only_someone_in_a_chat_can_see_or_report_its_message(room, owner, stranger):
    address = f"/report/?message={Message.objects.latest('id').pk}"
    assert address in signed_in(owner).get(f"/chat/{room.conversation_id}/").text
    answers = [signed_in(stranger).get(each, headers=SCRIPT) for each in (address, "/report/?message=99999")]
    assert (answers[0].status_code, answers[0].json()) == (403, answers[1].json())
    assert report_message(stranger).status_code == 403


def test_staff_see_the_message_as_it_was_and_nothing_else_of_the_chat(room, owner, other, mona):
    report_message(owner)
    writing.delete(opened(room, other), 2)
    page = signed_in(mona).get(page_about(other)).text
    assert "You &lt;b&gt;fool&lt;/b&gt;" in page
    assert not any(text in page for text in ("A private matter", room.name, "Remove the message"))


def test_a_moderator_can_remove_a_reported_message_once(room, owner, other, mona):
    report_message(owner)
    pages = [decide(mona, other, remove=Report.objects.get().pk).text for _time in range(2)]
    assert (said(room), "Nothing changed" in pages[1]) == (["A private matter"], True)
    assert LogEntry.objects.get().user == mona


def test_the_list_has_one_row_for_a_player_and_its_page_has_each_game(duel, owner, other, stranger, mona):
    report(owner, duel)
    report(owner, duel, reason="name")
    report(stranger, duel)
    report(other, duel, seat=0)
    client = signed_in(mona)
    assert "Reported players waiting: 2" in client.get("/admin/").text
    listed = client.get(LIST)
    assert [row.player for row in listed.context["cl"].result_list] == [other, owner]
    assert "stalling (2), name (1)" in listed.text
    assert client.get(page_about(other)).text.count(f"/admin/games/game/{duel.game.id}/change/") == 3


@pytest.mark.parametrize("outcome", ["bar", "rename", "suspend"])
def test_one_click_sanctions_the_player_and_records_who_did_it(duel, owner, other, mona, outcome):
    report(owner, duel)
    decide(mona, other, outcome=outcome)
    assert list(other.sanctions.values_list("kind", "reason")) == [(outcome, "I looked")]
    client = signed_in(mona)
    assert client.get(LIST).context["cl"].result_count == 0
    assert "Acted on, by mona" in client.get(f"{LIST}?state=closed").text


@pytest.mark.parametrize(
    ("outcome", "told"), [("none", "took no action"), ("bar", "has acted on your report")]
)
def test_the_reporter_hears_once_and_is_not_told_old_news_again(duel, owner, other, mona, outcome, told):
    client = signed_in(owner)
    moderation.impose(mona, owner, "bar", "An old matter")
    assert "An old matter" in client.get("/about/").text
    report(owner, duel)
    decide(mona, other, outcome=outcome, reason="Between us")
    page = client.get("/about/").text
    assert [text in page for text in (told, "An old matter", "Between us")] == [True, False, False]
    assert told not in client.get("/about/").text
    assert client.get("/api/v1/reports/").json()["results"][0]["handled_at"]


def test_a_second_decision_changes_nothing(duel, owner, other, mona):
    report(owner, duel)
    decide(mona, other, outcome="none")
    assert "Nothing changed" in decide(make_moderator("max"), other, outcome="suspend").text
    assert not other.sanctions.exists()


def test_a_report_that_came_after_the_page_was_opened_stays_open(duel, owner, other, stranger, mona):
    read = report(owner, duel).json()["id"]
    report(stranger, duel)
    decide(mona, other, outcome="none", last_read=read)
    assert [each.reporter for each in Report.objects.filter(group__closed_at=None)] == [stranger]


def test_a_moderator_cannot_read_reports_about_themselves_or_sanction_another(owner, mona):
    report(owner, starting.start("duel", [owner, mona]))
    assert signed_in(mona).get(page_about(mona)).status_code == 404
    decide(make_moderator("max"), mona, outcome="suspend")
    assert (mona.sanctions.count(), ReportGroup.objects.get().closed_at) == (0, None)


def test_staff_without_the_right_can_neither_read_nor_decide(duel, owner, other):
    report(owner, duel)
    clerk = User.objects.create_user("clerk", is_staff=True)
    assert signed_in(clerk).get(LIST).status_code == decide(clerk, other, outcome="none").status_code == 403
    assert Client().get(LIST).status_code == 302


def test_the_export_has_ones_own_reports_and_nothing_of_those_about_one(duel, owner, other, mona):
    report(owner, duel, text="My own words")
    decide(mona, other, outcome="none", reason="Seen it")
    assert [(each["name"], each["text"]) for each in exported(owner)["reports"]] == [("bram", "My own words")]
    assert not any(text in json.dumps(exported(other)) for text in ("My own words", "stalling", "Seen it"))


def test_a_report_outlasts_its_reporter_without_their_words_but_not_its_player(duel, owner, other, mona):
    report(owner, duel, text="My own words")
    deletion.erase(owner)
    assert list(Report.objects.values_list("reporter", "text")) == [(None, "")]
    assert "a deleted player" in decide(mona, other, outcome="none").text
    deletion.erase(other)
    assert (Report.objects.count(), LogEntry.objects.get().change_message) == (0, "")


def test_reports_by_and_about_a_guest_follow_them_into_an_account(duel, owner, other, stranger, mona):
    visitor = guest()
    theirs = starting.start("duel", [stranger, visitor])
    for reporter, game in ((stranger, theirs), (other, theirs), (owner, duel), (visitor, duel)):
        report(reporter, game)
    report(visitor, duel, seat=0)
    decide(mona, owner, outcome="none")
    merging.merge(visitor, other)
    left = Report.objects.order_by("id").values_list("reporter__username", "group__player__username")
    assert (list(left), ReportGroup.objects.count()) == (
        [("cleo", "bram"), ("ada", "bram"), ("bram", "ada")],
        2,
    )
    assert "your report about ada" in signed_in(other).get("/about/").text


def test_reports_go_half_a_year_after_they_are_dealt_with(duel, owner, other, mona, time_machine):
    report(owner, duel)
    report(other, duel, seat=0)
    decide(mona, other, outcome="none")
    time_machine.move_to(timezone.now() + timedelta(days=181))
    reporting.forget_old()
    assert Report.objects.get().reporter == other
