"""One round of each fault. How soon games go on is for `bin/faults` to say, on a quiet machine."""

import pytest

from tests.faults import scenes

pytestmark = pytest.mark.live

SHORT = scenes.Plan(games=50, rounds=1, down_seconds=1.5, think_seconds=0.5)


@pytest.mark.usefixtures("has_servers")
def test_fifty_games_lose_nothing_and_go_on_through_every_fault_of_the_stack():
    report = scenes.Report()
    scenes.on_the_stack(SHORT, report)
    assert len(report.stalls) == len(scenes.STACK_FAULTS)
    assert report.games >= 50
    assert report.table_games > SHORT.tables
    assert report.table_wins > 0
    assert report.shown_steps > 0


def test_fifty_games_lose_nothing_and_go_on_when_the_embedded_process_is_killed():
    report = scenes.Report()
    scenes.on_the_embedded_site(SHORT, report)
    assert report.games >= 50
    assert report.table_games > SHORT.tables
    assert report.table_wins > 0
    assert report.shown_steps > 0
    assert report.actions >= 200
