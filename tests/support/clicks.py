"""Gives any colony command the way a player does: with the page's own controls."""

import msgspec

from ploughshare.colony import commands as do
from ploughshare.colony.orders.forge import ordered
from tests.support.browsing import press, settle


def give(page, colony, command):
    if page.locator(".night:has(.battle)").count() and page.locator("a#next").count():
        press(page, "#next")
    _WAYS[type(command)](page, colony, command)
    assert not page.locator("#notice").count(), (command, page.inner_text("#notice"))


def _json(command):
    return msgspec.json.encode(command).decode()


def _in_tab(page, tab, selector):
    if not page.locator(f"#panel-{tab}").count():
        press(page, f"#tab-{tab}")
    press(page, selector)


def _on_map(page, area, selector):
    press(page, "#tab-map")
    press(page, f"#area-{area}")
    press(page, selector)
    press(page, "#tab-town")


def _on_own_page(page, settler, selector, **fields):
    page.click("#to-settlers")
    page.click(f"a[href$='/settlers/{settler}']")
    for field, text in fields.items():
        page.fill(f"#{field}", text)
    press(page, selector)
    page.click("#to-game")
    page.wait_for_selector("#next")


def _set_jobs(page, colony, order):
    now = colony.people.counts
    for job in sorted(order.crews, key=lambda job: order.crews[job] - now[job]):
        if order.crews[job] != now[job]:
            page.fill(f"#crew-{job}", str(order.crews[job]))
            page.keyboard.press("Enter")
            settle(page)


def _build(page, colony, order):
    if order.area:
        _on_map(page, order.area, f"#build-{order.kind}")
    else:
        _in_tab(page, "build", f"#build-{order.kind}")


def _move_site(page, colony, order):
    place = [site.id for site in colony.sites].index(order.site) + 1
    for _ in range(place - order.position):
        _in_tab(page, "build", f"#sooner-{order.site}")
    for later in colony.sites[place : order.position]:
        _in_tab(page, "build", f"#sooner-{later.id}")


def _forge(page, colony, order):
    split = page.locator(f"input[name=forge][value='{_json(order)}']")
    if split.count():
        split.check()
        settle(page)
        press(page, "#forge-now")
        return
    for ware, count in ordered(order).items():
        for _ in range(count):
            if not page.is_visible(f"#forge-{ware}"):
                page.click("#singles summary")
            press(page, f"#forge-{ware}")
    page.keyboard.press("Escape")


def _govern(page, field, command):
    press(page, "#tab-govern")
    page.select_option(field, _json(command))
    settle(page)


def _elect(page, colony, order):
    _govern(page, "#candidate", order)
    press(page, "#elect")


def _explore(page, colony, order):
    for area in (*colony.aims, *order.areas):
        _on_map(page, area, "#explore")


def _send_militia(page, colony, order):
    change = order.militia - colony.moon.militia_sent
    for _ in range(abs(change)):
        press(page, "#send-more" if change > 0 else "#send-fewer")


def _hire(page, colony, order):
    _in_tab(page, "trade", f"#hire-{order.duty}")


def _decide(page, colony, order):
    if colony.stage in ("work", "investment"):
        press(page, "#call-navy")
        return
    page.check(f"input[name=decision][value='{_json(order)}']")
    press(page, "#next")


def _roll(page, colony, order):
    if page.locator("select#table").count():
        page.select_option("#table", _json(order))
    press(page, "#roll")


def _standing_orders(page, colony, order):
    page.click("#to-standing")
    page.fill("#builders", str(order.orders.builders))
    for stock, reserve in order.orders.sell.items():
        page.fill(f"#sell-{stock}", str(reserve))
    press(page, "#keep")


def _give_up(page, colony, order):
    page.click("#menu > summary")
    page.click("#giving-up summary")
    press(page, "#give-up")


def _next(page, colony, order):
    revision = page.get_attribute("[name=revision]", "value")
    press(page, "#next")
    assert page.get_attribute("[name=revision]", "value") != revision


_WAYS = {
    do.SetJobs: _set_jobs,
    do.MoveSettler: lambda page, _, order: _on_own_page(page, order.settler, f"#move-{order.job}"),
    do.SetHunting: lambda page, _, order: _on_own_page(page, order.settler, f"#hunt-{order.style}"),
    do.Rename: lambda page, _, order: _on_own_page(
        page, order.settler, "#rename", name=order.name, family=order.family
    ),
    do.SetTax: lambda page, _, order: press(page, f"#tax-{order.policy}"),
    do.Gather: _next,
    do.Build: _build,
    do.PlanBuilding: lambda page, _, order: _in_tab(page, "build", f"#build-{order.kind}"),
    do.DropPlan: lambda page, _, order: _in_tab(page, "build", f"#drop-{order.position}"),
    do.SetStandingOrders: _standing_orders,
    do.CancelSite: lambda page, _, order: _in_tab(page, "build", f"#cancel-{order.site}"),
    do.MoveSite: _move_site,
    do.MoveFence: lambda page, _, order: _on_map(page, order.target, f"#fence-from-{order.source}"),
    do.Trade: lambda page, _, order: _in_tab(page, "trade", f"#deal-{order.deal}-{order.lots}"),
    do.HireBand: _hire,
    do.Forge: _forge,
    do.Elect: _elect,
    do.Feast: lambda page, *_: _in_tab(page, "govern", "#feast"),
    do.WantSkill: lambda page, _, order: _govern(page, "#skill", order),
    do.Explore: _explore,
    do.SendMilitia: _send_militia,
    do.PayOffCamp: lambda page, *_: press(page, "#pay-off"),
    do.EndInvestment: _next,
    do.AnswerCampaign: _decide,
    do.CallNavy: _decide,
    do.AwaitNavy: _decide,
    do.Choose: _decide,
    do.RollTable: _roll,
    do.Muster: _next,
    do.GiveUp: _give_up,
    do.PlayOn: lambda page, *_: press(page, "#play-on"),
}
