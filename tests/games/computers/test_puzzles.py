import json

import pytest
from django.core.management import CommandError, call_command

from games.computers import advice, levels, puzzles
from games.engine.house import house_rules
from games.engine.rules import CLASSIC, DUEL
from games.engine.state import from_text
from games.engine.turns import choices, with_die


def lead(chances, best, state, die):
    return chances[best] - max(chances[token] for token in choices(state, die) if token != best)


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr(puzzles, "GAMES", [(CLASSIC, 2, 200)])


def test_the_command_finds_clear_puzzles_and_its_seed_decides_which(few_games, tmp_path):
    for name, seed in [("first", 1), ("again", 1), ("other", 2)]:
        call_command("make_puzzles", count=4, seed=seed, to=tmp_path / name)
    first, again, other = ((tmp_path / name).read_text() for name in ("first", "again", "other"))
    assert first == again != other
    found = [json.loads(line) for line in first.splitlines()]
    assert len(found) == 4
    for each in found:
        asked = advice.read_question(each["position"])
        assert each["chances"] == advice.advise(asked)["chances"]
        for depth, least in [(None, 0.02), (puzzles.DEEPER, 0.01)]:
            by_move = levels.move_chances(with_die(asked.state, asked.die), depth=depth)
            chances = {move.token: chance for move, chance in by_move.items()}
            assert lead(chances, each["best"], asked.state, asked.die) >= least


def test_a_move_that_a_deeper_search_does_not_confirm_makes_no_puzzle(few_games, monkeypatch):
    real = levels.move_chances

    def changes_its_mind(state, depth=None):
        return {move: 1 - chance if depth else chance for move, chance in real(state).items()}

    monkeypatch.setattr(levels, "move_chances", changes_its_mind)
    assert puzzles.make(1, seed=1) == []


def test_the_command_refuses_a_bad_count_or_file_before_it_starts(tmp_path):
    with pytest.raises(CommandError, match="--count"):
        call_command("make_puzzles", count=0, to=tmp_path / "set")
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("make_puzzles", to=tmp_path / "missing" / "set")


def test_a_puzzles_id_is_fixed_by_its_position_rules_and_die():
    text = "4,9,-1,-1/28,9,-1,-1 0 0"
    # Players' stored answers name these ids.
    assert puzzles.identity(from_text(CLASSIC, text), 6) == "211e7eae47f2"
    rules = [CLASSIC, DUEL, house_rules("family", seats=2)]
    assert len({puzzles.identity(from_text(each, text), die) for each in rules for die in (5, 6)}) == 6


@pytest.mark.parametrize(
    ("text", "die", "token"),
    [("4,20/36,-1 0 0", 6, 0), ("20,-1/9,-1 0 0", 6, 1), ("5,20/9,-1 0 0", 3, 0), ("2,20/9,-1 0 0", 3, 1)],
)
def test_the_obvious_move_captures_or_comes_out_or_gets_safe_or_runs(text, die, token):
    assert puzzles.obvious_move(from_text(CLASSIC, text), die) == token
