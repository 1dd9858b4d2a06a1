"""What is worth building, and in what order."""

from msgspec.structs import replace

from ploughshare.bots.steward import arms, habits
from ploughshare.bots.steward.knowledge import Design, Improvement
from ploughshare.bots.steward.outlook import Outlook
from ploughshare.bots.steward.stakes import Stakes
from ploughshare.bots.steward.ventures import Ventures
from ploughshare.colony.commands import Build
from ploughshare.colony.content.facts import holds
from ploughshare.colony.content.modifiers import check_open
from ploughshare.colony.economy import ground
from ploughshare.colony.economy.places import miners_places
from ploughshare.colony.phases.population import moons_to_ship
from ploughshare.colony.state.land import TOWN
from ploughshare.colony.state.town import standing

Wish = tuple[Design, Build, str]


class Plans:
    """The sites worth laying out: those that cannot wait, and those for hands to spare."""

    def __init__(self, now: Outlook) -> None:
        self.now, self.colony = now, now.view.colony
        self.pressing: list[Wish] = []
        self.later: list[Wish] = []
        self.have = have = dict(self.colony.town.counts)
        """Of each kind: standing, upgraded since, laid out or wished for."""
        self.coming = []
        for site in self.colony.sites:
            have[site.kind] = have.get(site.kind, 0) + 1
            self.coming.append(now.rules.buildings[site.kind].effects)
        for upgrade, base in now.knowledge.upgrades:
            if upgrade in have:
                have[base] = have.get(base, 0) + have[upgrade]
        self.free_plots = ground.plots_left(now.rules, self.colony)
        self.miners_wanted = _miners_wanted(now)
        if not now.left or check_open(now.rules, self.colony, "building"):
            return
        town = now.town
        if not (town.seat and town.forges):
            self._found()
        self._house()
        if not town.market:
            self._open_market()
        if self.miners_wanted and now.open_left >= habits.MINE_MOONS:
            self._mine()
        self._farm()
        if now.stakes and now.forging and (town.seat or not now.knowledge.seat):
            self._feed_forge(now.stakes)
            self._mill(now.stakes)
        if town.seat and (town.market or not now.knowledge.market):
            self._improve()
        if now.ventures:
            self._venture(now.ventures)
        if now.knowledge.fence and not any(effects.fence for effects in self.coming):
            self._fence(now.knowledge.fence)

    def wish(self, wishes: list[Wish], design: Design, why: str, area: int | None = None) -> None:
        """Add the building if it could be laid out, or else whatever must stand before it."""
        rules, have = design.rules, self.have
        if len(design.twins) > 1:
            design = self.now.knowledge.designs[
                min(design.twins, key=lambda kind: have.get(kind, 0))
            ]
            rules = design.rules
        count = have.get(design.kind, 0)
        if count >= rules.limit:
            return
        if rules.one_per:
            shared = sum([have.get(kind, 0) for kind in rules.shares_limit_with])
            if count + shared >= self.colony.town.counts.get(rules.one_per, 0):
                return
        if (rules.needs or rules.upgrades) and not self._is_prepared(wishes, design):
            return
        if design.particular and not self._is_in_reach(design):
            return
        if rules.ground == "plot" and not rules.upgrades:
            if not self.free_plots:
                return
            self.free_plots -= 1
        have[design.kind] = count + 1
        wishes.append((design, design.order if area is None else Build(design.kind, area), why))

    def _is_in_reach(self, design: Design) -> bool:
        rules, colony, building = self.now.rules, self.colony, design.rules
        ventures = self.now.ventures
        return (
            (not ventures or all(map(ventures.can_supply, (building.cost, building.takes))))
            and design.kind not in colony.town.idle
            and holds(rules, colony, building.when)
            and ground.nearest_ground(rules, colony, design.kind) is not None
        )

    def _venture(self, ventures: Ventures) -> None:
        """Buildings that a goal counts, and added ones that repay themselves: one of each."""
        now = self.now
        laid_out = {site.kind for site in self.colony.sites}
        settled = now.town.seat or not now.knowledge.seat or now.left < habits.SAVING_MOONS
        for family, kind in ventures.short_of if settled else ():
            design = now.knowledge.designs.get(kind)
            if family == "built" and design and kind not in laid_out:
                self.wish(
                    self.pressing, replace(design, twins=()), "The {words.charter} asks for it."
                )
        for venture, crew in ventures.paced:
            for kind, design in now.knowledge.added_designs.items():
                short = crew + habits.SPARE_PLACES > now.town.places.get(venture.job, 0)
                if short and venture.job in design.effects.places and kind not in laid_out:
                    self.wish(self.pressing, design, "The {words.charter} asks for what it makes.")
                    laid_out.add(kind)
        paying = [
            (design.price / gain, kind)
            for kind, design in now.knowledge.added_designs.items()
            if kind not in laid_out and self.have.get(kind, 0) * habits.SETTLERS_EACH <= now.size
            if (gain := ventures.of_building(design.rules)) > 0
        ]
        for payback, kind in sorted(paying):
            if payback <= now.left * habits.PAYBACK_SHARE:
                soon = payback < habits.PRESSING or (settled and not self.have.get(kind))
                why = "What it brings in will repay its price."
                self.wish(self.pressing if soon else self.later, now.knowledge.designs[kind], why)

    def _is_prepared(self, wishes: list[Wish], design: Design) -> bool:
        rules, colony, have = self.now.rules, self.colony, self.have
        for needed in design.rules.needs:
            if needed not in colony.town.counts and not standing(rules, colony.town, needed):
                if needed not in have:
                    self._prepare(wishes, needed)
                return False
        bases = design.rules.upgrades
        if bases and not any(base in colony.town.counts for base in bases):
            if not any(site.kind in bases for site in colony.sites):
                self._prepare(wishes, bases[have.get(design.kind, 0) % len(bases)])
            return False
        return True

    def _prepare(self, wishes: list[Wish], kind: str) -> None:
        design = self.now.knowledge.designs.get(kind)
        kept = habits.PLOUGHED_PLOTS if self.now.stakes else habits.WHEAT_PLOTS
        if design and (design.rules.ground != "plot" or self.free_plots > kept):
            # Its twins were counted among the upgrades, so this very kind is asked for.
            alone = replace(design, twins=())
            self.wish(wishes, alone, "A building that we want needs this one first.")

    def _found(self) -> None:
        town, seat, forge = self.now.town, self.now.knowledge.seat, self.now.knowledge.forge
        if seat and not town.seat and seat.kind not in self.have:
            self.wish(self.pressing, seat, "Without a {words.governor} nobody comes to settle.")
        if forge and not town.forges and forge.kind not in self.have:
            self.wish(self.pressing, forge, "Nothing can be made of {words.ore} without a forge.")

    def _house(self) -> None:
        now, house, shed = self.now, self.now.knowledge.house, self.now.knowledge.shed
        governed = self.colony.has_elected
        if house:
            # Those who come this moon need their beds when the next one ends.
            growing = governed and self.colony.turn > now.rules.arrivals.taxed_moons + 1
            short = now.size + self._spare_beds() * growing - now.town.beds
            for effects in self.coming:
                short -= effects.beds
            for _ in range(0, short, house.effects.beds):
                self.wish(self.pressing, house, "Newcomers need beds, and homelessness stops them.")
        if shed and governed and self.have.get(shed.kind, 0) < habits.SHEDS:
            self.wish(self.pressing, shed, "A fire takes a shed instead of a house.")

    def _spare_beds(self) -> int:
        moons = moons_to_ship(self.now.rules, self.colony)
        near = moons is not None and moons <= habits.SHIP_NEAR
        return self.now.rules.arrivals.berths if near else habits.SPARE_BEDS

    def _open_market(self) -> None:
        """A market ends barter, so it waits until little is left to barter with."""
        market, colony = self.now.knowledge.market, self.colony
        if not market or market.kind in self.have:
            return
        to_barter = colony.stores.trinkets + colony.stores.firearms
        if to_barter <= habits.BARTER_LEFT or colony.turn > habits.BARTER_MOONS:
            self.wish(
                self.pressing,
                market,
                "A market sells {words.tools.many}, {words.ore} and {words.food}.",
            )
        elif self.now.town.seat:
            self._is_prepared(self.pressing, market)

    def _mine(self) -> None:
        now, mine, land = self.now, self.now.knowledge.mine, self.colony.land
        if not mine or miners_places(now.rules, self.colony) >= self.miners_wanted:
            return
        bare = [deposit for deposit in land.deposits if deposit not in now.town.mine_places]
        if bare and not any("miner" in effects.places for effects in self.coming):
            terrains = now.rules.exploration.terrains

            def merit(deposit: int) -> tuple[bool, bool]:
                area = land.areas[deposit]
                return area.hindrance != "steep", terrains[area.terrain].needs_mine

            where = max(bare, key=merit) if mine.rules.ground == "deposit" else None
            self.wish(
                self.pressing, mine, "The forge can work more {words.ore} than we dig.", where
            )

    def _feed_forge(self, stakes: Stakes) -> None:
        now, colony, designs = self.now, self.colony, self.now.knowledge.designs
        if now.open_left < habits.ORE_MOONS:
            return
        laid_out = {site.kind for site in colony.sites}
        dug = min(miners_places(now.rules, colony), now.size // 4) * habits.ORE_A_MINER
        ore = stakes.ore_given + dug + colony.stores.ore / habits.ORE_MOONS
        short_of_ore = ore < stakes.forge_size + 1
        for kind in stakes.armoury.ore_makers if short_of_ore else ():
            if kind in designs and kind not in laid_out:
                self.wish(self.pressing, designs[kind], "The forge needs {words.ore}.")
        for kind in stakes.armoury.kilns:
            wanted = not (short_of_ore and self.have.get(kind))
            if wanted and kind in designs and laid_out.isdisjoint(stakes.armoury.kilns):
                self.wish(self.pressing, designs[kind], "It works more {words.ore} a moon.")

    def _mill(self, stakes: Stakes) -> None:
        """The one that saves most of the forge's work for its Thalers, once they are in hand."""
        designs, purse = self.now.knowledge.designs, self.colony.stores.thalers - habits.KEPT_BACK
        rates = []
        for kind in stakes.armoury.mills:
            if (design := designs.get(kind)) and self.have.get(kind, 0) < design.rules.limit:
                price = design.rules.cost.get("thalers", 0)
                if price <= purse:
                    rates.append((stakes.work_saved(kind) / max(1, price), kind))
        if rates and (best := max(rates))[0] * stakes.iron_worth > habits.SPARE_THALER:
            self.wish(self.pressing, designs[best[1]], "It gets more out of the forge's time.")

    def _farm(self) -> None:
        now, knowledge, built = self.now, self.now.knowledge, self.now.town.places
        fields = built.get("field", 0)
        for effects in self.coming:
            fields += effects.places.get("field", 0)
        grown = fields + built.get("orchard", 0) + sum(now.town.food.values())
        if self.free_plots and now.sowing and now.open_left > 1:
            forge = now.town.forges or any(effects.forge for effects in self.coming)
            ploughs = now.ploughmen + (habits.PLOUGHS_AHEAD if forge else 0)
            hands = int(min(ploughs, now.size * habits.FIELD_SHARE))
            if knowledge.field and knowledge.ore_counts and fields < hands:
                for _ in range(fields, hands, knowledge.field.effects.places["field"])[:3]:
                    self.wish(
                        self.pressing, knowledge.field, "A {words.ploughs} earns only in a field."
                    )
            elif grown < now.meal * habits.FARMED_MEALS:
                to_spare = (
                    not (knowledge.ore_counts and forge) or self.free_plots > habits.ORCHARD_PLOTS
                )
                if farm := (to_spare and knowledge.orchard) or knowledge.field or knowledge.orchard:
                    self.wish(self.pressing, farm, "The colony eats {meal} {words.food} a moon.")
        # Builders are cheap in winter, and where land is short there is no other way to grow Food.
        cheap = now.winter or not self.free_plots
        if knowledge.coop and cheap and now.left > habits.COOP_MOONS:
            for _ in range(grown, int(now.meal * habits.COOP_MEALS), knowledge.coop.effects.food)[
                :3
            ]:
                self.wish(
                    self.later, knowledge.coop, "It gives {words.food} untended, in winter too."
                )

    def _improve(self) -> None:
        now, have, planned = self.now, self.have, 0
        for each in now.knowledge.improvements:
            if each.payback > now.left or planned == habits.IMPROVEMENTS:
                break
            design = each.design
            count = have.get(design.kind, 0)
            if (
                count < each.most
                and count * habits.SETTLERS_EACH <= now.size
                and self._is_due(each)
            ):
                soon = each.payback < habits.PRESSING
                if each.for_defence:
                    soon = now.size >= habits.DEFENCE_SIZE
                where = TOWN if design.effects.defence else None
                self.wish(self.pressing if soon else self.later, design, each.reason, where)
                planned += have.get(design.kind, 0) > count
        lodging = now.knowledge.lodging
        if lodging and now.town.places.get("clerk", 0) > have.get(lodging.kind, 0):
            self.wish(self.pressing, lodging, "A {words.clerk} must have somewhere to live.")

    def _is_due(self, improvement: Improvement) -> bool:
        """Whether the colony could make use of it yet."""
        now, effects = self.now, improvement.design.effects
        if improvement.for_defence:
            if now.horn_in is None:
                return not now.rules.horn.enabled and now.size >= habits.DEFENCE_SIZE
            if now.horn_in > habits.DEFENCE_MOONS:
                return False
            if now.stakes:
                return now.size >= habits.DEFENCE_SIZE
            # Militia lose their work at every horn, so barracks wait until the forge is far behind.
            behind = arms.spears_short(now) - now.horn_in * habits.SPEARS_A_MOON
            return behind > (0 if effects.defence else habits.BARRACKS_BEHIND)
        if effects.market or effects.deals:
            return now.town.market
        if effects.forge and now.stakes:
            return self.colony.stores.ore > now.forge_size
        if effects.forge and now.knowledge.ore_counts:
            return miners_places(now.rules, self.colony) >= habits.FORGE_MINERS
        if "clerk" in effects.places:
            return now.size + now.growth >= now.rules.government.clerk_per_settlers
        return True

    def _fence(self, fence: Design) -> None:
        now, rules, fences = self.now, self.now.rules.defence, self.now.town.fences
        missing = rules.fence_ring - rules.fence_ring % rules.fences_per_defence
        missing -= fences.get(TOWN, 0)
        if now.stakes and now.stakes.year == 1 and not now.stakes.fences_tell:
            missing = 0
        if missing > 0 and (now.horn_in is not None or not now.rules.horn.enabled):
            near = now.horn_in is not None and now.horn_in <= habits.FENCE_MOONS
            for _ in range(0, missing, fence.effects.fence):
                why = "A ring of fence adds to {words.defence} without using {words.ore}."
                self.wish(self.pressing if near else self.later, fence, why, TOWN)
        if now.size >= habits.FENCED_SIZE and now.open_left > habits.MINE_MOONS:
            for mine in now.town.mine_places:
                for _ in range(fences.get(mine, 0), rules.fences_to_guard, fence.effects.fence):
                    why = "A fenced mine is worked even while a camp stands."
                    self.wish(self.later, fence, why, mine)


def _miners_wanted(now: Outlook) -> int:
    """As many as would keep the forge busy, with what the market sells."""
    rules, town = now.rules, now.town
    if not (town.forges and now.forging and rules.work.miner.plain):
        return 0
    if "miner" in now.knowledge.barred_jobs:
        return 0
    if stakes := now.stakes:
        ore = max(0, stakes.forge_size + 1 - stakes.ore_given)
        return ore * rules.work.parts_per_ore // rules.work.miner.plain + habits.SPARE_MINERS
    ore = town.forges[0] - rules.trade.market_ore_gain * town.market
    return max(habits.MINERS, ore * rules.work.parts_per_ore // rules.work.miner.plain)
