"""What an effect does, in words, for a button, the rulebook and the table's card."""

import ast
import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

import msgspec

from ploughshare.colony.content.facts import Scope
from ploughshare.core.dice import Dice
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import effects as do
from ploughshare.rules.content.amounts import as_dice, thrown
from ploughshare.rules.content.expressions import LONGEST, Path, parsed, path_of
from ploughshare.rules.content.facts import FACTS
from ploughshare.rules.content.records import Choice, Family, StatusRules
from ploughshare.rules.values import UNLIMITED, Amount
from ploughshare.story.text import names
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.expressions import Speaker
from ploughshare.story.text.facts import Subject
from ploughshare.story.text.grammar import (
    counted,
    listed,
    percent,
    share,
    signed,
    small,
    spans,
    the,
)
from ploughshare.story.text.modifiers import modifier_words
from ploughshare.story.text.war import patterns_words

_NOBODY = Subject("")
_PEOPLE = ("settlers", "homeless", "deaths", "meal", "defence", "crew", "bearers", "proficient")
_TOWN = ("built", "beds", "homeless", "meal", "defence", "market", "brigade")
# The facts that each kind of effect can change, and so that a later one cannot be sure of.
_STIRS: Mapping[type, tuple[str, ...]] = {
    do.Spoil: ("stock", "crop", "defence"),
    do.Hardship: ("hardship",),
    do.Shift: ("standing",),
    do.Fight: (*_PEOPLE, "stock", "short"),
    **dict.fromkeys((do.Kill, do.Leave, do.Arrive, do.Elect, do.GiveTrait), (*_PEOPLE, "governed")),
    **dict.fromkeys((do.Burn, do.Build), _TOWN),
    do.Reveal: ("explored", "deposits", "land"),
    **dict.fromkeys((do.StartStatus, do.End), ("status", "bearers", "meal", "defence")),
    do.Native: tuple(FACTS),
}


def describe(rules: ColonyRules, effects: do.Effects, scope: Scope | None = None) -> list[str]:
    """A clause for each effect that does anything. A scope works out amounts, names and odds."""
    return _Teller(_speaker(rules, scope)).clauses(effects)


def choice_words(rules: ColonyRules, choice: Choice, scope: Scope | None = None) -> list[str]:
    """Its cost, and then its effects as they will be once that is paid."""
    if scope:
        stores = scope.colony.stores
        for stock, amount in choice.cost.items():
            stores = stores.plus(stock, -min(amount, stores[stock]))
        paid = msgspec.structs.replace(scope.colony, stores=stores)
        scope = msgspec.structs.replace(scope, colony=paid)
    cost = [f"pay {names.goods_listed(rules, choice.cost)}"] * any(choice.cost.values())
    # On a button, the author's hint stands for whatever is to follow.
    teller = _Teller(_speaker(rules, scope), hinted=bool(scope and choice.hint))
    if choice.family:
        teller.call(choice.key, Subject("the family", several=True))
    # A candidate's button has no need to say that they are elected.
    effects = [each for each in choice.do if not (scope and each == do.Elect(choice.key))]
    return cost + _family_words(rules, choice.family) + teller.clauses(tuple(effects))


def _family_words(rules: ColonyRules, family: Family | None) -> list[str]:
    if family is None:
        return []
    are = []
    if family.skill:
        skill = small(names.skill_name(rules, family.skill))
        are.append(f"{names.noun(rules, 'proficient')} in {skill}")
    if family.trait:
        does = ", and ".join(trait_words(rules, family.trait))
        trait = names.record_name(rules, "traits", family.trait)
        are.append(f"with the trait {trait}" + (does and f" ({does})"))
    come = counted(family.size, "settler lands", "settlers land")
    return [come + f", {'each ' * (family.size > 1)}{listed(are)}" * bool(are)]


def status_words(rules: ColonyRules, key: str) -> list[str]:
    """All that a status does while it lasts."""
    status = rules.statuses[key]
    said = [*modifier_words(rules, status.modifies, status.shuts), *patterns_words(rules, key)]
    when, effects = _when_it_acts(status)
    if acts := _Teller(Speaker(rules), within_status=True).clauses(effects):
        said.append(f"{when}, {_together(acts)}")
    return said


def _when_it_acts(status: StatusRules) -> tuple[str, do.Effects]:
    if status.acts == "at_reaping":
        return "as the crop comes in", status.do
    match status.do:
        case [do.If() as only] if not only.otherwise:
            if moon := re.fullmatch(r"moon == (\d+)", only.condition):
                return f"in Moon {moon[1]} of each year", only.then
    return "each moon", status.do


def trait_words(rules: ColonyRules, key: str) -> list[str]:
    """All that a trait does for one who bears it."""
    trait = rules.traits[key]
    does = modifier_words(rules, trait.modifies, trait.shuts, own=True)
    return does + ["takes up no weapon"] * (not trait.fights)


def _speaker(rules: ColonyRules, scope: Scope | None) -> Speaker:
    if scope is None:
        return Speaker(rules)
    roles = {}
    for role in scope.cast:
        living = [each.id for each in scope.living(role)]
        roles[role] = Subject(Cast(scope.colony).names(living), len(living) > 1)
    return Speaker(rules, scope, roles=roles)


def _together(clauses: list[str]) -> str:
    """Several clauses as one. Any that has parts of its own is bracketed."""
    return ", and ".join([f"({each})" if ";" in each or ":" in each else each for each in clauses])


class _Teller:
    """Goes through effects in order, minding what each names or changes for those after it."""

    def __init__(
        self, speaker: Speaker, *, within_status: bool = False, hinted: bool = False
    ) -> None:
        self.hinted = hinted
        self.rules = speaker.rules
        self.speaker = speaker
        self.within_status = within_status
        self.drawn: dict[str, Subject] = {}
        """How to introduce each role that has been picked and not yet mentioned."""

    def clauses(self, effects: do.Effects) -> list[str]:
        said = []
        for effect in effects:
            if self.hinted and isinstance(effect, do.Next | do.Later):
                continue
            said.append(self._goods(effect) or self._people(effect) or self._course(effect))
            self._stir(effect)
        return [each for each in said if each]

    def _stir(self, effect: do.Effect) -> None:
        changed: set[Path] = {(fact,) for fact in _STIRS.get(type(effect), ())}
        match effect:
            case do.Gain(amounts) | do.Lose(amounts):
                changed = {("stock", stock) for stock in amounts}
                if {"spears", "firearms", "upgrades", *self.rules.gear} & amounts.keys():
                    changed.add(("defence",))
            case do.Throw(name=name) | do.Pick(name) | do.Arrive(name=name):
                changed.add((name,))
            case do.Wound(role) | do.Sicken(role):
                changed.add((role, "fit"))
            case do.Kill(role) | do.Leave(role) | do.GiveTrait(to=role) | do.End(of=role):
                changed.add((role,))
        if not isinstance(effect, do.Say | do.If):
            # Any amount may be dice.
            changed.add(("double",))
        self.speaker = replace(self.speaker, unsettled=self.speaker.unsettled | changed)

    def _ways(self, *ways: do.Effects) -> list[str]:
        """Each of several things that may happen from here. What any changes is then unsure."""
        before, drawn = self.speaker, self.drawn
        said, after = [], before
        for effects in ways:
            self.speaker, self.drawn = before, dict(drawn)
            said.append(_together(self.clauses(effects)))
            after = replace(
                before,
                unsettled=after.unsettled | self.speaker.unsettled,
                roles={**after.roles, **self.speaker.roles},
                rolls={**after.rolls, **self.speaker.rolls},
            )
        self.speaker = after
        return said

    def _number(self, amount: Amount) -> int | None:
        if dice := as_dice(amount):
            return None if dice.varies else dice.lowest
        return self.speaker.number(amount)

    def _phrase(self, amount: Amount) -> str:
        return str(as_dice(amount) or self.speaker.phrase(amount))

    def _so_many(self, amount: Amount, one: str, many: str) -> str:
        """Empty if it is none."""
        if (count := self._number(amount)) is not None:
            return counted(count, one, many) if count > 0 else ""
        if dice := as_dice(amount):
            return f"{dice} {many}"
        phrase = self.speaker.phrase(amount)
        if path_of(parsed(str(amount))):
            return f"as {'much' if one == many else 'many'} {many} as {phrase}"
        return f"{many} ({phrase})"

    def _goods(self, effect: do.Effect) -> str:
        rules = self.rules
        match effect:
            case do.Gain(amounts):
                return self._moved("gain", amounts)
            case do.Lose(amounts):
                return self._moved("lose", {s: self._held(s, n) for s, n in amounts.items()})
            case do.Spoil():
                return self._spoil(effect)
            case do.Hardship(amount):
                name, by = names.noun(rules, "hardship"), self._number(amount)
                if by is None:
                    return f"{name} changes by {self._phrase(amount)}"
                return f"{signed(by)} {name}" if by else ""
            case do.Shift(amounts):
                return ", and ".join(filter(None, [self._shift(*each) for each in amounts.items()]))
            case do.Burn(kind):
                known = self._word(kind, [*rules.buildings, ""])
                if known is None:
                    return "a building may burn"
                kinds = dict.fromkeys([*names.kinds_with(rules, "burns_first"), known])
                what = listed([names.a_building(rules, each) for each in kinds if each], "or")
                return what and f"{what} may burn"
            case do.Build(kind):
                return f"gain {names.a_building(rules, kind)}, if there is room"
            case do.Reveal(count):
                areas = self._so_many(count, "area", "areas")
                return areas and f"reveal {areas}"
        return ""

    def _shift(self, standing: str, amount: Amount) -> str:
        name, by = names.record_name(self.rules, "standings", standing), self._number(amount)
        if by is None:
            return f"“{name}” changes by {self._phrase(amount)}"
        return f"“{name}” {'rises' if by > 0 else 'falls'} by {abs(by)}" if by else ""

    def _moved(self, verb: str, amounts: Mapping[str, Amount]) -> str:
        units = {s: (names.unit(self.rules, s, 1), names.unit(self.rules, s, 2)) for s in amounts}
        goods = listed(filter(None, [self._so_many(n, *units[s]) for s, n in amounts.items()]))
        return goods and f"{verb} {goods}"

    def _held(self, stock: str, amount: Amount) -> Amount:
        """No more can be lost than there is, whether or not the author says so."""
        match parsed(amount) if isinstance(amount, str) and not as_dice(amount) else None:
            case ast.Call(ast.Name("min"), given):
                rest = [ast.unparse(each) for each in given if path_of(each) != ("stock", stock)]
                amount = rest[0] if len(rest) == 1 and len(rest[0]) <= LONGEST else amount
        count, scope = self._number(amount), self.speaker.scope
        if count is None or scope is None or not self.speaker.knows(("stock", stock)):
            return amount
        return min(count, scope.colony.stores[stock])

    def _word(self, text: str, keys: list[str]) -> str | None:
        if text in keys and text not in self.speaker.rolls:
            return text
        value = self.speaker.value(text)
        return None if value is None else str(value)

    def _spoil(self, effect: do.Spoil) -> str:
        stock = self._word(effect.spoil, [*self.rules.stocks, "crop"])
        what = "the moon's crop" if stock == "crop" else "that store"
        if stock and stock in self.rules.stocks:
            what = f"the {names.stock_name(self.rules, stock)}"
        if (one_in := self._number(effect.one_in)) is None:
            return f"lose one part in {self._phrase(effect.one_in)} of {what}"
        return f"lose {share(one_in)} of {what}" if one_in > 0 else ""

    def _people(self, effect: do.Effect) -> str:
        match effect:
            case do.Pick():
                self._pick(effect)
            case do.Wound(role, moons) | do.Sicken(role, moons):
                how = "hurt" if isinstance(effect, do.Wound) else "ill"
                time = self._so_many(moons, "moon", "moons") or "the rest of the moon"
                return self._befalls(role, "is", "are", f"{how} for {time}")
            case do.Away(role, moons):
                time = self._so_many(moons, "moon", "moons")
                return time and self._befalls(role, "is", "are", f"away for {time}")
            case do.Kill(role):
                spared = self.speaker.scope and self.speaker.value("mercy")
                return "" if spared else self._befalls(role, "dies", "die")
            case do.Leave(role):
                return self._befalls(role, "leaves", "leave", "for good")
            case do.Arrive(count, role):
                one = self._number(count) == 1
                self.call(role, Subject("the newcomer" if one else "the newcomers", not one))
                come = self._so_many(count, "newcomer", "newcomers")
                return come and f"{come} {'arrives' if one else 'arrive'}"
            case do.Elect(role):
                return self._befalls(role, "becomes", "become", names.noun(self.rules, "governor"))
            case do.GiveTrait(trait, role):
                name = names.record_name(self.rules, "traits", trait)
                return self._befalls(role, "gains", "gain", f"the trait {name}")
            case do.End(trait, role) if role:
                name = names.record_name(self.rules, "traits", trait)
                return self._befalls(role, "loses", "lose", f"the trait {name}")
        return ""

    def call(self, role: str, subject: Subject) -> None:
        self.speaker = replace(self.speaker, roles={**self.speaker.roles, role: subject})

    def _who(self, role: str) -> Subject:
        return self.drawn.pop(role, None) or self.speaker.role(role)

    def _befalls(self, role: str, one: str, many: str, rest: str = "") -> str:
        who = self._who(role)
        return f"{who.does(one, many)} {rest}".rstrip() if who.name else ""

    def _pick(self, effect: do.Pick) -> None:
        several = self._number(effect.count) != 1
        who = self._so_many(effect.count, "settler", "settlers") if several else "a settler"
        among = self._who(effect.among).name if effect.among else None
        if not who or among == "":
            self.call(effect.pick, _NOBODY)
            return
        if among:
            who += f" from among {among}"
        who = self.speaker.chosen(Subject(who, several), effect.where)
        if effect.most:
            by = {"age": "eldest", "-age": "youngest"}.get(effect.most.replace(" ", ""))
            who += f" (the {by})" if by else f" (highest in {self.speaker.phrase(effect.most)})"
        self.drawn[effect.pick] = Subject(who, several)
        self.call(effect.pick, Subject("those settlers" if several else "that settler", several))

    def _course(self, effect: do.Effect) -> str:
        rules, foretold = self.rules, self.speaker.scope is None
        match effect:
            case do.Throw():
                return self._throw(effect)
            case do.Test():
                return self._test(effect)
            case do.Fight():
                return self._fight(effect)
            case do.If():
                return self._if(effect)
            case do.StartStatus(key):
                return self._status(key)
            case do.End(key, ""):
                return f"“{names.record_name(rules, 'statuses', key)}” ends"
            case do.Next(key):
                name = names.record_name(rules, "events", key)
                return f"“{name}” follows" if foretold else "more may follow"
            case do.Later(key, moons) if foretold:
                wait = self._so_many(moons, "moon", "moons") or "1 moon"
                return f"“{names.record_name(rules, 'events', key)}” follows in {wait}"
            case do.Later():
                return "more may come of it"
            case do.UseTable(key):
                return f"roll on the table “{names.record_name(rules, 'tables', key)}”"
            case do.Native(mechanic):
                return {
                    "campaign": f"{the(names.noun(rules, 'army'))} asks for help",
                    "camp": "a hostile band makes camp, or its camp grows",
                    "pirates": f"{names.noun(rules, 'pirates', 2)} attack",
                    "feud": "a feud breaks out",
                    "sign": "a sign rules out one of the rumoured warbands, if two or more remain",
                }[mechanic]
        return ""

    def _throw(self, effect: do.Throw) -> str:
        rolls = self.speaker.rolls
        name = f"the {effect.name.replace('_', ' ')} roll" if rolls else "the roll"
        self.speaker = replace(self.speaker, rolls={**rolls, effect.name: name})
        found, called = thrown(self.rules, effect.roll), f" as {name}" * bool(rolls)
        if isinstance(found, Dice):
            return f"roll {found}{called}"
        rows = []
        for result in dict.fromkeys(found):
            faces = [face for face, each in enumerate(found, 1) if each == result]
            rows.append(f"{spans(faces, 'or')} {names.word_name(self.rules, str(result))}")
        return f"roll 1d{len(found)}{called} ({', '.join(rows)})"

    def _odds(self, amount: Amount) -> Mapping[int, Fraction] | None:
        if dice := as_dice(amount):
            return dice.odds()
        count = self.speaker.number(amount)
        return None if count is None else {count: Fraction(1)}

    def _plus(self, amount: Amount) -> str:
        if (count := self._number(amount)) is None:
            if dice := as_dice(amount):
                return f" + {dice}"
            phrase = self._phrase(amount)
            return f" ({phrase})" if phrase.startswith("minus ") else f" (plus {phrase})"
        return f" {signed(count)[0]} {abs(count)}" if count else ""

    def _dice(self, roll: str) -> Dice:
        dice = thrown(self.rules, roll)
        assert isinstance(dice, Dice)
        return dice

    def _test(self, effect: do.Test) -> str:
        dice, chance = self._dice(effect.test), ""
        plus, against = self._odds(effect.plus), self._odds(effect.against)
        if plus and against:
            fails = sum(
                one * other * dice.chance_of_at_most(need - added - 1)
                for added, one in plus.items()
                for need, other in against.items()
            )
            chance = f" ({percent(1 - fails)})"
        roll = f"roll {dice}{self._plus(effect.plus)}, needing {self._phrase(effect.against)}"
        self._stir(effect)
        passed, failed = self._ways(effect.passed, effect.failed)
        return _forked(roll + chance, {"on a pass": passed, "on a failure": failed})

    def _fight(self, effect: do.Fight) -> str:
        dice, speaker, chance = self._dice(effect.fight), self.speaker, ""
        ours, plus = names.noun(self.rules, "defence"), self._odds(effect.plus)
        strength = speaker.number("defence")
        if strength is not None:
            ours += f" {strength}"
            if plus:
                holds = sum(
                    p * dice.chance_of_at_most(max(0, strength + n)) for n, p in plus.items()
                )
                chance = f" ({percent(holds)})"
        foe = names.worded(self.rules, effect.foe)
        fight = f"fight {foe}, {dice} against {ours}{self._plus(effect.plus)}{chance}"
        rolls = {**speaker.rolls, "short": "the shortfall"}
        self.speaker = replace(speaker, rolls=rolls, unsettled=speaker.unsettled | {("short",)})
        spared = speaker.scope and speaker.value("mercy")
        dead = "" if spared else self._so_many(effect.deaths, "settler", "settlers")
        self._stir(effect)
        won, lost = self._ways(effect.won, effect.lost)
        lost = ", and ".join(filter(None, [dead and f"lose {dead}", lost]))
        return _forked(fight, {"on a win": won, "on a loss": lost})

    def _if(self, effect: do.If) -> str:
        speaker = self.speaker
        if (known := speaker.value(effect.condition)) is not None:
            return _together(self.clauses(effect.then if known else effect.otherwise))
        then, otherwise = self._ways(effect.then, effect.otherwise)
        if not then:
            return otherwise and f"if {speaker.clause(effect.condition, holds=False)}, {otherwise}"
        other = otherwise and f"; otherwise {otherwise}"
        return f"if {speaker.clause(effect.condition)}, {then}{other}"

    def _status(self, key: str) -> str:
        status = self.rules.statuses[key]
        time = f"for {counted(status.moons, 'moon') if status.moons else 'the rest of the moon'}"
        if status.moons >= UNLIMITED:
            time = "from now on"
        # A status can start itself, so one within another goes by its name.
        does = "" if self.within_status else ", and ".join(status_words(self.rules, key))
        if status.ends_with_governor and status.moons >= UNLIMITED and does:
            return f"while in office: {'; '.join(status_words(self.rules, key))}"
        if status.moons >= UNLIMITED and does and patterns_words(self.rules, key):
            # The answer's own title has named the pattern.
            return f"{time}, {does}"
        if status.name or self.within_status:
            name = names.record_name(self.rules, "statuses", key)
            return f"“{name}” {time}" + (does and f" ({does})")
        return does and f"{does}, {time}"


def _forked(opening: str, ways: Mapping[str, str]) -> str:
    told = [f"{way}, {what}" for way, what in ways.items() if what]
    return ": ".join(filter(None, [opening, "; ".join(told)]))
