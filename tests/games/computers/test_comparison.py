import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from training.evaluation.comparison import compare, par
from training.evaluation.matches import Size, player, wins

SIZE = Size(CLASSIC, 2, 2)


def test_taking_the_luck_out_agrees_with_a_plain_count_of_many_more_games():
    one, other = player("reference", SIZE), player("random", SIZE)
    score = compare(SIZE, one, other, deals=100)
    # A plain count of these 200 games would have a margin of 0.06, and that of 4,800 has one of 0.013.
    assert score.margin < 0.025
    assert score.mean == pytest.approx(wins(SIZE, one, other, 4800, seed=2) / 4800, abs=score.margin + 0.013)


@pytest.mark.parametrize("option", ["places", "teams", "home_bonus"])
def test_a_player_against_itself_on_the_same_dice_scores_par_exactly(option):
    size = Size(house_rules("blitz", {option: True, "goal": 1}, seats=4, tokens=2), 4, 2)
    score = compare(size, player("standard", size), player("standard", size), deals=5)
    assert (score.plain, score.mean) == pytest.approx((par(size), par(size)), abs=1e-3)
