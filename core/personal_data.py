"""Each app says what happens to a player's data in its own `personal_data.py`, which may define:

- `STORED`: each of its fields that points at a user, as a `Stored`. A test checks it against the models.
- `export(user)`: its sections of the export, by name, ready for JSON. A long list may be an iterator.
- `export_of_games(user, games)`: fields to add to exported games, as `{field: {game id: value}}`.
- `lock(users)`: lock the rows that others share, and that `merge`, `erase` or `standing_changed` will change.
- `signing_in(guest, account)`: the password is right, and the session has yet to change. This starts `merge`.
- `merge(guest, account)`: give the account what the guest has. The guest is then deleted.
- `erase(user)`: what deleting the user's row would not do by itself.
- `standing_changed(user)`: they have signed up, become a bot, or been barred, suspended or let back.
- `keeps_guests(since)`: a filter for guests who are not pruned, as what they are in was used since then.
- `in_staff_log(user)`: a `Q` for the entries of the admin's log that are about them.
- `badge(user)`: how many things wait for them, for the site's icon. It is asked as each push is sent.
- `news(user)`: what staff have done that they have yet to be told, once `User.has_news` is set.
- `answers(user)`: likewise, what staff have done that they asked for.

`merge`, `erase` and `standing_changed` run in one transaction, after `lock`.
"""

from enum import Enum
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from django.apps import apps


class OnDeletion(Enum):
    DELETED = "the row is deleted"
    ANONYMISED = "the row stays for other players, and no longer points at this one"


class Stored(NamedTuple):
    # The path to it in the export. None for what someone else did, and this player must not learn of.
    exported_at: str | None
    on_deletion: OnDeletion


def declared(name: str) -> list[Any]:
    """What each app defines under this name, in the order of INSTALLED_APPS."""
    paths = [f"{app.name}.personal_data" for app in apps.get_app_configs()]
    modules = [import_module(path) for path in paths if find_spec(path)]
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def call_each(name: str, *users: Any) -> None:
    for hook in declared(name):
        hook(*users)
