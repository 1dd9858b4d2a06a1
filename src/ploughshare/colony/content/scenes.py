"""Events and tables: whether they happen, who is in them, and the choice that they put."""

from msgspec.structs import replace

from ploughshare.colony.commands import Choose, RollTable
from ploughshare.colony.content import casting, offering
from ploughshare.colony.content.acting import Acting, Awaited, slots_of
from ploughshare.colony.content.effects import carry_out
from ploughshare.colony.content.facts import Scope, check_when
from ploughshare.colony.economy.needs import cannot_pay
from ploughshare.colony.events import Arrived, Chose, CutShort, Happened, Said, TableRolled
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.state.colony import Answered, Choice, Colony, Postponed, Scene, TableDue
from ploughshare.colony.step import Step
from ploughshare.core.memo import cached
from ploughshare.core.refusal import Refusal
from ploughshare.rules import ColonyRules
from ploughshare.rules.content import records
from ploughshare.rules.content.tables import is_event, result_of, table_dice

MOST_IN_A_MOON = 100
"""Events and rolls on tables. Any more are cut short."""
MOST_ON_DEMAND = MOST_IN_A_MOON // 2
"""So that the player's own rolls leave room for the moon's."""


def scope_of(rules: ColonyRules, colony: Colony, scene: Scene) -> Scope:
    return Scope(rules, colony, scene.cast, scene.rolls, scene.area, scene.faces)


def happen(step: Step, scene: Scene) -> None:
    acting, instead = prepared(step, scene), step.rules.events[scene.source].instead
    if not acting and instead and instead != "quiet":
        acting = prepared(step, replace(scene, source=instead))
    if acting:
        act(acting)


def prepared(step: Step, scene: Scene) -> Acting | None:
    """The event with its cast, or None if it does not happen."""
    key, colony = scene.source, step.colony
    event = step.rules.events[key]
    if _is_cut_short(step, key):
        return None
    if not scene.ruled:
        if event.comes_once and key in colony.spent:
            return None
        if event.when and not Scope(step.rules, colony, area=scene.area).holds(event.when):
            return None
    if scene.cast or event.remembers:
        scene = replace(scene, cast=casting.handed_on(colony, scene.cast, event))
    acting = _acting(step, "events", scene)
    return acting if not event.cast or casting.fill_cast(acting, event) else None


def act(acting: Acting) -> None:
    step, key = acting.step, acting.source
    event = step.rules.events[key]
    _count(step, f"events.{key}")
    if (event.once or event.weight) and key not in step.colony.spent:
        step.set(spent=(*step.colony.spent, key))
    slots = {**acting.cast, **acting.slots(event.text, *event.chronicle)}
    step.tell(Happened(key, slots, acting.led_by, acting.answered))
    carry_out(acting, event.do, "do")
    if event.choices:
        casting.fill_advisers(acting, event)
        step.due.insert(0, Choice(key, (), acting.scene))


def _is_cut_short(step: Step, source: str) -> bool:
    if full := len(step.colony.moon.happened) >= MOST_IN_A_MOON:
        step.tell(CutShort(source))
    return full


def _acting(step: Step, table: str, scene: Scene) -> Acting:
    if so_far := step.colony.moon.happened:
        scene = replace(scene, occurrence=so_far.count(f"{table}.{scene.source}"))
    return Acting(step, table, scene)


def _count(step: Step, dotted: str) -> None:
    step.set_moon(happened=(*step.colony.moon.happened, dotted))


def put(step: Step, choice: Choice) -> bool:
    """Says whether it waits for an answer, as it does unless it has nothing left to offer."""
    rules, colony, event = step.rules, step.colony, step.rules.events[choice.event]
    choice = with_options(rules, colony, choice)
    if event.offers:
        purpose = f"events.{choice.event}.offers#{choice.scene.occurrence}"
        drawn = sorted(choice.options, key=lambda k: step.fate.draw(f"{purpose}.{k}", colony.turn))
        offered = tuple([key for key in choice.options if key in drawn[: event.offers]])
        choice = replace(choice, options=offered, offered=offered)
    if any(each.candidate or each.family for each in event.choices):
        choice = offering.with_people(step, choice)
    step.set(choice=choice if choice.options else None)
    return bool(choice.options)


def way_on(rules: ColonyRules, choice: Choice) -> str:
    return choice.options[0] if choice.offered else rules.events[choice.event].way_on


def with_options(rules: ColonyRules, colony: Colony, choice: Choice) -> Choice:
    """The choice, with the answers that are open as things stand."""
    offered = rules.events[choice.event].choices
    options = [each.key for each in offered if not _shut(rules, colony, choice, each)]
    return replace(choice, options=tuple(options))


def _shut(
    rules: ColonyRules, colony: Colony, choice: Choice, option: records.Choice
) -> ColonyRefusal | None:
    if choice.offered:
        # What was open when it was drawn stays so, since nothing else could go on.
        return None if option.key in choice.offered else Refusal("unknown", option.key, "choice")
    if option.when and not scope_of(rules, colony, choice.scene).holds(option.when):
        return Refusal("not_now", option.key, option.when)
    return cannot_pay(colony.stores, option.cost)


def check_choose(rules: ColonyRules, colony: Colony, order: Choose) -> ColonyRefusal | None:
    assert colony.choice
    for option in rules.events[colony.choice.event].choices:
        if option.key == order.option:
            return _shut(rules, colony, colony.choice, option)
    return Refusal("unknown", order.option, "choice")


def choose(step: Step, order: Choose) -> None:
    choice = step.colony.choice
    assert choice
    asked = step.rules.events[choice.event]
    at = [each.key for each in asked.choices].index(order.option)
    option = asked.choices[at]
    acting = Acting(step, "events", choice.scene)
    answered = Answered(option.key, step.colony.turn, acting.slots(option.label))
    acting.answer(answered)
    step.set(choice=None, answers={**step.colony.answers, choice.event: answered})
    family = choice.families.get(option.key)
    come = offering.land(step, family) if family else ()
    if option.family:
        acting.fill(option.key, come)
    slots = acting.slots(option.label, option.chronicle)
    advisers = {role: who for role, who in choice.scene.cast.items() if role in asked.advisers}
    step.tell(Chose(choice.event, option.key, slots, advisers))
    if come:
        step.tell(Arrived((), 0, come))
    for stock, amount in option.cost.items():
        step.take(stock, amount, acting.cause)
    carry_out(acting, option.do, f"choices[{at + 1}].do")


def check_roll(rules: ColonyRules, colony: Colony, order: RollTable) -> ColonyRefusal | None:
    table = rules.tables.get(order.table)
    if table is None or table.rolled != "on_demand":
        return Refusal("unknown", order.table, "table")
    return check_when(rules, colony, order.table, table.when) or check_room(colony)


def check_room(colony: Colony) -> ColonyRefusal | None:
    full = len(colony.moon.happened) >= MOST_ON_DEMAND
    return Refusal("too_many_events", have=MOST_ON_DEMAND) if full else None


def roll(step: Step, due: TableDue) -> None:
    key = due.scene.source
    table, plain = step.rules.tables[key], Scope(step.rules, step.colony, area=due.scene.area)
    if not (due.scene.ruled or plain.holds(table.when)) or _is_cut_short(step, key):
        return
    acting = _acting(step, "tables", due.scene)
    _count(step, f"tables.{key}")
    dice = table_dice(table.dice)
    faces = acting.roll("dice", dice.dice, Awaited(key, "dice"))
    result = result_of(table, dice.total(faces))
    following = None
    if is_event(result) and result != "quiet":
        following = prepared(step, replace(due.scene, source=result, ruled=False))
    came = following.source if following else "quiet" if is_event(result) else ""
    step.tell(TableRolled(key, faces, dice.total(faces), came))
    if following:
        act(following)
    elif not came:
        step.tell(Said(key, result, slots_of(plain, result)))


def queue_tables(step: Step, moment: str, area: int | None = None) -> None:
    for key, table in step.rules.tables.items():
        if table.rolled == moment:
            step.due.append(TableDue(Scene(key, area=area)))


def bring_later(step: Step) -> None:
    """Consequences whose moon has come."""
    later = step.colony.later
    if due := [each for each in later if _has_come(step, each)]:
        step.set(later=tuple([each for each in later if each not in due]))
        step.due += [each.scene for each in due]


def _has_come(step: Step, postponed: Postponed) -> bool:
    """One that provides for the loss of its cast waits for any who are only away."""
    if postponed.turn > step.colony.turn:
        return False
    event = step.rules.events[postponed.scene.source]
    return not (event.instead and casting.is_away(step.colony, postponed.scene.cast, event))


def statuses_act(step: Step, moment: str) -> None:
    for key in sorted(_acting_at(step.rules, moment).intersection(step.colony.statuses)):
        if key in step.colony.statuses:
            carry_out(Acting(step, "statuses", Scene(key)), step.rules.statuses[key].do, "do")


@cached
def _acting_at(rules: ColonyRules, moment: str) -> frozenset[str]:
    return frozenset([k for k, each in rules.statuses.items() if each.do and each.acts == moment])
