"""What a choice would cost and bring, in this game as it stands."""

from ploughshare.colony.fights.warbands import prospects
from ploughshare.colony.forecast import past_the_end
from ploughshare.colony.state.colony import Colony
from ploughshare.rules import ColonyRules
from ploughshare.rules.content.records import Choice
from ploughshare.story.advice.arming import next_horn
from ploughshare.story.advice.coming import drawn_by_each, landed_by
from ploughshare.story.text.grammar import counted
from ploughshare.story.text.names import noun


def raiders_drawn(rules: ColonyRules, colony: Colony, choice: Choice) -> str:
    """For an answer that lands newcomers with no test, under rules with warbands."""
    come = landed_by(rules, colony, choice.do) + (choice.family.size if choice.family else 0)
    if not come or (drawn := round(come * drawn_by_each(rules, colony))) < 1:
        return ""
    return f"the next raid grows by about {drawn}"


def terms_of_warning(rules: ColonyRules, colony: Colony) -> str:
    """For warning the neighbours of a campaign (D5)."""
    return f"{_embargo(rules, colony)} {_thanks(rules, colony)}".strip()


def _embargo(rules: ColonyRules, colony: Colony) -> str:
    moons = rules.campaign.embargo_moons
    charter = noun(rules, "charter")
    if not moons:
        return "It costs nothing."
    if colony.turn == rules.last_turn:
        return f"It costs nothing before the {charter} is judged."
    if past_the_end(rules, colony.turn, colony.turn + moons):
        return f"All trade stops until the {charter} has been judged."
    return f"All trade stops for {counted(moons, 'moon')}."


def _thanks(rules: ColonyRules, colony: Colony) -> str:
    if rules.campaign.warning == "turns_camp":
        if colony.threats.camp_forewarned:
            return "They have already promised to turn the next camp away."
        return "" if colony.turn == rules.last_turn else "In thanks, they turn the next camp away."
    if rules.campaign.warning == "gives_sign":
        heard = colony.rumours
        if heard and not heard.came and len(heard.left) > 1:
            return "In thanks, they name a rumoured band that is not coming."
        return "There is no rumour left for them to strike out."
    if not next_horn(rules, colony):
        return "No horn is left for them to foretell." if rules.horn.enabled else ""
    if rules.warbands and not prospects(rules, colony):
        return "They cannot foretell a horn before its names are spoken."
    if len(next_horn(rules, colony)) == 1:
        return "You already know the moon of the next horn."
    return "In thanks, they tell you the moon of the next horn."
