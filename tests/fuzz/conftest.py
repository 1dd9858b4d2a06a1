import pytest

from ploughshare.lab.balance.background import Playing, Reported
from ploughshare.web.lab import balance as balance_lab
from tests.support.crawling import Site


class _RunWithoutProcess:
    cancelled, unkept = False, ""

    def __init__(self, order, keep):
        self.order, self.news, self._keep = order, Playing("Starting"), keep

    @property
    def is_running(self):
        return isinstance(self.news, Playing)

    def cancel(self):
        self.cancelled, self.news = True, Reported("<p>Stopped</p>", True, {})
        self._keep(self.news)


@pytest.fixture
def site(monkeypatch):
    """A form that starts a balance study is checked as usual, but no study is played."""
    monkeypatch.setattr(balance_lab, "Run", _RunWithoutProcess)
    with Site() as opened:
        yield opened
