from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path

from core.priorities import GAME, priority
from ludo_site.urls import urlpatterns as site_patterns

from .models import Entry, Row

TOKENS = Template(
    '<svg>{% for token in tokens %}<g id="t{{ forloop.counter }}" class="{{ token.colour }}" '
    'transform="translate({{ token.x }} {{ token.y }})"><circle r="16"/></g>{% endfor %}</svg>'
)


@priority(GAME)
def floor(request: HttpRequest) -> HttpResponse:
    """Load a session and its user, lock a row, update it, insert a row, and render 16 SVG tokens."""
    owner_id = request.user.pk
    with transaction.atomic():
        row, _ = Row.objects.select_for_update().get_or_create(
            owner_id=owner_id, defaults={"tokens": [0] * 16}
        )
        row.version += 1
        row.tokens[row.version % 16] += 1
        row.save(update_fields=["version", "tokens"])
        Entry.objects.create(row=row, version=row.version)
    tokens = [{"colour": "blue", "x": at % 15 * 40, "y": at // 15 % 15 * 40} for at in row.tokens]
    return HttpResponse(TOKENS.render(Context({"tokens": tokens})))


urlpatterns = [path("games/benchmarking/move/", floor), *site_patterns]
