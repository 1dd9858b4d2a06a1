"""The closed vocabularies that rules files and the colony share."""

from typing import Literal, get_args

Stock = Literal[
    "food",
    "lumber",
    "ore",
    "thalers",
    "trinkets",
    "firearms",
    "tools",
    "ploughs",
    "spears",
    "harvest",
    "favours",
    "upgrades",
]
Ware = Literal["ploughs", "spears", "tools", "firearms"]
Job = Literal[
    "idle",
    "field",
    "orchard",
    "hunter",
    "lumberjack",
    "gatherer",
    "miner",
    "builder",
    "smith",
    "militia",
    "expedition",
    "watch",
    "sortie",
    "clerk",
    "governor",
]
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
Partner = Literal["neighbours", "market", "homeland"]
Size = Literal["small", "medium", "large"]
Difficulty = Literal[
    "pests",
    "drought",
    "campaign",
    "storms",
    "camp",
    "disease",
    "pirates",
    "fire",
    "strife",
    "quiet",
]
Terrain = Literal["plains", "woods", "mountains"]
Hindrance = Literal["none", "rocky", "river", "steep", "impassable"]

STOCKS: tuple[Stock, ...] = get_args(Stock)
WARES: tuple[Ware, ...] = get_args(Ware)
JOBS: tuple[Job, ...] = get_args(Job)
SKILLS: tuple[Skill, ...] = get_args(Skill)
POLICIES: tuple[Policy, ...] = get_args(Policy)
PARTNERS: tuple[Partner, ...] = get_args(Partner)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
