import pytest

from ploughshare.web.app import create_app


@pytest.fixture
def client(saves):
    return create_app(saves).test_client()
