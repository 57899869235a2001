"""Reviews, practice and the analysis board with two dice, three tries and six arms."""

import html
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict

from games.computers import levels
from games.computers.review import review
from games.engine.house import house_rules
from games.engine.plans import by_roll, end_of, every_order
from games.engine.turns import with_die
from games.services import actions, setups
from games.services.loading import load
from games.services.starting import new_dice, start
from study import position_links
from study.models import Review
from study.presentation.position import as_text
from study.services import reviews
from study.services.positions import LinkedPosition
from tests.accounts.signing import hidden_fields, signed_in
from tests.games.engine.playouts import playout, record_of
from tests.games.extended import begin
from tests.games.playing import move, play_to_the_end, roll

pytestmark = pytest.mark.django_db

TWO_DICE = "/analysis/?rules=two-dice&position=5,20/34,-1&die=6&second_die=3"
SIX_ARMS = "/analysis/?position=3,70/9,-1/5,-1/17,79/2,-1/11,-1&turn=5&near=5&die=6"


def follow(client, page, number):
    return client.get(
        html.unescape(re.findall(r'<li><a class="\w*" href="(/analysis/.*?)"', page.text)[number])
    )


@pytest.mark.parametrize(
    ("link", "moves"), [(TWO_DICE, 4), (SIX_ARMS, 2), ("/analysis/?rules=three-tries", 2)]
)
def test_the_analysis_board_rates_each_move_and_gives_a_reason_only_beyond_the_error(client, link, moves):
    board = client.get(link).context["board"]
    state = with_die(board.linked.state, board.linked.die)
    chances = levels.move_chances(state)
    assert len(board.moves) == moves
    assert board.moves[0].move.steps == levels.best_plan(state)
    for rated in board.moves:
        chance = chances[rated.move.die, rated.move.token]
        assert rated.move.chance == pytest.approx(100 * chance)
        assert bool(rated.reason) == (max(chances.values()) - chance > levels.master_error(state))
    assert client.get(board.link).context["board"].linked == board.linked


@pytest.mark.parametrize(
    ("house", "seats"),
    [
        ({"places": True, "goal": 1}, 6),
        ({"places": True, "dice": 2, "capture_bonus": True}, 4),
        ({"tries": 3, "capture_first": True, "third_six": "takes-back"}, 3),
    ],
)
def test_a_link_holds_all_of_a_position(house, seats):
    rules = house_rules(house=house, seats=seats, tokens=2)
    steps = [step for number in range(4) for step in playout(rules, seats, 2, bytes([number]) * 32)]
    unusual = [
        step
        for step in steps
        if list(step.before.finish_order) != sorted(step.before.finish_order)
        or (step.before.turn_start and step.before.captured != step.before.captured_before)
    ]
    assert unusual
    for step in steps[::40] + unusual[:10]:
        linked = LinkedPosition.with_dice(step.before, (step.die,))
        form = position_links.PositionForm(QueryDict(urlsplit(position_links.link(linked)).query))
        assert form.is_valid()
        read = form.position.checked().state
        assert read.with_roll(None) == step.before.with_roll(None)


def test_the_order_of_finishing_goes_on_through_a_move_an_edit_and_a_game(client):
    page = client.get("/analysis/?rules=family&position=3,9/56,56/56,56/5,6&finished=21&die=2")
    assert follow(client, page, 0).context["board"].linked.state.finish_order == (2, 1)
    assert 'name="finished" value="21"' in page.text
    begun = client.post("/analysis/play/", page.context["board"].fields | {"seat": 0})
    assert load(begun.url.split("/")[2]).state.finish_order == (2, 1)
    edited = client.get("/analysis/?rules=family&position=3,9/56,56/56,7/5,6&finished=21")
    assert edited.context["board"].linked.state.finish_order == (1,)
    for bad in ("25", "x"):
        assert (
            client.get(f"/analysis/?rules=family&position=3,9/56,56/56,56/5,6&finished={bad}").status_code
            == 400
        )


def test_two_dice_are_played_one_at_a_time_and_no_game_starts_between_them(client):
    page = client.get(TWO_DICE)
    first_steps = [(each.move.die, each.move.token) for each in page.context["board"].moves]
    between = follow(client, page, first_steps.index((3, 0)))
    assert "The 3 has been played, and the 6 is left." in between.text
    board = between.context["board"]
    assert (board.linked.state.tokens, board.linked.state.dice_left) == (((56, 20), (-1, -1)), (6,))
    assert 'id="play-on"' not in between.text
    for kept in ({}, {"keeps_die": "on"}):
        assert client.post("/analysis/play/", board.fields | {"seat": 0} | kept).status_code == 400
    after = follow(client, between, 0).context["board"].linked.state
    assert (after.tokens[0], after.turn, sorted(after.dice_left)) == ((56, 26), 1, [3, 6])


def test_passing_goes_through_the_three_tries(client):
    link, seen = "/analysis/?rules=three-tries&house=dice:2&position=-1,-1/5,9&die=2&second_die=4", []
    for _roll in range(3):
        link = client.get(link).context["board"].link_after_passing()
        state = client.get(link).context["board"].linked.state
        seen.append((state.turn, state.try_number))
    assert seen == [(0, 2), (0, 3), (1, 1)]


@pytest.mark.parametrize(("link", "dice"), [(TWO_DICE, (6, 3)), (SIX_ARMS, (6,))])
def test_a_game_is_played_on_from_the_position_with_its_dice_against_the_master(client, link, dice):
    board = client.get(link).context["board"]
    sent = board.fields | {"seat": board.linked.state.turn, "keeps_die": "on", "level": "master"}
    begun = load(client.post("/analysis/play/", sent).url.split("/")[2])
    assert (begun.state.tokens, begun.rolled.dice_left) == (board.linked.state.tokens, dice)


def test_other_rules_carry_the_tokens_to_the_other_board_and_back(client):
    sent = {"position": "4,52/56,50", "turn": 1, "die": 3, "rules": "classic", "seats": 5, "tokens": 2}
    larger = "4,78/-1,-1/82,50/-1,-1/-1,-1"
    assert f"position={larger}&turn=2&" in client.post("/analysis/rules/", sent).url
    back = sent | {"position": larger.replace("50", "70"), "turn": 2, "seats": 2}
    assert "position=4,52/56,50&turn=1&" in client.post("/analysis/rules/", back).url


def test_the_call_gives_the_masters_move_with_its_die(owner):
    line = {"preset": "two-dice", "tokens": [[5, 56], [34, -1]], "turn": 0, "die": [6, 3], "level": "master"}
    answer = signed_in(owner).post("/api/v1/analysis/", line, "application/json").json()
    assert (answer["token"], answer["die"], sorted(answer["chances"])) == (0, 3, ["3:0", "6:0"])


@pytest.mark.parametrize(("house", "seats"), [({"dice": 2}, 2), ({"tries": 3}, 2), ({}, 5)])
def test_a_finished_game_has_every_page_of_its_review(owner, house, seats):
    rules = house_rules(house=house | {"goal": 1, "head_start": 2}, seats=seats, tokens=2)
    begun = start(replace(setups.custom(owner, rules, seats, 2), shared_dice=new_dice(bytes(32))))
    game_id, client = play_to_the_end(begun.game.id, "easy").game.id, signed_in(owner)
    address = f"/games/{game_id}/"
    assert client.get(f"/api/v1{address}review/").status_code == 202
    data = reviews.work_out(game_id)
    steps = client.get(f"/api/v1{address}review/").json()["steps"]
    assert steps == data["steps"]
    assert ("best_die" in steps[0]) == (rules.dice == 2)
    assert data["mistakes"]
    for seat in {each["seat"] for each in data["mistakes"]}:
        own = {each["step"] for each in data["mistakes"] if each["seat"] == seat}
        page = client.get(f"{address}review/?seat={seat}").text
        assert set(map(int, re.findall(r'data-show="(\d+)"', page))) == own
        assert 'id="reason"' in client.get(f"{address}review/try/?seat={seat}&answer=1").text
    assert "in your latest game." in client.get("/habits/").text
    for step in range(2):
        assert client.get(f"{address}position/?step={step}", follow=True).context["board"].moves


def test_a_roll_is_one_mistake_which_costs_what_its_steps_lost():
    rules = house_rules("two-dice", {"head_start": 3}, seats=2, tokens=3)
    outcomes = playout(rules, 2, 3, bytes(32), mover=2)[:60]
    record = record_of(outcomes, bytes(32))
    data = review(record)
    losses = [[step["loss"] or 0 for step in data["steps"][at : at + 2]] for at in range(0, 60, 2)]
    costly = {number: sum(each) for number, each in enumerate(losses) if max(each) > data["error"]}
    assert [each["step"] // 2 for each in data["mistakes"]] == list(costly)
    assert [each["loss"] for each in data["mistakes"]] == pytest.approx(list(costly.values()), abs=1e-5)
    assert any(min(losses[number]) for number in costly)
    for each in data["mistakes"]:
        steps = by_roll(outcomes)[each["step"] // 2][each["step"] % 2 :]
        assert each["played"] == [[step.die, step.token] for step in steps]


@pytest.fixture
def missed(owner):
    """A game with a 3 and a 5. Token 2 could capture with the 3, and token 1 took both dice."""
    table = roll(begin(owner, None, faces=[[3, 5]], position="1,30,12,-1/7,-1,-1,-1 0 0"))
    return move(table, 0, die=5)


def ended(table, owner):
    reviews.work_out(actions.resign(table.game.id, owner).game.id)
    client = signed_in(owner)
    return lambda page="try/", **query: client.get(f"/games/{table.game.id}/review/{page}", query)


def test_a_mistake_shows_both_dice_of_both_moves(missed, owner):
    page = ended(move(missed, 0, die=3), owner)("").text
    assert "Roll 1: 3 and 5 for ada." in page
    assert "Played: token 1 with the 5 and then the 3" in page
    assert re.search(r"Better: [^<]*token 2 with the 3", page)
    assert (page.count('class="trail blue played"'), page.count('class="trail blue best"')) == (2, 2)


def test_a_roll_that_was_left_half_played_shows_only_the_die_that_was_played(owner):
    table = roll(begin(owner, None, faces=[[3, 5]], position="1,30,12,-1/7,-1,-1,-1 0 0"))
    ask = ended(move(table, 1, die=5), owner)
    assert "Played: token 2 with the 5<" in ask("").text
    assert "That is the move from the game." in ask(token="5:1").text


def test_try_again_takes_one_die_at_a_time_and_judges_every_way_to_play_the_roll(missed, owner):
    ask = ended(move(missed, 0, die=3), owner)
    question = ask()
    assert "Find the best way to play the 3 and the 5." in question.text
    mistake, data = question.context["retry"].mistake, Review.objects.get().data
    chances = {end_of(mistake.plan_of(moves)): chance for moves, chance in data["mistakes"][0]["plans"]}
    for plan in every_order(mistake.state):
        will_do = max(chances.values()) - chances[end_of(plan)] <= data["error"]
        retry = ask(token=as_text(plan)).context["retry"]
        assert (retry.is_found, retry.is_wrong, retry.score) == (will_do, not will_do, will_do)

    half = ask(**hidden_fields(question, "retry"), token="5:0")
    assert "The 3 is left to play." in half.text
    assert re.findall(r'name="token" value="(.*?)"', half.text) == ["5:0,3:0", "5:0,3:1", "5:0,3:2"]
    wrong = ask(**hidden_fields(half, "retry"), token="5:0,3:0")
    assert "That is the move from the game." in wrong.text
    assert 'value="5:0,3:1"' in wrong.text
    for before, score in [(half, 1), (wrong, 0)]:
        retry = ask(**hidden_fields(before, "retry"), token=as_text(mistake.best)).context["retry"]
        assert (retry.is_found, retry.score) == (True, score)
    tries = ["4:0", "3:3", "3:0,3:1", "3:0,5:0,5:0", "3:"]
    assert [ask(token=each).status_code for each in tries] == [400, 400, 400, 404, 404]
