"""Every reason for which the colony refuses a command, and what its fields then hold."""

from typing import Literal

from ploughshare.core.refusal import Refusal

Reason = Literal[
    "wrong_stage",  # subject: the stage; other: the first stage in which it would be allowed
    "unknown",  # subject: the word or number given; other: what it should have named
    "negative",
    "short",  # subject: stock; need, have
    "not_now",  # subject: the key of any record that has a `when`; other: that condition
    "shut",  # subject: the key of what shuts it; other: buildings, statuses or traits
    "too_many_events",  # have: the most in a moon
    "no_cast",  # subject: event
    # Work
    "not_enough_settlers",  # need, have
    "no_places",  # subject: job; need, have
    "no_tools",  # subject: job; need, have
    "no_weapons",  # subject: job; need, have
    "winter",  # subject: job
    "not_by_order",  # subject: a job that cannot be set by the group
    "in_office",  # subject: settler
    "away",  # subject: settler
    "sick",  # subject: settler
    "militia_lent",  # have: how many are lent
    "not_proficient",  # subject: settler; other: skill
    "no_governor",
    # Building
    "needs_building",  # subject, other: kinds
    "nothing_to_upgrade",  # subject: kind
    "at_limit",  # subject: kind; have: the limit
    "one_per",  # subject, other: kinds
    "no_plot",  # subject: kind
    "no_deposit",  # subject: kind
    "no_such_land",  # subject: a kind that needs a terrain or a river
    "wrong_ground",  # subject: kind; other: area
    "unexplored",  # subject: area
    "impassable",  # subject: area
    "camp_there",  # subject: area
    "no_such_position",  # have: the length of the queue
    "no_fence_there",  # subject: area
    "same_place",
    # Trade
    "barter_over",
    "no_market",
    "embargo",  # have: moons left, this one included
    "camp_stops_trade",
    "blockade",
    "no_deals_left",  # have: deals a turn
    "too_many_lots",  # have: the most
    "market_ore",  # need, have
    "most_upgrades",  # have: the most
    "weapon_in_use",  # subject: stock
    "no_bands_left",  # have: bands a turn
    "no_expedition",
    # The forge
    "no_forge",
    "no_smith",
    "cannot_make",  # subject: ware
    "forge_full",  # need, have: Ore
    "nothing_to_forge",
    # Government
    "no_seat",
    "office_filled",
    "feasted",
    "nothing_to_mend",
    # Exploring and threats
    "out_of_reach",  # subject: area
    "already_explored",  # subject: area
    "no_camp",
    "no_blockade",
    "too_few_militia",  # need, have
    "lend_at_least",  # need
    "cannot_play_on",
    # Names, notes and rulings
    "empty_text",  # subject: what it is
    "long_text",  # subject: what it is; need: its length; have: the most
    "unprintable_text",  # subject: what it is
    "one_family",
    "out_of_range",  # subject: a stock or what else it is; other: the number; need to have: range
    "last_settler",
    "none_there",  # subject: kind; other: area
    "town_is_fixed",
    "area_in_use",  # subject: area
    "no_such_threat",  # subject: threat
    "no_rumours",
    "no_warband",
    "moons_past",  # subject: warband
    "no_horn_met",  # subject: year
    "no_shipment",
    "same_rules",
    "fixed_rule",  # subject: its key; have: its value
    "charter_past",  # have: the present year
    "choice_waits",  # subject: event
]
ColonyRefusal = Refusal[Reason]
