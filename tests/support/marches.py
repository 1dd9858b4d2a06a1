"""Small rules with warbands, gear, fuel, a pattern and a shipment, for the story and the table."""

from tests.support.rules import pinned

TEXT = """
[start]
stores = { food = 200, lumber = 60, ore = 9, thalers = 9 }
buildings = { smithy = 1, road = 1, marketplace = 1 }
jobs = { hunter = 0, smith = 1 }

[charter]
years = 2
ends_at_horn = true

[horn]
last_moon = "5"
last_plus = "2 * horns_held"

[forge]
fuel = { peat = 1 }
stoked = 1

[defence]
drill_moons = 2

[campaign]
warning = "gives_sign"

[trade]
bands = 0
deals.buy_firearm = { moons = 2 }

[buildings.inn.effects]
bands = 0

[stocks]
peat = { name = "Peat" }
targes = { name = { one = "targe", many = "targes" } }
jacks = { name = { one = "jack", many = "jacks" } }
glaives = { name = { one = "glaive", many = "glaives" } }

[gear]
spears = { borne = "weapon", breaks = 2 }
targes = { borne = "shield", breaks = 3 }
jacks = { borne = "armour", saves = true }
glaives = { borne = "weapon", defence = 2 }

[recipes]
targes = { takes = { ore = 1 } }
glaives = { takes = { spears = 1, ore = 1 }, when = "status.glaive" }

[statuses]
glaive = { name = "The glaive" }

[tables.signs]
name = "Signs"
rolled = "after_difficulty"
when = "moon == 2"
dice = "1d6"
results = { 1 = "quiet", 2-6 = "sign" }

[tables.lessons]
name = "Lessons"
rolled = "after_horn"
dice = "1"
results = { 1 = "lesson" }

[events.sign]
name = "A sign"
do = [{ native = "sign" }]

[events.lesson]
name = "A lesson"
offers = 1

[[events.lesson.choices]]
key = "glaive"
label = "Learn it"
when = "not status.glaive"
do = [{ status = "glaive" }]

[warbands.reivers]
name = "The Reivers"
chief = "Black Annis"
text = "Cattle thieves."
sign = "The Reivers have gone north."
arrival = "Hooves at dusk."
moon = "3"
dice = "horn_dice + 1"
counts = { shield = 2, fences = 0 }
takes = { food = 2 }

[warbands.wreckers]
name = "The Wreckers"
chief = "Lantern Jack"
text = "They come with each tide."
sign = "The Wreckers have drowned."
arrival = "Lights on the bar."
moon = "3"
comes = "twice"
again = 1
deaths = "short // 2"

[warbands.ghosts]
name = "The Ghosts"
chief = "Nobody"
text = "A tale."
sign = "The tale is withdrawn."
arrival = "Mist."
moon = "3"
when = "year == 1"
comes = "never"
"""
MARCHES = pinned(TEXT)
