"""Everything that a player can tell the colony to do."""

from collections.abc import Mapping

from msgspec import Struct

from ploughshare.colony.referee.commands import Memo, Ruling
from ploughshare.colony.state.colony import Duty
from ploughshare.colony.state.people import HuntingStyle
from ploughshare.colony.state.standing import StandingOrders
from ploughshare.rules.keys import Job, Policy, Skill


class _Command(Struct, frozen=True, tag=True, forbid_unknown_fields=True): ...


class SetJobs(_Command, frozen=True):
    """Say how many work at each job. Other jobs stay as they are, and the rest are idle."""

    crews: Mapping[Job, int]


class MoveSettler(_Command, frozen=True):
    settler: int
    job: Job


class SetHunting(_Command, frozen=True):
    """Choose how a Proficient hunter hunts."""

    settler: int
    style: HuntingStyle


class SetTax(_Command, frozen=True):
    policy: Policy


class Gather(_Command, frozen=True):
    """Play the Resources phase with the jobs as they stand."""


class Build(_Command, frozen=True):
    """Pay for a site and add it to the queue. With no area, the nearest that will do is taken."""

    kind: str
    area: int | None = None


class PlanBuilding(_Command, frozen=True):
    """It waits, unpaid, and is laid out in the first Investment that allows it."""

    kind: str
    area: int | None = None


class DropPlan(_Command, frozen=True):
    """By its position among the plans, counted from 1."""

    position: int


class SetStandingOrders(_Command, frozen=True):
    """These take the place of all that stood before."""

    orders: StandingOrders = StandingOrders()


class CancelSite(_Command, frozen=True):
    site: int


class MoveSite(_Command, frozen=True):
    """Move a site to this position in the queue, counted from 1."""

    site: int
    position: int


class MoveFence(_Command, frozen=True):
    """Move one section from one area to another. The town is area 0."""

    source: int
    target: int


class Trade(_Command, frozen=True):
    """Make one deal, named as in the rules' `trade.deals`."""

    deal: str
    lots: int = 1


class HireBand(_Command, frozen=True):
    duty: Duty


class Forge(_Command, frozen=True):
    ploughs: int = 0
    spears: int = 0
    tools: int = 0
    firearms: int = 0
    wares: Mapping[str, int] = {}
    """How many of each, by the keys of the rules' recipes."""


class Elect(_Command, frozen=True):
    settler: int


class Feast(_Command, frozen=True): ...


class WantSkill(_Command, frozen=True):
    """Pick the skill of the newcomer whom a Fancy house draws."""

    skill: Skill


class Explore(_Command, frozen=True):
    """Name the areas that expeditions go to first. Otherwise they take the nearest."""

    areas: tuple[int, ...]


class SendMilitia(_Command, frozen=True):
    """Say how many militia join this turn's sortie."""

    militia: int


class PayOffCamp(_Command, frozen=True): ...


class EndInvestment(_Command, frozen=True):
    """Let the builders and any sortie go to it, and play on through the turn."""


class AnswerCampaign(_Command, frozen=True):
    """Give supplies, lend militia, or both. To do neither is to warn the neighbours."""

    supply: bool = False
    lend: int = 0


class CallNavy(_Command, frozen=True):
    """Spend a Favour to lift the blockade."""


class AwaitNavy(_Command, frozen=True):
    """Keep the Favour, and wait for the Navy to come by itself."""


class Choose(_Command, frozen=True):
    """Answer the event that waits, by one of the keys in `choice.options`."""

    option: str


class RollTable(_Command, frozen=True):
    """Roll one of the rules' tables that are rolled on demand."""

    table: str


class Muster(_Command, frozen=True):
    """Answer the horn."""


class Rename(_Command, frozen=True):
    """Give a settler, living or not, another name and family name."""

    settler: int
    name: str
    family: str


class GiveUp(_Command, frozen=True): ...


class PlayOn(_Command, frozen=True):
    """Go on after the Charter has been judged."""


Command = (
    SetJobs
    | MoveSettler
    | SetHunting
    | SetTax
    | Gather
    | Build
    | PlanBuilding
    | DropPlan
    | SetStandingOrders
    | CancelSite
    | MoveSite
    | MoveFence
    | Trade
    | HireBand
    | Forge
    | Elect
    | Feast
    | WantSkill
    | Explore
    | SendMilitia
    | PayOffCamp
    | EndInvestment
    | AnswerCampaign
    | CallNavy
    | AwaitNavy
    | Choose
    | RollTable
    | Muster
    | GiveUp
    | PlayOn
    | Rename
    | Ruling
    | Memo
)
