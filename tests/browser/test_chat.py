"""Chatting in a room, and beside a board."""

import re

from playwright.sync_api import expect

from chat.presentation import PAGE
from chat.services import conversations, writing
from games.services.loading import load
from lobby.services import seating
from tests.browser.audits import check_page, overlap
from tests.browser.conftest import PHONE
from tests.browser.network import LIVE, intercept
from tests.browser.table import CAN_ROLL, actions_sent, resize, shows, sit, visit_as
from tests.chat.talking import room_with, said, say, unread
from tests.games.playing import rig
from tests.live import until
from tests.lobby.sitting import start, table_of

LINES = "#chat-lines .chat-text"


def write(page, text):
    page.fill("#chat-text", text)
    page.press("#chat-text", "Enter")


def edges(page, selector):
    return page.locator(selector).evaluate("(element) => element.getBoundingClientRect().toJSON()")


def test_messages_arrive_once_through_a_double_tap_a_lost_answer_and_a_reload(visit, owner, other):
    room = room_with(owner, other)
    for number in range(PAGE + 5):
        say(room, owner, f"Earlier {number}")
    writer = visit_as(visit, other, room.get_absolute_url(), device=PHONE)
    reader = visit_as(visit, owner, room.get_absolute_url())
    reader.get_by_role("link", name="Older messages").click()
    expect(reader.locator(LINES)).to_have_count(PAGE + 5)
    reader.fill("#chat-text", "Half a thought")
    top = edges(reader, "#message-6")["top"] - edges(reader, "#chat-log")["top"]

    writer.fill("#chat-text", "Eight?")
    writer.get_by_role("button", name="Send", exact=True).dblclick()
    expect(reader.locator("#chat-spoken")).to_have_text(re.compile("bram.*Eight"))
    expect(reader.locator("#chat-heading .unread-count bdi")).to_have_text("1")
    expect(reader.locator("#chat-text")).to_have_value("Half a thought")
    assert abs(edges(reader, "#message-6")["top"] - edges(reader, "#chat-log")["top"] - top) < 2
    reader.get_by_role("button", name="New messages").click()
    until(lambda: reader.wait_for_timeout(0) or unread(room, owner) == 0)

    # The site gets the first of these, but no answer comes back. From then on, the page has no WebSocket.
    sending = re.compile(r"/chat/\d+/$")
    intercept(writer, sending, lambda route: route.abort())
    intercept(writer, sending, lambda route: route.fetch() and route.abort(), times=1)
    write(writer, "Or nine?")
    write(writer, "Or ten?")
    expect(writer.locator("#chat-unsent li").last).to_have_text(re.compile("Or ten.*Not sent yet"))
    writer.route_web_socket(LIVE, lambda socket: socket.close())
    writer.reload()
    expect(writer.locator("#chat-unsent li")).to_have_text([re.compile("Or ten.*Not sent yet")])
    writer.unroute(sending)
    for page in (writer, reader):
        expect(page.locator(LINES).last).to_have_text("Or ten?")
        assert (
            page.locator(LINES).all_inner_texts()[-3:]
            == said(room)[PAGE + 5 :]
            == ["Eight?", "Or nine?", "Or ten?"]
        )
    expect(writer.locator("#chat-unsent li")).to_have_count(0)

    for name in ["Pin", "Delete"]:
        reader.locator("#chat-lines summary").last.click()
        reader.get_by_role("button", name=name, exact=True).click()
        expect(reader.locator("#chat-pinned")).to_be_visible(visible=name == "Pin")
    expect(writer.locator(LINES).last).to_have_text("Or nine?")
    check_page(reader)
    assert reader.problems == []


def test_the_chat_covers_no_part_of_the_game_and_takes_none_of_its_keys(visit, owner, other):
    code = table_of(owner, other, seats=2, turn_seconds=None)
    table = rig(start(code), 1, 1, 1)
    first, second = (seat.user for seat in table.game.seats.order_by("index"))
    writing.send(conversations.open_as(seating.find(code).conversation_id, second), "Good luck")
    phone, desktop = sit(visit, table, first, device=PHONE), sit(visit, table, second)
    expect(phone.locator("#chat-toggle bdi")).to_have_text("1")
    phone.tap("#chat-toggle")
    expect(phone.locator("#chat-toggle .unread-count")).to_be_hidden()

    desktop.click("#chat-text")
    phone.tap(CAN_ROLL)
    desktop.wait_for_selector(CAN_ROLL)
    version = load(table.game.id).game.version
    desktop.keyboard.type("b u h 1 2")
    desktop.keyboard.press("Enter")
    expect(phone.locator(LINES).last).to_have_text("b u h 1 2")
    assert [each for each in actions_sent(desktop) if "/chat/" not in each] == []
    desktop.keyboard.press("Escape")
    desktop.keyboard.press("Space")
    shows(phone, version + 1)

    check_page(phone)
    for width, height in [(360, 640), (320, 568), (390, 844), (640, 360), (900, 600), (1280, 800)]:
        resize(phone, width, height)
        chat, board = edges(phone, "#chat"), edges(phone, "#pieces")
        assert chat["height"] > 130, width
        assert board["height"] > 180, width
        assert board["top"] >= 0, width
        assert max(chat["bottom"], board["bottom"]) <= height, width
        for part in ["#pieces", "#status", "#choices", "#dock"]:
            assert not overlap(chat, edges(phone, part)), (width, part)
    assert phone.problems == desktop.problems == []
