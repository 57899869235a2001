import operator
from typing import Any

from django.db import migrations, models
from django.db.models import Case, Count, F, OuterRef, Subquery, Value, When


def fill_in(apps: Any, schema_editor: Any) -> None:
    """A game that the first release started after it was migrated has no origin, and its seats no level."""
    games, seats = apps.get_model("games", "Game").objects, apps.get_model("games", "Seat").objects
    origin = Case(
        When(has_clock=True, then=Value("online-duel")),
        When(mode="daily", expires_at=None, then=Value("archive")),
        default=F("mode"),
    )
    games.filter(origin_key="").update(origin_key=origin, rated=F("has_clock"))
    games.filter(has_clock=False).update(turn_seconds=None)
    game = games.filter(id=OuterRef("game"))
    seats.filter(computer=True, level="").update(
        level=Subquery(game.values("level")), level_version=Subquery(game.values("level_version"))
    )


def fill_in_missed_turns(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects
    sized = games.filter(missed_turns__isnull=True).annotate(size=Count("seats"))
    for size in sized.values_list("size", flat=True).distinct():
        games.filter(id__in=sized.filter(size=size).values("id")).update(missed_turns=[0] * size)


def fill_in_first_captures(apps: Any, schema_editor: Any) -> None:
    """The first release did not keep them."""
    games, steps = apps.get_model("games", "Game").objects, apps.get_model("games", "Step").objects
    unknown = games.filter(first_captures__isnull=True).exclude(rules="house")
    for game_id, position in list(unknown.values_list("id", "position")):
        standing = steps.filter(game=game_id, taken_back_in=None).order_by("number")
        found = first_captures(list(standing.values_list("seat", "die", "before")), position)
        games.filter(id=game_id).update(first_captures=found)


def first_captures(steps: list[tuple[int, int, str]], last_position: str) -> list[int | None]:
    """From the positions' text alone, so that no later change to the engine changes this migration."""
    positions = [*(before for _seat, _die, before in steps), last_position]
    in_yard = [[row.split(",").count("-1") for row in text.split()[0].split("/")] for text in positions]
    firsts: list[int | None] = [None] * len(in_yard[0])
    for number, (seat, die, before) in enumerate(steps):
        _tokens, _turn, sixes, *turn_start = before.split()
        first = firsts[seat]
        if (die, sixes) == (6, "2"):
            # In a duel a third 6 takes back the two steps before it.
            if turn_start and first is not None and first >= number - 2:
                firsts[seat] = None
        elif first is None and any(map(operator.lt, in_yard[number], in_yard[number + 1])):
            firsts[seat] = number
    return firsts


class Migration(migrations.Migration):
    dependencies = [("games", "0008_delays")]

    operations = [
        migrations.AlterField("game", "turn_seconds", models.PositiveSmallIntegerField(null=True)),
        migrations.RunPython(fill_in),
        migrations.RunPython(fill_in_missed_turns),
        migrations.RunPython(fill_in_first_captures),
    ]
