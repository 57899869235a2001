import pytest

from accounts.models import Alert, AlertSettings
from chat.services import writing
from players.services import deletion
from rooms.services import joining
from tests.accounts.devices import give_device
from tests.chat.talking import opened, say


@pytest.fixture
def wanted(room, owner, other, stranger):
    """All three are members with devices, and the last has not asked for alerts of chat."""
    joining.join(room.code, stranger)
    for user in (owner, other, stranger):
        give_device(user)
    for user in (owner, other):
        AlertSettings.objects.create(user=user, chat=True)


pytestmark = pytest.mark.usefixtures("wanted")


def test_the_latest_message_alerts_the_others_who_asked(room, owner, other):
    say(room, owner, "Eight?")
    say(room, owner, "Or nine?", "k")
    alert = Alert.objects.get()
    assert (alert.user_id, alert.title, alert.body) == (other.pk, "Our family", "\u2068ada\u2069: Or nine?")
    assert alert.page == f"{room.get_absolute_url()}#chat"
    alert.delete()
    say(room, owner, "Or nine?", "k")
    assert not Alert.objects.exists()


def test_muting_stops_them(room, owner, other):
    writing.mute(opened(room, other), True)
    say(room, owner, "Eight?")
    assert not Alert.objects.exists()


def test_an_alert_is_withdrawn_when_its_message_is_read_or_deleted(room, owner, other):
    for settle in [
        lambda number: writing.mark_read(opened(room, other), number),
        lambda number: writing.delete(opened(room, owner), number),
        lambda number: deletion.erase(owner),
    ]:
        number = say(room, owner, "Eight?")
        assert Alert.objects.exists()
        settle(number)
        assert not Alert.objects.exists()
