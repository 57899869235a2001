"""Changes to one league at the same moment, on PostgreSQL."""

import pytest

from accounts.models import User
from core.refusals import Refusal
from daily.models import League, Membership, MonthEntry
from daily.services.leagues import access, joining, owning, settling
from players.services import deletion, moderation
from tests.daily.leagues.forming import league_of, membership, names, table
from tests.daily.playing import DAY, account, grade, win
from tests.daily.services.test_standings import at_once
from tests.ludo_site.histories import make_moderator

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def race(*actions):
    """The code of each one's refusal, or None."""

    def run(number):
        function, *arguments = actions[number]
        try:
            function(*arguments)
        except Refusal as refusal:
            return refusal.code
        return None

    return at_once(run, len(actions))


def test_six_who_race_for_the_last_two_places_leave_500_members():
    users = User.objects.bulk_create(User(username=f"p{number}") for number in range(504))
    league = league_of(users[0])
    Membership.objects.bulk_create(Membership(league=league, user=user) for user in users[1:498])
    refusals = race(*((joining.join, league.code, user) for user in users[498:]))
    assert (refusals.count(None), refusals.count("full"), access.members_of(league).count()) == (2, 4, 500)


def test_a_form_that_races_itself_acts_once():
    ann, ben = account("ann"), account("ben")
    assert race(*[(joining.create_once, ann, "Club", "accuracy")] * 3) == [None] * 3
    league = League.objects.get()
    assert race(*[(joining.join, league.code, ben)] * 3) == [None] * 3
    assert race(*[(owning.replace_link, league.code, ann)] * 3) == [None] * 3
    assert (names(league), league.former_codes.count()) == (["*ann", "ben"], 1)


def test_a_league_keeps_one_owner_who_can_sign_in_whatever_races():
    moderator = make_moderator()
    for number in range(4):
        ann, ben, cat, dev, eva = users = [
            account(f"{name}{number}") for name in ("ann", "ben", "cat", "dev", "eva")
        ]
        league, second = league_of(*users), league_of(ben, eva, ann)
        code = league.code
        refusals = race(*((owning.hand_over, code, ann, membership(league, heir)) for heir in (ben, cat)))
        assert sorted(refusals, key=str) == [None, "not_the_owner"]
        owner = league.memberships.get(is_owner=True).user
        race(
            (owning.hand_over, code, owner, membership(league, dev)),
            (moderation.impose, moderator, dev, "suspend", "Abuse"),
            (deletion.erase, ann),
            (deletion.erase, ben),
            (joining.leave, code, cat),
        )
        assert (names(league), names(second)) == ([dev.username, f"*{eva.username}"], [f"*{eva.username}"])
        # The suspended player may have a claim to the league, which would keep it from being deleted.
        deletion.erase(dev)
        race((owning.delete, code, eva), (joining.join, code, cat), (joining.leave, second.code, eva))
        assert (League.objects.count(), Membership.objects.count()) == (0, 0)


def test_a_month_is_settled_once_while_its_members_are_deleted(day, clock):
    users = [account(name) for name in ("ann", "ben", "cat", "dev")]
    leagues = [league_of(*users), league_of(*users[::-1])]
    for number, user in enumerate(users):
        grade(win(user, 1), 90 - number)
    clock.shift(30 * DAY)
    race((settling.settle_due,), (settling.settle_due,), *((deletion.erase, user) for user in users[:3]))
    assert MonthEntry.objects.count() == 8
    for league in leagues:
        assert [points for _rank, _name, points, _days in table(league, "2031-03")] == [4, 3, 2, 1]
