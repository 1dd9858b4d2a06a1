"""One settler's life so far."""

from collections.abc import Iterator, Sequence

from ploughshare.colony import events as happened
from ploughshare.colony.events import Event, Fought
from ploughshare.colony.fights.warbands import is_last_year
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.records import EventRules
from ploughshare.rules.keys import Job
from ploughshare.story.chronicle.mentions import own_line
from ploughshare.story.news.history import admitted, by_turn
from ploughshare.story.news.leads import label
from ploughshare.story.text import war, words
from ploughshare.story.text.cast import Casts, former_name
from ploughshare.story.text.departures import departure_words
from ploughshare.story.text.grammar import article, sentence
from ploughshare.story.text.lines import filled
from ploughshare.story.text.names import area_name, noun, skill_name
from ploughshare.story.text.words import date

_TAKING_UP = {
    "militia": "joined the {crew}",
    "watch": "sat up with the {crew}",
    "expedition": "joined the {crew}",
    "smith": "took up the {worker}'s hammer",
}
_FIGHTS = {
    "horn": ("stood at the horn, and the town held", "stood at the horn, when the line broke"),
    "sortie": (
        "marched on the hostile camp, and saw it broken",
        "marched on the hostile camp, in vain",
    ),
}


def life(rules: ColonyRules, colony: Colony, events: Sequence[Event], settler_id: int) -> list[str]:
    """A dated line for each moon that mattered to them. Empty if they never lived here."""
    casts = Casts(colony, events)
    if settler_id not in casts.last.settlers:
        return []
    teller = _Life(rules, casts, casts.last.settlers[settler_id], events)
    lines = []
    for turn, moon in by_turn(events).items():
        if turn >= teller.settler.arrived and (told := list(teller.moon(turn, moon))):
            lines.append(f"{date(rules, turn)}: " + " ".join(map(sentence, told)))
    return lines


def _choices_tell(record: EventRules) -> bool:
    return bool(record.choices) and all(choice.chronicle for choice in record.choices)


class _Life:
    def __init__(self, rules: ColonyRules, casts: Casts, settler: Settler, events: Sequence[Event]):
        self.rules = rules
        self.casts, self.cast, self.settler = casts, casts.first, settler
        self.here = self.is_cast = False
        self.job: Job = "idle"
        # The Governor's office and the sortie are told by the election and the fight.
        self.tried: set[Job] = {"idle", "governor", "sortie"}
        self.told: set[str] = set()
        self.year, self.chief = 1, ""
        self.age = settler.age - self._birthdays(events)

    def _birthdays(self, events: Sequence[Event]) -> int:
        count, here = 0, False
        for event in events:
            if isinstance(event, happened.Founded | happened.Arrived | happened.Parted):
                here ^= self.settler.id in event.settlers
            here |= admitted(event) == self.settler.id
            count += here and isinstance(event, happened.YearEnded)
        return count

    def moon(self, turn: int, events: Sequence[Event]) -> Iterator[str]:
        self.year = self.rules.calendar.year(turn)
        for event in events:
            self.cast = self.casts.at(event)
            self.settler = self.cast.settlers[self.settler.id]
            if isinstance(event, happened.Renamed) and event.settler == self.settler.id:
                if (was := former_name(event)) != (now := self.cast.name(event.settler)):
                    yield f"was entered on the roll as {now}, having been {was}"
            elif isinstance(event, happened.Founded | happened.Arrived):
                yield from self._arrival(event)
            elif admitted(event) == self.settler.id:
                self.here, self.job = True, "idle"
                yield "was given a place in the colony by the referee"
            elif self.here:
                self.age += isinstance(event, happened.YearEnded)
                yield from self._work(event)
                yield from self._part(event)
                yield from self._fortune(event)
            elif isinstance(event, happened.Chose) and self._lands_with(event):
                yield filled(self.rules, self.cast, own_line(self.rules, event), event.slots)

    def _lands_with(self, chose: happened.Chose) -> bool:
        family = chose.slots.get(chose.option)
        named = isinstance(family, tuple) and self.settler.id in family
        return named and bool(own_line(self.rules, chose))

    def _once(self, deed: str) -> Iterator[str]:
        if deed not in self.told:
            self.told.add(deed)
            yield deed

    def _kin(self, settlers: Sequence[int]) -> list[int]:
        family = self.cast.families(settlers).get(self.settler.family, [])
        return [each for each in family if each != self.settler.id]

    def _arrival(self, event: happened.Founded | happened.Arrived) -> Iterator[str]:
        if self.settler.id in event.settlers:
            self.here = True
            came = "came ashore" if isinstance(event, happened.Founded) else "arrived"
            kin = self._kin(event.settlers)
            company = f"with {self.cast.names(kin)}" if kin else "without kin"
            yield f"{came} at the age of {self.age}, {company}"

    def _work(self, event: Event) -> Iterator[str]:
        me = self.settler.id
        match event:
            case happened.JobsChanged(jobs):
                self.job = jobs.get(me, self.job)
            # A job counts once a moon has been spent in it, not when it is only tried on.
            case happened.DifficultyCame() if self.job not in self.tried:
                self.tried.add(self.job)
                crew, worker = words.crew(self.rules, self.job), words.worker(self.rules, self.job)
                deed = _TAKING_UP.get(self.job, "went to work as {one}")
                yield deed.format(crew=crew, worker=worker, one=article(worker))
            case happened.Learnt(settler, skill) if settler == me:
                yield f"became {noun(self.rules, 'proficient')} in {skill_name(self.rules, skill)}"
            case happened.Elected(settler) if settler == me:
                yield f"was elected {noun(self.rules, 'governor')}"
            case happened.Explored(number, area, _, party) if me in party and area.ore:
                yield f"found a deposit in {area.name or area_name(number)}"
            case happened.CampaignAnswered(lent=lent) if me in lent:
                yield f"was sent to march with the government's {noun(self.rules, 'army')}"

    def _fortune(self, event: Event) -> Iterator[str]:
        me, family = self.settler.id, self.settler.family
        match event:
            case happened.FellSick(settlers=sick) if me in sick:
                yield "was wounded" if event.wounded else "fell ill"
            case happened.TraitChanged(settlers, trait, borne) if me in settlers:
                name = words.record_name(self.rules, "traits", trait)
                yield f"came to be known as “{name}”" if borne else f"was “{name}” no longer"
            case happened.HornSounded(_, chief):
                self.chief = chief
            case Fought(force=force, wounded=wounded):
                if me in force.militia + force.settlers:
                    yield from self._stood(event)
                if me in event.saved:
                    yield f"was wounded, and saved by {war.saviours(self.rules, event, me)}"
                elif me in wounded:
                    yield "was wounded"
            case happened.Quarrelled(feud=(one, other)) if family in (one, other):
                foe = other if family == one else one
                yield from self._once(f"was drawn into a feud with the {foe} family")
            case happened.Parted(settlers, cause) if me in settlers:
                self.here = False
                yield f"{departure_words(self.rules, cause, left=event.left)}, aged {self.age}"
            case happened.Parted(settlers, cause) if kin := self._kin(settlers):
                lost = "said farewell to" if event.left else "mourned"
                fate = departure_words(self.rules, cause, left=event.left)
                yield f"{lost} {self.cast.names(kin)}, who {fate}"

    def _stood(self, fight: Fought) -> Iterator[str]:
        if band := fight.force.band:
            last = is_last_year(self.rules, self.year)
            how = "and the town held" if fight.won else "when the line broke"
            foe = war.led(self.rules, band, self.chief)
            yield f"stood at the {'last ' * last}horn against {foe}, {how}"
            return
        if fight.fight in _FIGHTS:
            yield _FIGHTS[fight.fight][not fight.won]
            return
        foe = words.worded(self.rules, fight.foe) or f"the {noun(self.rules, 'pirates', 2)}"
        yield from self._once(
            f"helped to beat off {foe}" if fight.won else f"stood against {foe}, in vain"
        )

    def _part(self, event: Event) -> Iterator[str]:
        """In an event that cast them."""
        match event:
            case happened.Happened(key, slots):
                roles = [each for each in slots.values() if isinstance(each, tuple)]
                self.is_cast = any(self.settler.id in role for role in roles)
                record = self.rules.events.get(key)
                if self.is_cast and record and (record.chronicle or not _choices_tell(record)):
                    line = next(iter(record.chronicle), record.text)
                    name = words.record_name(self.rules, "events", key)
                    yield filled(self.rules, self.cast, line, slots) or f"had a part in “{name}”"
            case happened.Chose() if self.is_cast and (line := own_line(self.rules, event)):
                yield filled(self.rules, self.cast, line, event.slots)
            case happened.Chose() if self.is_cast:
                yield f"the colony chose “{label(self.rules, self.cast, event) or event.option}”"
