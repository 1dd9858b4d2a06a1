"""The jobs that a settler's traits make them better or worse at."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ploughshare.colony.state.people import Settler
from ploughshare.core.memo import cached
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.keys import Job


@cached
def knacks(rules: ColonyRules) -> Mapping[Job, Counter[str]]:
    """What each trait adds to a job's work. Rules that keep no lives take no heed of it."""
    found: dict[Job, Counter[str]] = {}
    for key, trait in rules.traits.items() if rules.population.lives else ():
        for number, amount in trait.modifies.items():
            match number.split("."):
                case ["gives" | "takes" as way, job, _]:
                    more = constant(rules, amount) * (1 if way == "gives" else -1)
                    found.setdefault(job, Counter())[key] += more
        if not trait.fights:
            found.setdefault("militia", Counter())[key] = -1
    return found


def knack(of_job: Counter[str], settler: Settler) -> int:
    total = 0
    for trait in settler.traits:
        total += of_job.get(trait, 0)
    return total


def knacks_among(of_job: Counter[str], settlers: Iterable[Settler]) -> dict[int, int]:
    """By their ids, of those who are any better or worse for their traits."""
    unmarked = of_job.keys().isdisjoint
    marked = [each for each in settlers if each.traits and not unmarked(each.traits)]
    return {each.id: more for each in marked if (more := knack(of_job, each))}
