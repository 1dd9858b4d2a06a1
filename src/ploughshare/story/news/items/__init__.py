"""Events as lines of news. Each kind registers its teller in the module of its subject."""

from ploughshare.story.news.items import content, people, threats, work  # noqa: F401
from ploughshare.story.news.items.runs import harvest_home, items, notices
from ploughshare.story.news.items.teller import Item
from ploughshare.story.news.items.work import unsupplied_words

__all__ = ["Item", "harvest_home", "items", "notices", "unsupplied_words"]
