"""Table mode's rows of the engine's table."""

from msgspec.structs import replace

from ploughshare.colony.content.scenes import with_options
from ploughshare.colony.orders.definition import ALWAYS, EITHER, IN_PLAY, Order, order
from ploughshare.colony.orders.typed_text import LONGEST_LINE, check_text, line
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.referee import amendment, estate, fortune, memory, settlers, war
from ploughshare.colony.referee import commands as do
from ploughshare.colony.referee.events import Ruled
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.step import Step
from ploughshare.rules import ColonyRules


def _on_the_record(plain: Order) -> Order:
    """Every ruling is told with its reason, and marks the game as refereed."""

    def check(rules: ColonyRules, colony: Colony, ruling: do.Ruling) -> ColonyRefusal | None:
        refusal = check_text(ruling.reason, "reason", LONGEST_LINE, needed=False)
        return refusal or plain.check(rules, colony, ruling)

    def carry_out(step: Step, ruling: do.Ruling) -> None:
        step.set(refereed=True)
        told = replace(ruling, reason=line(ruling.reason))
        superseded = step.rules if isinstance(ruling, do.ChangeRules) else None
        step.tell(Ruled(told, _subject(step.colony, ruling), superseded))
        plain.carry_out(step, ruling)
        if choice := step.colony.choice:
            step.set(choice=with_options(step.rules, step.colony, choice))

    return Order(plain.stages, carry_out, check)


def _subject(colony: Colony, ruling: do.Ruling) -> str:
    if isinstance(ruling, do.FinishSite):
        return next(site.kind for site in colony.sites if site.id == ruling.site)
    return str(colony.last_settler + 1) if isinstance(ruling, do.AddSettler) else ""


_RULINGS = [
    order(do.SetStores, IN_PLAY, estate.set_stores, estate.check_stores),
    order(do.AddSettler, IN_PLAY, settlers.add, settlers.check_add),
    order(do.EditSettler, IN_PLAY, settlers.edit, settlers.check_edit),
    order(do.RemoveSettler, IN_PLAY, settlers.remove, settlers.check_remove),
    order(do.RestoreSettler, IN_PLAY, settlers.restore, settlers.check_restore),
    order(do.AddBuilding, IN_PLAY, estate.add, estate.check_add),
    order(do.EditBuilding, IN_PLAY, estate.edit, estate.check_edit),
    order(do.RemoveBuilding, IN_PLAY, estate.remove, estate.check_remove),
    order(do.FinishSite, IN_PLAY, estate.finish, estate.check_finish),
    order(do.SetArea, IN_PLAY, estate.set_area, estate.check_area),
    order(do.RemoveArea, IN_PLAY, estate.forget, estate.check_forget),
    order(do.ChooseDifficulty, EITHER, fortune.choose, fortune.check_choose),
    order(do.BringOn, EITHER, fortune.bring, fortune.check_bring),
    order(do.EndThreat, IN_PLAY, fortune.end, fortune.check_end),
    order(do.DeclareProsperity, IN_PLAY, fortune.declare),
    order(do.SetRumours, IN_PLAY, war.set_rumours, war.check_rumours),
    order(do.EditHorn, IN_PLAY, war.edit_horn, war.check_horn),
    order(do.MoveShipment, IN_PLAY, war.move_shipment, war.check_shipment),
    order(do.ChangeRules, IN_PLAY, amendment.amend, amendment.check),
]

TABLE_ORDERS = [
    *[(kind, _on_the_record(plain)) for kind, plain in _RULINGS],
    order(do.WriteNote, ALWAYS, memory.note, memory.check_note),
    order(do.StrikeNote, ALWAYS, memory.strike, memory.check_strike),
    order(do.PinReminder, ALWAYS, memory.pin, memory.check_pin),
    order(do.DismissReminder, ALWAYS, memory.dismiss, memory.check_dismiss),
    order(do.SetFigure, ALWAYS, memory.set_figure, memory.check_figure),
]
