import pytest
from rest_framework.test import APIClient

from accounts import tokens


@pytest.fixture
def api(owner):
    client = APIClient(headers={"Authorization": f"Bearer {tokens.issue(owner, 'test')}"})
    client.default_format = "json"
    return client
