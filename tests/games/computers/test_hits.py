import pytest

from games.computers.hits import hit_chance
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.safety import threats
from games.engine.state import State
from games.engine.turns import FACES, choices, play
from tests.games.claims import chance_of_hit
from tests.games.computers.samples import position, real_choices
from tests.games.computers.test_reasons import house


@pytest.mark.parametrize(
    ("rules", "tokens", "chance"),
    [
        pytest.param(CLASSIC, "30,-1/1,56", 1 / 6, id="three squares ahead"),
        pytest.param(CLASSIC, "30,-1/1,20", 1 / 6 + 1 / 36 + 1 / 216, id="another token can take the 6s"),
        pytest.param(CLASSIC, "36,-1/1,56", 1 / 36, id="nine squares ahead"),
        pytest.param(CLASSIC, "30,-1/-1,56", 1 / 36, id="from the yard"),
        pytest.param(CLASSIC, "34,-1/5,56", 0, id="on a star"),
        pytest.param(DUEL, "30,29,29,56/1,56,56,56", 0, id="behind a blockade"),
        pytest.param(CLASSIC, "30,-1/14,56/1,56", 1 - (5 / 6) ** 2, id="two rivals"),
        pytest.param(
            house_rules(house={"safe": "none", "entry": "one-or-six"}, seats=2),
            "26,-1/-1,56",
            2 / 6,
            id="entry",
        ),
        pytest.param(house(dice=2), "30,-1/1,56", (11 + 2) / 36, id="one of two dice, or their sum"),
        pytest.param(house(dice=2), "37,-1/1,56", 2 / 36 + 1 / 36, id="only their sum"),
        pytest.param(
            house(dice=2, must_capture=True), "38,7/1,28", 15 / 36**2, id="a capture due on the way"
        ),
        pytest.param(house(dice=2, captor="goes-home"), "35,31/1,56", 4 / 36, id="a captor that goes home"),
        pytest.param(house(tries=3), "30,-1/-1,56", (1 - (5 / 6) ** 3) / 6, id="three tries"),
        pytest.param(house(capture_bonus=True), "36,29/1,56", 1 / 36 + 1 / 216, id="a roll for a capture"),
    ],
)
def test_the_chance_of_a_hit_counts_the_rolls_that_capture(rules, tokens, chance):
    assert hit_chance(position(f"{tokens} 0 0", rules), 0, 0) == pytest.approx(chance)


def test_a_rival_whose_last_token_out_goes_home_for_a_bonus_still_has_its_tries():
    state = position("29,-1/55,-1 0 0", house(dice=2, tries=3, home_bonus=True))
    assert hit_chance(state, 0, 0) == pytest.approx(chance_of_hit(state, 0, [0]))


def by_trying_every_move(state, seat):
    def after(die, token):
        outcome = play(state, die, token)
        if (seat, 0) in outcome.captured:
            return 1
        return by_trying_every_move(outcome.after, seat) if outcome.extra_roll else 0

    return sum(max(after(die, token) for token in choices(state, die) or [None]) for die in FACES) / 6


@pytest.mark.parametrize("rules", [CLASSIC, DUEL])
def test_it_agrees_with_playing_out_the_rivals_turn(rules):
    states = [state for state, _die in real_choices((rules, 2, 4)) if threats(state, 0, state.tokens[0][0])][
        ::3
    ]
    chances = [hit_chance(state, 0, 0) for state in states]
    assert chances == pytest.approx([by_trying_every_move(State(rules, s.tokens, 1), 0) for s in states])
    assert len(set(chances)) > 3
