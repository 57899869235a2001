import pytest

from accounts.alerts import sending
from tests.accounts import push_service


@pytest.fixture
def service(db, settings):
    """A push service that the tests' own process may send to."""
    with push_service.running() as service:
        settings.LUDO_PUSH_HOSTS = service.hosts
        yield service
    # This waits for the requests that were left hanging, which the next test must not take over.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sending, "TASK_SECONDS", 60)
        patch.setattr(sending, "MOST_OPEN", 0)
        sending.send_due()
