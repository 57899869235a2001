import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lobby.glicko import NEWCOMER, Skill, after_idling, after_playing, periods_until

skills = st.builds(Skill, st.floats(0, 3500), st.floats(20, 350), st.floats(0.02, 0.2))


def test_the_worked_example_in_glickmans_description():
    results = [(Skill(1400, 30, 0.06), 1), (Skill(1550, 100, 0.06), 0), (Skill(1700, 300, 0.06), 0)]
    skill = after_playing(Skill(1500, 200, 0.06), results)
    # The description rounds at every step, and so differs in the last place that it prints.
    assert skill.rating == pytest.approx(1464.06, abs=0.01)
    assert skill.deviation == pytest.approx(151.52, abs=0.01)
    assert skill.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_run_of_upsets_raises_the_volatility():
    assert after_playing(Skill(1500, 50, 0.06), [(Skill(2200, 50, 0.06), 1)] * 5).volatility > 0.0601


@settings(derandomize=True, deadline=None)
@given(skills, skills)
def test_a_win_never_costs_points_and_a_loss_never_earns_any(player, opponent):
    won, lost = (after_playing(player, [(opponent, score)]) for score in (1, 0))
    assert lost.rating <= player.rating <= won.rating
    assert 0 < won.deviation <= 350


def test_idleness_widens_the_deviation_up_to_a_newcomers():
    skill = Skill(1700, 60, 0.06)
    assert after_idling(skill, 1).deviation == pytest.approx(60.9, abs=0.01)
    assert after_idling(skill, periods_until(skill, 110)).deviation == pytest.approx(110)
    assert after_idling(skill, 10_000) == Skill(1700, NEWCOMER.deviation, 0.06)
