import itertools
import re

from django.template.loader import render_to_string

from games.engine.rules import CLASSIC
from games.engine.turns import choices
from study.presentation.position import Position
from tests.games.computers.samples import position, real_choices


def drawn(text, die, **details):
    return render_to_string("study/_position.html", {"position": Position(position(text), die, **details)})


def test_choosing_gives_one_button_for_each_different_move_and_no_answer():
    page = drawn("4,-1,-1,56/28,9,-1,-1 0 0", 6, choosing=True)
    assert re.findall(r'value="(\d)" data-tokens="([\d ]+)"', page) == [("0", "0"), ("1", "1 2")]
    assert not re.search("best|played|%", page)


def test_a_marked_token_stands_for_those_on_its_spot():
    page = drawn("4,-1,-1,56/28,9,-1,-1 0 0", 6, best=2, played=0, chances={0: 0.25, 1: 0.314})
    assert re.findall(r'class="label (\w+)".*?>([\d.]+%)<', page) == [("played", "25.0%"), ("best", "31.4%")]
    assert "<button" not in page


def test_labels_stay_on_the_board_and_off_each_other():
    for state, die in real_choices((CLASSIC, 4, 4), 1)[::5]:
        labels = Position(state, die, chances=dict.fromkeys(choices(state, die), 0.5)).labels()
        assert all(43 <= x <= 557 and 17 <= y <= 583 for _move, (x, y) in labels)
        for (_, one), (_, other) in itertools.combinations(labels, 2):
            assert abs(one[0] - other[0]) >= 80 or abs(one[1] - other[1]) >= 30
