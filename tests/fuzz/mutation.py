"""Seeded damage to text, bytes and parsed documents."""

import copy

NUMBERS = (0, 1, 2, 3, 7, 13, 60, 100, 101, 999, 2000, 10_000, -1, -10_000, 2**31, 2**63, 10**30)
TEXTS = (
    *("", " ", "\0", "\n", "\r\n", "\x1b[31m", "\u202e", "\ufeff", "\uffff", "a" * 61, "é" * 5000),
    *("²", "٣", "1.5", "1e9", "nan", "inf", "1/0", "1_0", "-", "9" * 400, "9" * 5000, "1 2", "1,2"),
    *("1d1", "1d6", "100d100", "0d6", "1d6-1000", "2d6+1000", "unlimited", "true", "null"),
    *("{}", "[]", "[" * 2000, '"', "'", "\\", "%", "{0}", "{{ 7*7 }}", "../..", "<b>", "=1+1"),
    *("李", "muster", "charter", "log_house", "idle", "food", "a.b", "a:b"),
)


def odd_text(rng):
    return str(rng.choice(rng.choice([NUMBERS, TEXTS])))


def damaged_bytes(rng, content):
    for _ in range(rng.choice([1, 1, 2, 5])):
        start = rng.randint(0, len(content))
        end = start + rng.choice([0, 1, 1, 4, 40, len(content)])
        filling = rng.choice(
            [b"", rng.randbytes(1), odd_text(rng).encode(), content[start:end] * 2]
        )
        content = content[:start] + filling + content[end:]
    return content


def damaged_document(rng, document):
    """A copy with one value changed, most often to another of its own type."""
    document = copy.deepcopy(document)
    places = list(_places(document))
    if not places:
        return document
    holder, key = rng.choice(places)
    alike = [other[at] for other, at in places if type(other[at]) is type(holder[key])]
    roll = rng.random()
    if roll < 0.1:
        del holder[key]
    elif roll < 0.2:
        holder[key] = rng.choice([[], {}, False, 1.5, odd_text(rng), rng.choice(NUMBERS)])
    elif roll < 0.5:
        holder[key] = copy.deepcopy(rng.choice(alike))
    else:
        holder[key] = _changed(rng, holder[key])
    return document


def _changed(rng, value):
    match value:
        case bool():
            return not value
        case int():
            return rng.choice([0, 1, value + 1, value - 1, rng.choice(NUMBERS)])
        case list():
            return rng.choice([[], value[:1], value * 2])
        case dict():
            return dict.fromkeys(value, False)
    return odd_text(rng)


def _places(holder):
    keys = list(holder) if isinstance(holder, dict) else range(min(len(holder), 6))
    for key in keys:
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
