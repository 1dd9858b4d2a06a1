"""The roll of names. It is the same in every season, so that testers meet the same people."""

_PEOPLE = (
    ("Edda", "who kept the bees"),
    ("Wat", "who whistled at the plough"),
    ("Maud", "who carried the seed corn ashore"),
    ("Osric", "who was to be married at harvest"),
    ("Tibby", "who knew every ewe by its face"),
    ("Hob", "who mended everyone’s boots"),
    ("Annis", "who had never lost a mother in childbed"),
    ("Piers", "who dug the well"),
    ("Joan", "who was teaching the children their letters"),
    ("Col", "who had lied about his age to come"),
    ("Sib", "who brewed the first ale"),
    ("Dunstan", "who was saving to send for his brother"),
    ("Avice", "who planted pears she would wait ten years for"),
    ("Giles", "who played the only fiddle"),
    ("Nan", "who sat up with the sick"),
    ("Ralf", "who had half thatched his roof"),
    ("Emmot", "who could smell rain a day off"),
    ("Jocelyn", "who wrote home for those who could not"),
    ("Hawise", "who left twins of three"),
    ("Lambert", "who always gave back more than he borrowed"),
)
_FAMILIES = ("Ash", "Brook", "Cole", "Dale", "Elm", "Fern", "Gar", "Hart", "Ives", "Kirk")
_ENDINGS = ("by", "ford", "ley", "ton", "wood")


def name(place: int) -> str:
    """Past the first twenty, family names tell them apart."""
    family, given = divmod(place, len(_PEOPLE))
    if not family:
        return _PEOPLE[given][0]
    ending, stem = divmod(family - 1, len(_FAMILIES))
    return f"{_PEOPLE[given][0]} {_FAMILIES[stem]}{_ENDINGS[ending]}"


def known_for(place: int) -> str:
    return _PEOPLE[place % len(_PEOPLE)][1]


def remembered(place: int) -> str:
    return f"{name(place)}, {known_for(place)}"
