"""All that content may do. A file writes each as a table whose verb says which it is."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import field

from ploughshare.rules.keys import (
    BuildingKey,
    EventKey,
    StandingKey,
    StatusKey,
    Stock,
    TableKey,
    TraitKey,
)
from ploughshare.rules.values import Amount, Expression, Key, Prose, Section, about, like

Tone = Literal["good", "bad", "plain"]
Mechanic = Literal["campaign", "camp", "pirates", "feud", "sign"]

Role = Annotated[
    Key,
    about("A role of the cast, or one that `pick` has filled"),
    like('"who", after { pick = "who", count = 1 }'),
]
Amounts = Annotated[Mapping[Stock, Amount], about("An amount for each stock"), like("{ food = 2 }")]
Roll = Annotated[Expression, about('Dice, such as "2d6", or a `rules.` key that holds them')]
Moons = Annotated[Amount, about("Moons after this one")]


class _Effect(Section, frozen=True, tag=str.lower, tag_field="effect", omit_defaults=True): ...


class Say(_Effect, frozen=True):
    """Adds a line to the card."""

    say: Annotated[Prose, about("The line, which may have {slots}")]
    tone: Annotated[Tone, about("How the line is coloured")] = "plain"


class Gain(_Effect, frozen=True):
    """Adds to the stores."""

    gain: Amounts


class Lose(_Effect, frozen=True):
    """Takes from the stores, as far as they hold it."""

    lose: Amounts


class Spoil(_Effect, frozen=True):
    """Takes a share of a stock, or of this moon's crop, rounded down."""

    spoil: Annotated[Expression, about("A stock, or `crop` for this moon's Food and Harvest")]
    one_in: Annotated[Amount, about("2 takes half, and 4 a quarter")]
    spent: Annotated[
        Expression, about("Whether a spent crop is owed, and goods on sites lose their share")
    ] = "true"


class Hardship(_Effect, frozen=True):
    """Raises or eases Hardship."""

    hardship: Annotated[Amount, about("What is added; less than 0 eases it")]


class Shift(_Effect, frozen=True):
    """Raises or lowers standings, as far as their levels go."""

    shift: Annotated[
        Mapping[StandingKey, Amount], about("Levels up, or down"), like("{ regard = -1 }")
    ]


class Throw(_Effect, frozen=True, tag="roll"):
    """Rolls dice, and names the result for the effects that follow."""

    roll: Annotated[Expression, about("Dice, or a `rules.` key that holds dice or a die's table")]
    name: Annotated[Key, about("The result's name")] = field(name="as")


class Test(_Effect, frozen=True):
    """Rolls against a number."""

    test: Roll
    against: Annotated[Amount, about("This total or more passes")]
    plus: Annotated[Amount, about("Added to the dice")] = 0
    passed: Annotated["tuple[Effect, ...]", about("What follows a pass")] = ()
    failed: Annotated["tuple[Effect, ...]", about("What follows a failure")] = ()


class If(_Effect, frozen=True):
    """Does one thing or another."""

    condition: Annotated[Expression, about("The condition")] = field(name="if")
    then: Annotated["tuple[Effect, ...]", about("What follows if it holds")] = ()
    otherwise: Annotated["tuple[Effect, ...]", about("And if not")] = field(default=(), name="else")


class Fight(_Effect, frozen=True):
    """Sets the town's Defence against a roll. A tie holds. What follows can read `short`."""

    fight: Roll
    foe: Annotated[Prose, about('Who is fought, such as "the wolves"')] = "the enemy"
    plus: Annotated[Amount, about("Added to the Defence")] = 0
    deaths: Annotated[Expression, about("Settlers who fall, such as `short // 3`")] = "0"
    won: Annotated["tuple[Effect, ...]", about("What follows a win")] = ()
    lost: Annotated["tuple[Effect, ...]", about("What follows a loss")] = ()


class Pick(_Effect, frozen=True):
    """Fills a role with settlers who are at home: by lot, and as many as there are."""

    pick: Annotated[Key, about("The role's name")]
    count: Annotated[Amount, about("How many")] = 1
    where: Annotated[Expression, about("What each must be, such as `age > 50`")] = ""
    among: Annotated[str, about("A role that they must already be in")] = ""
    most: Annotated[Expression, about("Not by lot, but those with the most of this")] = ""


class Wound(_Effect, frozen=True):
    """Keeps settlers from work with a hurt."""

    wound: Role
    moons: Moons = 1


class Sicken(_Effect, frozen=True):
    """Keeps settlers from work with an illness."""

    sicken: Role
    moons: Moons = 1


class Away(_Effect, frozen=True):
    """Settlers go on an errand, and from next moon neither work nor fight."""

    away: Role
    moons: Moons = 1


class Kill(_Effect, frozen=True):
    """Settlers die, unless it is one of the first moons, of mercy."""

    kill: Role


class Leave(_Effect, frozen=True):
    """Settlers leave for good."""

    leave: Role


class Arrive(_Effect, frozen=True):
    """Newcomers arrive, up to 100 at once."""

    arrive: Annotated[Amount, about("How many")]
    name: Annotated[str, about("A role for them to fill")] = field(default="", name="as")


class Elect(_Effect, frozen=True):
    """A settler becomes Governor, if there is a seat. Any who held the office steps down."""

    elect: Role


class Burn(_Effect, frozen=True):
    """The newest building of a kind burns.

    One that `burns_first` goes in its place. Failing that, a brigade saves it, and the last house
    of its kind is spared.
    """

    burn: Annotated[Expression, about("The kind of building")]


class Build(_Effect, frozen=True):
    """A building stands at once and for nothing, if its limits and ground allow."""

    build: Annotated[BuildingKey, about("The kind of building")]


class Reveal(_Effect, frozen=True):
    """Areas become known, those that the player has named first."""

    reveal: Annotated[Amount, about("How many")]


class GiveTrait(_Effect, frozen=True, tag="trait"):
    """Settlers gain a trait."""

    trait: Annotated[TraitKey, about("The trait")]
    to: Role


class StartStatus(_Effect, frozen=True, tag="status"):
    """A status begins, or lasts longer if it has begun."""

    status: Annotated[StatusKey, about("The status")]


class End(_Effect, frozen=True):
    """A status ends, or settlers lose a trait."""

    end: Annotated[Key, about("The status or the trait")]
    of: Annotated[str, about("For a trait, the role that loses it")] = ""


class Next(_Effect, frozen=True, tag="event"):
    """Another event follows, once this one is over."""

    event: Annotated[EventKey, about("The event")]


class Later(_Effect, frozen=True):
    """Another event comes in a later moon, after its difficulty."""

    later: Annotated[EventKey, about("The event")]
    moons: Annotated[Amount, about("Moons after this one, and at least 1")] = 1


class UseTable(_Effect, frozen=True, tag="table"):
    """A table is rolled, once this event is over."""

    table: Annotated[TableKey, about("The table")]


class Native(_Effect, frozen=True):
    """Starts one of the engine's own mechanics."""

    native: Annotated[Mechanic, about("Which")]
    of: Annotated[str, about("For a feud, a role whose family is one of the two")] = ""


Effect = (
    Say
    | Gain
    | Lose
    | Spoil
    | Hardship
    | Shift
    | Throw
    | Test
    | If
    | Fight
    | Pick
    | Wound
    | Sicken
    | Away
    | Kill
    | Leave
    | Arrive
    | Elect
    | Burn
    | Build
    | Reveal
    | GiveTrait
    | StartStatus
    | End
    | Next
    | Later
    | UseTable
    | Native
)
Effects = tuple[Effect, ...]


def branches(effect: Effect) -> Mapping[str, Effects]:
    """The lists within an effect, by their keys in a file."""
    match effect:
        case Test():
            return {"passed": effect.passed, "failed": effect.failed}
        case If():
            return {"then": effect.then, "else": effect.otherwise}
        case Fight():
            return {"won": effect.won, "lost": effect.lost}
    return {}


def every(effects: Effects, place: str = "do") -> Iterator[tuple[str, Effect]]:
    """Each effect, those within others too, with its place: `do[1].passed[2]`."""
    for number, effect in enumerate(effects, 1):
        yield f"{place}[{number}]", effect
        for key, inner in branches(effect).items():
            yield from every(inner, f"{place}[{number}].{key}")
