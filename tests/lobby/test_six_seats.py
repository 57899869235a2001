"""Tables of five and six, and tables under the rules that came with them."""

import re

import pytest

from games.engine.plans import is_real_choice
from games.models import Result
from games.services.loading import load
from lobby.services import seating, tables
from tests.accounts.signing import signed_in
from tests.games.playing import play_to_the_end
from tests.lobby.sitting import guest, start, table_of

pytestmark = pytest.mark.django_db


def test_six_sit_by_the_api_and_the_win_is_counted_and_the_colours_go_round(as_user, owner, other):
    def call(user, path, **body):
        return as_user(user).post(f"/api/v1/tables/{path}", body, "application/json")

    made = call(owner, "", seats=6, preset="party", house={"dice": 2, "captor": "goes-home"}).json()
    code = made["code"]
    assert (made["tokens"], call(other, f"{code}/sit/", seat=5).json()["you"]) == (3, 5)
    for number in range(4):
        tables.sit(code, guest(number), name=f"G{number}")
    ended = play_to_the_end(start(code).game.id)
    wins = [member.wins for member in seating.read(code).by_seat]
    assert wins == [int(seat.result == Result.WON) for seat in ended.seats] != [0] * 6
    page = signed_in(owner).get(f"/tables/{code}/").text
    colours = re.findall(r'id="seat-\d"[^>]*>\s*<svg class="icon (\w+)', page)
    assert colours == ["orange", "blue", "red", "gold", "green", "violet"]


def test_the_sixth_seat_moves_up_when_the_table_shrinks(owner, other):
    code = table_of(owner, seats=6, rules="party", tokens=3)
    tables.sit(code, other, seat=5)
    signed_in(owner).post(f"/tables/{code}/rules/", {"rules": "classic", "seats": 2})
    assert [member.user for member in seating.read(code).by_seat] == [owner, other]


def test_a_slow_table_of_five_with_two_dice_says_its_length_and_stops_at_a_real_choice(owner, other):
    code = table_of(owner, other, seats=5, rules="two-dice", turn_hours=24)
    assert "about 20 choices to make" in signed_in(owner).get(f"/tables/{code}/").text
    for number in range(3):
        tables.sit(code, guest(number), name=f"G{number}")
    assert is_real_choice(load(start(code).game.id).rolled)
