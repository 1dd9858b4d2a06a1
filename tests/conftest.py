import pytest

from ploughshare.play import Saves
from ploughshare.playtest.store import Studies

LONGEST = ("browser/test_site.py", "browser/test_campaign.py", "browser/test_playtest.py")


def pytest_collection_modifyitems(items):
    """The longest go first, so that no core is left to finish one alone."""
    items.sort(key=lambda item: not item.path.as_posix().endswith(LONGEST))


@pytest.fixture
def saves():
    with Saves() as opened:
        yield opened


@pytest.fixture
def studies(saves):
    return Studies(saves.database)
