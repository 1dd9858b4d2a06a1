"""The pictures: single ones by name, the town, and the map of the land."""

from ploughshare.web.art.chart import close_up, land, large_key
from ploughshare.web.art.export import standalone
from ploughshare.web.art.faces import face
from ploughshare.web.art.pictures import emblem, picture, picture_of
from ploughshare.web.art.prospect import landfall, town
from ploughshare.web.art.tableaux import card_picture, card_sheets, event_picture, is_composed

__all__ = [
    "card_picture",
    "card_sheets",
    "close_up",
    "emblem",
    "event_picture",
    "face",
    "is_composed",
    "land",
    "landfall",
    "large_key",
    "picture",
    "picture_of",
    "standalone",
    "town",
]
