"""The app with something of every kind in it, and what a browser could send from its pages."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urldefrag, urljoin, urlsplit

from werkzeug.exceptions import HTTPException

from ploughshare.bots import Steward, play_out
from ploughshare.play import Saves
from ploughshare.playtest.store import Studies
from ploughshare.saves.records import Table, TableAids
from ploughshare.web.app import create_app
from ploughshare.web.review.running import Runs

_AIDS = {"own_dice": False, "own_battles": False, "referee": True, "memory": True, "paper": True}


class Ask(NamedTuple):
    method: str
    url: str
    fields: tuple = ()
    """Each as (name, the values that the page offers)."""
    files: tuple = ()


class Page(HTMLParser):
    """`asks` has one for each link, and one for each button of each form."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.asks, self.tags, self.attributes = url, [], set(), set()
        self._forms, self._controls, self._open, self._values = {}, [], None, None
        self._draws = False
        self.feed(html)
        for key, form in self._forms.items():
            self._submit(form, [each[1:] for each in self._controls if each[0] == key])

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        self.tags.add(tag)
        self.attributes.update(given)
        if tag in ("a", "link") and given.get("href", "#")[:1] in "/?":
            self.asks.append(Ask("GET", self._resolved(given["href"])))
        elif tag == "use" and not self._draws and given.get("href", "").startswith("/"):
            self._draws = True  # One sheet of drawings will do.
            self.asks.append(Ask("GET", self._resolved(given["href"])))
        elif tag == "form":
            self._open = given.get("id", len(self._forms))
            self._forms[self._open] = given
        elif tag in ("input", "button", "select", "textarea"):
            self._values = [] if tag == "select" else [given.get("value", "")]
            kind = given.get("type", "submit" if tag == "button" else tag)
            self._controls.append((given.get("form", self._open), kind, given, self._values))
        elif tag == "option" and self._values is not None:
            self._values.append(given.get("value"))

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._values == [""]:
            self._values[0] = data
        elif self.lasttag == "option" and self._values and self._values[-1] is None:
            self._values[-1] = data

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None

    def _resolved(self, address):
        return urldefrag(urljoin(self.url, address)).url

    def _submit(self, form, controls):
        fields, radios = [], {}
        for kind, given, values in controls:
            if "name" not in given or kind in ("submit", "file"):
                continue
            if kind == "radio":
                radios.setdefault(given["name"], []).extend(values)
            elif kind == "checkbox":
                fields.append((given["name"], [values[0] or "on", None]))
            elif kind == "number" and values == [""]:
                fields.append((given["name"], ["", given.get("min", "1"), "2", "5"]))
            elif values:
                fields.append((given["name"], values))
        files = tuple(given["name"] for kind, given, _ in controls if kind == "file")
        for _, button, values in [c for c in controls if c[0] == "submit"] or [("", {}, [])]:
            pressed = [(button["name"], values)] if "name" in button else []
            method = button.get("formmethod", form.get("method", "get")).upper()
            url = self._resolved(button.get("formaction", form.get("action", "")))
            self.asks.append(Ask(method, url, (*fields, *radios.items(), *pressed), files))


class Site:
    def __init__(self):
        self.saves = Saves()
        self.studies = Studies(self.saves.database)
        self.app = create_app(self.saves)
        self.app.testing = True  # So that a fault is raised here, with its traceback.
        self.app.extensions["runs"] = Runs()  # So that nothing is stored in the background.
        self.client = self.app.test_client()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.saves.close()

    def stored(self):
        with self.saves.database.reading() as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {
                name: [tuple(row) for row in connection.execute(f'SELECT * FROM "{name}"')]
                for (name,) in tables.fetchall()
            }

    def route(self, ask):
        """The method and the rule that answer it."""
        try:
            urls = self.app.url_map.bind("localhost")
            rule, _ = urls.match(urlsplit(ask.url).path, ask.method, return_rule=True)
        except HTTPException:
            return None
        return ask.method, rule.rule

    def routes(self):
        rules = self.app.url_map.iter_rules()
        return {(method, rule.rule) for rule in rules for method in rule.methods & {"GET", "POST"}}

    def stewarded(self, turns, **founding):
        game = self.saves.found_colony(seed=1, **founding)
        game.play(*(command for command, _ in play_out(game.rules, Steward(), "1", turns)))
        return game

    def at_table(self, *more_aids, setup=None, **founding):
        aids = TableAids(**_AIDS | dict.fromkeys(more_aids, True))
        return self.saves.found_at_table(Table(aids, setup), seed=1, **founding)

    def asking(self, aid, **founding):
        """A table game at the first question that this aid brings."""
        game = self.at_table(aid, **founding)
        while not game.asking:
            game.go_on()
        return game

    def pages_from(self, *urls, skipping=()):
        """Follows links, to one address of every route and set of query keys."""
        waiting, seen = [Ask("GET", url) for url in urls], {}
        for ask in waiting:
            keys = frozenset(pair.partition("=")[0] for pair in urlsplit(ask.url).query.split("&"))
            leaf = ask.url.partition("/table/")[2].partition("?")[0]
            alike = seen.setdefault((self.route(ask), leaf, keys), set())
            if ask.url in alike or (alike and ask.url not in urls):
                continue
            if ask.url not in urls and any(word in ask.url for word in skipping):
                continue
            alike.add(ask.url)
            with self.client.get(ask.url, buffered=True) as answer:
                page = Page(ask.url, answer.text if answer.mimetype == "text/html" else "")
            waiting += [link for link in page.asks if link.method == "GET" and not link.fields]
            yield page, answer
