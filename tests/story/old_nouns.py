"""Finding the nouns that a rules file has renamed."""

import re

from ploughshare.story.text import words


def old_nouns_in(before, after, text):
    """Buildings and events keep their names, which are their records' own; so do keys."""
    text = re.sub("`.*?`", "", text)
    for record in (*after.buildings.values(), *after.events.values()):
        text = text.replace(words.singular(record.name), "")
    old = {words.noun(before, key, n).removeprefix("the ") for key in before.nouns for n in (1, 2)}
    # These are plain English as well.
    old -= {"Idle", "Hunting", "Exploration"}
    return {each for each in old if re.search(rf"\b{each}\b", text, re.IGNORECASE)}
