from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game, Step
from games.services import actions
from tests import starting
from tests.games.playing import move, once_both_have_rolled, rig, roll, undo

LIST = "/admin/games/game/"


@pytest.fixture
def moderator(client, stranger):
    stranger.is_staff = True
    stranger.save()
    stranger.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(stranger)
    return client


def test_games_are_found_by_player_id_mode_day_and_status(moderator, table, duel, other):
    actions.resign(once_both_have_rolled(duel).game.id, other)
    yesterday = timezone.now() - timedelta(days=1)
    Game.objects.filter(id=table.game.id).update(created_at=yesterday)
    for query, expected in [
        ({}, [duel, table]),
        ({"q": " BRAM "}, [duel]),
        ({"q": table.game.id}, [table]),
        ({"q": "nobody"}, []),
        ({"mode__exact": "duel"}, [duel]),
        ({"day": yesterday.date()}, [table]),
        ({"day": "9999-12-31"}, []),
        ({"status": "playing"}, [table]),
        ({"status": "finished"}, [duel]),
        ({"status": "void"}, []),
    ]:
        assert list(moderator.get(LIST, query).context["cl"].result_list) == [t.game for t in expected], query


@pytest.mark.parametrize("query", [{"day": "soon"}, {"q": "\0"}, {"o": "5"}, {"dice__seed__startswith": "a"}])
def test_a_filter_that_the_list_does_not_offer_is_refused(moderator, table, query):
    assert moderator.get(LIST, query).status_code in (302, 400)


def test_the_list_takes_as_many_queries_for_many_games_as_for_one(moderator, table, owner):
    with CaptureQueriesContext(connection) as one:
        moderator.get(LIST)
    count = len(one)
    for _ in range(10):
        starting.against_computers(owner, "quick")
    with CaptureQueriesContext(connection) as many:
        moderator.get(LIST)
    assert len(many) == count


def test_a_game_shows_its_take_backs_and_its_dice_check_but_no_unrevealed_seed(admin_client, table):
    table = move(undo(move(roll(rig(table, 6)), 0)), 1)
    page = f"{LIST}{table.game.id}/change/"
    text = admin_client.get(page).text
    assert text.count('class="taken-back"') == 1
    assert "every die comes from the committed seed" in text
    assert table.game.dice.seed not in text
    Step.objects.update(token=3)
    assert "does not lead to the stored position" in admin_client.get(page).text


def test_not_even_a_superuser_can_change_or_delete_a_game(admin_client, table):
    for path in [f"{table.game.id}/change/", f"{table.game.id}/delete/", "add/"]:
        assert admin_client.post(LIST + path, {"post": "yes"}).status_code == 403
    assert admin_client.get(f"{LIST}%00/change/").status_code == 404
