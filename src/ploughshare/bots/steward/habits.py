"""The steward's judgement, as numbers. They are its own, not rules of the game."""

from collections.abc import Mapping

from ploughshare.rules.keys import Stock

# What things are worth, in points of score.
WORTH: Mapping[Stock, float] = {"food": 0.15, "lumber": 0.12, "trinkets": 0.3}  # others are 1
FOOD = 0.15  # for each point of the `worth` that the rules give a stock
LABOUR = 0.25  # of one settler for a moon
SETTLER = 5.5  # beyond what it costs to defend one ...
HAND = 0.3  # ... and this for each moon that a newcomer will work

# What an effect of a building is worth, in points a moon.
CLERK = 2.5
DEAL = 0.9
FORGE = 10.0
DEFENCE = 0.5
SCHOOLING = 0.8  # for each moon sooner
INVITATION = 0.1
# ... and in points each time that it is needed.
PEACE = 1.0
BRIGADE = 6.0

# Weighing what the rules add, in points
GOAL = 200.0  # from nothing to met
GOAL_MARGIN = 1.1  # of a stock that a goal asks for, against losses
RUIN = 10_000.0
HUNGER = 1.0  # more, for each Food that this moon's meal lacks
ABED = 0.5  # a moon of a settler's sickness
HARDSHIP = 3.0
AREA = 1.0
TROUBLE = 25.0  # a camp, a blockade or a feud
CAMPAIGN = 2.0
SHUT = 1.0  # an action, for a moon
BENT: Mapping[str, float] = {
    "defence": DEFENCE,
    "horn": -DEFENCE,
    "deals": DEAL,
    "forge": 1.0,
    "stoked": 0.5,
    "solace": 0.1,
    "wears": 1.0,
}
UNMANNED = 0.25  # the crew that a job is reckoned to have while it has none
WANTED = 0.5  # more, for a stock that a building waits for
FIRST_CALL = 1.5  # from a hand or a part of the forge's work, to come before nearly all else
WELL_PAID = 1.75  # times the usual wage, for a job to come before work that can wait
VENTURE_SHARE = 0.25  # of all settlers, who may be put to one added job before the usual work
SETTLERS_A_VENTURER = 15  # for each worker in such a job
LOTS_KEPT = 6  # of what a job or a recipe takes
UPKEEP_MOONS = 3  # kept in store
SAVING_MOONS = 8  # from the end, goals and gains come before growth
PACED_MOONS = 20  # over which a goal's stock is made ...
PACED_EARLY = 3  # ... to be ready this many before the end
SPARE_PLACES = 1  # in the job that makes it
PAYBACK_SHARE = 0.6  # of the moons left, in which an added building must repay itself

# Trying things on invented dice
PLAYS = 24  # of one option, roughly at most
WAR_PLAYS = 6  # the same, under rules whose games have dozens of choices
FALLS = 6  # of a roll that is neither a test nor a table
SCENES = 12  # events and choices in one play
TRIAL_CREW = 12

# Looking ahead
HORIZON = 26  # moons, when no Charter ends the game
PROSPEROUS = 0.8  # the share of moons that bring newcomers
PACE_MOONS = 8  # from the end, the tax goes by whichever term of the Charter is behind
PACE_INCOME = 0.33  # Thalers a moon for each settler, from tax and exports
PACE_GROWTH = 0.75  # of the usual newcomers that are relied on
PACE_SAFE = 0.15  # of the moons left: a term that will be met with fewer to spare is in doubt
PACE_LEAN = 2.0

# Stores
SPARE_MEALS = 1.5  # against a drought or a campaign
SPARE_FOOD = 4  # against a bad hunt
WINTER_SHARE = 0.7  # of winter's meals that is laid by; hunters and coops find the rest
SITE_LUMBER = 8  # not exported while there is time to build
LUMBER_BOUGHT = 4  # for one site, at most
ORE_MOONS = 3  # of forging, kept in store
BARTERED_ORE = 20
SITE_ORE = 4  # all that is kept where no ploughs or spears are forged
MOST_SALES = 100  # in one moon, where deals are not rationed
BANDS_PLANNED = 3  # for the horn, where bands are not rationed
TOOL_SHARE = 0.3  # sets of tools for each settler ...
SPARE_TOOLS = 6  # ... and this many more
TOOLS_BOUGHT = 4  # in one moon
TOOL_MOONS = 6  # for a set to repay its price

# Building
PRESSING = 1.0  # moons: what repays itself sooner is built before anything else is stored
IMPROVEMENTS = 3  # planned at once
SETTLERS_EACH = 8  # for each further building of a kind that has no limit
SPARE_BEDS = 8
SHIP_NEAR = 2  # prosperous moons before a ship, from which its beds are built
SHEDS = 2
BARTER_LEFT = 4  # trinkets and firearms, when the market is laid out ...
BARTER_MOONS = 7  # ... which waits no longer than this
FIELD_SHARE = 0.85  # of all settlers, at most
PLOUGHS_AHEAD = 6  # that fields are laid out for
WINTER_PLOUGHS = 8  # forged for fields that will be laid out by spring
FARMED_MEALS = 1.5  # that farms should be able to grow in a moon
COOP_MEALS = 1.5  # the same, with coops
COOP_MOONS = 10
ORCHARD_PLOTS = 4  # free, before one is spared from wheat
WHEAT_PLOTS = 1  # kept free when another building wants a plot
MINE_MOONS = 6
FORGE_MINERS = 6  # places for miners, before the forge is enlarged
DEFENCE_MOONS = 8  # before the horn
DEFENCE_SIZE = 35  # settlers, before barracks and cabins are pressing
FENCE_MOONS = 2
FENCED_SIZE = 25  # settlers, before the mines are fenced

# Work
AXES_KEPT = 1  # tools that miners leave for lumberjacks
MINERS = 6  # at least
EXPLORE_FROM = 4  # the turn from which one party goes before any building
EXPLORE_MOONS = 4
PARTIES = 2
SPARE_PLOTS = 2
DEPOSITS = 2
HIRING_SIZE = 50  # settlers, below which mercenaries fill up the parties

# Fights, in standard deviations over the enemy's mean
FIRST_MARGIN = 1.3
MARGIN = 1.0
LAST_MARGIN = 1.0
SORTIE_MARGIN = 1.8
SORTIE_LEAST = 0.0  # a weaker sortie is not sent
HORN_WAIT = 0.8  # moons after its first possible one that the horn is planned for
ORE_A_MINER = 0.6  # a moon, counting some as Proficient
SURE_OF_FORGE = 0.9  # the share of its coming work that is relied on for spears
ARMING_MOONS = 3
SPARE_GUARDS = 6  # Defence over the target, up to which guards are worth a Thaler
MILITIA_PLANNED = 6  # at most, when the spears are reckoned
SPARE_MILITIA = 5  # Defence over the target, up to which militia are worth their lost work
SPEARS_A_MOON = 1.5  # that the forge can spare; defences are built for the rest
BARRACKS_BEHIND = 6  # spears

# Where gear and warbands make a horn more than a count of spears. Worths are in Harvest.
HORN = 900.0  # held, when the Charter could do without it
MUST_HOLD = 1.0  # one that it could not, against the same odds on its Harvest
POINT_SHORT = 1.0  # in the dead and the burnt, for each open moon that is left
IRON = 5.0  # the least that a part of the forge's work is worth while a horn is to come
ARMS_KEPT = 6.0  # a point of Defence that will last until the last horn ...
UNSURE_GEAR = 0.6  # ... and the share of that for gear that makes no Defender
THALER = 0.5
SPARE_THALER = 0.15  # one that nothing else is waiting for
KEPT_BACK = 8  # Thalers, when a mill is paid for
MILL_MOONS = 2  # until a mill that is laid out is at work
PLAIN_HARVEST = 0.6  # a point, when no goal asks for it
SPARE_HARVEST = 0.002  # a point, when its goal is safe
REAPED = 0.9  # the share of the ploughs' work that droughts and sickness leave
HARVEST_DOUBT = 6.0  # in the Harvest that is foreseen ...
HARVEST_DOUBT_A_MOON = 2.0  # ... and more for each moon that it is ahead
NOT_IN_THE_FIELDS = 6  # settlers
BUILDING_FIRST = 2  # settlers kept from the fields while a building presses
HANDS_A_PLOT = 4
PLOTS_HOPED = 1  # from exploring
LEAST_GROWTH = 1.0  # field hands a moon
SURE_OF_LATER = 0.85  # the share of the forge's later work that is relied on
SETBACK = 0.2  # Defence that camps and pirates cost in a moon ...
UNFORESEEN = 3.0  # ... and the variance that a moon adds
UNBROKEN = 0.6  # of the Defence, after a band's first visit
LOTS_A_MOON = 2  # in which the forge's work is dealt out
BEST_RATE = 4  # Defence from one part of it, at most
SCOUTS = 2
SCOUTING_SIZE = 25  # settlers
SETTLERS_A_GUARD = 8  # for each of the militia
FUEL_MOONS = 2  # of forging, kept in store
WOODEN_SHARE = 0.7  # of the forge's work, for which Lumber is kept by
WAGES = 4  # Thalers kept for each band that is engaged
MOST_HIRED = 4  # in one moon
PURSE = 60  # Thalers, over which nothing is sold unless they count for the Charter
SPARE_MINERS = 1
FIELDS_FIRST = 0.6  # of all settlers, before the forge is fed ...
HARVEST_SHORT = 0.15  # ... while the chance of missing the Harvest is over this ...
FORGE_FIRST = 0.35  # ... and otherwise
SPARED_FOR_FIELDS = 0.75  # of all settlers
TO_THE_FIELDS = 0.5  # of the newcomers that are hoped for
PLOUGHED_PLOTS = 8  # kept free when another building wants a plot
ORE_AHEAD = 2  # moons of forging in store, past which miners are taken off
SKILL = 0.1  # a moon of a Proficient settler
BEARER = 1.5  # a settler who will stand at the horn
LARGE = 64  # settlers, from which a town may have enough ...
SETTLERS_A_PLOUGHMAN = 1.1  # ... if it will have these, and half as many again for other work, ...
TAXED_AWAY = 0.3  # ... with this share of its usual newcomers
SIGN = 6.0  # a name struck out
ORE_SHARE = 0.5  # of the worth of the forge's work, for the Ore alone
ORE_FOR_MORE = 0.7  # the share of moons in which there is Ore for a larger forge
PLOUGH_SHARE = 0.45  # of the forge's work, while Harvest is short
BOTH_USES = 0.3  # of the work on ploughs, saved by those that also fight
REFORGED = 0.03  # of the forge's work, saved by beating one thing into another
LASTING = 0.4  # of the work on arms, for horns that are not the last
MET_AGAIN = 4  # times as likely as another band, is one that has been met
