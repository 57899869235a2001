import re

import pytest

from accounts.models import User
from core import task_queue
from daily import personal_data, tasks
from daily.models import Attempt, Day
from daily.presentation import plots
from daily.services import rulings, scores
from games.models import Seat
from tests.daily.playing import DAY, at, begin, finish, grade, guest, lose, win
from tests.games.playing import play_to_the_end

BOARDS = [f"/daily/2031-03-10/leaderboard/{tab}" for tab in ("", "skill/", "week/")]


def test_page_views_make_no_guest_and_the_home_page_waits_for_no_screening(db, clock, unscreened, client):
    assert "Daily #1" in client.get("/").text
    assert not Day.objects.exists()
    for path in ["/daily/", "/daily/archive/", *BOARDS]:
        assert client.get(path).text.count("<h1") == 1
    assert client.get("/daily/today/play/").status_code == 405
    assert not User.objects.exists()


def test_one_tap_makes_a_guest_and_a_game_which_the_card_then_continues(day, client):
    assert "Sign in before you play" in client.get("/daily/").text
    first, second = client.post("/daily/today/play/"), client.post("/daily/today/play/")
    assert first.url == second.url == f"/games/{Attempt.objects.get().game_id}/"
    assert re.search(f'(?s)id="daily"[^>]* href="{first.url}">.*Continue today', client.get("/").text)


def test_a_refused_start_makes_no_guest(day, clock, client):
    clock.move_to(at(1, 0, 30))
    assert client.post("/daily/2031-03-10/play/").status_code == 409
    assert not User.objects.exists()


def test_after_midnight_the_card_offers_the_new_day_and_yesterdays_unfinished_game(day, clock, client, owner):
    game_id = begin(owner)
    client.force_login(owner)
    clock.move_to(at(1, 0, 1))
    page = client.get("/").text
    assert re.search(f'(?s)id="daily"[^>]* href="/games/{game_id}/">.*Finish yesterday', page)
    assert "Daily #2" in page
    assert "Play today’s game" in client.get("/daily/").text
    assert "23:59:00" in client.get("/daily/").text


def test_tomorrow_is_on_no_page_and_no_link_leads_to_it(day, client):
    tasks.publish_days()
    for path in ["/", "/daily/", "/daily/archive/", *BOARDS]:
        assert "/daily/2031-03-11" not in client.get(path).text
    for path in ["", "leaderboard/", "leaderboard/week/"]:
        assert client.get(f"/daily/2031-03-11/{path}").status_code == 404
    assert client.post("/daily/2031-03-11/play/").status_code == 404


def test_no_page_log_or_task_holds_an_unrevealed_seed(day, client, owner, caplog, monkeypatch):
    sent = []
    monkeypatch.setattr(task_queue, "after_commit", lambda *args, **options: sent.append(args))
    tasks.publish_days()
    User.objects.filter(id=owner.id).update(is_staff=True, is_superuser=True)
    client.force_login(owner)
    game_id = play_to_the_end(begin(owner)).game.id
    attempt = grade(Attempt.objects.get(), 80)
    paths = ["/", "/daily/", *BOARDS, f"/games/{game_id}/", f"/daily/accuracy/{game_id}/", "/players/ada/"]
    paths += [f"/api/v1{path}" for path in ["/daily/today/", *BOARDS, f"/games/{game_id}/record/"]]
    paths += ["/admin/daily/attempt/", f"/admin/daily/attempt/{attempt.id}/change/", "/admin/daily/flag/"]
    answers = [client.get(path) for path in paths]
    assert {answer.status_code for answer in answers} == {200, 286}
    everything = "".join(answer.text for answer in answers) + caplog.text + repr(sent)
    assert day.dice.commitment in everything
    assert not [each for each in Day.objects.all() if each.dice.seed in everything]


def test_the_end_screen_has_rank_plot_streak_and_a_text_that_gains_the_accuracy(
    day, clock, client, owner, other
):
    lose(owner)
    clock.shift(DAY)
    win(other, 50)
    attempt = win(owner, 64)
    client.force_login(owner)
    page = client.get(f"/games/{attempt.game_id}/").text
    for part in ['id="daily-rank">#2<', 'id="daily-streak">2<', 'class="yours"', "Won: 2. Lost: 0."]:
        assert part in page
    assert client.get(f"/daily/accuracy/{attempt.game_id}/").status_code == 204
    grade(attempt, 91.5)
    text = (
        f"🎲 Ludo Daily #2\n🏆 Won in 64 rolls\n{'⚪' * 9}🔵\n🎯 Accuracy 91.5\n🔥 2-day streak\n"
        "Same dice for everyone. Can you do better?\nhttp://testserver/daily/<"
    )
    assert text in client.get(f"/daily/accuracy/{attempt.game_id}/").text
    client.force_login(other)
    assert client.get(f"/daily/accuracy/{attempt.game_id}/").status_code == 404


def test_the_end_screen_explains_archive_and_spare_games(day, clock, client, owner):
    visitor = guest()
    win(owner)
    spare = win(visitor).game_id
    personal_data.merge(visitor, owner)
    Seat.objects.filter(user=visitor).update(user=owner)
    clock.shift(2 * DAY)
    client.force_login(owner)
    assert "Only one can count" in client.get(f"/games/{spare}/").text
    assert "/daily/2031-03-10/play/" in client.get("/daily/archive/").text
    address = client.post("/daily/2031-03-10/play/").url
    finish(address.split("/")[2])
    assert "from the archive" in client.get(address).text


def test_the_leaderboard_moves_between_days_and_links_replays_once_closed(day, clock, client, owner):
    game_id = win(owner).game_id
    assert game_id not in client.get(BOARDS[0]).text
    clock.shift(DAY)
    page = client.get(BOARDS[0]).text
    assert f"/games/{game_id}/review/" in page
    assert 'rel="next" href="/daily/today/leaderboard/"' in page
    assert f'rel="prev" href="{BOARDS[1]}"' in client.get("/daily/today/leaderboard/skill/").text


def test_only_the_player_sees_a_strikes_reason_and_it_stays_text(day, client, owner, other):
    attempt = win(owner)
    rulings.strike(attempt.id, "<b>Scouted</b> 100%")
    client.force_login(owner)
    for path in ["/daily/", BOARDS[0], f"/games/{attempt.game_id}/", "/players/ada/"]:
        assert "&lt;b&gt;Scouted&lt;/b&gt; 100%" in client.get(path).text, path
    client.force_login(other)
    for path in ["/daily/", BOARDS[0], "/players/ada/"]:
        assert "Scouted" not in client.get(path).text


def test_the_profile_plots_accuracy_over_time(day, clock, client, owner):
    for accuracy in (50, 75, 100):
        grade(win(owner), accuracy)
        clock.shift(DAY)
    assert 'points="30,58 171,33 312,8 "' in client.get("/players/ada/").text


@pytest.mark.parametrize("yours", [50, 56, 57, 130, scores.LOST + 1, scores.LOST + 228, scores.GAVE_UP])
def test_the_plot_holds_everyone_and_marks_you_once(yours):
    counts = {50: 1, 56: 5000, 57: 2, 130: 1, scores.LOST + 1: 3, scores.LOST + 228: 1, scores.GAVE_UP: 7}
    groups = plots.spread(counts, yours)
    assert [group.players for group in groups] == [5004, 4, 7]
    (bar,) = [bar for group in groups for bar in group.bars if bar.is_yours]
    assert bar.low <= yours % scores.LOST <= bar.high
    assert bar.height >= 4
