"""A colony as one page sees it: the public state, its events, and what may be done."""

from urllib.parse import urlencode

from flask import request, url_for
from msgspec import Struct

from ploughshare.colony import engine
from ploughshare.colony.commands import Command, Forge
from ploughshare.colony.events import Event
from ploughshare.colony.forecast import Forecast, forecast
from ploughshare.colony.reasons import ColonyRefusal
from ploughshare.colony.standing.split import standing_forge
from ploughshare.colony.state.colony import Colony
from ploughshare.colony.state.people import Settler
from ploughshare.colony.state.town import amenities
from ploughshare.core.fate import Fate
from ploughshare.core.memo import reading
from ploughshare.core.outcome import Done
from ploughshare.play import ColonyGame
from ploughshare.rules.keys import Job
from ploughshare.story.news.history import by_turn
from ploughshare.story.news.moon import Card
from ploughshare.story.rulebook import difficulty_entry, job_entry
from ploughshare.story.text.cast import Casts
from ploughshare.story.text.refusals import explain
from ploughshare.web.game.forms import as_value
from ploughshare.web.game.screen import Screen


class Offer(Struct, frozen=True):
    """A command for a button. One that is not `open` still answers a press with its reason."""

    value: str
    open: bool
    why_not: str
    """Empty when it is only the wrong time, which a panel says once for all its buttons."""


class Sheet:
    def __init__(self, game: ColonyGame, screen: Screen) -> None:
        self.game = game
        self.rules = game.rules
        self.colony = game.view
        self.town = amenities(self.rules, self.colony.town)
        self.screen = screen
        self._address = url_for("games.show", game_id=game.id)

    @reading
    def held(self) -> frozenset[str]:
        """The digests of the parts that the page's script has already, and need not be sent."""
        return frozenset(request.headers.get("Held", "").split())

    @reading
    def _recent(self) -> dict[int, list[Event]]:
        return by_turn(self.game.events(self.colony.turn - 1))

    @property
    def this_moon(self) -> list[Event]:
        return self._recent.get(self.colony.turn, [])

    @property
    def last_moon(self) -> list[Event]:
        return self._recent.get(self.colony.turn - 1, [])

    @reading
    def casts(self) -> Casts:
        """Who was called what, in this moon and the last."""
        return Casts(self.colony, self.last_moon + self.this_moon)

    @property
    def last_named(self) -> Colony:
        """The colony with the names that it had when last moon ended."""
        return Casts(self.colony, self.this_moon).first.colony

    @reading
    def history(self) -> list[Event]:
        return self.game.events()

    @reading
    def ahead(self) -> list[Forecast]:
        return forecast(self.rules, self.colony, 1 if self.colony.open_stage == "work" else 2)

    @reading
    def standing_split(self) -> Forge | None:
        """What standing orders will forge as the moon ends, unless the player forges first."""
        return standing_forge(self.rules, self.colony)

    def offer(self, command: Command) -> Offer:
        refusal = engine.check(self.rules, self.colony, command)
        return self.shut(command, refusal) if refusal else Offer(as_value(command), True, "")

    def shut(self, command: Command, refusal: ColonyRefusal) -> Offer:
        why_not = "" if refusal.reason == "wrong_stage" else self.explain(refusal)
        return Offer(as_value(command), False, why_not)

    def explain(self, refusal: ColonyRefusal) -> str:
        return explain(self.rules, self.colony, refusal)

    def after(self, command: Command) -> Colony:
        """The colony as an order that rolls no dice would leave it."""
        outcome = engine.step(self.rules, self.colony, command, Fate(""))
        return outcome.state if isinstance(outcome, Done) else self.colony

    def link(self, **changes: object) -> str:
        return f"{self._address}?{urlencode(self.screen.query(**changes))}"

    def rule_link(self, entry: str) -> str:
        return f"{self._address}/rulebook#{entry}"

    def job_link(self, job: Job) -> str:
        return self.rule_link(job_entry(job))

    def card_link(self, card: Card) -> str:
        if card.table == "warbands":
            return self.rule_link("warbands")
        is_event = card.table == "events"
        return self.rule_link(difficulty_entry(card.key) if is_event else f"table-{card.key}")

    def players(self, card: Card) -> list[Settler]:
        """Those of its event's cast who are still in the colony."""
        here, roles = self.colony.people.by_id, self.rules.events[card.key].cast
        cast = [each.id for role in roles for each in card.cast.get(role, ())]
        return [here[each] for each in dict.fromkeys(cast) if each in here]

    def area_link(self, area: int) -> str:
        return self.link(view="map", area=area)
