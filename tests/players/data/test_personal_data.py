import json
from functools import reduce

from accounts import preferences
from accounts.models import User
from players.personal_data import HOLDINGS, Fate
from players.services import deletion, export

POINTERS = {
    f"{relation.related_model._meta.label}.{relation.field.name}": relation
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete
}


def test_every_field_that_points_at_a_user_is_in_the_table():
    assert set(POINTERS) == set(HOLDINGS)


def test_every_column_of_a_user_is_exported_but_the_passwords_hash():
    exported = {*export.ACCOUNT_FIELDS, *preferences.FIELDS}
    assert {field.name for field in User._meta.concrete_fields} - exported == {
        "password",
        "name_key",
        "browser_key",
    }


def test_export_and_deletion_do_what_each_row_of_the_table_says(veteran):
    data = json.loads("".join(export.as_json(veteran)))
    rows = {}
    for name, holding in HOLDINGS.items():
        model, field = POINTERS[name].related_model, POINTERS[name].field.name
        keys = list(model.objects.filter(**{field: veteran}).values_list("pk", flat=True))
        assert keys, f"give the veteran a row in {name}"
        assert reduce(dict.get, holding.exported_at.split("."), data), f"{name} is not exported"
        rows[name] = model.objects.filter(pk__in=keys), field
    deletion.erase(veteran)
    for name, (left, field) in rows.items():
        assert left.exists() == (HOLDINGS[name].on_deletion is Fate.ANONYMISED), name
        assert not left.filter(**{field: veteran.pk}).exists(), name
