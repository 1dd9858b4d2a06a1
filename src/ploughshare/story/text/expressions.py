"""Expressions in English. Whatever is known already is worked out, and the rest is spelt out."""

import ast
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ploughshare.colony.content.facts import Scope
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.expressions import (
    LARGEST,
    Path,
    Value,
    compiled,
    names_in,
    parsed,
    path_of,
)
from ploughshare.rules.content.facts import FACTS, OF_A_SETTLER, setting
from ploughshare.rules.values import Amount
from ploughshare.story.text import facts, names
from ploughshare.story.text.facts import THEY, Counted, Subject
from ploughshare.story.text.grammar import article, listed, share

_HAS = "the colony has "
_SIGNS: Mapping[type, str] = {
    ast.Add: "plus",
    ast.Sub: "minus",
    ast.Mult: "times",
    ast.FloorDiv: "divided by",
}
_RELATIONS: Mapping[type, str] = {
    ast.Lt: "less than ",
    ast.LtE: "at most ",
    ast.Gt: "more than ",
    ast.GtE: "at least ",
    ast.Eq: "",
    ast.NotEq: "not ",
    ast.In: "",
    ast.NotIn: "not ",
}
_PAIRS = ((ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn))
_OPPOSITE: Mapping[type, type] = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])}
_MIRRORED: Mapping[type, type] = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
}


def condition_words(rules: ColonyRules, condition: str) -> str:
    """A `when`, or what a role's settler must be, as a clause. Empty if it always holds."""
    speaker = Speaker(rules)
    return "" if not condition or speaker.value(condition) else speaker.clause(condition)


def only_when(rules: ColonyRules, condition: str) -> str:
    """As in "only while it is winter", or "only after" a date. Empty if it always holds."""
    clause = condition_words(rules, condition)
    if date := re.fullmatch(r"(Year \d+, Moon \d+) is past", clause):
        return f"only after {date[1]}"
    return clause and f"only while {clause}"


def role_words(rules: ColonyRules, condition: str) -> str:
    """Who can fill a role of a cast: "a settler who is a hunter"."""
    return Speaker(rules).chosen(Subject("a settler"), condition)


@dataclass(frozen=True)
class Speaker:
    """Puts expressions into words, at one place in a list of effects."""

    rules: ColonyRules
    scope: Scope | None = None
    unsettled: frozenset[Path] = frozenset()
    """Names, or their first parts, that earlier effects will have changed from the scope's."""
    roles: Mapping[str, Subject] = field(default_factory=dict)
    rolls: Mapping[str, str] = field(default_factory=dict)
    """What to call each roll that is yet to be made."""
    settler: Subject = THEY
    """The one who is being considered, where settlers are picked."""

    def value(self, amount: Amount) -> Value | None:
        """None if it cannot be known yet."""
        return amount if isinstance(amount, int) else self._value(parsed(amount))

    def number(self, amount: Amount) -> int | None:
        value = self.value(amount)
        return None if value is None else max(-LARGEST, min(LARGEST, int(value)))

    def phrase(self, amount: Amount) -> str:
        """As in "2 plus 1 for every 10 settlers"."""
        return self._phrase(parsed(str(amount)))

    def clause(self, condition: str, *, holds: bool = True) -> str:
        return self._clause(parsed(condition), holds)

    def chosen(self, who: Subject, condition: str) -> str:
        """As in "a settler who is a hunter"."""
        if not condition or self.value(condition) is not None:
            return who.name
        said = replace(self, settler=Subject("who", who.several)).clause(condition)
        if all(each.startswith("who") for each in re.split(" and | or (?!an? )", said)):
            return f"{who.name} {said}"
        return f"{who.name} (if {self.clause(condition)})"

    def role(self, role: str) -> Subject:
        usual = "the settler" if role == "who" else f"the {role.replace('_', ' ')}"
        return self.roles.get(role, Subject(usual))

    def knows(self, path: Path) -> bool:
        if path[0] == "rules":
            return True
        if self.scope is None or path[:1] in self.unsettled or path in self.unsettled:
            return False
        return path[0] in FACTS or path[0] in self.scope.cast or path[0] in self.scope.rolls

    def _value(self, node: ast.expr) -> Value | None:
        if not all(map(self.knows, names_in(node))):
            return None
        return compiled(node, _reader)(self)

    def _fact(self, node: ast.expr) -> Path:
        """Empty unless it is a fact of the colony that no role or roll hides."""
        path = path_of(node)
        if not path or path[0] not in FACTS or path[0] in (*self.roles, *self.rolls):
            return ()
        keys = FACTS[path[0]].keys
        whole = len(path) == 2 and path[1] in keys(self.rules) if keys else len(path) == 1
        return path if whole else ()

    def _counted(self, node: ast.expr) -> Counted | None:
        path = self._fact(node)
        return facts.counts(self.rules, path) if path else None

    def _of_settler(self, node: ast.expr) -> tuple[Subject, Path] | None:
        path = path_of(node)
        if not path or self._fact(node) or path[0] in self.rolls:
            return None
        if path[0] in OF_A_SETTLER and path[0] not in self.roles:
            return self.settler, path
        return (self.role(path[0]), path[1:]) if path[1:] else None

    def _truth(self, node: ast.expr, holds: bool) -> str:
        """Empty unless it is a fact that is true or false."""
        if path := self._fact(node):
            return facts.truth_words(self.rules, path, holds=holds)
        found = self._of_settler(node)
        return facts.settler_truth(self.rules, *found, holds=holds) if found else ""

    def _is_truth(self, node: ast.expr) -> bool:
        negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        return (
            negated or isinstance(node, ast.BoolOp | ast.Compare) or bool(self._truth(node, True))
        )

    def _phrase(self, node: ast.expr) -> str:
        if (value := self._value(node)) is not None:
            return value if isinstance(value, str) else str(int(value)).replace("-", "−")
        if self._is_truth(node):
            return f"1 if {self._clause(node, True)}"
        match node:
            case ast.UnaryOp(sign, inner):
                return "minus " * isinstance(sign, ast.USub) + self._part(inner)
            case ast.BinOp():
                return self._sum(node)
            case ast.Call(ast.Name(name), given):
                return self._bounded(given, least=name == "min")
            case ast.IfExp(test, then, otherwise):
                if (known := self._value(test)) is not None:
                    return self._phrase(then if known else otherwise)
                either = f"{self._part(then)} if {self._clause(test, True)}"
                return f"{either}, or else {self._part(otherwise)}"
        return self._name(node)

    def _name(self, node: ast.expr) -> str:
        if path := self._fact(node):
            return facts.value_words(self.rules, path)
        if found := self._of_settler(node):
            return facts.settler_value(*found)
        name = ast.unparse(node)
        if name in self.roles:
            return f"the number of {self.roles[name].name}"
        return self.rolls.get(name, f"the {name.replace('_', ' ')}")

    def _part(self, node: ast.expr, *, of_sum: bool = False) -> str:
        """In brackets, wherever it could be read as running on."""
        tight = (
            of_sum and isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult | ast.FloorDiv)
        )
        plain = self._value(node) is not None or (path_of(node) and not self._is_truth(node))
        return self._phrase(node) if tight or plain else f"({self._phrase(node)})"

    def _sum(self, node: ast.BinOp) -> str:
        left, right, sign = node.left, node.right, type(node.op)
        by = self._value(right)
        if sign is ast.Mult and by is None and self._value(left) is not None:
            left, right, by = right, left, self._value(left)
        counted = self._counted(left)
        if sign is ast.Mult and by is not None:
            if self._is_truth(left):
                return f"{self._part(right)} if {self._clause(left, True)}"
            if counted:
                return f"{self._part(right)} for each {counted.one}"
            return f"{'twice' if by == 2 else f'{self._part(right)} times'} {self._part(left)}"
        if sign is ast.FloorDiv and isinstance(by, int) and by > 1:
            if counted:
                return f"1 for every {counted.of(by)}"
            return f"{share(by)} of {self._part(left)}"
        if sign is ast.Mod:
            return f"the remainder of {self._part(left)} divided by {self._part(right)}"
        adding = sign in (ast.Add, ast.Sub)
        chained = adding and isinstance(left, ast.BinOp)
        first = self._phrase(left) if chained else self._part(left)
        return f"{first} {_SIGNS[sign]} {self._part(right, of_sum=adding)}"

    def _bounded(self, given: list[ast.expr], *, least: bool) -> str:
        varying = [each for each in given if self._value(each) is None]
        if len(given) == 2 and len(varying) == 1:
            bound = self._phrase(given[given[0] is varying[0]])
            return f"{self._phrase(varying[0])}, but at {'most' if least else 'least'} {bound}"
        among = listed([self._part(each) for each in given])
        return f"the {'lower' if least else 'higher'} of {among}"

    def _clause(self, node: ast.expr, holds: bool) -> str:
        if self._value(node) is not None:
            # As in "only while the rules allow it", whichever way they have it now.
            return "the rules allow it"
        match node:
            case ast.UnaryOp(ast.Not(), inner):
                return self._clause(inner, not holds)
            case ast.BoolOp(sign, parts):
                return self._joined(parts, holds, every=isinstance(sign, ast.And) == holds)
            case ast.Compare(left, [sign], [right]):
                return self._compared(left, type(sign) if holds else _OPPOSITE[type(sign)], right)
            case ast.Compare(left, signs, rights):
                links = zip([left, *rights], signs, rights, strict=False)
                parts = [ast.Compare(a, [sign], [b]) for a, sign, b in links]
                return self._joined(parts, holds, every=holds)
        sign = ast.NotEq() if holds else ast.Eq()
        return self._truth(node, holds) or self._compared(node, type(sign), ast.Constant(0))

    def _joined(self, parts: list[ast.expr], holds: bool, *, every: bool) -> str:
        said: list[str] = []
        having = False
        for part in parts:
            if (value := self._value(part)) is not None:
                if (bool(value) == holds) != every:
                    return self._clause(part, holds)
                continue
            clause = self._clause(part, holds)
            inner = part.operand if isinstance(part, ast.UnaryOp) else part
            if isinstance(inner, ast.BoolOp) or len(getattr(inner, "ops", ())) > 1:
                clause = f"({clause})"
            said.append(clause.removeprefix(_HAS) if having else clause)
            having = clause.startswith(_HAS)
        return f" {'and' if every else 'or'} ".join(said)

    def _compared(self, left: ast.expr, sign: type, right: ast.expr) -> str:
        if self._value(left) is not None and sign not in (ast.In, ast.NotIn):
            left, sign, right = right, _MIRRORED.get(sign, sign), left
        among = right.elts if isinstance(right, ast.Tuple | ast.List) else [right]
        bound = self._value(right)
        if isinstance(bound, int):
            if sign is ast.Gt and bound > 0 and self._fact(left) == ("turn",):
                year, moon = self.rules.calendar.year(bound), self.rules.calendar.moon(bound)
                return f"Year {year}, Moon {moon} is past"
            if counted := self._counted(left):
                return _HAS + _so_many(counted, sign, int(bound))
            if self._is_truth(left) and sign in (ast.Eq, ast.NotEq) and bound in (0, 1):
                return self._clause(left, bool(bound) == (sign is ast.Eq))
        being, found = f"{self._phrase(left)} is", self._of_settler(left)
        options = [self._phrase(each) for each in among]
        if found and found[1] == ("job",):
            being = found[0].does("is", "are")
            options = [self._worker(each, found[0]) for each in options]
        elif self._fact(left) == ("last_difficulty",):
            options = [names.record_name(self.rules, "events", each) for each in options]
        elif self._fact(left) == ("terrain",):
            options = [names.terrain_name(self.rules, each) for each in options]
        return f"{being} {_RELATIONS[sign]}{listed(options, 'or') or 'nothing'}"

    def _worker(self, job: str, who: Subject) -> str:
        if job not in self.rules.jobs:
            return job
        if who.several and who != THEY:
            return names.worker(self.rules, job, 2)
        return article(names.worker(self.rules, job, 1))


def _reader(path: Path) -> Callable[[Speaker], object]:
    if path[0] == "rules":
        return lambda speaker: setting(speaker.rules, path[1:])
    return lambda speaker: speaker.scope and speaker.scope.read(path)


def _so_many(counted: Counted, sign: type, count: int) -> str:
    if (sign, count) in ((ast.Eq, 0), (ast.LtE, 0), (ast.Lt, 1)):
        return f"no {counted.many}"
    if sign is ast.Gt or (sign, count) == (ast.NotEq, 0):
        return f"at least {counted.of(count + 1)}"
    fewer = "less than " if counted.one == counted.many else "fewer than "
    exact: Mapping[type, str] = {ast.Lt: fewer, ast.Eq: "exactly ", ast.NotEq: f"more or {fewer}"}
    return exact.get(sign, _RELATIONS[sign]) + counted.of(count)
