"""The crews, and the tax policy that is set with them."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ploughshare.colony.commands import SetJobs, SetStandingOrders, SetTax
from ploughshare.colony.content.facts import holds
from ploughshare.colony.economy.places import FARM_JOBS, places
from ploughshare.colony.events import Changed, Event, Produced, Unsupplied, cause_of
from ploughshare.colony.phases.resources import taxes
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.rules import ColonyRules
from ploughshare.rules.keys import NATIVE_JOBS, POLICIES, Job, Policy, Stock
from ploughshare.rules.values import UNLIMITED
from ploughshare.story.advice import odds
from ploughshare.story.advice.standing import suggested_orders
from ploughshare.story.news.history import each_of
from ploughshare.story.text.expressions import condition_words
from ploughshare.web.game.sheet import Offer, Sheet


class Crew(Struct, frozen=True):
    job: Job
    settlers: list[Settler]
    """With the sick, who are not in `count` unless the job is a post."""
    count: int
    places: int | None
    resting: str
    """Why it does nothing this moon, if that is so."""
    brings: Counter[Stock]
    by_chance: bool
    uses: Counter[Stock]
    unsupplied: int
    fewer: Offer
    more: Offer
    odds: tuple[str, odds.Odds] | None

    @property
    def native(self) -> bool:
        return self.job in NATIVE_JOBS


class Work(Struct, frozen=True):
    idle: list[Settler]
    sick: int
    crews: list[Crew]
    policies: dict[Policy, Offer]
    taxes: dict[Policy, int]
    gathered: Counter[Stock]
    used: Counter[Stock]
    usual_orders: Offer | None


def work(sheet: Sheet) -> Work:
    rules, colony = sheet.rules, sheet.colony
    by_job: dict[Job, list[Settler]] = {job: [] for job in sheet.rules.jobs}
    for settler in colony.people.settlers:
        by_job[settler.job].append(settler)
    camp = odds.against_camp(rules, colony)
    at_stake: dict[Job, tuple[str, odds.Odds] | None] = {
        # Against warbands, the forge's odds count the militia.
        "militia": None if rules.warbands else odds.at_home(rules, colony),
        "sortie": ("the camp", camp) if camp else None,
    }
    moon = sheet.ahead[0].events if colony.open_stage == "work" else sheet.this_moon
    changes = income(rules, moon)
    brought = [each for each in changes if not _is_outlay(each)]
    used = [replace(each, amount=-each.amount) for each in changes if _is_outlay(each)]
    rolled = {"hunter", *[each.job for each in each_of(Produced, moon)]}
    short = {each.subject: each.count for each in each_of(Unsupplied, moon) if each.cause == "work"}
    crews = []
    for job, most in places(rules, colony).items():
        if job in ("idle", "governor") or not (most or by_job[job]):
            continue
        count = colony.people.counts[job]
        crew = Crew(
            job,
            by_job[job],
            count,
            places=most if 0 < most < UNLIMITED else None,
            resting=_resting(sheet, job),
            brings=_sum(e for e in brought if _earner(e) == job),
            by_chance=job in rolled and colony.open_stage == "work",
            uses=_sum(e for e in used if _earner(e) == job),
            unsupplied=short.get(job, 0),
            fewer=sheet.offer(SetJobs({job: count - 1})),
            more=sheet.offer(SetJobs({job: count + 1})),
            odds=at_stake.get(job),
        )
        crews.append(crew)
    # Jobs that a threat has just opened come first, where they will be seen.
    crews.sort(key=lambda crew: crew.job not in ("watch", "sortie"))
    sick = sum(each.condition == "sick" for each in colony.people.settlers)
    policies = {p: sheet.offer(SetTax(p)) for p in POLICIES} if colony.people.governor else {}
    totals = {p: sum(taxes(rules, replace(colony, policy=p)).values()) for p in policies}
    idle = colony.people.crews["idle"]
    return Work(idle, sick, crews, policies, totals, _sum(brought), _sum(used), _usual(sheet))


def _usual(sheet: Sheet) -> Offer | None:
    """The suggested standing orders, while there are none but the forge's."""
    given = sheet.colony.standing_orders or StandingOrders()
    if replace(given, forge={}) != StandingOrders():
        return None
    return sheet.offer(SetStandingOrders(replace(suggested_orders(sheet.rules), forge=given.forge)))


def _resting(sheet: Sheet, job: Job) -> str:
    rules, colony, when = sheet.rules, sheet.colony, sheet.rules.jobs[job].when
    if job in FARM_JOBS and rules.calendar.is_winter(colony.turn):
        return "Not in winter"
    if colony.open_stage == "work" and not holds(rules, colony, when):
        return f"Only while {condition_words(rules, when)}"
    return ""


def income(rules: ColonyRules, moon: Iterable[Event]) -> list[Changed]:
    """What the Resources phase brought and used."""
    reaping = [cause_of(key) for key, each in rules.statuses.items() if each.acts == "at_reaping"]
    causes = ("work", "building", "tax", "ploughs", *reaping)
    return [event for event in moon if isinstance(event, Changed) and event.cause in causes]


def _is_outlay(change: Changed) -> bool:
    return change.amount < 0 and change.cause in ("work", "building")


def _earner(change: Changed) -> str:
    return {"work": change.subject, "ploughs": "field"}.get(change.cause, "")


def _sum(changes: Iterable[Changed]) -> Counter[Stock]:
    total: Counter[Stock] = Counter()
    for change in changes:
        total[change.stock] += change.amount
    return total
