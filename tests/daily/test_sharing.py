import json
from unittest import mock

import pytest

from daily.models import Attempt
from daily.presentation.sharing import share_of
from games.models import Step
from games.presentation.story import Story
from games.services.loading import load
from tests.daily.playing import begin, resign
from tests.games.playing import play_to_the_end, rig


def shared(attempt):
    share = share_of(attempt, 0, "https://ludo.example.org/daily/")
    return share.text, json.loads(share.picture)


def test_a_share_tells_who_led_and_is_the_same_whatever_the_dice_that_led_there(day, owner):
    loaded = play_to_the_end(rig(load(begin(owner)), 1, 2, 3).game.id)
    text, picture = shared(Attempt.objects.get())
    assert len(text.splitlines()[2]) == len(picture["leaders"]) == 10
    assert picture["leaders"][-1] == loaded.seats[loaded.game.winner].colour
    # Each roll with no move becomes another one. Only a 6 could have brought a token out.
    assert Step.objects.filter(token=None, die__lt=5, before__startswith="-1,-1,-1,-1/", seat=0).update(die=5)
    assert shared(Attempt.objects.get()) == (text, picture)


def test_a_resigned_game_shares_nothing_of_its_course(day, owner):
    text, picture = shared(resign(owner))
    assert text.splitlines()[:2] == ["🎲 Ludo Daily #1", "Resigned"]
    assert (len(text.splitlines()), picture["leaders"], picture["figures"]) == (4, [], [])


@pytest.mark.parametrize("figure", [["1", "Capture"], ["2", "Captures"]])
def test_the_pictures_label_agrees_with_its_number(day, owner, figure):
    with mock.patch.object(Story, "captured_by", return_value=int(figure[0])):
        assert shared(resign(owner))[1]["figures"] == [figure]
