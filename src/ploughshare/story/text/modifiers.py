"""What a building, a status or a trait bends and shuts, in words."""

from collections.abc import Mapping

from ploughshare.rules import ColonyRules
from ploughshare.rules.content.amounts import constant
from ploughshare.rules.values import Amount
from ploughshare.story.text import names
from ploughshare.story.text.grammar import agree, article, share, signed


def modifier_words(
    rules: ColonyRules, modifies: Mapping[str, Amount], shuts: tuple[str, ...], *, own: bool = False
) -> list[str]:
    """A clause for each number that is bent and each action that is shut.

    With `own`, as for a trait, what a worker makes and uses is bent for the bearer alone.
    """
    amounts = {number: constant(rules, amount) for number, amount in modifies.items()}
    bent = [_bent(rules, number, by, own) for number, by in amounts.items() if by]
    return bent + [shut_words(rules, action) for action in shuts]


def _bent(rules: ColonyRules, number: str, by: int, own: bool) -> str:
    def of(stock: str) -> str:
        return f"{signed(by)} {names.unit(rules, stock, by)}"

    match number.split("."):
        case ["gives" | "takes" as way, job, stock]:
            worker = names.worker(rules, job, 1)
            whose = f"as {article(worker)}" if own else f"by each {worker}"
            return f"{of(stock)} {'made' if way == 'gives' else 'used'} {whose}"
        case ["places", job]:
            return f"{signed(by)} {agree(by, 'place', 'places')} for {names.worker(rules, job, 2)}"
        case ["wears"]:
            ploughs, usual = names.noun(rules, "ploughs", 2), rules.forge.wears
            worn = f"{share(max(1, usual + by))} of the {ploughs}, not {share(usual)}"
            return f"a year wears out {worn if usual else f'no {ploughs}'}"
    pace = "faster" if by > 0 else "slower"
    return {
        "defence": f"{signed(by)} {names.noun(rules, 'defence')}",
        "horn": f"{signed(by)} to the strength of the {names.noun(rules, 'raiders', 2)}",
        "meal": f"{of('food')} eaten each moon",
        "tax": f"{of('thalers')} in tax",
        "arrivals": f"{signed(by)} {agree(by, 'newcomer', 'newcomers')} in a prosperous moon",
        "solace": f"{names.noun(rules, 'hardship')} fades {abs(by)} {pace} in a good moon",
        "deals": f"{signed(by)} {agree(by, 'deal', 'deals')} a moon",
        "forge": f"{of('ore')} a moon at the forge",
        "stoked": f"{of('ore')} a moon at the forge, on fuel",
    }[number]


def shut_words(rules: ColonyRules, action: str) -> str:
    match action.split("."):
        case ["trade", partner]:
            return f"no trade with {names.noun(rules, partner)}"
        case ["job", job]:
            return f"no work for {names.worker(rules, job, 2)}"
    return {
        "arrivals": "no newcomers",
        "exploring": "no exploring",
        "building": "no new sites",
        "forge": "no forging",
        "hiring": "no hiring of mercenaries",
        "trade": "no trade",
    }[action]
