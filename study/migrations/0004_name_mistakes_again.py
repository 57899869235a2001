from typing import Any

from django.db import migrations

from games.computers import advice
from games.computers.reasons import reason
from games.engine.house import rules_of
from games.engine.rules import CLASSIC
from games.engine.state import State, from_text
from games.engine.turns import play


def kind_of(state: State, die: int, played: int, best: int) -> str:
    return reason((play(state, die, played),), (play(state, die, best),)).kind


def name_reviews_again(apps: Any, schema_editor: Any) -> None:
    """Habits add up the stored kinds, some of which were false. Every review so far is of one die."""
    database = schema_editor.connection.alias
    reviews = apps.get_model("study", "Review").objects.using(database)
    all_steps = apps.get_model("games", "Step").objects.using(database)
    for review in reviews.filter(data__mistakes__0__isnull=False).select_related("game").iterator():
        game, mistakes = review.game, {each["step"]: each for each in review.data["mistakes"]}
        tokens = from_text(CLASSIC, game.position).tokens
        rules = rules_of(game.rules, game.house, len(tokens), len(tokens[0]))
        for step in all_steps.filter(game=game, number__in=mistakes, taken_back_in=None):
            mistake = mistakes[step.number]
            best = mistake["chances"].index(max(each for each in mistake["chances"] if each is not None))
            mistake["kind"] = kind_of(from_text(rules, step.before), step.die, step.token, best)
        review.save(update_fields=["data"])


def name_puzzles_again(apps: Any, schema_editor: Any) -> None:
    for puzzle in apps.get_model("study", "Puzzle").objects.using(schema_editor.connection.alias):
        asked = advice.read_question(puzzle.position)
        puzzle.kind = kind_of(asked.state, asked.die, puzzle.lure, puzzle.best)
        puzzle.save(update_fields=["kind"])


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0003_redo_reviews_without_a_verdict"),
        ("games", "0012_reminders_and_running_clocks"),
    ]

    operations = [
        migrations.RunPython(name_reviews_again, migrations.RunPython.noop),
        migrations.RunPython(name_puzzles_again, migrations.RunPython.noop),
    ]
