"""How much of a rule set's content the games met: for JSON, the terminal and reports."""

from typing import Any, NamedTuple

from ploughshare.bots.restrictions import option_key
from ploughshare.lab import figures
from ploughshare.lab.game_record import job_key
from ploughshare.lab.tally import Tally
from ploughshare.lab.weighing import default_of
from ploughshare.rules import ColonyRules
from ploughshare.story.text import words
from ploughshare.story.text.grammar import counted, ordinal

_TITLES = {
    "events": "Events that never came",
    "options": "Options never taken",
    "jobs": "Jobs never staffed",
    "buildings": "Buildings never laid out",
    "deals": "Deals never made",
    "recipes": "Recipes never followed",
    "tables": "Tables never rolled",
}


class OptionRow(NamedTuple):
    label: str
    taken: str
    worth: str


class EventRow(NamedTuple):
    key: str
    name: str
    games: str
    a_game: str
    options: list[OptionRow]


def events_json(tally: Tally) -> dict[str, Any]:
    return {
        key: {
            "games": tally.games_with[key],
            "times": tally.events[key],
            "options": {each.key: _option_json(tally, key, each.key) for each in event.choices},
        }
        for key, event in tally.rules.events.items()
        if key != "quiet"
    }


def _option_json(tally: Tally, event: str, option: str) -> dict[str, Any]:
    gain = tally.gains.get(option_key(event, option))
    return {
        "times": tally.answers[event, option],
        "offered": _offered(tally, event, option),
        "default": option == default_of(tally.rules, event),
        "games": gain.scores.size if gain else 0,
        "score_gain": gain and gain.scores.estimate()._asdict(),
        "win_rate_gain": gain and gain.win_rate()._asdict(),
    }


def _offered(tally: Tally, event: str, option: str) -> int:
    return tally.drawn[event, option] if tally.rules.events[event].offers else tally.events[event]


def never_used(tally: Tally) -> dict[str, list[str]]:
    """By their keys. An option is `event.option`."""
    rules, took = tally.rules, tally.took
    options = [(key, each.key) for key, event in rules.events.items() for each in event.choices]
    on_demand = [key for key, table in rules.tables.items() if table.rolled == "on_demand"]
    buildable = [kind for kind, building in rules.buildings.items() if building.limit]
    return {
        "events": [key for key in rules.events if key != "quiet" and not tally.events[key]],
        "options": [".".join(each) for each in options if not tally.answers[each]],
        "jobs": [job for job in rules.jobs if job != "idle" and not took[job_key(job)]],
        "buildings": [kind for kind in buildable if not took[f"building:{kind}"]],
        "deals": [deal for deal in rules.trade.deals if not took[f"deal:{deal}"]],
        "recipes": [ware for ware in rules.recipes if not took[f"ware:{ware}"]],
        "tables": [table for table in on_demand if not took[f"table:{table}"]],
    }


def never_used_words(tally: Tally) -> dict[str, list[str]]:
    return {
        _TITLES[kind]: [_name(tally.rules, kind, key) for key in keys]
        for kind, keys in never_used(tally).items()
        if keys
    }


def _name(rules: ColonyRules, kind: str, key: str) -> str:
    if kind in ("events", "tables"):
        return words.record_name(rules, kind, key)
    return {
        "options": option_name,
        "jobs": words.job_name,
        "buildings": words.building_name,
        "deals": words.deal_words,
        "recipes": words.ware_name,
    }[kind](rules, key)


def option_name(rules: ColonyRules, dotted: str) -> str:
    event, _, option = dotted.partition(".")
    return f"“{_label(rules, event, option)}” ({words.record_name(rules, 'events', event)})"


def _label(rules: ColonyRules, event: str, option: str) -> str:
    """With each role by its name, as there is no one settler in it."""
    label = next(each.label for each in rules.events[event].choices if each.key == option)
    return words.worded(rules, label)


def event_rows(tally: Tally) -> list[EventRow]:
    """Those that came, the commonest first."""
    rules = tally.rules
    return [
        EventRow(
            key,
            words.record_name(rules, "events", key),
            figures.percent(tally.games_with[key] / tally.games),
            f"{tally.events[key] / tally.games:.2f}",
            [_option_row(tally, key, each.key) for each in rules.events[key].choices],
        )
        for key in sorted(rules.events, key=lambda key: -tally.events[key])
        if tally.events[key]
    ]


def _option_row(tally: Tally, event: str, option: str) -> OptionRow:
    worth = "the default" if option == default_of(tally.rules, event) else "not measured"
    if gain := tally.gains.get(option_key(event, option)):
        worth = f"{figures.change(gain.scores.estimate())} in {counted(gain.scores.size, 'pair')}"
    offered = _offered(tally, event, option)
    taken = figures.percent(tally.answers[event, option] / offered) if offered else "not offered"
    return OptionRow(_label(tally.rules, event, option), taken, worth)


def method(every: int) -> str:
    """How the options were weighed, if one game in so many was played again for it."""
    games = "each game" if every == 1 else f"every {ordinal(every)} game"
    return (
        "An option’s worth is the score gained in a whole game by taking it whenever it is open, "
        "over always taking the default; where options are drawn, over the bot’s own pick. "
        f"In {games}, one of the events that asked was drawn by lot, and the game was played both "
        "ways on the same dice. Brackets are 95% intervals, so among many options about one in "
        "twenty will mislead."
    )
