import json
from functools import reduce

from accounts.models import User
from core.personal_data import OnDeletion, declared
from players.services import deletion, export

STORED = {name: stored for table in declared("STORED") for name, stored in table.items()}
POINTERS = {
    f"{relation.related_model._meta.label}.{relation.field.name}": relation
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete
}


def test_every_field_that_points_at_a_user_is_in_the_table():
    assert set(POINTERS) == set(STORED)


def test_every_column_of_a_user_is_exported_but_the_passwords_hash(owner):
    """A new column is exported too. If it holds a secret, add it to NOT_EXPORTED."""
    data = json.loads("".join(export.as_json(owner)))
    columns = {field.name for field in User._meta.concrete_fields}
    assert columns - {*data["account"], *data["preferences"]} == {"password", "name_key", "browser_key"}
    assert sorted(data["account"]) == [
        "allowed_name",
        *("avatar", "date_joined", "device_avatars", "email", "groups", "has_news", "id", "is_active"),
        *("is_barred", "is_bot", "is_guest", "is_staff", "is_superuser", "language", "last_login"),
        *("last_seen", "nickname", "permissions", "username"),
    ]


def test_export_and_deletion_do_what_each_row_of_the_table_says(veteran):
    data = json.loads("".join(export.as_json(veteran)))
    rows = {}
    for name, stored in STORED.items():
        model, field = POINTERS[name].related_model, POINTERS[name].field.name
        keys = list(model.objects.filter(**{field: veteran}).values_list("pk", flat=True))
        assert keys, f"give the veteran a row in {name}"
        if stored.exported_at is not None:
            assert reduce(dict.get, stored.exported_at.split("."), data), f"{name} is not exported"
        rows[name] = model.objects.filter(pk__in=keys), field
    deletion.erase(veteran)
    for name, (left, field) in rows.items():
        assert left.exists() == (STORED[name].on_deletion is OnDeletion.ANONYMISED), name
        assert not left.filter(**{field: veteran.pk}).exists(), name
