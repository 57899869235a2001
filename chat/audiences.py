"""Who is in a conversation. The app that has a kind of conversation says so, with `@audience_for`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from accounts.models import User

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Audience:
    # The name and the address of the room or the table. Alerts show a lazy text in their own language.
    title: "StrOrPromise"
    url: str
    # Those who may read and write, by their ids, and what each is called.
    names: Mapping[int, str]
    # The owner may pin a message, and delete anyone's.
    owner_id: int | None
    # What people who have gone were called.
    former: Mapping[int, str] = field(default_factory=dict)

    def name_of(self, user: User) -> str:
        return self.names.get(user.pk) or self.former.get(user.pk) or user.username


# It takes a conversation's id. None means that nobody may read it.
Finder = Callable[[int], Audience | None]

FINDERS: dict[str, Finder] = {}


def audience_for(kind: str) -> Callable[[Finder], Finder]:
    def declare(find: Finder) -> Finder:
        FINDERS[kind] = find
        return find

    return declare
