from tests.lobby.conftest import as_user, later  # noqa: F401
