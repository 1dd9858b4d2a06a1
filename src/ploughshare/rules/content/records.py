"""The things that a rules file can add. One record holds a thing's rule, numbers and words."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from ploughshare.rules.content.effects import Effect, Effects, Tone, every
from ploughshare.rules.keys import EventKey, Hindrance, Skill, Stock, Terrain, TraitKey
from ploughshare.rules.values import (
    UNLIMITED,
    Amount,
    Count,
    Expression,
    Goods,
    Key,
    Limit,
    Modifies,
    Name,
    Named,
    Picture,
    Prose,
    Section,
    Shuts,
    Small,
    SmallPositive,
    Table,
    about,
    like,
)

Called = Annotated[Named, about("What it is called")]
Help = Annotated[Prose, about("A line about it, for the page and the rulebook")]
Do = Annotated[Effects, about("Its effects, in order")]

FINDER = "finder"
"""The role that a find hands on to its event: one of the party that reached it."""


class _Record(Section, frozen=True, omit_defaults=True): ...


class StockRules(_Record, frozen=True):
    """Something that is kept in the stores."""

    name: Called
    text: Help = ""
    picture: Picture = ""
    worth: Annotated[Count, about("In Food, as a guide for bots")] = 1


class JobRules(_Record, frozen=True):
    """Work that settlers can be given."""

    name: Called
    text: Help = ""
    picture: Picture = ""
    takes: Annotated[
        Goods, about("For each worker, each moon. One who cannot be supplied makes nothing")
    ] = {}
    gives: Annotated[
        Mapping[Stock, Amount | Table[Count]],
        about("For each worker, each moon: an amount, which can read the worker, or a die's table"),
    ] = {}
    when: Annotated[Expression, about("It takes and gives only while this holds")] = ""
    places: Annotated[
        Limit | None,
        about("Before buildings add theirs. Left out, it is 0 if any does, or else unlimited"),
    ] = None
    skill: Annotated[Skill | None, about("The skill that it teaches")] = None


class Recipe(_Record, frozen=True):
    """A ware for the forge. Any forge can make it, unless some list it among their `wares`."""

    takes: Annotated[Goods, about("For one")]
    gives: Annotated[Goods, about("Left out, one of the stock that has the recipe's key")] = {}
    work: Annotated[
        Count, about("Of the forge's Ore a moon. Left out, the Ore that it takes, or else 1")
    ] = 0
    when: Annotated[Expression, about("It can be made only while this holds")] = ""


class PartnerRules(_Record, frozen=True):
    """Someone to trade with. All partners share the moon's deals, and an embargo stops all."""

    name: Called
    text: Help = ""
    when: Annotated[Expression, about("They deal only while this holds")] = ""


class Goal(_Record, frozen=True):
    """A term of the Charter."""

    name: Called
    have: Annotated[Expression, about("What the colony has")]
    need: Annotated[Amount, about("What it must have at the end. A need of 0 is left out")] = 1
    picture: Picture = ""


class Family(_Record, frozen=True):
    """Strangers who are shown with a choice, and land if it is taken."""

    size: Annotated[int, Meta(ge=1, le=12), about("How many they are")]
    trait: Annotated[TraitKey | None, about("That each of them bears")] = None
    skill: Annotated[Skill | None, about("At which each of them is Proficient")] = None


class Choice(_Record, frozen=True):
    """One answer to an event."""

    key: Annotated[Key, about("Its name, for `default` and for programs")]
    label: Annotated[Prose, about("What its button says")]
    when: Annotated[Expression, about("It is open only if this holds")] = ""
    cost: Annotated[Goods, about("Paid first. It is open only if that can be done")] = {}
    do: Do = ()
    advice: Annotated[
        Mapping[Key, Prose],
        Meta(max_length=2),
        like('{ elder = "Keep the iron." }'),
        about("What a role of the `cast` or the `advisers` says for it"),
    ] = {}
    hint: Annotated[Prose, about("What its button says of what may come later")] = ""
    chronicle: Annotated[Prose, about("How the chronicle tells that it was chosen")] = ""
    candidate: Annotated[
        Expression,
        about("A settler with the most of this stands for it, in a role named by its `key`"),
    ] = ""
    family: Annotated[
        Family | None, about("Who lands before its `do`, in a role named by its `key`")
    ] = None


class EventRules(_Record, frozen=True):
    """Something that happens: a difficulty, a table's result, or what follows another."""

    name: Called
    text: Annotated[Prose, about("What its card opens with, which may have {slots}")] = ""
    tone: Annotated[Tone, about("How that is coloured")] = "plain"
    picture: Annotated[
        str,
        Meta(max_length=200),
        like('"forge at night: smith kneeling, bell"'),
        about("One of the game's pictures, or a place with the people and things in it"),
    ] = ""
    when: Annotated[Expression, about("It happens only if this holds")] = ""
    once: Annotated[bool, about("It happens at most once in a game")] = False
    weight: Annotated[
        Small, about("If not 0 it is in the deck, this much the likelier, and comes only once")
    ] = 0
    cast: Annotated[
        Mapping[Key, Expression],
        Meta(max_length=6),
        like("{ who = \"job == 'hunter'\" }"),
        about("For each role, what its settler must be. If one cannot be filled, nothing happens"),
    ] = {}
    advisers: Annotated[
        Mapping[Key, Expression],
        Meta(max_length=6),
        like('{ elder = "age > 50" }'),
        about("Roles that only give `advice`. If one cannot be filled, its advice is left out"),
    ] = {}
    remembers: Annotated[
        tuple[Key, ...],
        Meta(max_length=6),
        about("Roles of the event that brought it on, whose settlers may be dead or gone"),
    ] = ()
    instead: Annotated[
        EventKey | None,
        about("What comes in its place, if an `event`, a `later` or a find brings it in vain"),
    ] = None
    do: Annotated[Effects, about("Its effects, in order, before any choice")] = ()
    choices: Annotated[tuple[Choice, ...], Meta(max_length=20), about("The answers to it")] = ()
    offers: Annotated[
        Count, about("If not 0, only so many of its open choices are offered, drawn by lot")
    ] = 0
    default: Annotated[
        str, about("The choice that goes on. Left out, the first with no `when` or `cost`")
    ] = ""
    death: Annotated[Prose, about("What follows the name of one whom it kills")] = "died"
    chronicle: Annotated[
        tuple[Prose, ...], about("Ways for the chronicle to tell it, in place of its `text`")
    ] = ()
    rule: Annotated[
        tuple[Prose, ...],
        about("Paragraphs for the rulebook, in place of the words that are made from its `do`"),
    ] = ()

    @property
    def comes_once(self) -> bool:
        return self.once or self.weight > 0

    @property
    def way_on(self) -> str:
        """The key of the choice that is always open; empty if there is none."""
        free = (each.key for each in self.choices if not each.when and not any(each.cost.values()))
        return self.default or next(free, "")

    def effects(self) -> Iterator[tuple[str, Effect]]:
        """All that it or any of its choices can do, each with its place."""
        yield from every(self.do)
        for number, choice in enumerate(self.choices, 1):
            yield from every(choice.do, f"choices[{number}].do")


class StatusRules(_Record, frozen=True):
    """A state of the whole colony, which lasts."""

    name: Annotated[Named | None, about("What it is called. With none, it comes unannounced")] = (
        None
    )
    text: Help = ""
    picture: Picture = ""
    moons: Annotated[Limit, about("It lasts for the rest of its moon, and these")] = UNLIMITED
    modifies: Modifies = {}
    shuts: Shuts = ()
    do: Annotated[Effects, about("Its effects, once a moon while it lasts")] = ()
    acts: Annotated[
        Literal["before_difficulty", "at_reaping"],
        about("When it has them. Reaping is as the fields' crop comes in, and never in winter"),
    ] = "before_difficulty"
    ends_with_governor: Annotated[bool, about("It ends once the Governor is gone")] = False
    from_start: Annotated[bool, about("It is in force from the first moon")] = False


class TraitRules(_Record, frozen=True):
    """Something that a settler bears. It modifies their own work, or else counts for each."""

    name: Called
    text: Help = ""
    one_in: Annotated[Count, about("Of founders and newcomers, who come with it; 0 is none")] = 0
    modifies: Modifies = {}
    shuts: Shuts = ()
    dealt: Annotated[
        bool, about("Each founder and head of a family comes with one trait that is dealt")
    ] = False
    fights: Annotated[bool, about("If false, its bearer takes up no weapon")] = True


class TableRules(_Record, frozen=True):
    """A table of one's own."""

    dice: Annotated[
        Expression,
        about('Dice such as "2d6", which are added up, or "d66": tens and units'),
    ]
    results: Annotated[
        Mapping[str, Prose],
        Meta(extra={"whole": True}),
        like('{ 1-2 = "wolves", 3-6 = "Nothing stirs." }'),
        about("For each total or range of them, an event's key or a sentence"),
    ]
    rolled: Annotated[
        Literal["after_difficulty", "after_horn", "on_exploring", "on_demand"],
        about(
            "Each moon, once a year's horn is past, for each area explored, or when it is asked for"
        ),
    ] = "on_demand"
    name: Annotated[Named | None, about("What it is called. Left out, its key")] = None
    when: Annotated[Expression, about("It is rolled only if this holds")] = ""


class Deck(Section, frozen=True):
    """The pace of the events that have a `weight`."""

    every: Annotated[
        SmallPositive, about("It aims at one question in so many moons, counting its sequels")
    ] = 2
    when: Annotated[Expression, about("It deals only while this holds")] = ""


class Standing(_Record, frozen=True):
    """How the colony stands with someone. Only events change it."""

    name: Called
    levels: Annotated[
        tuple[Name, ...],
        Meta(min_length=2, max_length=21),
        about("A word for each, from the lowest, which is 0"),
    ]
    start: Annotated[Small, about("Its level at the founding")] = 0
    text: Help = ""
    worth: Annotated[Count, about("Of one level, in Food, as a guide for bots")] = 3


class Find(_Record, frozen=True):
    """Something that may lie in an area of the map."""

    hint: Annotated[Prose, about("What is said of its area until that is explored")]
    event: Annotated[EventKey, about("What happens then. It is handed the role `finder`")]
    terrain: Annotated[Terrain | None, about("Of its area. Left out, that is rolled")] = None
    hindrance: Annotated[
        Hindrance | None, about("Of its area, if its `terrain` is given. Left out, that is rolled")
    ] = None
