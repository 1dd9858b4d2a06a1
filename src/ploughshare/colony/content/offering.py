"""The people who come with a choice: a settler who stands for it, or a family that would land."""

from msgspec.structs import replace

from ploughshare.colony.content.facts import Scope
from ploughshare.colony.phases import newcomers
from ploughshare.colony.referee.bounds import MOST_SETTLERS
from ploughshare.colony.state.colony import Choice
from ploughshare.colony.state.people import Settler
from ploughshare.colony.step import Step
from ploughshare.rules.content.records import Family


def with_people(step: Step, choice: Choice) -> Choice:
    """For each answer that is shown. They are drawn now, to be seen before it is given."""
    cast, families = dict(choice.scene.cast), {}
    for option in step.rules.events[choice.event].choices:
        if choice.offered and option.key not in choice.offered:
            continue
        purpose = f"events.{choice.event}.{option.key}#{choice.scene.occurrence}"
        if option.candidate:
            cast[option.key] = _candidate(
                step, Scope(step.rules, step.colony, cast), option.candidate, purpose
            )
        elif option.family:
            families[option.key] = _family(step, option.family, purpose)
    return replace(choice, scene=replace(choice.scene, cast=cast), families=families)


def _candidate(step: Step, scope: Scope, merit: str, purpose: str) -> tuple[int, ...]:
    """Like an adviser, they put themselves forward, and the table draws no lot."""
    taken = {each for settlers in scope.cast.values() for each in settlers}
    people = step.colony.people
    free = [each for each in people.at_home if each not in taken]
    merits = {each: scope.of(people.by_id[each]).number(merit) for each in free}
    most = max(merits.values(), default=0)
    best = [each for each in free if merits[each] == most]
    return (best[step.fate.draw(purpose, step.colony.turn) % len(best)],) if best else ()


def _family(step: Step, family: Family, purpose: str) -> tuple[Settler, ...]:
    ages = step.rules.arrivals
    drawn = newcomers.drawn(step, [family.size], ages.youngest, ages.oldest, purpose)
    # One that is known for a trait is dealt no other, which might be its opposite.
    come = newcomers.introduced(step, drawn, dealing=not family.trait)
    if family.trait:
        come = [replace(s, traits=tuple(dict.fromkeys([family.trait, *s.traits]))) for s in come]
    return tuple([replace(each, skills=(family.skill,)) for each in come] if family.skill else come)


def land(step: Step, family: tuple[Settler, ...]) -> tuple[int, ...]:
    """They are numbered afresh, as a referee may have added settlers while they waited."""
    if step.colony.size + len(family) > MOST_SETTLERS:
        return ()
    shift = step.colony.last_settler + 1 - family[0].id
    come = [
        replace(s, id=s.id + shift, life=replace(s.life, household=head and head + shift))
        for s in family
        for head in [s.life.household]
    ]
    return newcomers.land(step, newcomers.invited(step, come))
