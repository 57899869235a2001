import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import tokens
from games.services import actions, slow_turns
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.playing import move, wake
from tests.games.slow import OPEN, slow_game
from tests.parts import draw, is_present


@pytest.fixture(autouse=True)
def _still(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def waiting_for(first, second, **options):
    return slow_game(first, second, rolls=(1, 1, 1), position=OPEN, **options)


def test_the_api_lists_the_games_that_wait_for_the_caller(client, owner, other, stranger):
    mine, theirs, over = waiting_for(owner, other), waiting_for(other, owner), waiting_for(owner, other)
    duel = starting.start("duel", [other, owner])
    actions.resign(over.game.id, other)

    def ask(user, turn="mine"):
        headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
        return client.get("/api/v1/games/", {"turn": turn}, headers=headers)

    (game,) = ask(owner).json()["results"]
    assert (game["id"], game["die"], game["turn_hours"]) == (mine.game.id, 1, 24)
    assert game["deadline"].startswith(mine.game.acts_at.isoformat()[:19])
    assert [each["id"] for each in ask(other).json()["results"]] == [duel.game.id, theirs.game.id]
    assert (ask(stranger).json()["results"], ask(owner, "yours").status_code) == ([], 400)


def test_your_turn_counts_them_all_and_lists_the_most_urgent_first(owner, other):
    later = [waiting_for(owner, other, hours=72).game.id for _game in range(3)]
    urgent, theirs = waiting_for(owner, other).game.id, waiting_for(other, owner).game.id
    client = signed_in(owner)
    part = draw(client, "turns").text
    assert 'data-turns="4"' in part
    places = [part.index(text) for text in (urgent, "24 hours left", later[0], "See them all")]
    assert places == sorted(places)
    assert theirs not in part
    assert [theirs in entry for entry in client.get("/").context["entries"]] == [True]
    assert [view.id for view, *_texts in client.get("/games/").context["unfinished"]][4:] == [theirs]


def test_the_next_game_is_offered_once_this_one_waits_for_someone_else(client, owner, other):
    this, that = waiting_for(owner, other), waiting_for(owner, other)
    assert "Next game" not in draw(signed_in(owner), "waiting", this.game.id).text
    move(this, 0)
    assert f'href="/games/{that.game.id}/"' in draw(signed_in(owner), "waiting", this.game.id).text
    assert "Next game" not in draw(client, "waiting", this.game.id).text


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(0.5, "3 days"), (30, "2 days 23 hours"), (1500, "47 hours"), (4250, "1 hour"), (4300, "20 minutes")],
)
def test_the_board_says_how_long_is_left(client, owner, other, time_machine, minutes, said):
    table = waiting_for(owner, other, hours=72)
    time_machine.shift(timedelta(minutes=minutes))
    assert f">{said} left<" in draw(client, "waiting", table.game.id).text


def test_a_player_is_at_the_board_only_while_looking_at_it(owner, other, stranger):
    game_id = waiting_for(owner, other).game.id
    for user, state in ((owner, "looking"), (other, "hidden"), (stranger, "looking")):
        draw(signed_in(user), "board", game_id, stamp="1", state=state)
    here = [is_present(user, slow_turns.board(game_id)) for user in (owner, other, stranger)]
    assert here == [True, False, False]


def test_the_replay_starts_after_the_viewers_last_choice(owner, other, stranger, time_machine):
    table = move(move(waiting_for(owner, other), 0), 0)
    time_machine.shift(timedelta(hours=24))
    page = wake(table.game.id).game.get_absolute_url()
    *starts, watchers = [
        signed_in(user).get(page).context["replay_from"] for user in (owner, other, stranger)
    ]
    assert ([json.loads(each)["number"] for each in starts], watchers) == ([1, 2], "")
