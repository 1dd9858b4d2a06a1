"""Checking one value of a record: an expression, a key, a role or a line with slots."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ploughshare.rules.colony import ColonyRules
from ploughshare.rules.content.amounts import as_dice
from ploughshare.rules.content.expressions import LARGEST, NUMBER, Kind, Path, kind_of
from ploughshare.rules.content.facts import FACTS, ROLE, Names
from ploughshare.rules.content.persons import PRONOUNS, Person, disagreements, person
from ploughshare.rules.content.slots import FORMS, Slot, slots_in
from ploughshare.rules.faults import MOST_TOLD, Fault, remedy
from ploughshare.rules.values import KEY, Amount

_SEXED = ("he", "she", "him", "her", "his", "hers", "himself", "herself", "themselves", "man")


class Enough(Exception):
    """No more faults would be told, and each costs a search for the nearest name."""


class Checker:
    def __init__(self, rules: ColonyRules, faults: list[Fault]) -> None:
        self.rules = rules
        self.names = Names(rules)
        self.faults = faults

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValueError as problem:
            self.fault(key, str(problem))

    def fault(self, key: str, problem: str) -> None:
        self.faults.append(Fault(key, problem))
        if len(self.faults) > MOST_TOLD:
            raise Enough

    def number(
        self, key: str, amount: Amount, names: Names, *, dice: bool = False, least: int = -LARGEST
    ) -> None:
        with self.at(key):
            if isinstance(amount, int):
                if amount < least:
                    other = {"gain": "; to take, use `lose`", "lose": "; to give, use `gain`"}
                    advice = other.get(key.split(".")[-2], "")
                    raise ValueError(f"{amount} will not do; give {least} or more{advice}")
            elif not amount:
                raise ValueError("is empty; give it a value")
            elif as_dice(amount):
                if not dice:
                    raise ValueError("cannot be rolled; give a number or an expression")
            elif self._kind(key, amount, names).sort == "word":
                raise ValueError(f"`{amount[:60]}` gives a word; compare it with `==`")

    def condition(self, key: str, text: str, names: Names) -> None:
        """One that is left out always holds."""
        if text:
            self.number(key, text, names)

    def _kind(self, key: str, text: str, names: Names) -> Kind:
        """Each unknown name is a fault, and stands for a number so that the next can be found."""
        unknown: dict[str, None] = {}

        def kind(path: Path) -> Kind:
            try:
                return names.kind(path)
            except ValueError as problem:
                # What follows a hyphen in a key is no name of its own.
                if not any("['" in each for each in unknown):
                    unknown[str(problem)] = None
                return NUMBER

        try:
            return kind_of(text, kind)
        except ValueError:
            if not unknown:
                raise
            return NUMBER
        finally:
            for problem in unknown:
                self.fault(key, problem)

    def word(self, key: str, text: str, names: Names, among: Collection[str]) -> None:
        """A key, or an expression that gives one."""
        if text in among and text not in names.bound:
            return
        with self.at(key):
            plain = KEY.fullmatch(text.replace(" ", "_")) and text not in names.bound
            words = frozenset([text]) if plain else kind_of(text, names.kind).words
            for word in sorted(words or [text]):
                if word not in among:
                    raise ValueError(f"there is no `{word[:60]}`; {remedy(word, among)}")

    def role(self, key: str, role: str, names: Names) -> None:
        roles = [name for name, kind in names.bound.items() if kind is ROLE]
        if role not in roles:
            advice = remedy(role, roles) if roles else f"add `cast = {{ {role[:60]} = true }}`"
            if role[0].isdigit():
                advice = f'first pick them, with `{{ pick = "who", count = "{role}" }}`'
            self.fault(key, f"`{role[:60]}` is not in the cast; {advice}")

    def line(self, key: str, text: str, names: Names) -> None:
        with self.at(key):
            for slot in slots_in(text):
                with self.at(key):
                    self.slot(slot, names)
            for problem in disagreements(text):
                self.fault(key, problem)

    def plain_line(self, key: str, text: str) -> None:
        """One that is shown apart from any colony."""
        with self.at(key):
            for slot in slots_in(text):
                if slot.path[0] != "words" or slot.form:
                    problem = f"`{{{slot.name}}}` cannot be filled in here"
                    raise ValueError(f"{problem}; the only slots here are `{{words.KEY}}`")
                self.slot(slot, self.names)

    def slot(self, slot: Slot, names: Names) -> None:
        rules, (head, *rest) = self.rules, slot.path
        roles = [name for name, kind in names.bound.items() if kind is ROLE]
        if (who := person(slot, roles)) and (who.lost or who.other or who.is_grammar):
            _check_person(slot, who, names)
            return
        if head in roles and rest and rest[-1].lower() in _SEXED:
            advice = f"write one of {', '.join(PRONOUNS)}, which suit every settler"
            raise ValueError(f"there is no `{{{slot.name}}}`; {advice}")
        if head == "words" and head not in names.bound:
            if not rest or rest[0] not in rules.nouns or rest[1:] not in ([], ["many"]):
                known = [f"words.{noun}" for noun in rules.nouns]
                raise ValueError(f"there is no `{{{slot.name}}}`; {remedy(slot.name, known)}")
            sort = "word"
        else:
            try:
                sort = names.kind(slot.path).sort
            except ValueError as problem:
                unknown = f"the slot `{{{slot.name}}}` has no cast, roll or fact"
                if "choose from" in str(problem) and head not in (*names.bound, *FACTS, "rules"):
                    cast = f"`cast = {{ {head[:60]} = true }}`"
                    advice = f"for a settler, add {cast}; for a roll, show it in a later `say`"
                    raise ValueError(f"{unknown}; {advice}") from None
                raise ValueError(f"{unknown}: {problem}") from None
        forms = [*FORMS, *rules.stocks, *rules.jobs]
        if slot.form and slot.form not in forms:
            raise ValueError(f"`{slot.form}` is no form of a number; {remedy(slot.form, forms)}")
        if sort == "truth" or (slot.form and sort != "number"):
            raise ValueError(f"`{{{slot.name}}}` cannot be shown so, as it is not a number")


def _check_person(slot: Slot, who: Person, names: Names) -> None:
    if who.lost and not names.rules.population.lives:
        raise ValueError("`lost` is not kept; set `population.lives = true`")
    if who.other:
        names.kind((who.role, "kin_of", who.other))
    if who.part == "verb" and not slot.form:
        raise ValueError(f"`{{{slot.name}}}` needs its verb, as in `{{{slot.name}:knows}}`")
    if slot.form and who.part not in ("they", "verb"):
        raise ValueError(f"`{{{slot.name}}}` takes no form; leave off `:{slot.form}`")
    if slot.form in ("are", "were", "have", "do"):
        raise ValueError(f"give `{slot.form}` as it would follow “she”; it is made to agree")
