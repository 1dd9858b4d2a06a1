"""Settlers' faces, drawn from who they were when they came. Kin share colouring and features.

Each is some twenty shapes on a square of 48, with the head about (24, 23). Its paints are fixed,
so that a face is the same by lamplight, and costs the browser no looking up.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from ploughshare.colony.lives.kin import Sex, sex_of
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules

_Option = TypeVar("_Option")

_INK, _LINEN, _FELT, _STRAW, _ROUGE = "#3a2a1a", "#fdf8e8", "#4a4038", "#e8cb7e", "#b5482f"
_SKINS = ("#f8dcbc", "#f2cfa8", "#f2cfa8", "#ebbf94", "#dba87a", "#c48e60", "#a9744c")
_HAIRS = ("#3d3028", "#5b3d28", "#7d5330", "#93663c", "#b4602f", "#d9a650", "#e3c47c")
_GREYS = ("#b9b4a8", "#dcd8cc", "#9a948a")
_CLOTHS = ("#b5482f", "#54799b", "#63844b", "#7c4f78", "#c9923f", "#93663c", "#3f6068")
_GROUNDS = ("#cddad0", "#e6e3b2", "#ecd2b4", "#c9d3dc", "#e3cdc8", "#d5dcae")
_GROWN, _LINED, _GREY = 14, 44, 52
FINE_PEN = (
    f'fill="none" stroke="{_INK}" stroke-width=".9" stroke-linecap="round" stroke-linejoin="round"'
)

_JAWS = (
    "M13 20q0-11 11-11t11 11v4q-1 12-11 12.5Q14 36 13 24z",
    "M13 20q0-11 11-11t11 11v7q0 9-11 9t-11-9z",
    "M13 20q0-11 11-11t11 11q0 12-7.5 16-3.5 2-7 0Q13 32 13 20z",
    "M13 20q0-11 11-11t11 11q3.5 15.5-11 16Q9.5 35.5 13 20z",
)
_NOSES = (
    "M24.3 23l1.7 4q-1.3 1.2-3 .6",
    "M22.3 26.6q1.7 2 3.6 0",
    "M23 24.5q-2 3.5 1.1 3.5t1.2-3.3",
    "M23.8 22q3.8 5.5 2 5.8h-2.3",
    "M23.5 23.5l-1.2 3.7 2.4.6",
)
_BROWS = (
    "M17 19.3q2-1.6 4.2-.4M26.8 18.9q2.2-1.2 4.2.4",
    "M17 19.2h4.2M26.8 19.2H31",
    "M17 19.8l4-1.3M27 18.5l4 1.3",
    "M17 19.4q2-.9 4.2-.2M26.8 18.4q2.2-1.8 4.2 0",
    "M17 18.8q2-.8 4.2.5M26.8 19.3q2.2-1.3 4.2-.5",
)
_MOUTHS = (
    "M20.8 30.6q3.2 2.6 6.4 0",
    "M21.5 31.2q2.5 1.3 5 0",
    "M21.3 31.4q3.4 1 5.8-1.1",
    "M21.8 31.4h4.4",
    "M20.8 30.3q3.2.9 6.4 0-.7 2.9-3.2 2.9t-3.2-2.9z",
)
_PARTED = "M12.4 23Q10.5 7.5 24 7.5T35.6 23Q33 15.5 24 12.5 15 15.5 12.4 23z"
_SWEPT = "M12.4 23Q10.5 7.5 24 7.5T35.6 23q-2-6.5-6-9.5-6 4-14 3.5z"
_FRINGE = "M12.3 23Q10.5 7.5 24 7.5T35.7 23l-2-7q-9.7-1.5-19.4 0z"
_CROPPED = "M12.6 21Q11 7.5 24 7.5T35.4 21l-2.6-6.5Q24 11.5 15.2 14.5z"
_TOUSLED = "M12.5 22q-2.5-8 1-11l-1-2 4.5-.5 2-3 4 1.5 5-2 1.5 3q9 1 6 14l-3-7-4 1-2-2-5 2.5-5.5-1z"
_CURLED = (
    "M12.8 22q-4-3-1.5-6.5-1-5 3.7-5.5 1-4.5 6-3.3 3-2.7 6 0 5-1.2 6 3.3"
    " 4.7.5 3.7 5.5 2.5 3.5-1.5 6.5-.2-5-2.7-6.5-3 1-4.5-1.5-4 2.5-8 0"
    "-1.5 2.5-4.5 1.5Q13 17 12.8 22z"
)
_BALD = "M12.6 23q-1.6-7 2.4-10l.6 6zM35.4 23q1.6-7-2.4-10l-.6 6z"
_LONG = "M12 18Q8 33 9.5 40h29Q40 33 36 18z"
_BOBBED = "M12 17Q8 28 11 33h26q3-5-1-16z"
_BUN = "M18.5 9a5.5 5.5 0 1 1 11 0z"
_COILS = "M13 17a4.3 5 0 1 0 0 10zM35 17a4.3 5 0 1 1 0 10z"
_PLAITS = (
    "M12.5 24q-3.5 3-1.2 6-2.5 3 0 6-1.8 3 1 6 3.5-3 2-6 2.3-3 .2-6z"
    "M35.5 24q3.5 3 1.2 6 2.5 3 0 6 1.8 3-1 6-3.5-3-2-6-2.3-3-.2-6z"
)
_BEARDS = (
    "M12.8 24q2 4.5 6 5.2 5.2-2 10.4 0 4-.7 6-5.2Q36.5 40 24 40.5 11.5 40 12.8 24z",
    "M12.8 24q2 5 6 5.2 5.2-2 10.4 0 4-.2 6-5.2Q36 37 24 45 12 37 12.8 24z",
    "M12.8 23q2 11 11.2 11t11.2-11Q36.5 39 24 39T12.8 23z",
    "M21 34q3 1 6 0 0 4-3 6.5-3-2.5-3-6.5z",
)
_MOUSTACHES = (
    "M24 28.7q-3.5-1.2-6 2.6 4 .3 6-1.3 2 1.6 6 1.3-2.5-3.8-6-2.6z",
    "M24 28.7q-2.5-.8-4 .3t-3-.5q1.5 3.5 7 1.5 5.5 2 7-1.5-1.5 1.6-3 .5t-4-.3z",
)


class _Luck:
    """The same choices for the same key, in any process."""

    def __init__(self, key: str) -> None:
        self._left = int.from_bytes(blake2b(key.encode(errors="replace")).digest())

    def of(self, options: Sequence[_Option]) -> _Option:
        self._left, at = divmod(self._left, len(options))
        return options[at]

    def one_in(self, count: int) -> bool:
        return not self.of(range(count))


class Looks(NamedTuple):
    """A face in its layers, so that a figure can have the head without the bust."""

    sex: Sex
    skin: str
    cloth: str
    trim: str
    ground: str
    behind: str
    bust: str
    head: str
    above: str
    """Hair and hat."""
    hair: str
    """In its place, under another hat."""


def face(rules: ColonyRules, settler: Settler) -> Markup:
    """Decorative, for CSS to size."""
    drawn = looks_of(rules, settler)
    return Markup(
        f'<svg class="face" data-whole aria-hidden="true" viewBox="2 1 44 44" {FINE_PEN}>'
        f"{drawn.ground}{drawn.behind}{drawn.bust}{drawn.head}{drawn.above}</svg>"
    )


def looks_of(rules: ColonyRules, settler: Settler, *, grave: bool = False) -> Looks:
    life = settler.life
    name, family = life.came_as or (settler.name, settler.family)
    # One who married in has the family's name, but not its looks.
    blood = f"{family}|{name}" if life.tie == "spouse" else family
    age = life.came_aged or settler.age
    return looks(f"{name}|{family}", family, blood, sex_of(rules, name), age, grave)


def _filled(paint: str, outline: str, more: str = "") -> str:
    return f'<path fill="{paint}" {more}d="{outline}"/>' if outline else ""


def _washed(paint: str, outline: str, opacity: float = 1) -> str:
    return _filled(paint, outline, f'stroke="none" fill-opacity="{opacity}" ')


def _drawn(line: str, width: float = 0.9, paint: str = _INK) -> str:
    return f'<path stroke="{paint}" stroke-width="{width}" d="{line}"/>'


@lru_cache(maxsize=2048)
def looks(person: str, family: str, kin: str, sex: Sex, age: int, grave: bool = False) -> Looks:
    """The same for the same keys. One who is `grave` does not smile."""
    own, house, blood = _Luck(person), _Luck(f"{family}|house"), _Luck(kin)
    skin, hair, jaw, nose = (blood.of(each) for each in (_SKINS, _HAIRS, _JAWS, _NOSES))
    freckled = blood.one_in(4) and not own.one_in(3)
    shade = _HAIRS.index(hair) + own.of((-1, 0, 0, 1))
    # Fair hair is lost against dark skin.
    fairest = len(_HAIRS) - 1 if _SKINS.index(skin) < len(_SKINS) - 3 else 1
    # No draw depends on age, so where it is not the age at landing, one face grows older.
    grey = own.of(_GREYS)
    hair = grey if age >= _GREY else _HAIRS[max(0, min(fairest, shade))]
    cloth, trim = own.of(_CLOTHS), own.of(_CLOTHS)
    behind, above = (_womans_hair if sex == "woman" else _short_hair)(own, sex, age, hair, trim)
    ground = _washed(house.of(_GROUNDS), "M0 0h48v48H0z")
    bust = _filled(cloth, "M5 48q1-9 13-10.5h12Q42 39 43 48z")
    bust += _filled(skin, "M20 33v5q4 4 8 0v-5z") + _collar(own, sex, trim)
    head = [
        _filled(skin, "M13.5 21.5a2.4 3 0 1 0 0 5.5M34.5 21.5a2.4 3 0 1 1 0 5.5"),
        _filled(skin, own.of((jaw, jaw, own.of(_JAWS)))),
        _washed(_ROUGE, "M15 27a2.5 1.8 0 1 0 0-.1zM28 27a2.5 1.8 0 1 0 0-.1z", 0.25),
    ]
    if freckled:
        head += [_drawn("M17 26h0m2 .8h0m-1.4 1h0M31 26h0m-2 .8h0m1.4 1h0", 0.7, "#8a5028")]
    if age >= _LINED:
        head += [_drawn("M17.8 24.6q1.4.8 2.8 0M27.4 24.6q1.4.8 2.8 0M21 16.3q3-.7 6 0", 0.4)]
    head += _features(own, sex, age, skin, hair, nose, grave)
    bare = _filled(hair, _PARTED if sex == "woman" else _CROPPED)
    return Looks(sex, skin, cloth, trim, ground, behind, bust, "".join(head), above, bare)


def _features(
    own: _Luck, sex: Sex, age: int, skin: str, hair: str, nose: str, grave: bool
) -> Iterator[str]:
    whiskered = sex == "man" and age >= _GROWN
    beard = own.of((*_BEARDS, "", "", "", "")) if whiskered else ""
    moustache = own.of((*_MOUSTACHES, *[""] * (1 if beard else 5))) if whiskered else ""
    yield _filled(hair, beard, 'stroke-width=".7" ')
    if beard in _BEARDS[:2]:
        # Or the mouth is lost in a dark one.
        yield _washed(skin, "M20 31.4q0-2 4-2t4 2q0 2.8-4 2.8t-4-2.8z")
    mouth = own.of(_MOUTHS[:2] if moustache else _MOUTHS)
    mouth = "M21.6 31.7q2.4-1 4.8 0" if grave else mouth
    if moustache:
        yield _drawn("M22 32.4h4" if grave else "M22 32q2 1.2 4 0")
        yield _filled(hair, moustache, 'stroke-width=".6" ')
    elif mouth.endswith("z"):
        yield _filled(_LINEN, mouth, 'stroke-width=".7" ')
    else:
        yield _drawn(mouth, 1, "#8c2f1f" if sex == "woman" else _INK)
    yield _drawn(nose, 0.7)
    yield _drawn(own.of(_BROWS), own.of((1, 1.4)) if sex == "man" else 0.7)
    left, right = own.of(((19, 29), (19.4, 28.6), (19.7, 28.3)))
    if own.one_in(7) and not grave:
        yield _drawn(f"M{left - 1.6:g} 23q1.6-2 3.2 0M{right - 1.6:g} 23q1.6-2 3.2 0", 1)
    else:
        yield _drawn(f"M{left} 22.2v.7M{right} 22.2v.7", own.of((1.8, 2.1)))
        if sex == "woman":
            yield _drawn(f"M{left} 22l-1.9-.6M{right} 22l1.9-.6", 0.6)
    if age >= _LINED and own.one_in(6):
        yield _drawn("M22.3 23a2.9 2.9 0 1 0 0 .1h3.4a2.9 2.9 0 1 0 0-.1", 0.5)


def _collar(own: _Luck, sex: Sex, trim: str) -> str:
    bands = _filled(_LINEN, "M19.5 36.5L24 41l-4.5 4-4-6.5zM28.5 36.5L24 41l4.5 4 4-6.5z")
    shawl = _filled(_LINEN, "M19.5 36.5q4.5 6 9 0l7 2.5L24 47l-11.5-8z")
    scarf = _filled(trim, "M18.5 36q5.5 4 11 0l1 3q-3 2.5-5 2.5l2 4.5h-4l-.5-4.5q-3 0-5.5-2.5z")
    shirt = _filled(_LINEN, "M19.5 37q4.5 5 9 0l1.5.5L28 48h-8l-2-10.5z")
    return own.of((shawl, shawl, scarf, shirt) if sex == "woman" else (bands, bands, scarf, shirt))


def _womans_hair(own: _Luck, sex: Sex, age: int, hair: str, trim: str) -> tuple[str, str]:
    """What lies behind the head, and what above it."""
    front = _filled(hair, own.of((_PARTED, _PARTED, _SWEPT, _FRINGE)))
    coif = "M11.5 26Q7 5.5 24 5.5T36.5 26Q36.5 11 24 11T11.5 26z"
    kerchief = "M11.7 21Q10 6 24 6t12.3 15Q33 12 24 12t-12.3 9zM36 19l5 3-3.5 1 1 4-3-4z"
    styles = [
        (_filled(hair, _BUN), front),
        ("", front + _filled(hair, _COILS)),
        (_filled(_LINEN, _BOBBED), front + _filled(_LINEN, coif)),
        (_filled(hair, _BOBBED), front + _filled(trim, kerchief)),
        (_filled(hair, _LONG), front + _straw_hat(trim)),
        # Long grey curls would be a judge's wig.
        (_filled(hair, _LONG) * (age < _GREY), _filled(hair, _CURLED)),
    ]
    loose = [(_filled(hair, _LONG), front), ("", front + _filled(hair, _PLAITS))]
    return own.of(styles + (loose if age < _LINED else styles[:2]) * 2)


def _short_hair(own: _Luck, sex: Sex, age: int, hair: str, trim: str) -> tuple[str, str]:
    cut = own.of((_SWEPT, _CROPPED, _TOUSLED, _CURLED, _FRINGE))
    cut = _BALD if own.one_in(3) and sex == "man" and age >= _LINED else cut
    behind = _filled(hair, _BOBBED) if cut in (_SWEPT, _FRINGE) and sex != "man" else ""
    cap = _filled(trim, "M12 16Q10 5 23 5q12-1 15 6-1 3-2.5 5Q24 12.5 12 16z")
    felt = "M14.5 12l2-7.5q7.5-2 15 0l2 7.5q7 1 7 3.5Q24 13.5 7.5 15.5q0-2.5 7-3.5z"
    hats = (cap, _filled(_FELT, felt) + _drawn("M15.5 10.5h17", 1.6, trim), _straw_hat(trim))
    if hat := own.of((*hats, "", "", "", "", "")):
        return behind, _filled(hair, _BALD if cut == _BALD else _CROPPED) + hat
    return behind, _filled(hair, cut)


def _straw_hat(band: str) -> str:
    hat = "M14 11q1-7 10-7t10 7q9 2.5 8.5 6Q24 12 5.5 17 5 13.5 14 11z"
    return _filled(_STRAW, hat) + _drawn("M14.8 10.7q9.2-2 18.4 0", 1.6, band)
