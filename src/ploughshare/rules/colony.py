"""The colony's rules, as a value."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from ploughshare.core.memo import reading
from ploughshare.rules.content.records import (
    Deck,
    EventRules,
    Find,
    Goal,
    JobRules,
    PartnerRules,
    Recipe,
    Standing,
    StatusRules,
    StockRules,
    TableRules,
    TraitRules,
)
from ploughshare.rules.content.war import Gear, Warband
from ploughshare.rules.keys import (
    SKILLS,
    TERMS,
    Stock,
)
from ploughshare.rules.sections.buildings import BuildingRules
from ploughshare.rules.sections.difficulties import (
    Campaign,
    Difficulties,
    Disease,
    Drought,
    Fire,
    Pests,
    Strife,
)
from ploughshare.rules.sections.economy import (
    Forge,
    Government,
    Skills,
    Trade,
    Work,
)
from ploughshare.rules.sections.fights import Camp, Defence, Horn, Pirates
from ploughshare.rules.sections.frame import Calendar, Charter, Start
from ploughshare.rules.sections.land import Exploration
from ploughshare.rules.sections.people import Arrivals, Names, Population
from ploughshare.rules.values import (
    Key,
    Name,
    Named,
    Section,
    about,
)
from ploughshare.rules.variants import Draw, Inline, Variant


class ColonyRules(Section, frozen=True, dict=True, tag="colony", tag_field="game"):
    name: Annotated[Name, about("What the rules are called. Left out, the file's name")]
    calendar: Annotated[Calendar, about("The year")]
    start: Annotated[Start, about("The colony at its founding", "T4 [R]")]
    charter: Annotated[Charter, about("When the game is judged, and how it is scored", "T5 [R]")]
    work: Annotated[Work, about("What the engine's own jobs make")]
    skills: Annotated[Skills, about("Becoming Proficient", "S1")]
    government: Annotated[Government, about("Taxes and feasts")]
    buildings: Annotated[Mapping[str, BuildingRules], about("What can be built")]
    trade: Annotated[Trade, about("Deals and mercenaries")]
    defence: Annotated[Defence, about("Militia and fences")]
    forge: Annotated[Forge, about("The smith's wares, and Harvest")]
    horn: Annotated[Horn, about("The yearly raid")]
    difficulty: Annotated[Difficulties, about("The tables that bring each moon's event")]
    pests: Annotated[Pests, about("Numbers for the event `pests`", "D3")]
    drought: Annotated[Drought, about("Numbers for the event `drought`", "D4")]
    campaign: Annotated[Campaign, about("The army's request for help", "D5 [R]")]
    camp: Annotated[Camp, about("The hostile camp", "D7 [R]")]
    disease: Annotated[Disease, about("Numbers for the event `disease`", "D8")]
    pirates: Annotated[Pirates, about("The pirates' raid and blockade", "D9 [R]")]
    fire: Annotated[Fire, about("Numbers for the event `fire`", "D10")]
    strife: Annotated[Strife, about("Feuds and duels", "D11 [R]")]
    population: Annotated[Population, about("Hunger, cold, Hardship and old age")]
    arrivals: Annotated[Arrivals, about("Newcomers", "P5")]
    exploration: Annotated[Exploration, about("The land round the town")]
    names: Annotated[Names, about("What settlers are called")]
    stocks: Annotated[Mapping[Key, StockRules], about("What is kept in the stores")]
    jobs: Annotated[Mapping[Key, JobRules], about("Work that settlers can be given")]
    partners: Annotated[Mapping[Key, PartnerRules], about("Whom the colony trades with")]
    goals: Annotated[Mapping[Key, Goal], about("The Charter's terms", "T5 [R]")]
    events: Annotated[Mapping[Key, EventRules], about("What can happen")]
    statuses: Annotated[Mapping[Key, StatusRules], about("States of the colony that last")]
    traits: Annotated[Mapping[Key, TraitRules], about("What settlers can bear")] = {}
    tables: Annotated[Mapping[Key, TableRules], about("Tables of your own")] = {}
    recipes: Annotated[Mapping[Key, Recipe], about("More wares for the forge")] = {}
    gear: Annotated[Mapping[Stock, Gear], about("What stocks do in fights and fields")] = {}
    warbands: Annotated[Mapping[Key, Warband], about("Who may come at the horn")] = {}
    deck: Annotated[Deck, about("The pace of the events that have a `weight`")] = Deck()
    standings: Annotated[Mapping[Key, Standing], about("How the colony stands with others")] = {}
    finds: Annotated[Mapping[Key, Find], about("What may lie on the map")] = {}
    words: Annotated[
        Mapping[Key, Annotated[Named, about("Its new name: a word, or `{ one = …, many = … }`")]],
        Meta(extra={"apart": True}),
        about("Other names for things: each a word, or `one = …, many = …`"),
    ] = {}
    draws: Annotated[Mapping[Key, Draw], about("The kinds of variant that a game has")] = {}
    variants: Annotated[Mapping[Key, Variant], about("Those that are laid on these rules")] = {}
    offers: Annotated[
        Mapping[Key, Inline],
        Meta(extra={"apart": True}),
        about("Variants of your own to draw: each a file, or its keys"),
    ] = {}
    kept: Inline = ""
    """Keys that house rules gave just as they were, and that a drawn variant must leave so."""
    extends: str = ""
    """The last shipped set that a file stood on, with its variants, if it was not `charter`."""

    @reading
    def undrawn(self) -> tuple[str, ...]:
        """The kinds of variant that the founding is to draw."""
        named = {each.kind for each in self.variants.values()}
        return tuple([kind for kind in self.draws if kind not in named])

    @reading
    def first_statuses(self) -> tuple[str, ...]:
        own = [key for key, each in self.statuses.items() if each.from_start]
        return tuple(dict.fromkeys([*self.start.statuses, *own]))

    @reading
    def nouns(self) -> tuple[str, ...]:
        """All that `words` can rename."""
        return tuple(dict.fromkeys([*self.stocks, *self.jobs, *self.partners, *SKILLS, *TERMS]))

    @reading
    def has_standing_modifiers(self) -> bool:
        """Whether anything but a status bends a number or shuts an action."""
        tables = (self.buildings, self.traits)
        return any(each.modifies or each.shuts for table in tables for each in table.values())

    @reading
    def last_turn(self) -> int | None:
        """The turn after which the Charter is judged, at the latest, if there is one."""
        charter, horn = self.charter, self.horn
        if not charter.enabled:
            return None
        if not (charter.ends_at_horn and horn.enabled):
            return charter.years * self.calendar.moons
        moons = [horn.last_moon or band.moon for band in self.warbands.values()] or [horn.moon]
        return self.calendar.turn(charter.years, max([each.highest for each in moons]))
