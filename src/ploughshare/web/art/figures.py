"""Whole figures for an event's picture: a body in a pose, under a settler's own head.

Each is 50 high, stands on its origin and faces right.
"""

from typing import NamedTuple
from zlib import crc32

from ploughshare.colony.lives.kin import Sex
from ploughshare.web.art.faces import FINE_PEN, Looks, looks
from ploughshare.web.art.sprites import drawn, frame_of

_Point = tuple[float, float]


class Figure(NamedTuple):
    looks: Looks
    garb: str = ""
    """The subject of what is worn over the clothes and on the head, as in `garb-smith`."""
    tool: str = ""
    """The id of what is held, if the picture gives nothing else."""
    height: float = 1


class _Pose(NamedTuple):
    back: tuple[_Point, _Point]
    """The elbow and the hand."""
    front: tuple[_Point, _Point]
    drop: int = 0
    """How much lower than standing the body is."""
    lean: int = 0


_HANGING = ((-8.5, -23), (-7.5, -17))
_HOLDING = _Pose(_HANGING, ((8, -22), (12, -23)))
_POSES = {
    "": _Pose(_HANGING, ((8, -23), (7.5, -17))),
    "pointing": _Pose(((-12, -24), (-6, -20)), ((11, -28), (17, -32))),
    "cheering": _Pose(((-11, -31), (-12, -40)), ((11, -31), (12, -40))),
    "kneeling": _Pose(((-3, -20), (5, -19)), ((8, -22), (13, -21)), drop=8, lean=6),
    "sitting": _Pose(((-7, -21), (0, -18)), ((7, -22), (11, -20)), drop=4),
    "lying": _Pose(((-7, -22), (0, -22)), ((7, -23), (6, -17))),
    "working": _Pose(((0, -21), (9, -21)), ((10, -24), (13, -26)), lean=10),
    "weeping": _Pose(((-8, -24), (-2, -36)), ((9, -24), (3.5, -36)), lean=7),
    "waiting": _Pose(((-10, -21), (3.5, -23.5)), ((10, -20), (-3.5, -22))),
    "offering": _Pose(((0, -21), (10, -22)), ((9, -22), (15, -24)), lean=3),
}
_WITH_TOOL = ("", "working")
_TOOLS = {
    "field": "hoe",
    "orchard": "basket",
    "gatherer": "basket",
    "hunter": "bow",
    "lumberjack": "axe",
    "miner": "pick",
    "builder": "hammer",
    "smith": "hammer",
    "militia": "spear",
    "sortie": "spear",
    "warrior": "spear",
    "watch": "lantern",
    "expedition": "staff",
    "scout": "staff",
    "herder": "staff",
    "collier": "staff",
    "clerk": "book",
    "elder": "staff",
    "reeve": "staff",
    "stranger": "staff",
    "soldier": "spear",
    "raider": "axe",
    "chief": "spear",
    "envoy": "letter",
    "preacher": "book",
}
_HUNG = {f"prop-{each}" for each in ("lantern", "basket", "eggs", "pot", "bucket", "purse", "key")}
_HAFTED = {f"prop-{each}" for each in ("hammer", "axe", "pick", "torch", "fiddle", "ladle")}
_POLE, _ARMFUL = 40, 17
"""What is this tall and is narrow rests on the ground. No more than this is carried."""
_SEXES: dict[str, Sex] = {
    **dict.fromkeys(("man", "boy", "old man", "preacher"), "man"),
    **dict.fromkeys(("woman", "girl", "old woman", "reeve"), "woman"),
}
_CHILD = 9
_AGES = {
    **dict.fromkeys(("child", "boy", "girl"), _CHILD),
    **dict.fromkeys(("elder", "old man", "old woman"), 66),
    "reeve": 55,
    "preacher": 54,
    "chief": 46,
}
_COATS = {
    "sevari": "#3f6068",
    "reeve": "#3f6068",
    "stranger": "#7c4f78",
    "sailor": "#fdf8e8",
    "soldier": "#54799b",
    "envoy": "#b5482f",
    "preacher": "#4a4038",
    "raider": "#6b5a48",
    "chief": "#8c2f1f",
}


def worker(own: Looks, job: str) -> Figure:
    return Figure(own, job, f"prop-{_TOOLS[job]}" if job in _TOOLS else "")


def nobody(kind: str, guise: str, key: str, *, grave: bool) -> Figure:
    """One of a kind of folk, or of a job, who is no settler. The same key gives the same one."""
    either: Sex = "woman" if crc32(key.encode()) % 2 else "man"
    sex = _SEXES.get(guise) or _SEXES.get(kind, either)
    age = _AGES.get(guise) or _AGES.get(kind, 30)
    own = looks(key, key, key, sex, age, grave)
    dressed = worker(own._replace(cloth=_COATS.get(kind, own.cloth)), kind)
    return dressed._replace(tool="", height=0.72) if age == _CHILD else dressed


def figure(who: Figure, pose: str, held: str) -> str:
    held = held or (who.tool if pose in _WITH_TOOL else "")
    stance = _HOLDING if held and not pose else _POSES[pose]
    own = who.looks
    hat = drawn(f"hat-{who.garb}", missing="")
    # A hat that is part of the garb takes the place of their own.
    head = f"{own.head}{own.hair if hat else own.above}"
    upper = (
        _at_head(own.behind)
        + _body(own, aproned=not (stance.drop or hat))
        + drawn(f"garb-{who.garb}", missing="")
        + _at_head(head)
        + hat
        + (_held(held, stance, swung=pose == "working") if held else "")
        + _arms(own, stance)
    )
    whole = (
        f'{_legs(own, pose)}<g transform="translate(0 {stance.drop}) rotate({stance.lean} 0 -14)">'
        f"{upper}</g>"
    )
    if pose == "lying":
        return f'<g {FINE_PEN} transform="translate(25 -7) rotate(-88)">{whole}</g>'
    shadow = '<ellipse rx="11" ry="1.8" fill="var(--art-shade)" stroke="none"/>'
    return f"<g {FINE_PEN}>{shadow}{whole}</g>"


def _at_head(layers: str) -> str:
    return f'<g transform="matrix(.56 0 0 .56 -13 -51)">{layers}</g>' if layers else ""


def _limb(line: str, paint: str, width: float) -> str:
    return (
        f'<path stroke-width="{width + 1.3:g}" d="{line}"/>'
        f'<path stroke="{paint}" stroke-width="{width}" d="{line}"/>'
    )


def _shape(paint: str, outline: str) -> str:
    return f'<path fill="{paint}" stroke-width=".7" d="{outline}"/>'


def _legs(own: Looks, pose: str) -> str:
    """With the skirt, if there is one, and with a stool for one who sits."""
    stool = _shape("#93663c", "M-9-10H4v2.5H3V0H1v-7.5h-7V0h-2v-7.5h-1z") * (pose == "sitting")
    legs, shoes, skirt = {
        "kneeling": (
            "M-2-8v6h-8M2-9l7-1v8",
            "M-13 0v-4h3v4zM7.5 0v-2.5h3l3 2.5z",
            "M-4-14h9q7 4 7 14h-23q2-9 7-14z",
        ),
        "sitting": (
            "M-1-12h6v10M2-12.5h7V-2",
            "M3.5 0v-2.5h3l3 2.5zM7.5 0v-2.5h3l3 2.5z",
            "M-5-18h9q8 2 8 15H2l-1-6h-8z",
        ),
    }.get(
        pose,
        (
            "M-2.5-15L-3-2M2.5-15L3.5-2",
            "M-5 0v-2.5h3l3 2.5zM2 0v-2.5h3l3 2.5z",
            "M-4.5-21h9Q9-13 9.5-3.5q-9.5 2-19 0Q-9-13-4.5-21z",
        ),
    )
    dressed = _shape(own.trim, skirt) * (own.sex == "woman")
    return stool + _limb(legs, "#8a7458", 3) + _shape("#4a4038", shoes) + dressed


def _body(own: Looks, *, aproned: bool) -> str:
    collar = _shape("#fdf8e8", "M-3.5-31.5L.5-26l4-5.5z")
    if own.sex == "woman":
        apron = _shape("#f3e6c4", "M-2.5-20h6.5l2 12q-5 1.5-10 0z") * aproned
        return apron + _shape(own.cloth, "M-4.5-19.5l-1-10.5q6-3 11.5 0l-1 10.5z") + collar
    coat = _shape(own.cloth, "M-5.5-30q6-3 11.5 0l1.5 17H2l-1.5-4L-1-13h-6z")
    return f'{coat}<path stroke-width="1.4" d="M-6-20H6.5"/>{collar}'


def _arms(own: Looks, stance: _Pose) -> str:
    arms = ""
    for shoulder, ((bend_x, bend_y), (x, y)) in ((-4.5, stance.back), (5, stance.front)):
        arms += _limb(f"M{shoulder}-28.5Q{bend_x} {bend_y} {x} {y}", own.cloth, 2.8)
        arms += f'<circle cx="{x}" cy="{y}" r="1.8" fill="{own.skin}" stroke-width=".6"/>'
    return arms


def _held(name: str, stance: _Pose, *, swung: bool) -> str:
    left, top, width, height = frame_of(name)
    x, y = stance.front[1]
    if name in _HAFTED:
        where = f"translate({x} {y}) rotate({35 if swung else 14}) translate(0 4)"
    elif height >= _POLE and width < height / 2:
        where = f"translate({x} {y}) rotate({30 if swung else 3}) translate(0 23)"
    else:
        size = min(1, _ARMFUL / max(width, height))
        # What hangs is held by its top, and anything else from below.
        grip = top + 2 if name in _HUNG else top + height * 0.8
        where = f"translate({x + 1} {y}) scale({size:.2f}) translate({-left - width / 2} {-grip:g})"
    return f'<g transform="{where}">{drawn(name)}</g>'
