"""Collecting garbage between requests, since a collection takes as long as a page does."""

import gc

_DUE = 5_000
"""New objects."""
_OVERDUE = 200_000
"""Python collects by itself at this, for work that no request ends."""
_EVERY = 10
"""Collections of one generation for each of the next."""


def put_off() -> None:
    """Once all is loaded, which stays for good and need never be searched."""
    gc.freeze()
    gc.set_threshold(_OVERDUE)


def collect_if_due() -> None:
    """Once an answer has been sent."""
    young, middle, old = gc.get_count()
    if young > _DUE:
        gc.collect(2 if old >= _EVERY else 1 if middle >= _EVERY else 0)
