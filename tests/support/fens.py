"""A sound rules file that has every kind of record, and every effect."""

FENS = """
name = "The fens"
extends = "tabletop"

[words]
governor = "Reeve"
thalers = { one = "Penny", many = "Pence" }

[start]
stores = { eels = 2 }
buildings = { weir = 1 }

[stocks]
eels = { name = { one = "Eel", many = "Eels" }, worth = 2 }
baskets = { name = { one = "Basket", many = "Baskets" } }

[buildings.weir]
name = "Weir"
cost = { lumber = 4 }
takes = { lumber = 1 }
river = true
ground = "anywhere"
effects = { places = { eeler = 3 } }

[jobs.eeler]
name = { one = "Eeler", many = "Eelers" }
gives = { eels = { 1-3 = 0, 4-6 = 3 }, food = "min(1, age // 30)" }
when = "not winter"
skill = "hunting"

[recipes.baskets]
takes = { lumber = 2, ore = 1 }

[partners.abbey]
name = "the abbey"

[trade.deals]
sell_eels = { partner = "abbey", give = { eels = 9, baskets = 1 }, get = { thalers = 1 } }

[exploration]
terrain = { 1-2 = "plains", 3 = "marsh", 4 = "woods", 5-6 = "mountains" }

[exploration.terrains.marsh]
hindrance = { 1-6 = "river" }
ore_on = 6
plots = { river = 1 }
needs_mine = false

[traits.webfoot]
name = "Webfoot"
one_in = 8
modifies = { gives.eeler.eels = 1 }

[statuses.muddied]
name = "Muddied water"
moons = 2
modifies = { "gives.eeler.eels" = -1 }
shuts = ["trade.abbey"]

[tables.fen]
rolled = "after_difficulty"
dice = "2d6"
results = { 2-4 = "otters", 5 = "flood", 6 = "Mist lies on the water.", 7-12 = "quiet" }

[events.otters]
name = "Otters"
when = "crew.eeler > 0 and stock.eels >= 1"
cast = { who = "job == 'eeler'" }
text = "{who} finds otters at the weir."
default = "wait"

[[events.otters.choices]]
key = "chase"
label = "Chase them off"
cost = { food = 1 }

[[events.otters.choices.do]]
test = "1d6"
plus = "crew.hunter"
against = 5
passed = [{ gain = { eels = "1d3" } }, { trait = "webfoot", to = "who" }]
failed = [{ wound = "who", moons = 2 }, { end = "webfoot", of = "who" }]

[[events.otters.choices]]
key = "wait"
label = "Let them be"
do = [{ status = "muddied" }, { later = "otters_back", moons = 3 }]

[events.otters_back]
name = "The otters return"
do = [{ lose = { eels = "2 + settlers // 10" } }, { end = "muddied" }, { table = "fen" }]

[events.flood]
name = "Flood"
once = true
do = [
    { roll = "1d6", as = "depth" },
    { say = "The water stands {depth} feet deep.", tone = "bad" },
    { spoil = "food", one_in = 4 },
    { hardship = 1 },
    { pick = "old", most = "age" },
    { if = "depth == 6", then = [{ kill = "old" }], else = [{ sicken = "old" }] },
    { event = "wreckers" },
]

[events.wreckers]
name = "Wreckers"

[[events.wreckers.do]]
fight = "2d6"
foe = "the wreckers"
won = [{ arrive = 2, as = "freed" }, { build = "shed" }, { reveal = 1 }]
lost = [{ burn = "shed" }, { pick = "afraid" }, { leave = "afraid" }, { native = "camp" }]
"""
