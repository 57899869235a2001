import io
from datetime import timedelta

import pytest
import segno
from django.test import Client

from accounts.models import User
from games.models import Game
from games.services.loading import load
from lobby.models import Invitation
from lobby.services import queue
from tests import starting
from tests.games.playing import wake

pytestmark = pytest.mark.usefixtures("later")


@pytest.fixture
def host(owner, as_user):
    return as_user(owner)


@pytest.fixture
def friend(other, as_user):
    return as_user(other)


@pytest.fixture
def link(host):
    return host.post("/invite/").url


def look(client, link):
    return client.post(f"{link}poll/", {"looking": ""})


def the_game():
    return Game.objects.get().get_absolute_url()


def test_a_link_preview_takes_no_seat(link, friend):
    for client in (Client(headers={"User-Agent": "WhatsApp/2"}), friend):
        assert '"og:title" content="ada invites you to a duel"' in client.get(link).text
        assert client.head(link).status_code == 200
        assert client.get(f"{link}poll/").status_code == 405
        assert look(client, link).json() == {"go": link}
    assert Invitation.objects.get().friend is None
    assert (Game.objects.count(), User.objects.count()) == (0, 2)


def test_a_post_takes_the_seat_with_no_account_and_both_go_to_the_duel(link, host, client, owner):
    assert client.post(link).url == the_game()
    assert look(host, link).json() == {"go": the_game()}
    assert host.get(link).url == client.post(link).url == the_game()
    assert {seat.user for seat in load(Game.objects.get().id).seats} == {
        owner,
        User.objects.get(is_guest=True),
    }


def test_the_host_cannot_take_their_own_seat(link, host):
    assert host.post(link).url == link
    assert Invitation.objects.get().friend is None


def test_a_latecomer_is_offered_the_game_to_watch_and_is_not_made_a_guest(link, friend, client):
    friend.post(link)
    page = client.post(link, follow=True).text
    assert "This seat is taken" in page
    assert the_game() in page
    assert not User.objects.filter(is_guest=True).exists()


def test_a_link_taken_hours_later_waits_for_its_host_with_no_clock(link, host, friend, later):
    later(timedelta(hours=5))
    assert "ada is away just now" in friend.get(link).text
    assert "The seat is yours" in friend.post(link, follow=True).text
    later(600)
    look(friend, link)
    assert not Game.objects.exists()
    assert "Duel with bram" in host.get("/").text
    assert look(host, link).json() == look(friend, link).json() == {"go": the_game()}


def test_a_page_in_the_background_learns_of_the_friend_but_starts_nothing(link, host, friend):
    host.post(f"{link}away/")
    friend.post(link)
    assert 'data-alert="bram is ready"' in host.post(f"{link}poll/").text
    assert not Game.objects.exists()
    assert host.post(link).url == the_game()


def test_no_duel_starts_with_a_friend_who_has_gone(link, host, friend, later):
    later(60)
    friend.post(link)
    later(7)
    assert "bram took the seat, but is away" in look(host, link).text
    assert look(friend, link).json() == {"go": the_game()}


def test_the_seat_is_held_until_its_taker_has_been_away_two_minutes(link, friend, stranger, as_user, later):
    later(60)
    friend.post(link)
    later(119)
    as_user(stranger).post(link)
    assert Invitation.objects.get().friend.username == "bram"
    later(2)
    as_user(stranger).post(link)
    assert Invitation.objects.get().friend == stranger
    assert look(friend, link).json() == {"go": link}


def test_a_duel_that_never_began_gives_the_link_back(link, host, friend, later):
    friend.post(link)
    later(31)
    void = wake(Game.objects.get().id).game
    assert void.ending == "void"
    look(host, link)
    assert friend.post(link).url == Game.objects.exclude(id=void.id).get().get_absolute_url()


def test_a_host_in_another_duel_is_not_given_a_second(link, host, friend, owner, stranger):
    starting.start("duel", [owner, stranger])
    assert friend.post(link).url == link
    assert "Finish the duel" in look(host, link).text
    assert Game.objects.count() == 1


def test_an_accepted_invitation_takes_its_players_out_of_the_queue(link, friend, owner, stranger):
    queue.join(owner)
    friend.post(link)
    assert queue.join(stranger).status == "waiting"


def test_a_link_lasts_24_hours(link, host, friend, later):
    later(timedelta(hours=24, seconds=-1))
    assert friend.get(link).status_code == 200
    later(1)
    assert friend.get(link).status_code == friend.post(link).status_code == 410
    assert look(host, link).json() == {"go": link}
    assert host.post("/invite/").url != link


def test_inviting_again_gives_the_same_link_until_it_is_taken(link, host, friend):
    assert host.post("/invite/").url == link
    friend.post(link)
    assert host.post("/invite/").url != link


def test_the_friend_can_give_up_the_seat_and_only_the_host_can_cancel(link, host, friend, client, later):
    later(60)
    friend.post(link)
    assert client.post(f"{link}withdraw/").status_code == 403
    friend.post(f"{link}withdraw/")
    assert "Take the seat" in client.get(link).text
    host.post(f"{link}withdraw/")
    assert client.get(link).status_code == client.post(link).status_code == 404


def test_cancelling_too_late_leads_to_the_duel(link, host, friend):
    friend.post(link)
    assert host.post(f"{link}withdraw/").url == the_game()


def test_a_suspended_hosts_link_is_dead(link, friend, owner):
    User.objects.filter(id=owner.id).update(is_active=False)
    assert friend.post(link).status_code == 404


def test_the_link_and_its_qr_code_use_the_public_address(link, host, settings):
    settings.LUDO_SITE_URL = "https://ludo.example"
    assert f'value="https://ludo.example{link}"' in host.get(link).text
    expected = io.BytesIO()
    segno.make_qr(f"https://ludo.example{link}", error="m").save(expected, "svg", light="#fff", omitsize=True)
    assert host.get(f"{link}qr.svg").content == expected.getvalue()


def test_the_host_is_warned_of_a_link_that_no_other_device_can_open(link, host):
    assert "only on this computer" in host.get(link, headers={"Host": "127.0.0.1:8000"}).text
    assert "only on this computer" not in host.get(link).text
