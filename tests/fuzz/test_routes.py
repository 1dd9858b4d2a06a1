"""Every route, sent what its own pages offer, with a field or two spoiled."""

import json
import random
from collections import Counter, defaultdict
from io import BytesIO
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest
from werkzeug.datastructures import FileStorage, MultiDict

from ploughshare.play import Allocate
from ploughshare.playtest.files import exchange
from ploughshare.playtest.study import new_id
from ploughshare.rules import parse_rules
from ploughshare.rules.files.catalogue import shipped_text
from tests.fuzz.mutation import damaged_bytes, damaged_document, odd_text
from tests.fuzz.samples import ROSTER, as_csv
from tests.support.crawling import Ask, Page
from tests.support.soak import SOAK, SOAKED, rounds
from tests.support.studies import a_study, made_up

pytestmark = SOAKED

# These draw charts or play whole campaigns, and so are fuzzed only in the long form.
SLOW = ("/lab/muster", "/report", "/report.html", ":kind>", "/lab/balance/games", "/hindsight")
# These take away what other routes need.
LAST = ("/delete", "/withdraw")
SKIPPED = ("report", "export.html", "/lab/muster?")


def spoil_last_entry(site, game):
    with site.saves.database.writing() as db:
        last = "SELECT max(number) FROM journal WHERE game = :id"
        update = f"UPDATE journal SET entry = x'00' WHERE game = :id AND number = ({last})"
        db.execute(update, {"id": game.id})


def colony_testers(site):
    """One at the game's pages, and one at the horn's questions."""
    early = 'name = "{}"\nextends = "one-year"\nhorn.moon = "2"'
    study = a_study(2, [parse_rules(early.format(each)) for each in "ab"], moons=2)
    site.studies.create(study)
    for name in ("Bea", "Cy"):
        site.studies.enrol(study, name, token := new_id())
        site.client.post(f"/playtest/{token}", data={"revision": site.studies.seat(token).revision})
        game = site.saves.open(site.studies.seat(token).sitting.game)
        while name == "Cy" and game.view.stage != "horn":
            game.go_on()
        pages = ["horn"] if name == "Cy" else ["game", "game/steward/report?since=0&stop=time"]
        yield from [f"/playtest/{token}/{page}" for page in pages]


def stock(site):
    """The addresses to start from, and files to send."""
    records = made_up(study := a_study(), 2)
    site.studies.pool(records)
    site.studies.enrol(study, "Ann", token := new_id())
    season = site.saves.start_muster(seed=1)
    while not season.over:
        season.play(season.way_on() if season.view.stage != "forge" else Allocate(1, 2))
    games = [site.stewarded(6), site.at_table(), site.saves.start_muster(seed=2), season]
    games += [site.stewarded(13, rules="one-year"), site.asking("own_dice")]
    games += [site.asking("own_battles", rules="charter")]
    site.saves.delete(site.saves.start_muster().id)
    spoil_last_entry(site, site.stewarded(2))
    site.client.post((stopped := site.client.post("/lab/balance").location) + "/cancel")
    run = site.client.post("/lab/balance").location
    urls = ["/", f"/playtest/{token}", run, stopped, *(f"/games/{game.id}" for game in games)]
    urls += [f"/playtest/join/{site.studies.invitation(study.id)}"]
    urls += ["/landing?seed=1&rules=gentle", f"/lab/studies/{study.id}"]
    urls += colony_testers(site)
    files = [exchange.as_json(records), exchange.as_csv(records), as_csv(ROSTER), season.export()]
    files += [shipped_text(name).encode() for name in ("gentle", "wild-raid")]
    return urls, files


def spoiled(rng, pairs):
    pairs = list(pairs)
    for _ in range(rng.choice([0, 1, 1, 2]) if pairs else 0):
        place = rng.randrange(len(pairs))
        name, value = pairs[place]
        if (roll := rng.random()) < 0.1:
            pairs[place] = (name[:-1] + odd_text(rng)[:500], value)
        elif roll < 0.8 and value.startswith('{"') and value.endswith("}"):
            try:
                pairs[place] = (name, json.dumps(damaged_document(rng, json.loads(value))))
            except ValueError:
                continue
        elif roll < 0.3:
            pairs[place] = (name, damaged_bytes(rng, value.encode()).decode(errors="replace"))
        else:
            pairs[place] = (name, odd_text(rng))
    return pairs


def filled(rng, ask, files):
    """The path, the query and the form."""
    address = urlsplit(ask.url)
    chosen = [(name, rng.choice(values)) for name, values in ask.fields]
    form = [(name, value) for name, value in chosen if value is not None]
    query, path = parse_qsl(address.query), address.path
    if rng.random() < 0.05:
        parts = path.split("/")
        parts[rng.randrange(1, len(parts))] = quote(odd_text(rng) or "0", safe="")
        path = "/".join(parts)
    if ask.method == "GET":
        return path, spoiled(rng, query + form), None
    form = MultiDict(spoiled(rng, form))
    for name in ask.files:
        if rng.random() < 0.6:
            content = rng.choice(files)
            content = damaged_bytes(rng, content) if rng.random() < 0.5 else content
            form.add(name, FileStorage(BytesIO(content), rng.choice(["a.toml", "李", "."])))
    return path, spoiled(rng, query) if rng.random() < 0.2 else query, form


class Visitor:
    """Knows the newest forms and links of each route, and the page that offered them."""

    def __init__(self, site, seed):
        self.site, self.rng = site, random.Random(seed)
        self.offers, self.statuses = defaultdict(dict), Counter()
        urls, self.files = stock(site)
        for page, answer in site.pages_from(*urls, skipping=SKIPPED):
            assert answer.status_code < 500, page.url
            self.note(page)

    def note(self, page):
        by_path = defaultdict(list)
        for ask in [Ask("GET", page.url), *page.asks]:
            by_path[ask.method, urlsplit(ask.url).path].append(ask)
        for asks in by_path.values():
            if route := self.site.route(asks[0]):
                self.offers[route][page.url] = asks

    def try_route(self, route):
        source = self.rng.choice(list(self.offers[route]))
        if route[0] == "POST" and route[1].startswith(("/games/", "/playtest/")):
            # A form is good for one revision only.
            self.note(Page(source, self.site.client.get(source).text))
        ask = self.rng.choice(self.offers[route][source])
        path, query, form = filled(self.rng, ask, self.files)
        url, before = f"{path}?{urlencode(query)}", self.site.stored()
        try:
            answer = self.site.client.open(url, method=ask.method, data=form, buffered=True)
            self.statuses[answer.status_code] += 1
            assert answer.status_code < 500
            if answer.status_code >= 400 or ask.method == "GET":
                after = self.site.stored()
                if ask.method == "POST" and route[1].startswith("/playtest/<token>/game"):
                    # A tester's refused orders are counted, for the report.
                    after["testers"] = before["testers"]
                assert after == before
            elif answer.location and "/lab/muster" not in answer.location:
                shown = self.site.client.get(answer.location, buffered=True)
                assert shown.status_code < 500
                self.note(Page(answer.location, shown.text))
        except Exception as error:
            error.add_note(f"{ask.method} {url[:500]} {str(form)[:3000]}")
            raise


@pytest.mark.parametrize("seed", rounds(1, 4))
def test_no_request_breaks_a_page_and_a_refused_one_changes_nothing(site, seed):
    visitor = Visitor(site, seed)
    for lap in (laps := rounds(2, 12)):
        for route in sorted(visitor.offers, key=lambda route: route[1].endswith(LAST)):
            if route[1].endswith(LAST):
                tries = lap == laps[-1]
            elif route[1].endswith(SLOW):
                tries = SOAK and lap % 3 == 0
            else:
                tries = (6 if SOAK else 2) if route[0] == "POST" else 1
            for _ in range(tries):
                visitor.try_route(route)
    print(dict(visitor.statuses))
    assert {200, 303, 422} <= visitor.statuses.keys()
    unreached = site.routes() - visitor.offers.keys()
    assert not unreached, "no page led to these routes"
