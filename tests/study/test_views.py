import pytest

from games.computers.review import WEIGHTS_VERSION
from games.engine import verify
from games.presentation.replay import Replay
from games.presentation.view import view_of
from games.services import actions
from games.services.loading import load
from study.models import Review
from study.presentation.analysis import Analysis
from study.services import reviews
from tests import starting
from tests.games.playing import play_to_the_end, rig, roll, wake


@pytest.fixture
def finished(owner):
    table = starting.start("one-opponent", [owner, None], shared_dice=starting.new_dice(bytes(range(32))))
    return play_to_the_end(table.game.id, "easy")


@pytest.mark.parametrize("path", ["review/", "review/analysis/"])
def test_a_game_that_is_still_being_played_has_no_review(client, duel, path):
    assert client.get(f"/games/{duel.game.id}/{path}").status_code == 409
    assert not Review.objects.exists()


def test_a_review_is_queued_once_and_again_if_its_task_was_lost(
    client, finished, time_machine, django_capture_on_commit_callbacks
):
    def tasks_sent():
        with django_capture_on_commit_callbacks() as callbacks:
            assert client.get(f"/games/{finished.game.id}/review/analysis/").status_code == 204
        return len(callbacks)

    assert (tasks_sent(), tasks_sent()) == (1, 0)
    time_machine.move_to(Review.objects.get().queued_at + 2 * reviews.RETRY)
    assert tasks_sent() == 1


def test_the_page_lists_the_viewers_costliest_choices_worst_first(client, finished, owner):
    data = reviews.work_out(finished.game.id)
    assert Review.objects.get().weights_version == WEIGHTS_VERSION
    client.force_login(owner)
    listed = client.get(f"/games/{finished.game.id}/review/").context["analysis"].costliest
    own = [
        grade["loss"] for step, grade in zip(finished.steps(), data["steps"], strict=True) if step.seat == 0
    ]
    assert [choice.loss for choice in listed] == [
        100 * x for x in sorted(filter(None, own), reverse=True)[:5]
    ]
    assert all(choice.is_mistake == (choice.loss > 1) and choice.played != choice.best for choice in listed)


@pytest.mark.parametrize(
    ("marks", "verdict"),
    [
        ([(90, -0.1), (80, 0.1)], "You played better; Goldie rolled better."),
        ([(70, 0.2), (80, 0.1)], "Goldie played better; you rolled better."),
        ([(80, 0.1), (80, 0.1)], "Play was even; the dice were even."),
        ([(None, 0.1), (80, 0.1)], "There were too few choices to tell luck from skill."),
    ],
)
def test_one_sentence_sums_a_game_up(table, owner, marks, verdict):
    seats = [{"accuracy": accuracy, "luck": luck} for accuracy, luck in marks]
    analysis = Analysis(view_of(table, owner), [], {"start": [0.5, 0.5], "steps": [], "seats": seats})
    assert analysis.verdict() == verdict


def test_moves_that_the_clock_played_do_not_count_for_accuracy(duel, owner, time_machine):
    table = roll(roll(rig(duel, 1, 1, 6, 6, 2)))
    time_machine.move_to(table.game.acts_at)
    wake(table.game.id)
    actions.resign(table.game.id, owner)
    data = reviews.work_out(table.game.id)
    assert data["steps"][3]["best"] is not None
    assert data["seats"][0]["accuracy"] is None


def test_a_game_resigned_before_any_roll_can_be_reviewed(client, table, owner):
    actions.resign(table.game.id, owner)
    reviews.work_out(table.game.id)
    assert "too few choices" in client.get(f"/games/{table.game.id}/review/").text


def test_each_seats_faces_are_counted_beside_the_expected_count(table, owner):
    table = load(roll(wake(roll(rig(table, 2, 5, 2)).game.id)).game.id)
    blue, gold = Replay(view_of(table, owner), list(table.steps())).tallies()
    assert (blue.counts, blue.expected, gold.counts) == ([0, 2, 0, 0, 0, 0], 2 / 6, [0, 0, 0, 0, 1, 0])


def test_the_downloaded_record_verifies(client, finished):
    answer = client.get(f"/games/{finished.game.id}/record/")
    assert answer["Content-Disposition"].startswith("attachment")
    verify.check(verify.read(answer.content))
