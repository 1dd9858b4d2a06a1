"""Warbands, and the gear that meets them."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta

from ploughshare.core.dice import Dice
from ploughshare.rules.content.records import Called
from ploughshare.rules.keys import EventKey
from ploughshare.rules.values import (
    Amount,
    Expression,
    Goods,
    Key,
    Name,
    Picture,
    Prose,
    Section,
    Small,
    SmallPositive,
    about,
)

Borne = Literal["weapon", "shield", "armour", "alone"]
WAYS_BORNE: tuple[Borne, ...] = get_args(Borne)
WALLS = ("fences", "buildings")
"""What a warband's `counts` can name, beside gear and the ways of bearing it."""


class Gear(Section, frozen=True, omit_defaults=True):
    """What a stock does in a fight or in the fields. Its key is the stock's."""

    borne: Annotated[
        Borne | None,
        about(
            "A weapon makes a Defender, who can also bear one shield and one armour. "
            "What is borne `alone`, as hired fighters are, needs no Defender"
        ),
    ] = None
    defence: Annotated[Small, about("For each that is borne. A weapon's includes its bearer")] = 1
    saves: Annotated[bool, about("Each that is borne turns a death into a wound")] = False
    breaks: Annotated[
        Small, about("One in so many that are borne in a fight breaks, rounded down; 0 is none")
    ] = 0
    harvest: Annotated[Small, about("In an open moon, for each that field hands work")] = 0
    hands: Annotated[SmallPositive, about("Field hands that it takes to work one")] = 1


class Warband(Section, frozen=True, omit_defaults=True):
    """A band that may be rumoured in spring, and come at the horn."""

    name: Called
    chief: Annotated[Name, about("Who leads it")]
    text: Annotated[Prose, about("What is said of it in spring")]
    sign: Annotated[Prose, about("What shows that it is not the one that is coming")]
    arrival: Annotated[Prose, about("What is seen as it comes")]
    moon: Annotated[Dice, about("When it comes, rolled in secret")]
    returning: Annotated[Prose, about("What its chief remembers, on coming back")] = ""
    picture: Picture = ""
    when: Annotated[Expression, about("It is rumoured only if this holds in spring")] = ""
    dice: Annotated[Amount, about("Horn dice that it throws, and at least 1")] = "horn_dice"
    plus: Annotated[Amount, about("Added to them")] = 0
    counts: Annotated[
        Mapping[Key, Small],
        Meta(max_length=50),
        about("Times that each counts against it: gear, a way of bearing it, fences or buildings"),
    ] = {}
    deaths: Annotated[
        Expression, about("Settlers who fall, from `short`. Left out, as under [horn]")
    ] = ""
    takes: Annotated[Goods, about("For each point short, beside the Harvest that is burnt")] = {}
    comes: Annotated[Literal["once", "twice", "never"], about("How often in its year")] = "once"
    again: Annotated[SmallPositive, about("Moons between its visits, if it comes twice")] = 2
    then: Annotated[EventKey | None, about("An event that follows each fight with it")] = None
