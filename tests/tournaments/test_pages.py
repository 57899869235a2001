import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from games.services import actions
from tests.lobby.sitting import guest, table_of
from tests.parts import draw, is_present, news_for
from tests.tournaments import running
from tournaments.models import Entrant, Tournament
from tournaments.services import entries, hosting, matches, rounds
from tournaments.services.changes import place_of

FORM = {
    "title": "Club night",
    "format": "rounds",
    "rounds": "5",
    "seats": "4",
    "clock": "15",
    "rules": "blitz",
}


def text(answer):
    return " ".join(re.sub(r"<[^>]*>", " ", answer.text).split())


def poll(client, code, page=None):
    """Ask as this page would, or with none as an end screen."""
    return news_for(client, page) if page else draw(client, "next", code)


def test_a_visitor_hosts_one_and_sending_the_form_twice_makes_one(client, db):
    first, second = (client.post("/tournaments/new/", FORM) for _tap in range(2))
    made = Tournament.objects.get()
    assert first.url == second.url == made.get_absolute_url()
    assert (made.format, made.rounds, made.seats, made.turn_seconds, made.host.is_guest) == (
        "rounds",
        5,
        4,
        15,
        True,
    )
    assert not made.entrants.exists()


def test_a_start_time_is_read_in_the_browsers_zone(client, db, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, tzinfo=UTC))
    client.post("/tournaments/new/", FORM | {"starts_at": "2027-03-05T19:00", "behind": "-345"})
    assert Tournament.objects.get().starts_at == datetime(2027, 3, 5, 13, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"title": "  "}, "The tournament’s name: Please type a name."),
        ({"starts_at": "2020-01-01T10:00"}, "Start time: That time has passed."),
        ({"starts_at": "9999-12-31T23:59", "behind": "600"}, "up to 60 days from now"),
        ({"starts_at": "0001-01-01T00:00", "behind": "-600"}, "That time has passed."),
        ({"teams": "true"}, "A tournament cannot be played in teams."),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(client, db, change, complaint):
    answer = client.post("/tournaments/new/", FORM | change)
    assert (answer.status_code, Tournament.objects.count()) == (400, 0)
    assert complaint in text(answer)
    assert "<option selected>5</option>" in answer.text
    assert f'value="{change.get("starts_at", "")}"' in answer.text


def test_the_form_opens_for_someone_whose_last_rules_were_teams_or_for_three(as_user, owner):
    for query in ("", "?rules=classic&seats=3", "?rules=family&house=teams:true"):
        page = as_user(owner).get(f"/tournaments/new/{query}")
        assert page.status_code == 200
        assert re.search(r'name="seats" value="[24]" checked', page.text)
        assert 'value="teams"' not in page.text
        assert 'name="teams"' not in page.text


def test_opening_the_link_enters_nobody_and_a_code_in_capitals_finds_it(client, owner):
    code = running.tournament_of(owner, [])
    assert "Join the tournament" in text(client.get(f"/tournaments/{code.upper()}/", follow=True))
    assert not Entrant.objects.exists()


def test_typed_names_stay_text_on_every_page(as_user, owner):
    rogue, marked_up = guest(), '<i>"x"</i>'
    code = hosting.create(owner, hosting.Plan(marked_up, "knockout", running.short_rules(2), 2, 2)).code
    for user in (rogue, owner, *running.people(2)):
        entries.join(code, user, marked_up)
    pages = [as_user(owner).get(path) for path in ("/", "/tournaments/", f"/tournaments/{code}/manage/")]
    pages.append(as_user(rogue).get(f"/tournaments/{code}/"))
    hosting.start(code, owner)
    pages.append(as_user(owner).get(f"/tournaments/{code}/screen/"))
    for page in pages:
        assert "&lt;i&gt;&quot;x&quot;&lt;/i&gt;" in page.text
        assert "<i>" not in page.text


def test_a_page_fetches_the_results_only_when_they_have_changed(as_user, owner, other, later):
    code, client = running.tournament_of(owner, [other]), as_user(owner)
    page = client.get(f"/tournaments/{code}/")
    assert 'id="results"' not in poll(client, code, page).text
    later(20)
    assert "bram away" in text(poll(client, code, page))


@pytest.mark.parametrize(
    "path", ["/rules/", "/queue/", "/tables/{table}/", "/games/{duel}/", "/tournaments/{code}/"]
)
def test_any_page_keeps_an_entrant_present_and_calls_them_to_their_seat(
    as_user, duel, owner, other, later, path
):
    actions.resign(duel.game.id, other)
    code, client = running.tournament_of(owner, [owner, other]), as_user(owner)
    page = client.get(path.format(table=table_of(owner), duel=duel.game.id, code=code))
    later(60)
    news_for(client, page, "hidden")
    running.attend([other])
    hosting.start(code, owner)
    seat = f"/games/{running.running_games(code)[0]}/"
    assert f'href="{seat}">Go to it' in news_for(client, page).text
    assert client.get(f"/tournaments/{code}/").url == seat


def test_the_big_screen_stays_when_its_viewer_is_given_a_seat(as_user, owner, other):
    code, client = running.tournament_of(owner, [owner, other]), as_user(owner)
    screen = client.get(f"/tournaments/{code}/screen/")
    hosting.start(code, owner)
    assert poll(client, code, screen).go == "reload"
    screen = client.get(f"/tournaments/{code}/screen/")
    assert ("Being played now" in screen.text, "Go to it" in screen.text) == (True, False)


def test_end_screens_say_what_comes_next_and_lead_to_the_next_game(as_user, owner, later):
    everyone = running.people(4)
    code = running.started(owner, everyone)
    first, second = running.running_games(code)
    winner, other_winner = running.players_in(first)[0], running.players_in(second)[0]
    loser = running.win(winner)
    running.work()
    assert "You go on to the next round. 1 game to go" in text(as_user(winner).get(f"/games/{first}/"))
    assert "You are out of the tournament." in text(as_user(loser).get(f"/games/{first}/"))
    later(20)
    for user in (winner, loser):
        news_for(as_user(user), as_user(user).get(f"/games/{second}/"))
    assert [is_present(user, place_of(code)) for user in (winner, loser)] == [True, False]
    running.win(other_winner)
    running.work()
    assert f"Final: you play {other_winner.username}" in text(poll(as_user(winner), code))
    later(rounds.BREAK)
    running.attend(everyone)
    running.work()
    (final,) = running.running_games(code)
    assert f'href="/games/{final}/">Go to it' in as_user(winner).get(f"/games/{first}/").text
    actions.resign(final, other_winner)
    running.work()
    running.grade_all()
    running.work()
    assert "You have won the tournament!" in text(poll(as_user(winner), code))
    assert "You are number 2 of 4." in text(poll(as_user(other_winner), code))


def test_a_games_page_keeps_a_player_present_who_watches_the_others_play_on(as_user, owner, later):
    code = running.started(owner, running.people(4), "rounds", 4)
    (game,) = running.running_games(code)
    first = running.players_in(game)[0]
    page = as_user(first).get(f"/games/{game}/")
    actions.resign(game, first)
    later(60)
    news_for(as_user(first), page)
    assert is_present(first, place_of(code))


def test_whoever_has_no_moves_to_make_in_a_game_is_offered_the_way_back(as_user, owner):
    code = running.started(owner, running.people(4), "rounds", 4)
    (game,) = running.running_games(code)
    gone, playing, *_others = running.players_in(game)
    actions.resign(game, gone)

    def is_offered(user):
        return f'href="/tournaments/{code}/"' in as_user(user).get(f"/games/{game}/").text

    assert [is_offered(user) for user in (gone, owner, playing)] == [True, True, False]
    assert as_user(gone).get(f"/tournaments/{code}/").status_code == 200


def test_someone_whose_knockout_game_began_without_them_is_not_promised_a_seat(as_user, owner, later):
    *present, late = running.people(4)
    code = running.tournament_of(owner, [*present, late], seats=4)
    later(60)
    running.attend(present)
    hosting.start(code, owner)
    later(matches.WAIT)
    running.work()
    assert running.running_games(code)
    assert "You are out of the tournament." in text(poll(as_user(late), code))


def test_someone_with_a_bye_in_the_last_round_is_told(as_user, owner):
    everyone = running.people(3)
    code = running.started(owner, everyone, "rounds", rounds=1)
    (lucky,) = set(everyone) - set(running.players_in(*running.running_games(code)))
    assert "You have a bye in this round" in text(poll(as_user(lucky), code))


def test_someone_whom_the_host_removes_is_told(as_user, owner, other):
    code, client = running.tournament_of(owner, [other]), as_user(other)
    page = client.get(f"/tournaments/{code}/")
    assert (
        client.post(f"/tournaments/{code}/remove/", {"entrant": Entrant.objects.get().pk}).status_code == 403
    )
    as_user(owner).post(f"/tournaments/{code}/remove/", {"entrant": Entrant.objects.get().pk})
    assert "The host has removed you." in text(client.get(poll(client, code, page).go, follow=True))


def test_the_host_can_set_change_and_clear_the_time(as_user, owner):
    code, client = running.tournament_of(owner, []), as_user(owner)
    when = (timezone.now() + timedelta(days=1)).replace(second=0, microsecond=0)
    client.post(f"/tournaments/{code}/time/", {"starts_at": f"{when:%Y-%m-%dT%H:%M}"})
    answer = client.post(f"/tournaments/{code}/time/", {"starts_at": "teatime"}, follow=True)
    assert "That is not a date and a time." in text(answer)
    assert running.stored(code).starts_at == when
    client.post(f"/tournaments/{code}/time/", {"starts_at": ""})
    assert running.stored(code).starts_at is None


def test_a_second_tap_on_start_is_no_error(as_user, owner, other, stranger):
    code, client = running.tournament_of(owner, [other, stranger]), as_user(owner)
    client.post(f"/tournaments/{code}/start/")
    assert "already started" not in text(client.post(f"/tournaments/{code}/start/", follow=True))
    assert len(running.running_games(code)) == 1


@pytest.mark.parametrize(("format", "seats"), [("knockout", 2), ("rounds", 4)])
def test_the_page_takes_the_same_queries_at_any_size(client, owner, format, seats):
    counts = []
    for size in (4, 40):
        code = running.started(owner, running.people(size, f"of{size}-"), format, seats)
        with CaptureQueriesContext(connection) as queries:
            assert f"of{size}-{size - 1:03}" in client.get(f"/tournaments/{code}/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_viewers_who_share_the_results_each_get_their_own_row_language_and_the_names_of_now(as_user, owner):
    first, second = running.people(2)
    path = f"/tournaments/{running.started(owner, [first, second], 'rounds', rounds=1)}/"
    running.win(first)
    running.work()

    def own_row(user):
        page = as_user(user).get(path).text
        own = re.search(r'data-you="(\d+)"', page)[1]
        (row,) = (row for row in re.findall(r"<tr>.*?</tr>", page, re.S) if f'data-entrant="{own}"' in row)
        return row

    assert "p000" in own_row(first)
    assert "p001" in own_row(second)
    first.username = "renamed"
    first.save()
    assert "renamed" in own_row(first)
    assert "gave up" in as_user(owner).get(path).text
    # A request leaves its language active in the tests' thread.
    with translation.override("en"):
        assert "gave up" not in as_user(owner).get(path, headers={"Accept-Language": "es"}).text


def test_the_big_screen_counts_down_for_those_who_have_not_come(client, owner, later):
    everyone = running.people(4)
    code = running.tournament_of(owner, everyone)
    later(60)
    running.attend(everyone[:2])
    hosting.start(code, owner)
    later(10)
    path = f"/tournaments/{code}/screen/"
    assert re.search(r"Waiting for (p002, p003|p003, p002) · Seconds left: 50", text(client.get(path)))
    with translation.override("en"):
        assert re.search(r"p00\d، p00\d", client.get(path, headers={"Accept-Language": "ur"}).text)


def test_someone_who_is_out_sees_no_countdown(as_user, owner, later):
    code = running.started(owner, running.people(4))
    later(300)
    winners = [running.players_in(game)[0] for game in running.running_games(code)]
    loser, _other = map(running.win, winners)
    running.work()
    for wait in (0, rounds.BREAK):
        later(wait)
        timers = ['role="timer"' in poll(as_user(user), code).text for user in (loser, owner, winners[0])]
        assert timers == [False, True, True]


@pytest.mark.parametrize(
    ("chosen", "name"),
    [
        ({"rules": "blitz"}, "Blitz"),
        ({"rules": "blitz", "house": "places:true"}, "Blitz"),
        ({"rules": "hunter"}, "Hunter"),
        ({"rules": "classic"}, "Classic"),
        ({"rules": "blitz", "house": "goal:1"}, "House rules"),
    ],
)
def test_playing_for_places_at_tables_of_four_does_not_rename_the_rules(as_user, owner, chosen, name):
    client = as_user(owner)
    page = client.post("/tournaments/new/", FORM | chosen, follow=True)
    code = Tournament.objects.get().code
    for user in running.people(4):
        entries.join(code, user)
    hosting.start(code, owner)
    assert f"Tables of 4 · {name} ·" in text(page)
    assert f"Rules: {name}" in text(client.get(f"/games/{running.running_games(code)[0]}/"))
