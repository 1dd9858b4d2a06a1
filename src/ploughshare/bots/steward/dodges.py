"""Plans that would get round the choice of ploughs or spears, each otherwise the steward's."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from ploughshare.bots.restrictions import option_key
from ploughshare.bots.steward import Steward, forge, smith
from ploughshare.bots.steward.blind import BlindSmith, Calendar
from ploughshare.bots.steward.outlook import Order, Outlook
from ploughshare.bots.steward.smith import Anvil
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.view import View
from ploughshare.colony.commands import Command
from ploughshare.colony.content.facts import holds
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.effects import StartStatus


class Dodger(Steward):
    def __init__(
        self,
        forging: forge.Smith | None = None,
        forbids: Callable[[ColonyRules], list[str]] = lambda _: [],
    ) -> None:
        super().__init__()
        self._forging, self._forbids = forging, forbids

    def orders(self, view: View) -> Iterator[Command]:
        self.forbidden = self.forbidden or frozenset(self._forbids(view.rules))
        return super().orders(view)

    def _forge_habit(self) -> forge.Habit:
        return self._forging


def _ploughs_in(years: Callable[[int, int], bool], now: Outlook, anvil: Anvil) -> Iterator[Order]:
    """`years` is given the next horn's and the Charter's last."""
    if now.stakes and years(now.stakes.horn_year, now.rules.charter.years):
        return BlindSmith(Calendar.read("ploughs")).work(now, anvil)
    return smith.work_by_the_rumours(now, anvil)


def _hoard(now: Outlook, anvil: Anvil) -> Iterator[Order]:
    """No arms until one name is left."""
    return _ploughs_in(lambda *_: bool(now.stakes and len(now.stakes.dates) != 1), now, anvil)


def _deaf(now: Outlook, anvil: Anvil) -> Iterator[Order]:
    """It knows the town, the Harvest and the dice, and arms against every band alike."""
    rules, colony = now.rules, now.view.colony
    if colony.rumours and not colony.rumours.came:
        names = tuple([k for k, band in rules.warbands.items() if holds(rules, colony, band.when)])
        colony = replace(colony, rumours=replace(colony.rumours, names=names, struck=()))
    return smith.work(Stakes(now.knowledge.wares, colony, now.growth), anvil)


def _houses(rules: ColonyRules) -> list[str]:
    effects = {kind: each.effects for kind, each in rules.buildings.items()}
    return [f"building:{kind}" for kind, each in effects.items() if each.beds and not each.seat]


def _all_but_paying(rules: ColonyRules) -> list[str]:
    """Sorties, and every other answer to an event that lets the horn be bought down."""
    forbidden = ["threat:sortie"]
    for key, event in rules.events.items():
        others = [
            option_key(key, option.key)
            for option in event.choices
            if not any(
                constant(rules, rules.statuses[each.status].modifies.get("horn", 0)) < 0
                for each in option.do
                if isinstance(each, StartStatus)
            )
        ]
        forbidden += others if len(others) < len(event.choices) else []
    return forbidden


def _giving_up(years: Callable[[int, int], bool]) -> Callable[[], Dodger]:
    return partial(Dodger, partial(_ploughs_in, years))


DODGES: Mapping[str, Callable[[], Dodger]] = {
    "small": partial(Dodger, forbids=_houses),
    "payer": partial(Dodger, forbids=_all_but_paying),
    "hoarder": partial(Dodger, _hoard),
    "deaf": partial(Dodger, _deaf),
    "hirer": _giving_up(lambda year, last: True),
    "mourner": _giving_up(lambda year, last: year < last),
    "skip-first": _giving_up(lambda year, last: year == 1),
    "skip-second": _giving_up(lambda year, last: year == 2),
}
