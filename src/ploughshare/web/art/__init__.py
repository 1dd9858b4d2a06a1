"""The pictures: single ones by name, the town, and the map of the land."""

from ploughshare.web.art.chart import land
from ploughshare.web.art.export import standalone
from ploughshare.web.art.pictures import picture
from ploughshare.web.art.prospect import town

__all__ = ["land", "picture", "standalone", "town"]
