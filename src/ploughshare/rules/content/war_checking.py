"""Faults in warbands and gear, and what is sound in them but does nothing."""

from collections.abc import Iterator

from ploughshare.core.dice import Dice
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.checker import Checker
from ploughshare.rules.content.expressions import NUMBER
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.content.war import WALLS, WAYS_BORNE, Gear, Warband
from ploughshare.rules.faults import Fault, remedy

_ENGINES_OWN = ("firearms", "upgrades", "ploughs", "harvest")


class WarChecker(Checker):
    def war(self) -> None:
        rules = self.rules
        self.number("horn.last_plus", rules.horn.last_plus, self.names)
        self._moon("horn.last_moon", rules.horn.last_moon)
        for key, gear in rules.gear.items():
            self._gear(key, gear)
        for key, band in rules.warbands.items():
            self._warband(f"warbands.{key}", band)

    def _gear(self, stock: str, gear: Gear) -> None:
        here = f"gear.{stock}"
        if stock in _ENGINES_OWN or (stock == "spears" and gear.borne != "weapon"):
            advice = 'give `borne = "weapon"`' if stock == "spears" else "leave it out"
            self.fault(here, f"the engine has its own use for it; {advice}")
        elif not gear.borne and not gear.harvest:
            self.fault(here, "does nothing; give `borne` or `harvest`")
        elif not gear.borne and (gear.saves or gear.breaks or gear.defence != 1):
            self.fault(here, "is never carried into a fight; give `borne`")
        elif gear.saves and gear.borne == "alone":
            self.fault(f"{here}.saves", "what is borne `alone` has no bearer to save; leave it out")
        elif gear.hands != 1 and not gear.harvest:
            self.fault(f"{here}.hands", "it is not worked in the fields; give `harvest`")

    def _warband(self, here: str, band: Warband) -> None:
        names, gear = self.names, self.rules.gear
        self.condition(f"{here}.when", band.when, names)
        self.number(f"{here}.dice", band.dice, names, least=1)
        self.number(f"{here}.plus", band.plus, names)
        if band.deaths:
            self.number(f"{here}.deaths", band.deaths, names.binding("short", NUMBER))
        self._moon(f"{here}.moon", band.moon)
        for field in ("text", "sign", "arrival", "returning"):
            self.plain_line(f"{here}.{field}", getattr(band, field))
        countable = ["spears", *[key for key in gear if gear[key].borne], *WAYS_BORNE, *WALLS]
        for name in band.counts:
            if name not in countable:
                problem = f"no such gear is borne; {remedy(name, countable)}"
                self.fault(f"{here}.counts.{name}", problem)

    def _moon(self, key: str, moon: Dice | None) -> None:
        moons = self.rules.calendar.moons
        if moon and not 1 <= moon.lowest <= moon.highest <= moons:
            gives = f"{moon} gives {moon.lowest} to {moon.highest}"
            self.fault(key, f"{gives}; keep to moons 1 to {moons}")


def war_doubts(rules: ColonyRules) -> Iterator[Fault]:
    """None is a fault, since a file may be meant for a stack that gives what it lacks."""
    horn, forge = rules.horn, rules.forge
    if rules.warbands and not horn.enabled:
        yield Fault("warbands", "none comes, as there is no horn; give `horn.enabled = true`")
    if not rules.warbands:
        for key, given in (
            ("horn.last_moon", horn.last_moon),
            ("horn.last_plus", horn.last_plus),
            ("campaign.warning", rules.campaign.warning == "gives_sign"),
        ):
            if given:
                yield Fault(key, "does nothing, as there are no [warbands]")
    stoked = forge.stoked or "stoked" in modifiers(rules)
    if stoked and not forge.fuel:
        yield Fault("forge.stoked", "does nothing, as the forge has no fuel; give `forge.fuel`")
    if forge.fuel and not stoked:
        yield Fault("forge.fuel", "is never burnt; give `forge.stoked`, or modify `stoked`")
    if "wears" in modifiers(rules) and not forge.wears:
        yield Fault("forge.wears", "is modified, but no plough wears out; give it a number")
    for key, band in rules.warbands.items():
        if band.comes == "twice" and band.moon.lowest + band.again > rules.calendar.moons:
            problem = "it never comes back, as the year is out by then; give fewer moons"
            yield Fault(f"warbands.{key}.again", problem)
        if band.comes == "never" and band.then:
            yield Fault(f"warbands.{key}.then", "never follows, as there is no fight")
