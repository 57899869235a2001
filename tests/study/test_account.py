import re
from dataclasses import replace
from itertools import product

import pytest

from games.computers.review import review
from games.engine.house import house_rules
from games.engine.rules import CLASSIC
from games.viewing import view_of
from study.presentation.account import Account
from study.presentation.analysis import Analysis, usual_seat
from tests import starting
from tests.games.engine.playouts import playout, record_of


def account(view, result, start, dice, choices, lost, ending="home", by_hand=True, **seat):
    marks = {"start": start, "by_dice": dice, "by_choices": choices, "lost": lost}
    marks |= {
        "accuracy": 50 if by_hand else None,
        "choices": int(by_hand),
        "mean_loss": lost if by_hand else None,
    }
    view, seats = replace(view, rolls=100, ending=ending), [marks, *[{"lost": choices + lost}] * 3]
    return Account(view, replace(view.seats[0], result=result, **seat), {"seats": seats, "mistakes": []})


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
        (("lost", 0.5, -0.08, 0, 0), "resigned", "As far as the game went, the dice mattered more"),
        (("won", 0.5, 0.08, 0, 0), "resigned", "As far as the game went, the dice mattered more"),
        (("lost", 0.5, 0, 0, 0), "resigned", "Neither the dice nor the choices changed much."),
        (("won", 0.99, 0.01, 0, 0), "home", "Neither the dice nor the choices changed much."),
        (("lost", 0.5, -0.252, -0.248, 0.3), "home", "The dice and the choices mattered about equally."),
    ],
)
def test_one_sentence_names_the_larger_cause(table, owner, figures, ending, verdict):
    assert account(view_of(table, owner), *figures, ending).verdict().startswith(verdict)


def test_a_player_who_made_no_choice_is_neither_praised_nor_blamed_for_any(table, owner):
    won, lost = (
        account(view_of(table, owner), *figures, by_hand=False).verdict()
        for figures in [("won", 0.5, 0.1, 0.4, 0), ("lost", 0.5, -0.1, -0.4, 0.5)]
    )
    assert won == "You won mostly because of other players’ choices."
    assert lost == "You lost mostly because of the moves that were played for you."


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_verdict_agrees_with_the_figures_of_seeded_games(owner, seats):
    blank, said = view_of(starting.local(owner, CLASSIC, seats, 2), owner), set()
    for number, length in product(range(3), [1, 30, None]):
        seed = bytes([number]) * 32
        outcomes = playout(CLASSIC, seats, 2, seed)[:length]
        record = replace(record_of(outcomes, seed), winner=outcomes[-1].after.winner or 0)
        figures = review(record, weights=1)
        view = replace(blank, rolls=len(outcomes), ending="resigned" if length else "home")
        for seat, marks in zip(view.seats, figures["seats"], strict=True):
            seat = replace(seat, is_you=True, result="won" if seat.index == record.winner else "lost")
            verdict = Account(view, seat, figures).verdict()
            dice, choices, lost = marks["by_dice"], marks["by_choices"], marks["lost"]
            cause, other = (
                (dice, choices) if re.search("of the dice|the dice mattered", verdict) else (choices, dice)
            )
            claims = {
                "Neither": max(abs(dice), abs(choices)) < 0.04,
                "about equally": abs(abs(dice) - abs(choices)) < 0.03,
                "mostly|mattered more": abs(cause) > abs(other) and abs(cause) > 0.01,
                "You won": cause > 0 and seat.result == "won",
                "You lost": cause < 0 and seat.result == "lost",
                "your choices": marks["choices"] and lost > -choices / 2 - 0.01,
                "better choices": marks["choices"] and lost < max(each["lost"] for each in figures["seats"]),
                "other players": abs(choices + lost) > abs(choices) / 2 - 0.01,
            }
            made = {claim for claim in claims if re.search(claim, verdict)}
            assert made
            assert all(claims[claim] for claim in made), (verdict, marks)
            said |= made
    assert said >= {"Neither", "You won", "You lost"}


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
