"""Players with a past."""

from django.contrib.auth.models import Group

from accounts.models import User
from daily.models import Day, close_of
from daily.services import attempts, days
from games.services import actions, starting
from tests.accounts.signing import PASSWORD


def open_day():
    """Today, with fixed dice: screening is slow, and some dice leave too few choices for a skill score."""
    date = days.today()
    return Day.objects.filter(date=date).first() or Day.objects.create(
        date=date, number=1, dice=starting.new_dice(bytes(range(32)), close_of(date)), level_version=1
    )


def start_daily(user):
    return attempts.play(user, open_day())[0]


def resigned_daily(user):
    return actions.resign(start_daily(user), user).game.id


def make_moderator(name="mona"):
    moderator = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    return moderator
