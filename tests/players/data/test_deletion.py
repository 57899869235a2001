import io

from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.core.management import call_command

from accounts.models import Sanction, User
from daily.models import Attempt, Day
from games import tasks
from games.models import DiceSequence, Game, Seat
from games.services import discarding
from games.services.loading import load
from players.services import deletion, moderation
from rooms.models import Room
from tests import starting
from tests.accounts.signing import PASSWORD, become_guest, signed_in
from tests.games.playing import once_both_have_rolled
from tests.ludo_site.histories import make_moderator, resigned_daily
from tests.rooms.forming import room_of


def test_an_account_is_deleted_only_with_its_password(owner):
    here, there = signed_in(owner), signed_in(owner)
    for data in ({}, {"password": "wrong"}):
        assert here.post("/accounts/delete/", data).context["form"].errors
    assert get_user(here) == owner
    here.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.exists()
    assert get_user(there).is_anonymous


def test_a_guest_erases_their_data_without_a_password(client, db):
    starting.local(become_guest(client))
    client.get("/accounts/delete/")
    assert Game.objects.exists()
    client.post("/accounts/delete/")
    assert (User.objects.count(), Game.objects.count()) == (0, 0)


def test_nothing_that_names_the_player_is_left_anywhere(veteran):
    def traces():
        call_command("dumpdata", "--exclude=sessions", stdout=(dump := io.StringIO()))
        words = ['"ada"', "ada@example.com", "Granny", "my bot", "Two accounts"]
        return [word in dump.getvalue() for word in words]

    assert all(traces())
    deletion.erase(veteran)
    assert not any(traces())


def test_the_players_names_leave_every_reason_that_staff_gave_about_anything_else(owner, other):
    moderator, room = make_moderator(), room_of(other, owner)
    resigned_daily(other)
    moderation.impose(moderator, owner, "rename", "Rude")
    owner.refresh_from_db()
    client, reason = signed_in(moderator), f"ADA’s idea ({owner.username}), not that of adam or ada-2"
    for page in (f"rooms/room/{room.id}", f"daily/attempt/{Attempt.objects.get().id}"):
        client.post(f"/admin/{page}/change/", {"reason": reason})
    moderation.impose(moderator, other, "bar", reason)
    deletion.erase(owner)
    left = "[…]’s idea ([…]), not that of adam or ada-2"
    logged = LogEntry.objects.exclude(change_message="").values_list("change_message", flat=True)
    assert [message.partition(": ")[2] for message in logged] == [left] * 3
    shown = (
        Room.objects.get().close_reason,
        Attempt.objects.get().strike_reason,
        Sanction.objects.get().reason,
    )
    assert shown == (left,) * 3


def test_nobody_blanks_a_word_in_the_log_by_signing_up_as_it(other):
    moderation.impose(make_moderator(), other, "bar", "Cheating")
    deletion.erase(User.objects.create_user("cheating"))
    assert LogEntry.objects.get().change_message.endswith(": Cheating")


def test_only_shared_games_and_shared_dice_stay(veteran, other):
    duel, at_table = (Game.objects.get(origin_key=key) for key in ("online-duel", "table"))
    record = load(duel.id).record()
    deletion.erase(veteran)
    assert set(Game.objects.all()) == {duel, at_table}
    assert load(duel.id).record() == record
    assert set(DiceSequence.objects.all()) == {duel.dice, at_table.dice, Day.objects.get().dice}
    seats = signed_in(other).get(f"/api/v1/games/{duel.id}/").json()["seats"]
    assert [seat["name"] for seat in seats] == ["Anonymous", "bram"]


def test_a_timed_game_is_resigned_and_goes_with_its_last_player(owner, other):
    game_id = once_both_have_rolled(starting.start("duel", [owner, other])).game.id
    deletion.erase(owner)
    game = load(game_id).game
    assert (game.ending, game.winner, game.due_at) == ("resigned", 1, None)
    assert game.dice.revealed_seed
    deletion.erase(other)
    assert (Game.objects.count(), DiceSequence.objects.count()) == (0, 0)


def test_what_a_former_moderator_did_stays_in_the_log(veteran, other):
    deletion.erase(veteran)
    entry = LogEntry.objects.get(object_id=str(other.pk))
    assert (entry.change_message, entry.user.is_active) == ("Looked into it", False)


def test_staff_cannot_delete_themselves(db):
    moderator = make_moderator()
    assert "staff account" in signed_in(moderator).post("/accounts/delete/", {"password": PASSWORD}).text
    assert User.objects.get() == moderator


def test_a_long_history_loses_its_names_at_once_and_is_deleted_a_batch_at_a_time(owner, other, monkeypatch):
    monkeypatch.setattr(discarding, "BATCH", 2)
    monkeypatch.setattr(discarding, "BATCHES_A_TASK", 1)
    kept = starting.against_computers(other, "quick").game
    for _game in range(3):
        starting.local(owner, names=["Granny"])
        starting.against_computers(owner, "quick")
    deletion.erase(owner)
    assert set(Seat.objects.values_list("user", "name")) == {(None, ""), (other.pk, "")}
    assert Game.objects.count() == 5
    assert (discarding.delete_some(), Game.objects.count()) == (True, 3)
    tasks.delete_discarded()
    assert not discarding.delete_some()
    assert (list(Game.objects.all()), list(DiceSequence.objects.all())) == ([kept], [kept.dice])
