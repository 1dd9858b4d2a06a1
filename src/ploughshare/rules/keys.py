"""The keys that rules files and the colony share, and those that the engine itself relies on."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta

# Each names a record of the rules, and is checked against that table as a file is read.
Stock = Annotated[str, Meta(extra={"names": "stocks"})]
Job = Annotated[str, Meta(extra={"names": "jobs"})]
Ware = Annotated[str, Meta(extra={"names": "wares"})]
Partner = Annotated[str, Meta(extra={"names": "partners"})]
Terrain = Annotated[str, Meta(extra={"names": "terrains"})]
BuildingKey = Annotated[str, Meta(extra={"names": "buildings"})]
EventKey = Annotated[str, Meta(extra={"names": "events"})]
StatusKey = Annotated[str, Meta(extra={"names": "statuses"})]
TraitKey = Annotated[str, Meta(extra={"names": "traits"})]
TableKey = Annotated[str, Meta(extra={"names": "tables"})]
StandingKey = Annotated[str, Meta(extra={"names": "standings"})]
Difficulty = EventKey
TABLE_OF = {"wares": "recipes", "terrains": "exploration.terrains"}
"""Where a file adds one, if not under that name."""

Skill = Literal[
    "farming",
    "lumberjacking",
    "hunting",
    "mining",
    "carpentry",
    "masonry",
    "exploration",
    "governance",
]
Craft = Literal["carpentry", "masonry"]
Policy = Literal["light", "fair", "heavy"]
Size = Literal["small", "medium", "large"]
Hindrance = Literal["none", "rocky", "river", "steep", "impassable"]
NativeWare = Literal["ploughs", "spears", "tools", "firearms"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
POLICIES: tuple[Policy, ...] = get_args(Policy)

# The engine has mechanics for these. A file can give them other names, but not strike them out.
NATIVE_STOCKS = (
    *("food", "lumber", "ore", "thalers", "trinkets", "firearms", "tools", "ploughs", "spears"),
    *("harvest", "favours", "upgrades"),
)
NATIVE_JOBS = (
    *("idle", "field", "orchard", "hunter", "lumberjack", "gatherer", "miner", "builder", "smith"),
    *("militia", "expedition", "watch", "sortie", "clerk", "governor"),
)
NATIVE_WARES: tuple[NativeWare, ...] = get_args(NativeWare)
NATIVE_PARTNERS = ("neighbours", "market", "homeland")
NATIVES: Mapping[str, tuple[str, ...]] = {
    "stocks": NATIVE_STOCKS,
    "jobs": NATIVE_JOBS,
    "partners": NATIVE_PARTNERS,
    "events": ("quiet",),
}
NATIVE_YIELDS: Mapping[Job, Stock] = {
    "field": "food",
    "orchard": "food",
    "hunter": "food",
    "lumberjack": "lumber",
    "gatherer": "lumber",
    "miner": "ore",
}
"""What the engine's own jobs make, by the numbers under [work]."""
TERMS = ("charter", "navy", "hardship", "defence", "proficient", "army", "pirates", "raiders")
"""What `[words]` can rename, beside stocks, jobs, partners and skills."""
