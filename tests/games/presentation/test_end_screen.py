from dataclasses import replace

import pytest

from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import from_text
from games.engine.turns import play
from games.models import Game
from games.presentation import words
from games.presentation.end_screen import EndScreen, how_it_ended
from games.presentation.standings import lead, squares_to_go
from games.presentation.story import Story
from games.services import actions, setups
from games.services.starting import start
from games.viewing import board_of, story_of, view_of
from study.models import Review
from tests import starting
from tests.accounts.signing import signed_in
from tests.games.engine.playouts import playout
from tests.games.playing import move, play_to_the_end, rig, roll, wake


def story(position, *steps, rules=CLASSIC):
    """Each step is a die and a token."""
    state, outcomes = from_text(rules, position), []
    for die, token in steps:
        outcomes.append(play(state, die, token))
        state = outcomes[-1].after
    return Story(outcomes)


def end_of(loaded, viewer):
    return board_of(loaded, viewer, ())["end"]


def podium(loaded, viewer):
    stands = end_of(loaded, viewer).podium
    return [(stand.rank, *(seat.colour for seat in stand.seats)) for stand in stands]


def finish(loaded, position):
    """Seat 0 plays the 1 that takes its first token home."""
    Game.objects.update(die=1)
    return move(rig(loaded, position=position), 0)


def test_the_turning_point_is_the_capture_that_the_loser_never_made_up_for():
    told = story("10,56/40,56 0 0", (1, 0), (1, 0), (4, 0), (2, None), (5, 0))
    turn = told.turning_point(0)
    assert (turn.number, turn.capture.captured, turn.deficit) == (2, ((1, 0),), 30)
    assert [told.captured_by(seat) for seat in (0, 1)] == [1, 0]


def test_a_capture_by_someone_far_ahead_turns_nothing_and_the_lead_that_was_kept_does():
    assert story("10,56/40,-1 0 0", (4, 0)).turning_point(0) is None
    turn = story("10,56/12,56 0 0", (3, 0), (4, 0), (5, 0), (1, 0), (2, 0)).turning_point(0)
    assert (turn.number, turn.capture, turn.deficit) == (2, None, 3)


@pytest.mark.parametrize(("preset", "seats"), [("nordic", 2), ("blitz", 3), ("family", 4), ("teams", 4)])
def test_the_turning_point_of_seeded_games_is_true_and_names_the_winner(owner, preset, seats):
    rules = house_rules(preset, seats=seats, tokens=2)
    blank, kinds = view_of(starting.local(owner, rules, seats, 2), owner), set()
    for number in range(25):
        steps = playout(rules, seats, 2, bytes([number]) * 32)
        winner = steps[-1].after.winner
        ranked = [
            replace(seat, rank=1 + (seat.index in steps[0].before.rivals(winner))) for seat in blank.seats
        ]
        end = EndScreen(replace(blank, state=steps[-1].after, seats=tuple(ranked)), Story(steps))
        race = next(at for at, step in enumerate(steps, 1) if not squares_to_go(step.after, winner))
        leads, turn = [0, *(lead(step.after, winner) for step in steps[:race])], end.turning_point
        assert ranked[winner].called in end.told
        if turn is None:
            assert min(leads) == 0
            continue
        before, after = leads[turn.number], leads[turn.number + 1 :]
        assert turn.deficit == -min(leads)
        kinds.add("capture" in end.told)
        if "capture" in end.told:
            assert steps[turn.number].captured
            assert after[0] - before > 12
            assert min(after) > before
        else:
            assert before <= 0 < min(after)
    assert kinds == {True, False}


def test_a_capture_that_a_third_six_took_back_is_not_counted_but_its_sixes_are():
    steps = [(6, 0), (6, 0), (6, None)]
    for rules, captures in [(DUEL, 0), (CLASSIC, 1)]:
        told = story("8,-1,-1,-1/40,-1,-1,-1 0 0", *steps, rules=rules)
        assert (told.captured_by(0), told.sixes(0), told.sixes(1)) == (captures, 3, 0)


def test_seats_with_no_place_stand_by_the_way_left_and_share_a_rank_if_level(owner):
    loaded = finish(starting.against_computers(owner, "quick"), "55,56/3,-1/52,56/3,-1 0 0")
    assert podium(loaded, owner) == [(1, "blue"), (2, "gold"), (3, "red"), (3, "green")]
    assert how_it_ended(view_of(loaded, owner)) == "Won by just 4 squares!"


def test_partners_stand_together_and_their_race_is_one(owner):
    loaded = start(setups.custom(owner, house_rules("teams", seats=4, tokens=2), 4, 2))
    loaded = finish(loaded, "55,56/3,56/56,56/56,56 0 0")
    assert podium(loaded, owner) == [(1, "blue", "gold"), (2, "red", "green")]
    assert how_it_ended(view_of(loaded, owner)) == "Won by 53 squares."


def test_nobody_is_crowned_where_nobody_won(owner):
    resigned = actions.resign(starting.against_computers(owner, "quick").game.id, owner)
    setup = setups.local(owner, house_rules("blitz", seats=3), 3)
    loaded = roll(rig(start(setup), position="55,56,0,0/1,1,1,1/2,2,2,2 0 0"), die=1)
    left = wake(actions.resign(loaded.game.id, owner).game.id)
    for loaded in (resigned, left):
        assert {stand[0] for stand in podium(loaded, owner)} == {None}
        assert not end_of(loaded, owner).is_celebrated
    assert words.headline(view_of(left, owner)) == "A computer wins in Blue’s seat"


@pytest.mark.parametrize(
    ("tokens", "line"),
    [
        ("53,56,56,56", "So close! Only 3 squares to go."),
        ("-1,9,56,56", "Good game. You brought 2 tokens home."),
        ("-1,-1,9,12", "That was a hard one. Better luck next time!"),
    ],
)
def test_a_loss_is_told_by_the_best_that_is_true_of_it(owner, other, duel, tokens, line):
    loaded = finish(duel, f"55,56,56,56/{tokens} 0 0")
    assert how_it_ended(view_of(loaded, other)) == line
    assert [end_of(loaded, each).is_celebrated for each in (owner, other)] == [True, False]


def test_a_capture_that_was_undone_is_not_in_the_story(owner, table):
    loaded = move(roll(rig(table, 4, position="10,20,-1,-1/40,-1,-1,-1 0 0")), 0)
    view = replace(view_of(loaded, owner), ending="resigned")
    assert EndScreen(view, story_of(view.id, view.version, view.state)).told.endswith("back 41 squares.")
    actions.undo(loaded.game.id, owner, loaded.game.version)
    assert end_of(actions.resign(loaded.game.id, owner), owner).told == ""


def test_the_page_tells_a_whole_games_story_from_its_log_and_asks_for_no_review(owner):
    loaded = starting.against_computers(owner, "quick")
    loaded = play_to_the_end(rig(loaded, 6, 3).game.id)
    page = signed_in(owner).get(loaded.game.get_absolute_url()).text
    for seat in range(4):
        assert f"<span>{loaded.steps().filter(seat=seat, die=6).count()} six" in page
    assert page.count("<polyline", page.index('id="story"')) == 4
    assert not Review.objects.exists()


def test_on_one_device_the_question_names_whoever_would_resign(owner):
    def asked(rules, turn, computers=()):
        loaded = start(setups.local(owner, rules, 3, 2, ["Ann", "Christopher", "Cy"], computers))
        return words.resign_question(view_of(rig(loaded, position=f"1,1/2,2/3,3 {turn} 0"), owner))

    blitz = house_rules("blitz", seats=3, tokens=2)
    assert asked(blitz, 1).startswith("Resign for Christopher? A computer takes the seat")
    assert asked(CLASSIC, 2) == "Resign for Cy? That ends the game for everyone."
    assert asked(CLASSIC, 2, [1, 2]) == "Resign for Ann?"
    assert asked(CLASSIC, 2, [2]) == "Wait for the turn of the player who wants to resign."
