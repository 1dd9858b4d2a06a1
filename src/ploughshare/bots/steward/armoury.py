"""What the rules offer for meeting a horn, known by what each record does and never by name."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ploughshare.bots.steward import habits
from ploughshare.bots.steward.horns import Horns
from ploughshare.colony.economy.production import added_jobs
from ploughshare.colony.fights import gear
from ploughshare.colony.orders.forge import recipes
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.expressions import names_in
from ploughshare.rules.content.war import WAYS_BORNE
from ploughshare.rules.keys import NATIVE_STOCKS, Job, Stock, Ware
from ploughshare.rules.values import Goods

_MILLED = ("forge", "wears")


class Piece(NamedTuple):
    """A recipe for gear."""

    ware: Ware
    work: int
    takes: Goods
    change: Mapping[Stock, int]
    """To the gear in store. It is negative for gear that is beaten into something else."""
    harvest: int
    """That it adds in a moon ..."""
    hands: int
    """... with so many more field hands."""
    fights: bool
    when: str


Rack = list[tuple[Stock, int]]
"""Gear that is borne in one way, with the Defence of each: the best first."""


def plans_for_war(rules: ColonyRules) -> bool:
    """Whether there is more to a horn than a count of spears in its own moon."""
    return bool(rules.warbands or rules.gear or rules.forge.fuel or rules.defence.drill_moons)


class Armoury:
    def __init__(self, rules: ColonyRules, forbidden: Collection[str]) -> None:
        self.rules = rules
        self.tilling = {"ploughs": (rules.forge.harvest_per_plough, 1)} | {
            stock: (each.harvest, each.hands) for stock, each in rules.gear.items() if each.harvest
        }
        """The Harvest that each kind earns, and the hands that it takes."""
        self.arms = ["spears"] + [s for s, g in rules.gear.items() if g.borne and s != "spears"]
        self.pieces = [
            piece
            for ware in recipes(rules)
            if f"ware:{ware}" not in forbidden and (piece := self._piece(ware))
        ]
        self.taught: dict[str, list[Piece]] = {}
        """The pieces that each status lets the forge make."""
        for piece in self.pieces:
            for path in names_in(piece.when) if piece.when else ():
                if path[0] == "status":
                    self.taught.setdefault(path[1], []).append(piece)
        self.racks = {band: self._racks(band) for band in ("", *rules.warbands)}
        self.fences = {band: gear.times_over(rules, band, "fences") for band in self.racks}
        self.buildings = {band: gear.times_over(rules, band, "buildings") for band in self.racks}
        """How many times each counts against each band."""
        self.telling = {
            band: [
                piece.ware
                for piece in self.pieces
                if any(worth and piece.change.get(s, 0) > 0 for rack in racks for s, worth in rack)
            ]
            for band, racks in self.racks.items()
        }
        """The wares that add to Defence against each band."""
        self.lasting = {stock: self._lasting(stock) for stock in self.arms}
        """The Defence of each against an unknown band, and the share that outlasts a horn."""

        burnt = {*rules.forge.fuel, *[stock for each in self.pieces for stock in each.takes]}
        self.fuels = sorted(burnt.difference(NATIVE_STOCKS, self.arms, self.tilling))
        self.fuel_tells = {
            (fuel, band)
            for piece in self.pieces
            for fuel in piece.takes.keys() & self.fuels
            for stock, count in piece.change.items()
            for band in self.racks
            if piece.fights and gear.worth(rules, band, stock) * count > piece.work
        }
        """Each fuel with each band against which gear that is made with it is worth its work."""
        self.colliers: dict[Job, Stock] = {
            job: stock
            for job in added_jobs(rules)
            for stock in self.fuels
            if stock in rules.jobs[job].gives
        }
        self.kilns = [
            kind
            for kind, each in rules.buildings.items()
            if constant(rules, each.modifies.get("stoked", 0)) > 0
            or not each.effects.places.keys().isdisjoint(self.colliers)
        ]
        self.mills = {
            kind: (forge, wears)
            for kind, each in rules.buildings.items()
            for forge, wears in [[constant(rules, each.modifies.get(n, 0)) for n in _MILLED]]
            if forge > 0 or wears > 0
        }
        """The buildings that enlarge the forge or save ploughs, and by how much."""
        self.ore_makers = {
            kind: each.gives["ore"] for kind, each in rules.buildings.items() if "ore" in each.gives
        }
        read = [list(names_in(each.when)) for each in rules.tables.values() if each.when]
        self.scouts = [
            job
            for job in added_jobs(rules)
            if any(("rumours",) in names and ("crew", job) in names for names in read)
        ]
        self.hires = {
            name: deal
            for name, deal in rules.trade.deals.items()
            if f"deal:{name}" not in forbidden and deal.get and deal.get.keys() <= {*self.arms}
        }
        """The deals that bring fighters or their gear."""
        self.harvest_goals = [each for each in rules.goals.values() if each.have == "stock.harvest"]
        self.horns = Horns(rules)

    def _piece(self, ware: Ware) -> Piece | None:
        recipe, known = recipes(self.rules)[ware], (*self.tilling, *self.arms)
        if recipe.gives.keys().isdisjoint(known):
            return None
        change = {s: n for s in known if (n := recipe.gives.get(s, 0) - recipe.takes.get(s, 0))}
        tilling = [(n, *self.tilling[s]) for s, n in change.items() if s in self.tilling]
        return Piece(
            ware,
            recipe.work,
            recipe.takes,
            change,
            harvest=sum([n * harvest for n, harvest, _ in tilling]),
            hands=sum([n * hands for n, _, hands in tilling]),
            fights=not change.keys().isdisjoint(self.arms),
            when=recipe.when,
        )

    def _lasting(self, stock: Stock) -> tuple[float, float]:
        rules, bands = self.rules, [*self.rules.warbands] or [""]
        worth = sum([gear.worth(rules, band, stock) for band in bands]) / len(bands)
        record = rules.gear.get(stock)
        if record and record.borne != "weapon":
            worth *= habits.UNSURE_GEAR
        return worth, 1 - 1 / record.breaks if record and record.breaks else 1

    def _racks(self, band: str) -> list[Rack]:
        rules = self.rules
        return [
            [(stock, gear.worth(rules, band, stock)) for stock in gear.rack(rules, band, way)]
            for way in WAYS_BORNE
        ]
