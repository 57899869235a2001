"""Stores leagues in the tables that they last had, migrates, and compares. Import it on an empty database."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import User
from daily.models import MonthEntry
from rooms.models import FormerCode, Membership, Room
from rooms.services import joining

NOW_STORED_AS = {"League": Room, "FormerCode": FormerCode, "Membership": Membership, "MonthEntry": MonthEntry}

before = [("daily", "0005_no_database_defaults"), ("admin", "0003_logentry_add_action_flag_choices")]
old = MigrationExecutor(connection).migrate([*before, ("contenttypes", "0002_remove_content_type_name")]).apps


def make(model, /, **fields):
    return old.get_model(model).objects.create(**fields)


ada, bram, cleo = (make("accounts.User", username=name, is_staff=True) for name in ("ada", "bram", "cleo"))
make("daily.League", id=3, code="22222222", name="Shut", close_reason="Its name")
settled = {"ranked_by": "results", "ranked_before": {"2026-10": "accuracy"}, "settled_until": "2026-11-01"}
league = make("daily.League", id=7, code="33333333", name="دفتر", **settled)
make("daily.FormerCode", code="44444444", league=league)
make("daily.Membership", id=70, league=league, user=ada, is_owner=True, owner_is_news=True)
make("daily.Membership", id=71, league=league, user=bram, claim=1, ranking_is_news=True)
make("daily.Membership", id=72, league=league, user=cleo, left_at=timezone.now(), removed=True)
for place, user in enumerate([bram, None], 1):
    make("daily.MonthEntry", league=league, month="2026-10-01", user=user, places={"2026-10-31": place})
kind = make("contenttypes.ContentType", app_label="daily", model="league")
ada.user_permissions.add(make("auth.Permission", content_type=kind, codename="close_league"))
# The league numbered 8 has been deleted.
for number in "38":
    make("admin.LogEntry", user=ada, content_type=kind, object_id=number, action_flag=CHANGE)
stored = {name: list(old.get_model("daily", name).objects.order_by("pk").values()) for name in NOW_STORED_AS}

call_command("migrate", verbosity=0)

for name, model in NOW_STORED_AS.items():
    rows = [{field.replace("league", "room"): row[field] for field in row} for row in stored[name]]
    assert list(model.objects.order_by("pk").values(*rows[0])) == rows, name
assert [room.conversation.kind for room in Room.objects.all()] == ["room", "room"]
ada = User.objects.get(username="ada")
assert ada.get_all_permissions() == {"rooms.close_room"}
assert Permission.objects.filter(group__name="Moderators", content_type__model="room").count() == 2
assert not ContentType.objects.filter(model="league").exists()
closed, deleted = LogEntry.objects.order_by("id")
assert (closed.get_edited_object().name, deleted.get_admin_url()) == ("Shut", None)
new = joining.create(ada, "New")
assert (new.id, new.memberships.get().id) == (8, 73)
print("migrated")
