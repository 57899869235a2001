import pytest
from django.contrib.auth.models import AnonymousUser

from core import limits
from core.refusals import Refusal
from ludo_site.errors import status_of


@pytest.fixture(autouse=True)
def _at_the_start_of_a_window(time_machine, settings):
    settings.LUDO_RATE_LIMITS = True
    time_machine.move_to(3600 * 500_000, tick=False)


@pytest.fixture
def asking(rf):
    def asking(user=None, address="192.0.2.1"):
        request = rf.get("/", REMOTE_ADDR=address)
        request.user = user or AnonymousUser()
        return request

    return asking


def use_up(name, request):
    for _request in range(limits.LIMITS[name][0]):
        limits.check(name, request)


@pytest.mark.parametrize("name", limits.LIMITS)
def test_a_limit_refuses_the_first_request_past_it_and_lifts_when_it_said(name, asking, time_machine):
    use_up(name, asking())
    with pytest.raises(Refusal) as raised:
        limits.check(name, asking())
    assert status_of(raised.value) == 429
    time_machine.shift(raised.value.retry_after)
    limits.check(name, asking())


def test_classmates_behind_one_address_do_not_share_a_limit(asking, owner, other):
    use_up("exports", asking(owner))
    limits.check("exports", asking(other))
    with pytest.raises(Refusal):
        limits.check("exports", asking(owner, "192.0.2.2"))


def test_one_ipv6_network_counts_as_one_address(asking):
    use_up("guests", asking(address="2001:db8::1"))
    limits.check("guests", asking(address="2001:db8:0:1::1"))
    with pytest.raises(Refusal):
        limits.check("guests", asking(address="2001:db8::2"))
    assert limits.network("::ffff:192.0.2.1") == "192.0.2.1"


def test_limits_can_be_turned_off(asking, settings):
    use_up("exports", asking())
    settings.LUDO_RATE_LIMITS = False
    assert limits.check("exports", asking()) is None
