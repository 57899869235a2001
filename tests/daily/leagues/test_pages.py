import csv
import io
import re
from urllib.parse import unquote

import pytest

from daily.presentation import spreadsheet
from daily.services.leagues import months, ranking
from rooms.services import joining, owning
from tests.accounts.signing import signed_in
from tests.daily.leagues.forming import tab_of
from tests.daily.playing import DAY, account, grade, resign, win
from tests.rooms.forming import room_of


def test_the_end_screen_shows_each_league_and_its_rank_once_the_accuracy_is_in(league, owner, other):
    room_of(other, owner, name="Family", ranked_by="results")
    grade(win(other, 5), 70)
    attempt, client = win(owner, 9), signed_in(owner)
    page = client.get(attempt.game.get_absolute_url()).text
    assert ("The office" in page, "Rank 1 of 2" in page, "Rank 2 of 2 · 1 point<" in page) == (
        True,
        False,
        True,
    )
    poll = f"/daily/accuracy/{attempt.game_id}/"
    assert f'hx-get="{poll}?leagues"' in page
    grade(attempt, 90)
    assert "Rank 1 of 2 · 2 points" in client.get(f"{poll}?leagues").text
    assert "daily-leagues" not in client.get(poll).text


def test_the_dailys_page_leads_a_visitor_to_rooms(day, client):
    assert 'href="/rooms/"' in client.get("/daily/").text


def test_each_address_of_a_league_shows_its_room(league, client, owner):
    ada, tab = signed_in(owner), tab_of(league)
    pages = {"/leagues/": "list", tab: "overview", f"{tab}members/": "members"}
    for path, name in pages.items():
        assert ada.get(path).templates[0].name.endswith(f"/{name}.html")
    assert f'action="/rooms/{league.code}/join/"' in client.get(tab).text
    new = owning.replace_link(league.code, owner).code
    assert ada.get(f"{tab}champions/?page=1").url == f"/leagues/{new}/champions/?page=1"


def test_only_the_owner_changes_the_ranking_and_only_to_one_that_there_is(league, owner, other):
    path = f"{tab_of(league)}ranking/"
    tries = [(other, "results"), (owner, "luck"), (owner, "results"), (owner, "results")]
    assert [signed_in(user).post(path, {"ranked_by": by}).status_code for user, by in tries] == [
        403,
        400,
        302,
        302,
    ]
    assert 'value="results" checked' in signed_in(owner).get(tab_of(league)).text
    assert "Rank each day by" not in signed_in(other).get(tab_of(league)).text


def test_the_page_says_how_its_own_ranking_is_scored(league, owner):
    client, home = signed_in(owner), tab_of(league)
    page = client.get(home).text
    assert all(text in page for text in ("ranked by accuracy", "plus 1, minus your rank", "best 20 days"))
    ranking.change(league.code, owner, "results")
    assert "ranked by result" in client.get(home).text


def test_a_days_row_leads_with_what_ranked_it(league, owner, other, stranger):
    joining.join(league.code, stranger)
    grade(win(owner, 9), 70)
    grade(win(stranger, 5), 99, choices=3, agreed=3)
    grade(resign(other), 100)
    page = signed_in(owner).get(tab_of(league)).text
    assert re.findall("<b>(.*?)</b>", page) == ["70.0", "Won in 5 rolls", "Resigned"]
    assert re.findall("<b>([^<]*)</b> <small>Too few choices", page) == ["Won in 5 rolls"]


@pytest.mark.parametrize("choices", [9, 10])
def test_a_player_whose_game_had_too_few_choices_is_told_as_soon_as_it_is_graded(day, owner, choices):
    attempt, client = win(owner), signed_in(owner)
    paths = [
        attempt.game.get_absolute_url(),
        f"/daily/accuracy/{attempt.game_id}/",
        "/daily/",
        "/players/ada/",
    ]

    def told():
        return {"too few" in client.get(path).text.lower() for path in paths}

    assert told() == {False}
    grade(attempt, 90, choices=choices)
    assert told() == {choices < 10}


@pytest.mark.parametrize(
    ("name", "stem"),
    [("دفتر کے دوست", "دفتر-کے-دوست"), ("हिंदी लीग", "हिंदी-लीग"), ("বন্ধুরা!", "বন্ধুরা"), ("../🎲", "league")],
)
def test_a_download_is_named_after_its_league_in_any_script(clock, name, stem):
    assert spreadsheet.filename(name, months.current()) == f"{stem}-2031-03.csv"


def test_each_page_marks_the_tab_that_it_is_under(league, owner, other):
    client, home = signed_in(owner), tab_of(league)
    tabs = dict.fromkeys(["", "days/today/", "months/2031-03/", "champions/"], "Daily") | {
        "members/": "Members"
    }
    for part, tab in tabs.items():
        assert re.findall("<a [^>]*aria-current[^>]*>(.*?)<", client.get(home + part).text) == [tab]


def test_days_and_months_go_back_to_the_leagues_first_and_never_ahead(league, clock, owner):
    clock.shift(30 * DAY)
    client, home = signed_in(owner), tab_of(league)
    first_day, first_month = (
        client.get(f"{home}days/2031-03-10/"),
        client.get(f"{home}?month=2031-03", follow=True),
    )
    for page in (first_day, first_month):
        assert ('rel="prev"' in page.text, 'rel="next"' in page.text) == (False, True)
    statuses = {"days/2031-04-10/": 404, "days/0001-01-01/": 200, "days/soon/": 404, "months/2031-05/": 404}
    statuses |= {"months/9999-12.csv": 404, "months/0000-01/": 400, "?month=": 400, "champions/?page=x": 400}
    assert {part: client.get(home + part).status_code for part in statuses} == statuses


def test_a_table_downloads_as_utf_8_with_each_days_points(day, clock, owner):
    league = room_of(owner, account("007"), name='Café "日本"\\/ & co')
    grade(win(owner), 80)
    answer = signed_in(owner).get(f"/leagues/{league.code}/months/2031-03.csv")
    assert unquote(answer["Content-Disposition"]) == "attachment; filename*=utf-8''café-日本-co-2031-03.csv"
    assert answer.content.startswith(b"\xef\xbb\xbfrank,name,points,days,2031-03-01,")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [
        (row["rank"], row["name"], row["points"], row["2031-03-09"], row["2031-03-10"]) for row in rows
    ] == [
        ("1", "ada", "1", "", "1"),
        ("", "'007", "0", "", ""),
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", "\t=1", "007", "1e5", "3-12", "TRUE", "may-12", "March1", "sep-1-20"]
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert spreadsheet.as_text(name) == f"'{name}"


def test_an_ordinary_name_is_left_alone():
    ordinary = ["ada", "may", "Martin", "trueman", "ada-12", "e5"]
    assert list(map(spreadsheet.as_text, ordinary)) == ordinary


def test_the_api_makes_joins_reads_lists_and_leaves(day, owner, other, stranger):
    ada, bram = signed_in(owner), signed_in(other)
    made = ada.post("/api/v1/leagues/", {"name": "Club"}, "application/json")
    code = made.json()["code"]
    about = {"code": code, "name": "Club", "url": f"http://testserver/leagues/{code}/", "owner": True}
    results = [{"rank": 1, "name": "ada", "points": 0, "days": 0}]
    assert (made.status_code, made.json()) == (
        201,
        about | {"month": "2031-03", "ranked_by": "accuracy", "results": results},
    )
    call = f"/api/v1/leagues/{code}/"
    assert (bram.get(call).status_code, bram.get(call).json()["code"]) == (403, "not_a_member")
    joined = [bram.post(f"{call}join/").json() for _call in range(2)]
    assert joined[0] == joined[1] == bram.get(call).json()
    assert [row["name"] for row in joined[0]["results"]] == ["ada", "bram"]
    assert ada.get("/api/v1/leagues/").json() == {"results": [about]}
    assert ada.get(f"{call}?month=2031-02").json()["results"] == []
    assert [ada.get(f"{call}?month={name}").status_code for name in ("2031-04", "2031-13", "x")] == [
        404,
        400,
        400,
    ]
    assert [ada.post(f"{call}leave/").status_code, ada.get(call).status_code] == [204, 403]


@pytest.mark.parametrize(
    "body",
    [{}, {"name": 7}, {"name": " "}, {"name": "n" * 51}, {"name": "\ud800"}, {"name": "a", "ranked_by": "x"}],
)
def test_the_api_refuses_a_bad_league_and_names_the_field(day, owner, body):
    answer = signed_in(owner).post("/api/v1/leagues/", body, "application/json")
    assert (answer.status_code, answer.json()["detail"].partition(":")[0]) == (
        400,
        [*body, "name"][len(body) - 1],
    )
    assert not owner.room_memberships.exists()


def test_the_api_asks_a_guest_for_an_account(league, client):
    guest = {"Authorization": f"Bearer {client.post('/api/v1/guests/').json()['token']}"}
    for path in ("/api/v1/leagues/", f"/api/v1/leagues/{league.code}/join/"):
        answer = client.post(path, {"name": "Club"}, "application/json", headers=guest)
        assert (answer.status_code, answer.json()["code"]) == (403, "needs_account")
