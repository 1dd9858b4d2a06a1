"""What an event's options are worth: one game played again on its own dice, once for each."""

from random import Random

from msgspec.structs import replace

from ploughshare.bots.restrictions import option_key
from ploughshare.lab.game_record import Campaign, Player, play
from ploughshare.rules import ColonyRules
from ploughshare.rules.drawing import drawn


def default_of(rules: ColonyRules, event: str) -> str | None:
    """An event whose options are drawn has none."""
    return None if rules.events[event].offers else rules.events[event].way_on


def weighed(player: Player, seed: str, turns: int | None, played: Campaign) -> Campaign:
    """The campaign, with the options of one of its events set against that event's default."""
    asked = sorted([event for event, options in played.offered.items() if len(options) > 1])
    if not asked:
        return played
    event = Random(seed).choice(asked)
    answers = {option for key, option in played.answers if key == event}

    def always(option: str) -> Campaign:
        if answers == {option}:
            return played
        return play(replace(player, always=(event, option)), seed, turns)

    default = default_of(drawn(player.rules, seed), event)
    usual = always(default) if default else played
    others = {each: always(each) for each in played.offered[event] if each != default}
    gains = {
        option_key(event, option): (other.score - usual.score, other.won - usual.won)
        for option, other in others.items()
    }
    return replace(played, gains=gains)
