"""English, with nothing of the game in it."""

import re
from collections.abc import Iterable
from fractions import Fraction

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth"),
)
_SHARES = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}
_LAST_ARTICLE = re.compile(r"(?<![\w'’-])([Aa]n?|[Tt]he) \Z")
_SENTENCE_OVER = re.compile(r"""[.?!]["”’]?\s+["“‘]?\Z""")


def listed(words: Iterable[str], last: str = "and") -> str:
    """As in "Food, Lumber and Ore"."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def percent(fraction: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    whole = _hundredths(fraction)
    if whole == 0 and fraction > 0:
        return "under 1%"
    if whole == 100 and fraction < 1:
        return "over 99%"
    return f"{whole}%"


def _hundredths(fraction: Fraction | float) -> int:
    if isinstance(fraction, float):
        return int(fraction * 100 + 0.5)
    return (200 * fraction.numerator + fraction.denominator) // (2 * fraction.denominator)


def plural(noun: str) -> str:
    if noun.endswith("child"):
        return f"{noun}ren"
    if noun.endswith("s") and not noun.endswith("ss"):
        return noun
    if noun.endswith(("ss", "ch", "sh", "x")):
        return f"{noun}es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}s"


def agree(count: int, one: str, many: str) -> str:
    return one if abs(count) == 1 else many


def counted(count: int, noun: str, many: str = "") -> str:
    """As in "3 moons"."""
    return f"{count} {agree(count, noun, many or plural(noun))}"


def number(count: int) -> str:
    """In words, as far as a storyteller would."""
    if not 0 <= count < 100:
        return str(count)
    if count < len(_NUMBERS):
        return _NUMBERS[count]
    tens, units = divmod(count, 10)
    return _TENS[tens - 2] + (f"-{_NUMBERS[units]}" if units else "")


def spelt(count: int, noun: str, many: str = "") -> str:
    """As in "three moons"."""
    return f"{number(count)} {agree(count, noun, many or plural(noun))}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")


def ordinal(place: int) -> str:
    if 1 <= place <= len(_ORDINALS):
        return _ORDINALS[place - 1]
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def share(one_in: int) -> str:
    return _SHARES.get(one_in, f"one part in {one_in}")


def article(noun: str) -> str:
    """The noun with "a" or "an", unless it brings its own article."""
    lower = noun.lower()
    if lower.startswith(("the ", "a ", "an ")):
        return noun
    vowel = lower.startswith(tuple("aeiouäöü")) and not lower.startswith(("uni", "use", "eu"))
    return f"{'an' if vowel else 'a'} {noun}"


def bare(name: str) -> str:
    """Without any "the" that it brings."""
    return name[4:] if name.lower().startswith("the ") else name


def the(name: str) -> str:
    return f"the {bare(name)}"


def followed(text: str, name: str) -> str:
    """The text and then a name that its writer did not know, with articles and capitals mended."""
    if found := _LAST_ARTICLE.search(text):
        fitted = the(name) if found[1].lower() == "the" else article(name)
        return text[: found.start()] + (capital(fitted) if found[1].istitle() else fitted)
    return text + (capital(name) if _SENTENCE_OVER.search(text) else name)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def small(name: str) -> str:
    """A common noun, for mid-sentence. One with capitals further on is taken for a title."""
    return name[:1].lower() + name[1:] if name[1:] == name[1:].lower() else name


def sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "?", "!")) else ".")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run."""
    found: list[tuple[int, int]] = []
    for each in sorted(set(numbers)):
        if found and found[-1][1] == each - 1:
            found[-1] = (found[-1][0], each)
        else:
            found.append((each, each))
    return found


def spans(numbers: Iterable[int], last: str = "and") -> str:
    """As in "1–3 and 6"."""
    return listed([str(a) if a == b else f"{a}–{b}" for a, b in runs(numbers)], last)
