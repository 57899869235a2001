"""The final ranks: who is champion, and what can change that."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection

from games.services import actions
from players.services import deletion, merging
from tests.lobby.sitting import guest
from tests.ludo_site.histories import make_moderator
from tests.tournaments import running
from tests.tournaments.running import attend, people, ranks, running_games, started, stored, win, work
from tests.tournaments.test_pages import poll, text
from tournaments.models import Entrant
from tournaments.services import entries, grading, hosting, matches, rounds


def grade_with_losses(monkeypatch, losses):
    def skill(game, seat, _weights):
        return {"choices": 10, "mean_loss": losses[running.players_in(game)[seat]]}

    monkeypatch.setattr(grading.reviews, "skill", skill)
    running.grade_all()


def win_first_round(code):
    """Returns the winners and the losers."""
    winners = [running.players_in(game)[0] for game in running_games(code)]
    losers = [win(user) for user in winners]
    work()
    return winners, losers


def finish(later):
    later(rounds.LONGEST_GRADING)
    work()


def podium(code, viewer):
    return [(row.standing.rank, row.entrant.name) for row in running.results(code, viewer).podium]


def test_an_accuracy_that_comes_after_the_end_is_shown_and_changes_no_rank(client, owner, later, monkeypatch):
    code = started(owner, people(4), "rounds", rounds=1)
    winners, losers = win_first_round(code)
    finish(later)
    before, page = (ranks(code, owner), podium(code, owner)), client.get(f"/tournaments/{code}/")
    assert sorted(before[0].values()) == [1, 1, 3, 3]
    assert text(page).count("pending") == 4
    assert client.get(f"/api/v1/tournaments/{code}/").json()["standings"][0]["accuracy_pending"]

    grade_with_losses(monkeypatch, dict(zip(winners + losers, [0.02, 0.01, 0.03, 0.04], strict=True)))
    assert (ranks(code, owner), podium(code, owner)) == before
    assert all(row.standing.accuracy for row in running.results(code, owner).standings)
    update = poll(client, code, page)
    assert "pending" not in text(update)
    assert "too late to break a tie" in text(update)


def test_an_accuracy_that_comes_in_time_breaks_the_tie(client, owner, monkeypatch):
    code = started(owner, people(4), "rounds", rounds=1)
    winners, losers = win_first_round(code)
    grade_with_losses(monkeypatch, dict(zip(winners + losers, [0.02, 0.01, 0.03, 0.04], strict=True)))
    work()
    assert podium(code, owner) == [
        (1, winners[1].username),
        (2, winners[0].username),
        (3, losers[0].username),
    ]
    assert "too late" not in text(client.get(f"/tournaments/{code}/"))


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_champion_who_is_deleted_gives_nobody_the_title(owner, other, stranger, has_ended):
    code = started(owner, [other, stranger])
    win(other)
    if has_ended:
        work()
    deletion.erase(other)
    work()
    assert podium(code, owner) == [(1, "Anonymous"), (2, "cleo")]


@pytest.mark.parametrize("guest_wins", [True, False])
def test_a_guest_who_signs_in_to_an_account_that_also_played_keeps_the_better_rank(owner, other, guest_wins):
    visitor = guest()
    code = started(owner, [visitor, other])
    win(visitor if guest_wins else other)
    work()
    before = dict(Entrant.objects.values_list("id", "rank"))
    merging.merge(visitor, other)
    assert dict(Entrant.objects.values_list("id", "rank")) == before
    assert podium(code, owner) == [(1, "bram"), (2, "Anonymous")]


def test_a_moderator_disqualifies_a_champion_and_the_others_move_up(as_user, owner, later, monkeypatch):
    code = started(owner, people(4), "rounds", rounds=1)
    winners, losers = win_first_round(code)
    finish(later)
    grade_with_losses(monkeypatch, dict(zip(winners + losers, [0.02, 0.01, 0.03, 0.04], strict=True)))
    cheat, staff = Entrant.objects.get(user=winners[0]).pk, as_user(make_moderator())
    page = f"/admin/tournaments/tournament/{code}/change/"
    assert f"Disqualify {winners[0].username}" in staff.get(page).text
    for _tap in range(2):
        staff.post(page, {"entrant": cheat, "reason": "Used the master"})
    assert [ranks(code, owner)[user.username] for user in winners + losers] == [4, 1, 2, 2]
    assert LogEntry.objects.get().change_message == f"Disqualified entrant {cheat}: Used the master"
    assert not stored(code).stopped
    assert "You were removed from this tournament." in text(poll(as_user(winners[0]), code))


@pytest.mark.parametrize(
    ("how", "why"),
    [
        ("neither comes", "nobody came to the final"),
        ("one withdraws and the other does not come", "nobody came to the final"),
        ("both withdraw", "nobody came to the final"),
        ("it is void", "the final ended with no result"),
    ],
)
def test_a_final_that_nobody_plays_has_no_champion_and_the_page_says_why(
    as_user, owner, later, monkeypatch, how, why
):
    code = started(owner, people(4))
    later(300)
    finalists, losers = win_first_round(code)
    grade_with_losses(monkeypatch, dict(zip(finalists + losers, [0.02, 0.01, 0.03, 0.04], strict=True)))
    for user in finalists[: how.count("withdraw") + how.count("both")]:
        entries.withdraw(code, user)
    later(rounds.BREAK)
    if how == "it is void":
        attend(finalists)
        work()
        actions.make_void(*running_games(code))
    work()
    later(matches.WAIT)
    work()
    finish(later)
    assert [ranks(code, owner)[user.username] for user in finalists + losers] == [2, 2, 3, 4]
    assert podium(code, owner) == []
    page = as_user(finalists[1]).get(f"/tournaments/{code}/")
    for shown in (page, poll(as_user(finalists[1]), code)):
        assert f"You are number 2 of 4. There is no champion, because {why}." in text(shown)


def test_a_finalist_who_comes_is_champion_when_the_other_does_not(owner, later):
    code = started(owner, people(4))
    later(300)
    (comes, _absent), _losers = win_first_round(code)
    later(rounds.BREAK + matches.WAIT)
    attend([comes])
    work()
    finish(later)
    assert podium(code, owner)[0] == (1, comes.username)


@pytest.mark.parametrize("format", ["knockout", "rounds"])
@pytest.mark.parametrize("comes", [True, False])
def test_a_bye_alone_crowns_only_someone_who_is_there(owner, later, format, comes):
    code = running.tournament_of(owner, people(3), format, rounds=1)
    later(60)
    hosting.start(code, owner)
    lucky = stored(code).matches.get(ended_at__isnull=False).players.get().entrant.user
    later(matches.WAIT)
    attend([lucky] if comes else [])
    work()
    assert stored(code).status == "finished"
    assert podium(code, owner) == ([(1, lucky.username)] if comes else [])


def test_the_migration_stores_the_ranks_of_finished_tournaments_alone(owner, later, monkeypatch):
    played = started(owner, people(5), "rounds", rounds=1)
    winners, losers = win_first_round(played)
    grade_with_losses(monkeypatch, dict(zip(winners + losers, [0.02, 0.01, 0.03, 0.04], strict=True)))
    won = started(owner, people(2, "won"))
    win_first_round(won)
    unplayed = running.tournament_of(owner, people(2, "away"))
    later(60)
    hosting.start(unplayed, owner)
    finish(later)
    started(owner, people(2, "playing"))
    Entrant.objects.update(rank=None)
    shown = ranks(played, owner) | ranks(won, owner)

    migration = import_module("tournaments.migrations.0002_entrant_rank")
    migration.settle_finished(apps, SimpleNamespace(connection=connection))
    assert sorted(shown.values()) == [1, 1, 2, 2, 3, 4, 5]
    assert dict(Entrant.objects.values_list("user__username", "rank")) == shown | {
        "away000": 2,
        "away001": 2,
        "playing000": None,
        "playing001": None,
    }
