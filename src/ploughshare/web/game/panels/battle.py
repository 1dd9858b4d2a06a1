"""The horn as it sounds, and each fight once it has been fought."""

from collections.abc import Iterator
from fractions import Fraction

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.events import Event, Fought, HornPassed, HornSounded, Reckoned, cause_of
from ploughshare.colony.fights import warbands
from ploughshare.colony.fights.defence import Force, bearers, defence
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.core.dice import Dice
from ploughshare.core.raid import chance_to_hold
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.modifiers import modifiers
from ploughshare.rules.content.pictures import STAND_IN, drawing_of
from ploughshare.story.advice.coming import second_visit
from ploughshare.story.news import foes
from ploughshare.story.news.account import forge_account
from ploughshare.story.news.history import each_of
from ploughshare.story.news.moon import cards
from ploughshare.story.news.reckoning import Reckoning, reckoning
from ploughshare.story.text import words
from ploughshare.story.text.grammar import listed
from ploughshare.web.art import fights as art
from ploughshare.web.art.tableaux import card_picture, event_picture
from ploughshare.web.game.screen import Screen
from ploughshare.web.game.sheet import Sheet

_COATS = 5
_MILITIA_COAT = 1


class Coming(Struct, frozen=True):
    """The warband at the gate."""

    arrival: foes.Arrival
    view: Markup
    enemy: Dice
    defence: int
    chance: Fraction
    again: int | None
    """The turn on which it will be back."""


class Figure(Struct, frozen=True):
    """One in the line."""

    name: str
    picture: Markup
    bearing: str = ""
    coat: int = 0
    fate: str = ""
    is_settler: bool = False

    @property
    def in_full(self) -> str:
        said = "; ".join(filter(None, [self.bearing, self.fate]))
        return f"{self.name} ({said})" if said else self.name


class Battle(Struct, frozen=True):
    fought: Fought | None
    """None if nobody came."""
    told: foes.Telling
    view: Markup
    rank: list[Figure] = []
    shares: list[tuple[int, str]] = []
    """What made up the town's strength."""
    fallen: list[Settler] = []
    reckoning: Reckoning | None = None
    bent: bool = False
    """More than a grudge can add to the enemy's dice."""

    @property
    def result(self) -> str:
        return "still" if not self.fought else "won" if self.fought.won else "lost"


class Scenes(Struct, frozen=True):
    """A moon's fights that have yet to be watched, the horn first."""

    battles: list[Battle]
    mark: str
    """For `Screen.watched`, once they have been."""
    comes_first: bool
    """They stand before a question, or before the ending."""

    @property
    def call(self) -> str:
        """What is heard, as `sound.js` names it."""
        return self.battles[0].result


def expecting(colony: Colony, screen: Screen) -> Screen:
    """Whoever sees the horn will be shown its fight, even if that ends the game."""
    if colony.stage != "horn" or screen.watched.startswith(f"{colony.turn}."):
        return screen
    return replace(screen, watched=f"{colony.turn}.0")


def coming(sheet: Sheet) -> Coming | None:
    rules, colony = sheet.rules, sheet.colony
    if colony.stage != "horn" or not (band := colony.at_the_gate):
        return None
    chief = warbands.chief_of(rules, colony, band)
    enemy, strength = warbands.strength(rules, colony), defence(rules, colony).strength
    view = art.onset(art.look_of(rules, band), art.look_of(rules, chief), enemy.count)
    arrival = foes.arrival(rules, colony, band, chief)
    again = second_visit(rules, colony, band, colony.turn)
    return Coming(arrival, view, enemy, strength, chance_to_hold(strength, enemy), again)


def scenes(sheet: Sheet) -> Scenes | None:
    """A fight is shown before whatever it leads to is asked, or else as the next moon opens."""
    colony, screen = sheet.colony, sheet.screen
    opening = colony.stage == "work" and screen.seen.partition(".")[0] != str(colony.turn)
    if not opening and colony.stage in ("work", "investment", "horn"):
        return None
    moon = sheet.last_moon if opening else sheet.this_moon
    met = [each for each in moon if isinstance(each, Fought | HornPassed)]
    marks = [f"{colony.turn - opening}.{count}" for count in range(len(met) + 1)]
    watched = marks.index(screen.watched) if screen.watched in marks else 0
    if not (left := met if colony.ending else met[watched:]):
        return None
    left.sort(key=lambda each: isinstance(each, Fought) and each.fight != "horn")
    battles = [_battle(sheet, each, moon, colony.turn - opening) for each in left]
    first = screen.watched in marks[:-1] if colony.ending else not opening
    return Scenes(battles, marks[-1], first)


def _battle(sheet: Sheet, met: Fought | HornPassed, moon: list[Event], turn: int) -> Battle:
    rules, colony = sheet.casts.rules_at(met, sheet.rules), sheet.colony
    if isinstance(met, HornPassed):
        account = reckoning(rules, colony, sheet.history)
        view = art.empty_field(art.look_of(rules, met.band))
        return Battle(None, foes.passing(rules, met.band), view, reckoning=account)
    account, reckoned, chief = None, None, met.force.band
    if met.fight == "horn":
        reckoned = next(iter(each_of(Reckoned, moon)), None)
        account = reckoning(rules, colony, sheet.history)
        account = account or Reckoning(forge_account(rules, colony, sheet.history))
        chief = next((each.chief for each in each_of(HornSounded, moon)), chief)
    everyone = sheet.casts.at(met).settlers
    return Battle(
        met,
        foes.telling(rules, colony, turn, met, chief),
        _view(rules, met, chief) or _event_view(rules, sheet.casts.at(met).colony, met, moon),
        list(_rank(rules, met, everyone)),
        [(count, what) for count, what in _shares(rules, met.force, reckoned) if count],
        [everyone[each] for each in met.fallen],
        account,
        met.fight != "horn" or bool(met.force.band) or "horn" in modifiers(rules),
    )


def _view(rules: ColonyRules, fought: Fought, chief: str) -> Markup:
    dice = len(fought.faces) or rules.horn.dice
    if fought.fight == "horn":
        return art.onset(art.look_of(rules, fought.force.band), art.look_of(rules, chief), dice)
    if fought.fight == "sortie":
        return art.onset(STAND_IN, STAND_IN, dice, camp=True)
    if drawing_of(rules, "events", fought.fight) == "difficulty-pirates":
        return art.onset(art.PIRATES, art.PIRATES, dice)
    return Markup()


def _event_view(rules: ColonyRules, colony: Colony, fought: Fought, moon: list[Event]) -> Markup:
    """A foe with no figures of its own is shown as its event's card shows it."""
    own = [each for each in cards(rules, colony, moon) if cause_of(each.key) == fought.fight]
    return card_picture(rules, own[-1]) if own else event_picture(rules, fought.fight)


def _rank(rules: ColonyRules, fought: Fought, everyone: dict[int, Settler]) -> Iterator[Figure]:
    force = fought.force
    gear = bearers(rules, force) if force.gear else {"spears": force.settlers}
    families = list(dict.fromkeys([everyone[each].family for each in force.settlers]))
    for each in force.militia + force.settlers:
        settler, militia = everyone[each], each in force.militia
        borne = [stock for stock, who in gear.items() if each in who]
        yield Figure(
            words.full_name(settler),
            art.bearer(rules, borne, militia=militia),
            listed([words.stock_name(rules, stock, 1) for stock in borne]),
            _MILITIA_COAT if militia else families.index(settler.family) % _COATS,
            "fallen" if each in fought.fallen else "wounded" if each in fought.wounded else "",
            is_settler=True,
        )
    for stock, count in force.gear.items():
        if stock not in gear:
            yield Figure(words.amount(rules, stock, count), art.unborne(rules, stock))
    if force.mercenaries:
        yield Figure(f"{force.mercenaries} hired", art.hireling())


def _shares(rules: ColonyRules, force: Force, reckoned: Reckoned | None) -> list[tuple[int, str]]:
    modifiers = reckoned.modifiers if reckoned else ()
    causes = listed([f"“{words.record_name(rules, m.bearer, m.key)}”" for m in modifiers])
    armed = "under arms" if force.gear else f"with {words.stock_name(rules, 'spears')}"
    return [
        (len(force.settlers), armed),
        (len(force.militia), words.crew(rules, "militia")),
        (force.upgrades + force.firearm_bonus, "for their arms"),
        (force.from_gear, "for gear"),
        (force.mercenaries, "hired"),
        (force.fences, "for fences"),
        (force.buildings, "for buildings"),
        (force.modifiers, f"for {causes}" if causes else "besides"),
    ]
