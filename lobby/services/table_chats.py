"""Who may read and write a private table's chat."""

from django.utils.translation import gettext_lazy as _

from chat.audiences import Audience
from lobby.services import seating


def audience(conversation_id: int) -> Audience | None:
    """Those who are seated. The first to sit is its owner, whoever is acting as host."""
    if (table := seating.TABLES.filter(conversation=conversation_id).first()) is None:
        return None
    found = seating.with_people(table)
    unseated = table.members.filter(seat=None, user__is_guest=True).exclude(name="")
    return Audience(
        title=_("Your table"),
        url=table.get_absolute_url(),
        names={member.user_id: member.called for member in found.seated},
        owner_id=found.seated[0].user_id if found.seated else None,
        former=dict(unseated.values_list("user", "name")),
    )
