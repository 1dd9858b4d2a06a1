"""One form for whatever bends a number or shuts an action: a building, a status or a trait."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from ploughshare.core.memo import cached
from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.content.records import StatusRules, TraitRules
from ploughshare.rules.keys import NATIVE_JOBS, NATIVE_YIELDS
from ploughshare.rules.sections.buildings import BuildingRules

Bearer = Literal["buildings", "statuses", "traits"]

NUMBERS = {
    "gives.JOB.STOCK": "What each worker makes in a moon",
    "takes.JOB.STOCK": "What each worker uses in a moon",
    "places.JOB": "Places in a job",
    "defence": "The town's Defence",
    "horn": "The strength of the raid at the horn",
    "meal": "The Food that the colony eats in a moon",
    "tax": "A moon's tax, while there is a Governor",
    "arrivals": "Newcomers in a prosperous moon",
    "solace": "Hardship that fades in a moon with no woes",
    "deals": "Deals in a moon",
    "forge": "Ore that the forge can work in a moon",
    "stoked": "More that it can work on fuel",
    "wears": "The ploughs of which a year wears out one, under `forge.wears`",
}
"""What `modifies` can add to."""
ACTIONS = {
    "arrivals": "Nobody arrives for prosperity",
    "exploring": "Expeditions stay at home",
    "building": "No site can be laid out",
    "forge": "Nothing can be forged",
    "hiring": "No mercenaries can be hired",
    "trade": "No deal can be made",
    "trade.PARTNER": "No deal can be made with one partner",
    "job.JOB": "A job has no places",
}
"""What `shuts` can name."""


class Modifier(NamedTuple):
    bearer: Bearer
    key: str
    amount: int


def bearers(
    rules: ColonyRules,
) -> Iterator[tuple[Bearer, str, BuildingRules | StatusRules | TraitRules]]:
    yield from (("buildings", key, each) for key, each in rules.buildings.items())
    yield from (("statuses", key, each) for key, each in rules.statuses.items())
    yield from (("traits", key, each) for key, each in rules.traits.items())


@cached
def modifiers(rules: ColonyRules) -> Mapping[str, list[Modifier]]:
    """By the number that they bend. An action that is shut is filed as `shuts.ACTION`."""
    found: dict[str, list[Modifier]] = {}
    for bearer, key, record in bearers(rules):
        amounts = {number: constant(rules, each) for number, each in record.modifies.items()}
        for target, amount in (amounts | {f"shuts.{each}": 1 for each in record.shuts}).items():
            found.setdefault(target, []).append(Modifier(bearer, key, amount))
    return found


def makes_goods(job: str) -> bool:
    """Whether it can take and give. The engine's other jobs have work of their own."""
    return job in NATIVE_YIELDS or job not in NATIVE_JOBS


def spelt_out(rules: ColonyRules, forms: Mapping[str, str]) -> list[str]:
    """Each of `NUMBERS` or `ACTIONS`, with the keys that these rules give it."""
    ordered = [job for job in rules.jobs if job not in ("idle", "governor")]
    names = []
    for form in forms:
        head, *parts = form.split(".")
        if parts == ["JOB", "STOCK"]:
            names += [f"{head}.{j}.{s}" for j in ordered if makes_goods(j) for s in rules.stocks]
        elif parts:
            names += [f"{head}.{key}" for key in (ordered if parts == ["JOB"] else rules.partners)]
        else:
            names.append(head)
    return names
