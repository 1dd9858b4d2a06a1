"""The colony's story, and each settler's, written from the events.

The rules' events are told by `tales`, from their records. To give a new kind of engine event its
place, register a teller for it in `drama`. Where settlers have lives, `saga` cuts the passages.
"""

from ploughshare.story.chronicle.book import Chronicle, Passage, Year, chronicle, markdown
from ploughshare.story.chronicle.lives import life
from ploughshare.story.chronicle.remembered import remembered
from ploughshare.story.chronicle.turning import turning

__all__ = ["Chronicle", "Passage", "Year", "chronicle", "life", "markdown", "remembered", "turning"]
