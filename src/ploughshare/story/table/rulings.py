"""What the referee ruled, and where that has left the colony beyond the usual limits."""

from collections.abc import Iterator

from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.referee.excesses import Excess
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.land import Area
from ploughshare.rules import ColonyRules
from ploughshare.rules.settings import differences
from ploughshare.story.text import words
from ploughshare.story.text.cast import Cast
from ploughshare.story.text.grammar import agree, article, counted, listed, sentence, small, the
from ploughshare.story.text.names import a_building, area_name
from ploughshare.story.text.war import bands_listed

_KEYS_NAMED = 3


def threat_name(rules: ColonyRules, threat: do.Threat) -> str:
    """As it follows "end"."""
    own = {
        "camp": "the hostile camp",
        "blockade": "the blockade",
        "feud": "the feud",
        "embargo": "the ban on trade",
        "campaign": f"{the(words.noun(rules, 'army'))}’s demand",
        "choice": "the choice",
        "horn": "this year’s raid",
        "cooldown": "the cooldown on large difficulties",
    }
    status = rules.statuses.get(threat)
    if status is None and threat in own:
        return own[threat]
    name = words.record_name(rules, "statuses", threat)
    return f"“{name}”" if status and status.name else the(name.lower())


def ruling_words(rules: ColonyRules, colony: Colony, event: Ruled) -> str:
    """As in "the referee set 7 Food (a miscount)", with no capital or stop."""
    deed = (
        _on_people(rules, colony, event)
        or _on_estate(rules, event)
        or _on_war(rules, event.ruling)
        or _on_rules(event)
        or _on_fortune(rules, event.ruling)
    )
    return f"the referee {deed}" + (f" ({event.ruling.reason})" if event.ruling.reason else "")


def _on_people(rules: ColonyRules, colony: Colony, event: Ruled) -> str:
    name = Cast(colony).name
    match event.ruling:
        case do.AddSettler():
            return f"added {name(int(event.subject))} to the colony"
        case do.RestoreSettler(settler):
            return f"brought back {name(settler)}"
        case do.RemoveSettler(settler, died):
            return f"ruled {name(settler)} {'dead' if died else 'gone'}"
        case do.EditSettler(settler) as edit:
            return f"made {name(settler)} {listed(_edits(rules, edit)) or 'no different'}"
    return ""


def _edits(rules: ColonyRules, edit: do.EditSettler) -> Iterator[str]:
    if edit.name is not None or edit.family is not None:
        yield "go by that name"
    if edit.age is not None:
        yield f"{edit.age} years old"
    if edit.skills is not None:
        skills = [words.skill_name(rules, each) for each in edit.skills]
        yield f"{words.noun(rules, 'proficient')} in {listed(skills) or 'nothing'}"
    if edit.job is not None:
        title = words.job_title(rules, edit.job)
        yield {"idle": "idle", "governor": title}.get(edit.job) or article(small(title))
    if edit.traits is not None:
        traits = [words.record_name(rules, "traits", each) for each in edit.traits]
        yield (
            f"bear the {agree(len(traits), 'trait', 'traits')} {listed(traits)}"
            if traits
            else "bear no trait"
        )
    if edit.sick_moons is not None:
        yield f"unfit for {counted(edit.sick_moons, 'moon')}" if edit.sick_moons else "well"


def _on_estate(rules: ColonyRules, event: Ruled) -> str:
    match event.ruling:
        case do.SetStores(amounts, hardship):
            parts = [f"{words.stock_name(rules, stock)} to {n}" for stock, n in amounts.items()]
            parts += [f"{words.noun(rules, 'hardship')} to {hardship}"] * (hardship is not None)
            return f"set {listed(parts) or 'nothing'}"
        case do.AddBuilding(kind, area, count):
            return f"put {a_building(rules, kind, count)} in {area_name(area)}"
        case do.RemoveBuilding(kind, area):
            return f"took {a_building(rules, kind)} from {area_name(area)}"
        case do.EditBuilding(kind, area, new_kind, new_area):
            was = f"{a_building(rules, kind)} in {area_name(area)}"
            return f"made {was} into {a_building(rules, new_kind)} in {area_name(new_area)}"
        case do.FinishSite():
            return f"finished {a_building(rules, event.subject)}"
        case do.SetArea(area, terrain, hindrance, ore):
            return f"drew area {area} as {words.area_words(rules, Area(terrain, hindrance, ore))}"
        case do.RemoveArea(area):
            return f"made area {area} unexplored"
    return ""


def _on_war(rules: ColonyRules, ruling: do.Ruling) -> str:
    match ruling:
        case do.SetRumours(bands):
            return f"ruled that this year’s warband is {bands_listed(rules, bands, 'or')}"
        case do.EditHorn(year, held, fallen):
            how = f"{'held' if held else 'lost'}, with {fallen or 'none'} fallen"
            return f"recorded the horn of Year {year} as {how}"
        case do.MoveShipment(deal, _, new_turn):
            goods = listed([words.stock_name(rules, each) for each in rules.trade.deals[deal].get])
            if new_turn is None:
                return f"ruled a shipment of {goods} lost"
            return f"moved a shipment of {goods} to {words.date(rules, new_turn)}"
    return ""


def _on_rules(event: Ruled) -> str:
    if not (isinstance(event.ruling, do.ChangeRules) and event.superseded):
        return ""
    keys = [each.key for each in differences(event.superseded, event.ruling.rules)] or ["name"]
    if len(keys) > _KEYS_NAMED + 1:
        keys[_KEYS_NAMED:] = [f"{len(keys) - _KEYS_NAMED} more keys"]
    return f"changed the rules: {listed(keys)}"


def _on_fortune(rules: ColonyRules, ruling: do.Ruling) -> str:
    match ruling:
        case do.EndThreat("choice"):
            return "waived the choice"
        case do.EndThreat(threat):
            return f"put an end to {threat_name(rules, threat)}"
        case do.BringOn(what, key):
            verb = {"events": "brought on", "tables": "rolled on", "statuses": "started"}[what]
            return f"{verb} “{words.record_name(rules, what, key)}”"
        case do.ChooseDifficulty("quiet"):
            return "waived the moon’s difficulty"
        case do.ChooseDifficulty(difficulty) if difficulty:
            return f"chose the moon’s difficulty: {words.difficulty_name(rules, difficulty)}"
        case do.ChooseDifficulty():
            return "left the moon’s difficulty to the dice"
        case do.DeclareProsperity(prosperous) if prosperous is not None:
            return f"declared the moon {'prosperous' if prosperous else 'not prosperous'}"
    return "left the moon’s prosperity to the rules"


def excess_words(rules: ColonyRules, colony: Colony, excess: Excess) -> str:
    return sentence(_of_people(rules, colony, excess) or _of_things(rules, excess))


def _of_people(rules: ColonyRules, colony: Colony, excess: Excess) -> str:
    have, usual = excess.have, excess.usual
    later = "unless the referee placed them, the last to join stand down next moon"
    match excess.kind:
        case "no_places" | "no_weapons":
            room = counted(usual, "place" if excess.kind == "no_places" else "weapon")
            return f"{room} for {words.workers(rules, excess.subject, have)}; {later}"
        case "no_tools":
            return f"{words.amount(rules, 'tools', usual)} for {have} who need them; {later}"
        case "few_settlers":
            return f"with fewer than {usual} settlers, the next loss will end the colony"
        case "skills":
            name = Cast(colony).name(int(excess.subject))
            return f"{name} has {have} skills, where the usual most is {usual}"
        case "no_seat":
            return f"{the(words.noun(rules, 'governor'))} has no house to govern from"
    return ""


def _of_things(rules: ColonyRules, excess: Excess) -> str:
    have, usual, kind = excess.have, excess.usual, excess.subject
    match excess.kind:
        case "upgrades":
            return f"{words.amount(rules, 'upgrades', have)}, where the usual most is {usual}"
        case "buildings":
            return (
                f"more {words.several(rules.buildings[kind].name)} than the usual most of {usual}"
            )
        case "needs_building":
            return f"{a_building(rules, kind)} usually needs {a_building(rules, excess.other)}"
        case "ground":
            where = area_name(int(excess.other))
            return f"{a_building(rules, kind, have)} would not usually stand in {where}"
        case "plots":
            return f"{area_name(int(kind))} has {counted(usual, 'plot')}, and {have} in use"
    return "a large difficulty is chosen during the cooldown"
