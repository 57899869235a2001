from playwright.sync_api import expect

from rooms.models import Room
from tests.browser.audits import check_page
from tests.browser.conftest import PHONE


def test_two_guests_make_and_join_a_room_see_each_other_and_one_calls_the_other_from_the_home_page(visit):
    mum = visit("/rooms/", PHONE)
    mum.get_by_label("The room’s name").fill("Our <family>")
    mum.get_by_label("Your name").fill("Mum")
    mum.get_by_role("button", name="Make the room").dblclick()
    link = mum.get_by_label("Send this link").input_value()
    assert link.endswith(Room.objects.get().get_absolute_url())

    sam = visit(link, PHONE)
    sam.get_by_label("Your name").fill("Sam")
    sam.get_by_role("button", name="Join the room").click()
    expect(mum.locator("#who .here bdi")).to_have_text(["Mum", "Sam"])
    sam.goto("/")
    expect(mum.locator("#who .here bdi")).to_have_text(["Mum"])

    mum.get_by_role("button", name="Call everyone").dblclick()
    expect(mum.locator("#who")).to_contain_text("The next call can be in 10 minutes.")
    sam.get_by_role("link", name="Our <family> Mum is calling everyone to play.").click()
    expect(sam.locator("#room-call")).to_contain_text("Mum is calling everyone to play.")
    check_page(sam)
    assert mum.problems == sam.problems == []
