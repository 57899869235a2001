"""Everything stored about a player, as JSON. It holds no password hash, token digest or unrevealed seed."""

import json
from collections.abc import Iterator
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import timezone

from accounts import preferences
from accounts.models import User
from daily import personal_data as daily
from games.models import Step
from games.presentation.view import view_of
from games.services import history
from games.services.loading import load_many
from lobby import personal_data as matchmaking
from players.services import staff_log
from study.models import Review

ACCOUNT_FIELDS = [
    *("id", "username", "email", "date_joined", "last_login", "last_seen", "has_news", "language"),
    *("is_guest", "is_active", "is_barred", "is_staff", "is_superuser"),
]
STEP_FIELDS = ["number", "seat", "die", "token", "mover", "created_at", "taken_back_at"]
BATCH = 50


def download(user: User) -> StreamingHttpResponse:
    disposition = f'attachment; filename="ludo-{user.username}.json"'
    return StreamingHttpResponse(
        as_json(user), content_type="application/json", headers={"Content-Disposition": disposition}
    )


def as_json(user: User) -> Iterator[str]:
    """One JSON object, in pieces, so that a long history never sits in memory whole."""
    yield "{\n"
    for name, section in _sections(user).items():
        yield f'"{name}": {json.dumps(section, cls=DjangoJSONEncoder, indent=2)},\n'
    yield '"games": ['
    for number, game in enumerate(_games(user)):
        yield (",\n" if number else "\n") + json.dumps(game, cls=DjangoJSONEncoder)
    yield "\n]}\n"


def _sections(user: User) -> dict[str, Any]:
    sanctions = user.sanctions.order_by("id").values(
        "kind", "reason", "former_name", "created_at", "ended_at"
    )
    staff_actions = LogEntry.objects.filter(user=user).order_by("id")
    return {
        "format": 1,
        "exported_at": timezone.now(),
        "account": {
            **{name: getattr(user, name) for name in ACCOUNT_FIELDS},
            "groups": [group.name for group in user.groups.all()],
            "permissions": [permission.codename for permission in user.user_permissions.all()],
        },
        "preferences": {name: getattr(user, name) for name in preferences.FIELDS},
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified", "primary")),
        "api_tokens": list(user.api_tokens.order_by("id").values("name", "created_at")),
        "sanctions": list(sanctions),
        "staff_log": list(staff_log.about(user).order_by("id").values("action_time", "change_message")),
        # What a member of staff did to whom is about those others, and stays in the admin.
        "staff_actions": list(staff_actions.values("action_time", "content_type__model")),
        "daily": daily.export(user),
        "duels": matchmaking.export(user),
    }


def _games(user: User) -> Iterator[dict[str, Any]]:
    game_ids = list(history.seats(user).values_list("game_id", flat=True))
    for start in range(0, len(game_ids), BATCH):
        batch = game_ids[start : start + BATCH]
        reviews = dict(Review.objects.filter(game_id__in=batch).values_list("game_id", "data"))
        for loaded in load_many(batch):
            view = view_of(loaded, user)
            yield {
                **{
                    name: getattr(view, name)
                    for name in ("id", "mode", "rules", "level", "you", "winner", "ending", "assisted", "die")
                },
                "created_at": view.created_at,
                "finished_at": loaded.game.finished_at,
                "seats": [
                    {name: getattr(seat, name) for name in ("colour", "name", "computer", "result", "tokens")}
                    for seat in view.seats
                ],
                "dice": view.dice and {"commitment": view.dice.commitment, "seed": view.dice.seed},
                "steps": list(Step.objects.filter(game_id=view.id).order_by("id").values(*STEP_FIELDS)),
                "review": reviews.get(view.id),
            }
