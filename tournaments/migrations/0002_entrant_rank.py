from collections import defaultdict
from typing import Any

from django.db import migrations, models

from games.computers import review
from tournaments.formats import standings
from tournaments.formats.results import MatchResult


def settle_finished(apps: Any, schema_editor: Any) -> None:
    """Store the ranks that each finished tournament shows, except that nobody is first who won nothing."""
    database = schema_editor.connection.alias
    for tournament in (
        apps.get_model("tournaments", "Tournament").objects.using(database).filter(status="finished")
    ):
        out = dict(tournament.entrants.order_by("id").values_list("id", "out"))
        results, accuracy = _results(
            list(tournament.matches.order_by("round", "number").prefetch_related("players")), out
        )
        if tournament.format == "knockout":
            still_in = {entrant for entrant, why in out.items() if not why}
            rows = standings.of_knockout(out, results, still_in)
            finals = [result for result in results if result.round == tournament.rounds]
            may_win = still_in | {
                entrant for final in finals for entrant, place in final.places.items() if place
            }
        else:
            rows = standings.of_rounds(out, results)
            may_win = {row.entrant for row in rows if row.points}
        removed = {entrant for entrant, why in out.items() if why == "removed"}
        rows = standings.ranked(standings.put_last(rows, removed), accuracy)
        if not (
            tournament.stopped or any(row.rank == 1 and row.entrant in may_win - removed for row in rows)
        ):
            rows = standings.with_nobody_first(rows)
        for row in rows:
            tournament.entrants.filter(pk=row.entrant).update(rank=row.rank)


def _results(matches: list[Any], out: dict[int, str]) -> tuple[list[MatchResult], dict[int, float]]:
    own = defaultdict(list)
    for match in matches:
        for player in match.players.all():
            own[player.entrant_id].append(player)
    without_byes = {
        entrant
        for entrant, players in own.items()
        if all(each.seat is None for each in players)
        and (out[entrant] or any(each.match.ended_at and each.place is None for each in players))
    }
    results = []
    for match in matches:
        places = {player.entrant_id: player.place for player in match.players.all()}
        if len(places) == 1 and places.keys() <= without_byes:
            places = dict.fromkeys(places)
        results.append(MatchResult(match.round, match.number, places, match.going_on, bool(match.ended_at)))
    return results, {
        entrant: review.accuracy(sum(each.loss for each in players) / choices)
        for entrant, players in own.items()
        if (choices := sum(each.choices for each in players))
    }


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="entrant", name="rank", field=models.PositiveSmallIntegerField(null=True)
        ),
        migrations.RunPython(settle_finished, migrations.RunPython.noop),
    ]
