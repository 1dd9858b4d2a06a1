import pytest

from ploughshare.play import Saves
from ploughshare.playtest.store import Studies


@pytest.fixture
def saves():
    with Saves() as opened:
        yield opened


@pytest.fixture
def studies(saves):
    return Studies(saves.database)
