"""Long work that a page watches: a generator of news, of which the page shows the latest."""

from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from ploughshare.saves.errors import Deleted, SaveError

News = TypeVar("News")
Work = Callable[[], Generator[News]]


class Run(Generic[News]):
    def __init__(self, subject: object, keep: Callable[[News], object]) -> None:
        self.subject, self._keep = subject, keep
        self.news: News | None = None
        self.is_running = True
        self.failure = ""
        self.unkept = ""
        """Why the latest news could not be stored, if it could not."""

    def cancel(self) -> None:
        self.is_running = False

    def advance(self) -> None:
        """A page asks for this. Work that goes on by itself has no need of it."""

    def _hear(self, news: News) -> None:
        # Stored first, so that what has been shown is never lost.
        try:
            self._keep(news)
            self.unkept = ""
        except Deleted:
            self.cancel()
        except SaveError as error:
            self.unkept = str(error)
        self.news = news


class Stepped(Run[News]):
    """For a browser, which has neither threads nor processes: a step for each request."""

    def __init__(self, subject: object, work: Work[News], keep: Callable[[News], object]) -> None:
        super().__init__(subject, keep)
        self._steps = work()

    def advance(self) -> None:
        if self.is_running and (news := next(self._steps, None)) is not None:
            self._hear(news)
        else:
            self.cancel()
