from functools import partial

import pytest

from accounts.models import User
from games.services import actions
from players.services import merging
from skill.models import Performance, Skill
from skill.services import counting, ratings, scanning
from tests.lobby.test_races import at_once
from tests.skill.playing import play, seeded


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_each_game_counts_once_when_its_tasks_race_each_other_and_a_merge(owner):
    guest = User.objects.create(username="guest-1", is_guest=True)
    for player in (owner, guest, guest):
        actions.resign(play(seeded(player), choices=2).game.id, player)
    counts = [partial(counting.count, seat) for seat in Performance.objects.values_list("seat", flat=True)]
    at_once([*counts, partial(merging.merge, guest, owner), scanning.scan, scanning.scan, *counts])
    found = Skill.objects.get()
    assert (found.user, found.games) == (owner, 3)
    assert found.rating == ratings.history(owner.pk)[-1].estimate.rating
