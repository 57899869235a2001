import pytest

from games.models import Game
from games.services import actions
from games.services.loading import load
from lobby.models import RatingChange, Table
from tests.games.playing import once_both_have_rolled, play_to_the_end
from tests.lobby.sitting import guest, start, table_of


@pytest.fixture
def call(as_user):
    def call(user, path, **body):
        return as_user(user).post(f"/api/v1/tables/{path}", body, "application/json")

    return call


def ask(client, code):
    return client.get(f"/api/v1/tables/{code}/").json()


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_table_has_the_published_shape(call, owner):
    made = call(guest(), "", seats=4, preset="teams", name=" Nani ")
    code = made.json()["code"]
    table = call(owner, f"{code}/sit/", name="ignored").json()
    person = {"present": True, "wins": 0, "bot": False}
    assert (made.status_code, len(code), table.pop("house")["teams"]) == (201, 8, True)
    assert table == {
        **{"code": code, "url": f"http://testserver/tables/{code}/", "host": 0, "you": 1, "game": None},
        "seats": [
            {"name": "Nani", "guest": True, **person},
            {"name": "ada", "guest": False, **person},
            None,
            None,
        ],
        **{"rules": "house", "tokens": 4, "turn_seconds": 30, "level": "standard", "by_consent": False},
    }


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"seats": 7}, "seats"),
        ({"preset": "teams", "seats": 6}, "teams"),
        ({"turn_seconds": 20}, "turn_seconds"),
        ({"preset": "teams", "seats": 3}, "teams"),
        ({"preset": "blitz", "level": "wizard"}, "level"),
        ({"name": "x" * 21}, "name"),
        ({"name": "a\u202eb"}, "name"),
    ],
)
def test_a_bad_table_gets_a_400_that_names_the_cause(call, db, body, named):
    answer = call(guest(), "", **{"seats": 4} | body)
    assert (answer.status_code, answer.json()["detail"].partition(":")[0], Table.objects.count()) == (
        400,
        named,
        0,
    )


def test_sitting_is_refused_when_the_table_is_full_the_seat_is_taken_or_a_game_runs(
    call, owner, other, stranger
):
    code = table_of(owner, seats=3)
    assert refusal(call(other, f"{code}/sit/", seat=0)) == (409, "seat_taken")
    assert refusal(call(other, f"{code}/sit/", seat=3)) == (400, "malformed")
    assert [call(other, f"{code}/sit/", **body).json()["you"] for body in ({}, {"seat": 2}, {})] == [1, 2, 2]
    call(stranger, f"{code}/sit/")
    assert refusal(call(guest(), f"{code}/sit/")) == (409, "table_full")
    call(stranger, f"{code}/leave/")
    start(code)
    assert refusal(call(stranger, f"{code}/sit/")) == (409, "game_running")


def test_only_the_host_starts_with_everyone_present_and_empty_seats_go_to_computers(
    call, as_user, owner, other, later
):
    code = table_of(owner, other, level="easy", turn_seconds=15)
    assert refusal(call(other, f"{code}/start/")) == (403, "not_host")
    later(16)
    assert refusal(call(owner, f"{code}/start/")) == (409, "not_present")
    assert [seat["present"] for seat in ask(as_user(other), code.upper())["seats"][:2]] == [False, True]
    game = load(call(owner, f"{code}/start/").json()["game"])
    assert [(seat.user, seat.level) for seat in game.seats] == [
        (owner, ""),
        (other, ""),
        (None, "easy"),
        (None, "easy"),
    ]
    assert (game.game.mode, game.game.turn_seconds, game.game.take_back) == ("table", 15, "never")
    assert refusal(call(owner, f"{code}/start/")) == (409, "game_running")


def test_a_table_keeps_the_score_and_another_seat_begins_with_the_teams_kept(client, owner, other, stranger):
    people = [owner, other, stranger, guest()]
    code = table_of(*people, rules="teams", tokens=2, turn_seconds=None)
    first = play_to_the_end(start(code).game.id)
    assert [seat["wins"] for seat in ask(client, code)["seats"]] == [
        seat % 2 == first.game.winner % 2 for seat in range(4)
    ]
    assert [seat.user for seat in start(code).seats] == [*people[1:], owner]


def test_when_the_host_leaves_or_stays_away_the_next_person_is_host(
    call, as_user, owner, other, stranger, later
):
    code = table_of(owner, other, stranger)
    later(60)
    assert ask(as_user(stranger), code)["host"] == 0
    later(61)
    assert ask(as_user(stranger), code)["host"] == 2
    assert ask(as_user(owner), code)["host"] == 0
    assert call(owner, f"{code}/leave/").json()["host"] == 2
    assert ask(as_user(other), code)["host"] == 1


def test_only_the_host_frees_a_seat(call, owner, other):
    code = table_of(owner, other)
    assert refusal(call(other, f"{code}/free/", seat=0)) == (403, "not_host")
    assert call(owner, f"{code}/free/", seat=1).json()["seats"][1] is None


def test_leaving_the_table_during_a_game_hands_the_seat_to_a_computer(call, owner, other):
    code = table_of(owner, other)
    game_id = start(code).game.id
    assert call(other, f"{code}/leave/").json()["seats"][1] is None
    assert [seat.left for seat in load(game_id).seats] == [False, True, False, False]


def test_nobody_is_put_under_two_clocks(call, owner, other):
    first, second = table_of(owner, other), table_of(owner, other)
    start(first)
    assert refusal(call(owner, f"{second}/start/")) == (409, "in_a_game")


@pytest.mark.parametrize(
    ("body", "is_bot", "rated"),
    [
        ({}, False, True),
        ({"turn_seconds": 60}, False, False),
        ({"turn_seconds": None}, False, False),
        ({"rules": "classic"}, False, False),
        ({}, True, False),
    ],
)
def test_only_a_duel_of_two_peoples_accounts_with_the_30_second_clock_is_rated(
    call, as_user, owner, other, body, is_bot, rated
):
    if is_bot:
        assert as_user(other).post("/api/v1/bot/").status_code == 204
    code = call(owner, "", **{"seats": 2, "rules": "duel"} | body).json()["code"]
    call(other, f"{code}/sit/")
    actions.resign(once_both_have_rolled(start(code)).game.id, other)
    assert (Game.objects.get().winner, RatingChange.objects.exists()) == (0, rated)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  नानी   जी ", "नानी जी"),
        ("<b>Tom</b>", "<b>Tom</b>"),
        ("ADA", "ADA (guest)"),
        ("a\u200bd a", "a\u200bd a (guest)"),
        ("ａｄａ", "ａｄａ (guest)"),
        ("\u0430da", "\u0430da (guest)"),
        ("Computer", "Computer (guest)"),
        ("आप", "आप (guest)"),
        ("\u200b", "Guest-0001"),
    ],
)
def test_a_guests_name_stays_text_cannot_pass_for_an_accounts_and_is_remembered(
    call, client, owner, typed, shown
):
    visitor = guest()
    code = call(visitor, "", seats=2, name=typed).json()["code"]
    assert call(visitor, "", seats=2).json()["seats"][0]["name"] == shown
    game_id = start(code).game.id
    assert client.get(f"/api/v1/games/{game_id}/").json()["seats"][0]["name"] == shown
    assert all("<b>Tom" not in client.get(path).text for path in (f"/games/{game_id}/", f"/tables/{code}/"))
