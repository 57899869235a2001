"""The calls for tournaments, and their shapes."""

from datetime import datetime
from itertools import groupby

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core import limits
from core.strict_json import Choice, Integer, Text
from games.api.contract import answers, body, caller
from games.api.serializers import Shape, WithRules, chosen_rules
from lobby.api.gatherings import Gathered, MayBePublic, answer, checked
from lobby.services import pairing
from tournaments.models import Format, Out, Status
from tournaments.presentation.now import entry_of, role_of
from tournaments.presentation.results import Results
from tournaments.services import entries, hosting
from tournaments.services.progress import read_to_show


class Moment(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if timezone.is_naive(value):
            raise serializers.ValidationError(
                _("It has no time zone. End it with Z for UTC, or with an offset such as +05:30.")
            )
        return super().enforce_timezone(value)


class NewTournament(WithRules, MayBePublic):
    name = Text()
    format = Choice(Format.values)
    rounds = Integer(
        min_value=1,
        max_value=hosting.MOST_ROUNDS,
        default=hosting.USUAL_ROUNDS,
        help_text="A knockout takes as many as it needs.",
    )
    seats = Choice(list(hosting.TABLE_SIZES))
    turn_seconds = Choice(list(hosting.CLOCKS), default=pairing.TURN_SECONDS)
    starts_at = Moment(default=None, allow_null=True, help_text="With its zone. Null waits for the host.")


class Entering(Shape):
    name = Text(required=False, allow_blank=True, help_text="What a guest is called in this tournament.")


class Removing(Shape):
    entrant = Integer(min_value=1, max_value=2**63 - 1, help_text="An `id` from `standings` or `removed`.")


class TournamentStanding(Shape):
    rank = serializers.IntegerField(
        source="standing.rank",
        help_text="Those who are level share one. At the end, nobody has 1 if there is no champion.",
    )
    name = serializers.CharField(source="entrant.name")
    points = serializers.IntegerField(
        source="standing.points", help_text="In a knockout, the rounds come through."
    )
    id = serializers.IntegerField(source="entrant.id")
    accuracy = serializers.FloatField(source="standing.accuracy", allow_null=True)
    accuracy_pending = serializers.BooleanField(
        source="is_being_graded", help_text="A finished game is not in `accuracy` yet."
    )
    out = serializers.ChoiceField(
        Out.values, source="entrant.out", allow_blank=True, help_text="Blank while in."
    )
    guest = serializers.BooleanField(source="entrant.guest", help_text="The name was typed by a guest.")
    bot = serializers.BooleanField(source="entrant.bot")


class RemovedEntrant(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class Tournament(Gathered):
    name = serializers.CharField()
    status = serializers.ChoiceField(Status.values)
    cancelled = serializers.BooleanField(source="stopped", help_text="It finished with no winner.")
    game = serializers.CharField(allow_null=True, help_text="The game in which the caller has moves to make.")
    rounds = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="The games of each round so far.",
    )
    standings = TournamentStanding(many=True)
    removed = RemovedEntrant(many=True, help_text="Those whom the host has removed. Only the host gets them.")
    you = serializers.IntegerField(allow_null=True, help_text="The caller's `id` in the standings.")
    is_host = serializers.BooleanField()
    starts_at = serializers.DateTimeField(allow_null=True)
    format = serializers.ChoiceField(Format.values)
    planned_rounds = serializers.IntegerField(allow_null=True)
    seats = serializers.IntegerField()
    turn_seconds = serializers.IntegerField()


TOURNAMENT = answers({200: Tournament}, 404, 409, 410)


@extend_schema(request=NewTournament, responses=answers({201: Tournament}))
@api_view(["POST"])
def new_tournament(request: Request) -> Response:
    """Make a tournament. The caller is its host, and plays only if they join."""
    wanted = body(request, NewTournament)
    rules, tokens = chosen_rules(wanted, wanted["seats"])
    given = {name: value for name, value in wanted.items() if name not in ("preset", "house")}
    plan = hosting.Plan(**given | {"rules": rules, "tokens": tokens})
    limits.check("new rooms and tournaments", request)
    return _shown(request, hosting.create(caller(request), plan).code, 201)


@extend_schema(responses=answers({200: Tournament}, 404, 410))
@api_view(["GET"])
@permission_classes([AllowAny])
def tournament(request: Request, code: str) -> Response:
    """A tournament as it stands. Asking keeps the caller present for 15 seconds."""
    entries.attend(request.user, code := checked(request, code, "tournaments"))
    return _shown(request, code)


@extend_schema(request=Entering, responses=TOURNAMENT)
@api_view(["POST"])
def join(request: Request, code: str) -> Response:
    """Enter it. 409 if it is full or has started, and 403 for someone whom the host has removed."""
    entries.join(code := checked(request, code), caller(request), **body(request, Entering))
    return _shown(request, code)


@extend_schema(request=None, responses=TOURNAMENT)
@api_view(["POST"])
def withdraw(request: Request, code: str) -> Response:
    """Leave it, and lose any game that one is playing in it."""
    entries.withdraw(code := checked(request, code), caller(request))
    return _shown(request, code)


@extend_schema(request=None, responses=TOURNAMENT)
@api_view(["POST"])
def start(request: Request, code: str) -> Response:
    """For the host: start it. 409 with fewer than two entrants, or if it has started."""
    hosting.start(code := checked(request, code), caller(request))
    return _shown(request, code)


@extend_schema(request=Removing, responses=TOURNAMENT)
@api_view(["POST"])
def remove(request: Request, code: str) -> Response:
    """For the host: take an entrant out and rank them last, even if they have left. 409 after the end."""
    hosting.remove(code := checked(request, code), caller(request), body(request, Removing)["entrant"])
    return _shown(request, code)


@extend_schema(request=Removing, responses=TOURNAMENT)
@api_view(["POST"])
def readmit(request: Request, code: str) -> Response:
    """For the host: let someone who was removed join again. 409 after the start."""
    hosting.readmit(code := checked(request, code), caller(request), body(request, Removing)["entrant"])
    return _shown(request, code)


@extend_schema(request=None, responses=TOURNAMENT)
@api_view(["POST"])
def cancel(request: Request, code: str) -> Response:
    """For the host: end it with no winner. Its running games become void."""
    hosting.cancel(code := checked(request, code), caller(request))
    return _shown(request, code)


def _shown(request: Request, code: str, status: int = 200) -> Response:
    so_far = read_to_show(code)
    results, own = Results(so_far), entry_of(so_far, request.user)
    is_host = role_of(so_far, request.user).is_host
    rounds = groupby(so_far.matches, lambda match: match.round)
    more: dict[str, object] = {
        "game": entries.game_to_play(request.user, code),
        "rounds": [[match.game_id for match in matches if match.game_id] for _round, matches in rounds],
        "planned_rounds": so_far.tournament.rounds,
        "standings": results.standings,
        "removed": results.removed if is_host else [],
        "you": own.pk if own and own.pk in so_far.entrants else None,
        "is_host": is_host,
    }
    return answer(request, Tournament, so_far.tournament, more, status)
