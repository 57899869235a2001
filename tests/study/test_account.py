from dataclasses import replace

import pytest

from games.engine.house import house_rules
from games.viewing import view_of
from study.presentation.account import Account
from study.presentation.analysis import Analysis, usual_seat
from tests import starting


def account(view, result, start, dice, choices, lost, ending="home", **seat):
    marks = {"start": start, "by_dice": dice, "by_choices": choices, "lost": lost, "accuracy": 50}
    view = replace(view, rolls=100, ending=ending)
    return Account(view, replace(view.seats[0], result=result, **seat), {"seats": [marks], "mistakes": []})


@pytest.mark.parametrize(
    ("figures", "ending", "verdict"),
    [
        (("lost", 0.51, -0.19, -0.32, 0.4), "home", "You lost mostly because of your choices."),
        (("lost", 0.51, -0.52, 0.01, 0.1), "home", "You lost mostly because of the dice."),
        (("lost", 0.25, -0.05, -0.2, 0.02), "home", "You lost mostly because of other players’ choices."),
        (("won", 0.5, -0.1, 0.6, 0), "home", "You won mostly because of better choices."),
        (("won", 0.5, 0.9, -0.4, 0.5), "home", "You won mostly because of the dice."),
        (("lost", 0.5, -0.3, -0.1, 0.1), "resigned", "You lost mostly because of the dice."),
        (("lost", 0.5, 0.3, -0.1, 0.1), "resigned", "As far as the game went, the dice mattered more"),
        (("lost", 0.5, -0.1, -0.3, 0.3), "forfeit", "As far as the game went, the choices mattered more"),
    ],
)
def test_one_sentence_names_the_larger_cause(table, owner, figures, ending, verdict):
    assert account(view_of(table, owner), *figures, ending).verdict().startswith(verdict)


def test_a_watcher_is_told_of_the_person_by_name(table, other):
    view = view_of(table, other)
    assert usual_seat(replace(view, winner=1)) == 0
    assert account(view, "lost", 0.5, -0.5, 0, 0).verdict() == "ada lost mostly because of the dice."


def test_the_rounded_figures_add_up_and_the_bars_stay_on_their_scale(table, owner):
    rows = account(view_of(table, owner), "lost", 0.514, -0.948, 0.434, 0.1).rows()
    assert [row.figure for row in rows] == ["51%", "−94", "+43", "0%"]
    assert [row.is_cause for row in rows] == [False, True, False, False]
    assert [(row.x, row.width) for row in rows] == [(30, 36), (0, 66), (0, 30), (30, 1)]


def test_a_game_for_places_does_not_speak_of_winning_and_a_team_has_one_line(owner):
    def analysis(preset):
        view = view_of(starting.local(owner, house_rules(preset, seats=4), 4, 4), owner)
        marks = {"start": 0.5, "by_dice": 0, "by_choices": 0, "lost": 0, "accuracy": 50}
        return Analysis(view, [], {"start": [0.5] * 4, "steps": [], "seats": [marks] * 4, "mistakes": []}, 0)

    places, teams = analysis("family"), analysis("teams")
    assert (places.chance_is(), len(places.plots())) == ("Share of rivals to finish ahead of", 4)
    assert (teams.chance_is(), len(teams.plots())) == ("The team’s chance to win", 2)
    second = account(places.view, "lost", 0.5, 0.2, -0.03, 0.1, place=2)
    assert second.verdict() == "Blue’s place came mostly from the dice."
