"""Everything stored about a player, as JSON. It holds no password hash, token digest or unrevealed seed."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder
from django.http import StreamingHttpResponse
from django.utils import timezone

from accounts.models import User
from core.personal_data import declared

FORMAT = 1


def download(user: User) -> StreamingHttpResponse:
    disposition = f'attachment; filename="ludo-{user.username}.json"'
    return StreamingHttpResponse(
        as_json(user), content_type="application/json", headers={"Content-Disposition": disposition}
    )


def as_json(user: User) -> Iterator[str]:
    """One JSON object, in pieces, so that a long history never sits in memory whole."""
    yield f'{{\n"format": {FORMAT},\n"exported_at": {json.dumps(timezone.now(), cls=DjangoJSONEncoder)}'
    for export in reversed(declared("export")):
        for name, section in export(user).items():
            yield f',\n"{name}": '
            if isinstance(section, Iterator):
                yield "["
                for number, item in enumerate(section):
                    yield (",\n" if number else "\n") + json.dumps(item, cls=DjangoJSONEncoder)
                yield "\n]"
            else:
                yield json.dumps(section, cls=DjangoJSONEncoder, indent=2)
    yield "\n}\n"
