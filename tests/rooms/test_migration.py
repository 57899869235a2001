"""Leagues as the last release stored them, with what staff had done to them, become rooms."""

import gzip
import json

import pytest

from tests.ludo_site.operating import in_shell, succeed
from tests.stored.test_stored import HERE, environment, rows_of

__all__ = ["environment"]

AFTERWARDS = """
import json
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from accounts.models import User
from daily.models import MonthEntry
from rooms.models import FormerCode, Membership, Room
from rooms.services import joining
ada = User.objects.get(username="ada")
found = {
    "daily_league": list(Room.objects.values()),
    "daily_formercode": list(FormerCode.objects.values()),
    "daily_membership": list(Membership.objects.values()),
    "daily_monthentry": list(MonthEntry.objects.values()),
    "rights": sorted(right for right in ada.get_all_permissions() if "room" in right or "league" in right),
    "moderators": User.objects.get(username="bram").has_perms(["rooms.view_room", "rooms.close_room"]),
    "log": [[each.change_message, each.get_admin_url()] for each in LogEntry.objects.filter(id__gte=900)],
    "stale": [each.model for each in ContentType.objects.all() if not each.model_class()],
    "next": joining.create(ada, "New").id,
}
print(json.dumps(found, default=lambda moment: moment.isoformat()))
"""


@pytest.mark.sqlite
def test_every_row_right_and_log_entry_of_a_league_is_its_rooms(environment, tmp_path):
    lines = list(map(json.loads, gzip.decompress((HERE / "site-0.2.jsonl.gz").read_bytes()).splitlines()))

    def stored(table, **wanted):
        return [row for row, _line in rows_of(table, lines) if wanted.items() <= row.items()]

    def insert(table, **row):
        at = next(
            at for at, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table
        )
        lines.insert(at + 1, [row[name] for name in lines[at]["fields"]])

    league, [kind] = stored("daily_league")[0], stored("django_content_type", model="league")
    [ada], [bram] = (stored("accounts_user", username=name) for name in ("ada", "bram"))
    closed = {
        "id": 7,
        "code": "22222222",
        "close_reason": "Its name",
        "ranked_before": {"2026-10": "results"},
    }
    insert("daily_league", **league | closed)
    insert("daily_formercode", code="33333333", league_id=7)
    stay = stored("daily_membership", user_id=ada["id"])[0] | {"league_id": 7}
    insert("daily_membership", **stay | {"id": 70, "is_owner": True, "owner_is_news": True})
    removed = {"id": 71, "user_id": bram["id"], "is_owner": False, "removed": True}
    insert("daily_membership", **stay | removed | {"left_at": stay["joined_at"]})
    [right] = stored("auth_permission", codename="close_league")
    insert("accounts_user_user_permissions", id=900, user_id=ada["id"], permission_id=right["id"])
    insert("accounts_user_groups", id=900, user_id=bram["id"], group_id=stored("auth_group")[0]["id"])
    entry = {"action_time": stay["joined_at"], "user_id": ada["id"], "content_type_id": kind["id"]}
    for number, league_id in [(900, "7"), (901, "8")]:
        about = {"object_id": league_id, "object_repr": "A league", "change_message": f"Closed {league_id}"}
        insert("django_admin_log", id=number, action_flag=2, **entry, **about)
    backup = tmp_path / "leagues.jsonl"
    backup.write_text("".join(json.dumps(line) + "\n" for line in lines))

    succeed(environment, "restore", backup)
    found = json.loads(in_shell(environment, f"exec({AFTERWARDS!r}, {{}})"))
    for table in ("daily_league", "daily_formercode", "daily_membership", "daily_monthentry"):
        before = [{name.replace("league", "room"): row[name] for name in row} for row in stored(table)]
        after = [{name: row[name] for name in before[0]} for row in found[table]]
        assert sorted(after, key=str) == sorted(before, key=str)
    assert len({room["conversation_id"] for room in found["daily_league"]}) == len(stored("daily_league"))
    assert (found["rights"], found["moderators"], found["next"]) == (["rooms.close_room"], True, 8)
    assert sorted(found["log"]) == [["Closed 7", "/admin/rooms/room/7/change/"], ["Closed 8", None]]
    assert not {"league", "formercode", "membership"} & {*found["stale"]}
