import pytest

from ploughshare.play import Saves
from ploughshare.web.app import create_app


@pytest.fixture
def saves():
    with Saves() as opened:
        yield opened


@pytest.fixture
def client(saves):
    return create_app(saves).test_client()
