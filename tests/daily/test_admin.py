import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.models import Attempt
from tests.daily.playing import DAY, account, begin, board, check_the_books, grade, lose, win

LIST = "/admin/daily/attempt/"


@pytest.fixture
def moderator(client, stranger):
    stranger.is_staff = True
    stranger.save()
    rights = Permission.objects.filter(codename__in=["view_attempt", "strike_attempt", "view_flag"])
    stranger.user_permissions.set(rights)
    client.force_login(stranger)
    return stranger


def page_of(attempt):
    return f"{LIST}{attempt.id}/change/"


def test_a_moderator_strikes_and_restores_a_result_and_both_are_recorded(
    day, client, moderator, owner, other
):
    attempt = grade(win(owner, 50), 90)
    grade(win(other, 60), 80)
    for _click in range(2):
        client.post(page_of(attempt), {"reason": "Scouted"})
    assert board() == board("skill") == board("week") == [(1, "bram")]
    client.post(page_of(attempt), {"reason": "On appeal", "restore": "yes"})
    assert board() == board("week") == [(1, "ada"), (2, "bram")]
    assert list(LogEntry.objects.order_by("id").values_list("user", "change_message")) == [
        (moderator.id, "Struck the result: Scouted"),
        (moderator.id, "Restored the result: On appeal"),
    ]
    check_the_books()


@pytest.mark.parametrize("reason", ["", "   ", "x" * 301, "a\0b"])
def test_a_strike_needs_a_proper_reason(day, client, moderator, owner, reason):
    assert "errorlist" in client.post(page_of(win(owner)), {"reason": reason}).text
    assert board() == [(1, "ada")]


def test_an_unfinished_game_cannot_be_struck(day, client, moderator, owner):
    begin(owner)
    assert (
        "Nothing changed"
        in client.post(page_of(Attempt.objects.get()), {"reason": "Early"}, follow=True).text
    )
    assert not LogEntry.objects.exists()


def test_striking_takes_the_right_and_is_never_of_ones_own_result(day, client, moderator, owner):
    attempt = win(owner)
    assert client.post(page_of(win(moderator)), {"reason": "Mine"}).status_code == 403
    moderator.user_permissions.remove(Permission.objects.get(codename="strike_attempt"))
    assert client.post(page_of(attempt), {"reason": "Scouted"}).status_code == 403
    moderator.user_permissions.clear()
    assert client.get(page_of(attempt)).status_code == 403
    assert len(board()) == 2


def test_results_are_found_by_player_game_day_and_strike(day, clock, client, moderator, owner, other):
    first, second = win(owner), win(other)
    clock.shift(DAY)
    third = lose(owner)
    client.post(page_of(second), {"reason": "Scouted"})

    def found(**query):
        return list(client.get(LIST, query).context["cl"].result_list)

    assert found(q="ADA") == [third, first]
    assert found(q=second.game_id) == found(struck="yes") == [second]
    assert found(day="2031-03-10") == [second, first]
    assert found(q="nobody") == []


@pytest.mark.parametrize(
    "query",
    ["day__dice__seed__startswith=a", "game__dice__seed__gt=8", "day=never", "q=%00", "o=4", "kind__exact=x"],
)
def test_odd_addresses_neither_break_the_list_nor_ask_about_a_seed(day, client, admin_user, owner, query):
    win(owner)
    client.force_login(admin_user)
    assert client.get(f"{LIST}?{query}").status_code in (302, 400)


def test_not_even_a_superuser_can_see_days_or_delete_a_result(day, client, admin_user, owner):
    attempt = win(owner)
    client.force_login(admin_user)
    assert client.get("/admin/daily/day/").status_code == 404
    assert client.post(f"{LIST}{attempt.id}/delete/", {"post": "yes"}).status_code == 403
    assert {client.get(f"{LIST}{odd}/change/").status_code for odd in ("x", "9" * 30)} == {404}


def test_a_flag_leads_to_its_result_and_to_the_matching_game(day, client, moderator, owner, other):
    first, second = (grade(win(user), 80, choices=30) for user in (owner, other))
    assert page_of(first) in client.get("/admin/daily/flag/", {"kind__exact": "same_moves"}).text
    assert page_of(second) in client.get(page_of(first)).text


@pytest.mark.parametrize("address", [LIST, "/admin/daily/flag/"])
def test_a_longer_list_takes_no_more_queries(day, client, moderator, owner, other, address):
    def queries_after(*users):
        for user in users:
            grade(win(user), 80, choices=30)
        with CaptureQueriesContext(connection) as captured:
            client.get(address)
        return len(captured)

    assert queries_after(owner, other) >= queries_after(*map(account, ["dan", "eve", "fay"]))
