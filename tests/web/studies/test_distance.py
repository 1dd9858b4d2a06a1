"""A study's own site, with no browser: testers play apart, and the designer pools their files."""

import io
import json
import re
from random import Random

import pytest

from ploughshare.cli import main
from ploughshare.colony.commands import GiveUp
from ploughshare.play import Refused, Saves
from ploughshare.playtest.files import exchange, returns
from ploughshare.playtest.files.handout import handout
from ploughshare.playtest.results.report import report
from ploughshare.playtest.store import Studies
from ploughshare.playtest.study import new_id
from ploughshare.rules import parse_rules
from ploughshare.site.building import assembling
from ploughshare.web.app import portable_app
from ploughshare.web.game.forms import as_value
from ploughshare.web.studies import distance
from tests.support.studies import a_study, made_up
from tests.support.testers import AT_HORN, EARLY, Player, Visitor, play_a_season


class Afar(Player):
    """With saves of their own, as in a browser."""

    page = Visitor.page

    def __init__(self, study, nickname="Ann"):
        self.saves, self.token = Saves(), new_id()
        self.studies, self.path = Studies(self.saves.database), f"/playtest/{self.token}"
        distance.attach(app := portable_app(self.saves), handout(study, "<Kim>").decode())
        self.client = app.test_client()
        self.client.post(
            self.client.get("/").location, data={"id": self.token, "nickname": nickname}
        )

    @property
    def file(self):
        return self.client.get(f"{self.path}/answers.json").data


class AtTheMuster(Afar):
    send = Visitor.send


def edited(file, edit):
    """As one who knows how would do it, with the checksum made again."""
    fields = json.loads(file)
    del fields["checksum"]
    edit(fields)
    return json.dumps(fields | {"checksum": returns._checksum(fields)}).encode()


@pytest.fixture(scope="module")
def muster():
    """A study, and Jörg's files from before, between and after his two seasons."""
    study = a_study(2, ("many-raids", "pay-at-horn"), measure="hurt")
    tester = AtTheMuster(study, "Jörg")
    files = [tester.file]
    for _ in "12":
        play_a_season(tester)
        files.append(tester.file)
    assert "&lt;Kim&gt;" in tester.page
    return study, *files


@pytest.fixture(scope="module")
def colony():
    """A study, and Ann's files from her first moon, her horn and the end."""
    study = a_study(2, [parse_rules(EARLY.format(each)) for each in "ab"], moons=2)
    (ann := Afar(study)).send()
    files = [ann.file]
    assert "/stop" in ann.order(next=1).text
    ann.to_the_horn()
    files.append(ann.file)
    ann.send("/horn", **AT_HORN)
    ann.send(weighty=5)
    ann.send()
    ann.order(command=as_value(GiveUp()))
    assert "One last step" in ann.send().text
    return study, *files, ann.file


@pytest.fixture
def studies(saves, muster, colony):
    kept = Studies(saves.database)
    for study, *_ in (muster, colony):
        kept.create(study)
    return kept


def pool(client, *files, into=None):
    sent = [(io.BytesIO(each), f"{number}.json") for number, each in enumerate(files, 1)]
    path = f"/lab/studies/{into.id}/import" if into else "/lab/studies/import"
    return client.post(path, data={"file": sent})


def test_every_address_leads_to_the_testers_own_place(muster):
    tester = AtTheMuster(muster[0])
    theirs = ("/playtest/join/0123", f"/playtest/{new_id()}", f"/playtest/{new_id()}/stop")
    for path in ("/", "/lab/muster", "/lab/studies", "/table", "/nowhere", *theirs):
        assert tester.client.get(path, follow_redirects=True).request.path == tester.path
    tester.client.post("/games", data={"game": "muster"})
    assert tester.saves.games() == []


def test_each_tester_draws_an_order_by_lot():
    study = a_study(2)
    drawn = set()
    for _ in range(40):
        with Saves() as saves:
            (apart := Studies(saves.database)).create(study)
            apart.enrol(study, "Ann", token := new_id())
            drawn.add(apart.seat(token).order)
    assert len(drawn) == 2


def test_a_file_sent_twice_counts_once_and_a_bad_one_holds_up_no_other(client, studies, muster):
    study, _, half, whole = muster
    page = pool(client, whole, b"Dear Kim", whole, half, into=study).text
    assert "Seasons added: 2. Already here: 3." in page
    assert "2.json: This file is not an exported" in page
    assert "drop-out" not in page
    records = studies.records(study.id)
    assert [each.nickname for each in records.testers] == ["Jörg"]
    assert "2 seasons, 2 at a distance" in report(records)
    for write in (exchange.as_json, exchange.as_csv):
        assert exchange.read(write(records)) == records


def test_an_unfinished_file_is_a_drop_out_until_the_rest_comes(client, studies, muster):
    study, *files = muster
    for file in files:
        page, counts = pool(client, file).text, report(studies.records(study.id))
        is_whole = file is files[-1]
        assert ("a drop-out unless a later file comes: Jörg" in page) != is_whole
        assert ("1 tester joined and did not reach the end" in counts) != is_whole


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_the_furthest_that_a_colony_was_played_is_what_counts(client, studies, colony, order):
    study, *files = colony
    furthest = 0
    for place in order:
        assert "Not taken" not in pool(client, files[place]).text
        furthest = max(furthest, place)
        ends = [(each.end, each.moon) for each in studies.records(study.id).seasons]
        assert ends == [[("left", 1)], [("left", 2)], [("finished", 2), ("gave_up", 1)]][furthest]
    records = studies.records(study.id)
    assert b"seed" not in exchange.as_json(records).partition(b'"testers"')[2]
    assert exchange.read(exchange.as_csv(records)) == records


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode("utf-16"),
        lambda text: json.dumps(json.loads(text), ensure_ascii=False).encode("cp1252"),
        lambda text: f"Here you are!\r\n```json\r\n{text}\r\n```\r\nJörg".encode(),
    ],
)
def test_a_file_that_was_saved_again_or_pasted_is_the_same(client, studies, muster, resave):
    assert "added: 2." in pool(client, resave(muster[-1].decode())).text
    assert "Already here: 2." in pool(client, muster[-1]).text


def first(**changes):
    return lambda fields: fields["seasons"][0].update(changes)


@pytest.mark.parametrize(
    ("kind", "spoil", "said"),
    [
        (0, lambda file: file.replace(b'"hurt":2', b'"hurt":7'), "was changed after"),
        (0, lambda file: file[:300], "cut short"),
        (0, lambda file: file.replace(b'"format":1', b'"format":2'), "newer Ploughshare"),
        (0, lambda file: edited(file, lambda f: f.update(study=new_id())), "another study"),
        (0, lambda file: edited(file, first(strength=99)), "cannot have been played|not follow"),
        (
            0,
            lambda file: edited(file, lambda f: f["tester"].update(order=1 - f["tester"]["order"])),
            "the order that was drawn",
        ),
        (1, lambda file: edited(file, first(moves=None)), "does not follow"),
        (
            1,
            lambda file: edited(file, lambda f: f["seasons"][0]["record"].update(spears=50)),
            "does not follow",
        ),
        (
            1,
            lambda file: edited(file, lambda f: f["seasons"][0]["moves"]["commands"].reverse()),
            "cannot have been played",
        ),
    ],
)
def test_a_file_that_cannot_be_trusted_says_why(client, studies, muster, colony, kind, spoil, said):
    study, *_, whole = (muster, colony)[kind]
    answer = pool(client, spoil(whole))
    assert (answer.status_code, studies.records(study.id).testers) == (422, ())
    assert re.search(said, answer.text)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


@pytest.mark.parametrize("kind", [0, 1])
def test_any_value_anywhere_is_read_or_refused_and_nothing_else(muster, colony, kind):
    (study, *_, whole), dice, refused = (muster, colony)[kind], Random(1), 0

    def spoil(fields):
        holder, key = dice.choice(list(places(fields)))
        holder[key] = dice.choice([None, -1, 7, 10**30, "", "\0", [], {}, [[]], 0.5])

    for _ in range(100):
        try:
            report(returns.read(edited(whole, spoil).decode(), [study]))
        except Refused:
            refused += 1
    assert 50 < refused < 100


def test_another_studys_file_is_not_pooled_into_this_one(client, studies, muster, colony):
    assert "from another study" in pool(client, muster[-1], into=colony[0]).text
    assert "Seasons added: 4." in pool(client, muster[-1], colony[-1]).text


def test_the_commands(monkeypatch, capsys, tmp_path, muster):
    def run(arguments):
        monkeypatch.setattr("sys.argv", ["ploughshare", *arguments.split(), "--data", "data"])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(assembling, "python_files", lambda _: {"game.pack": b""})
    study, short = muster[0], muster[0].id[:9]
    with Saves("data") as saves:
        Studies(saves.database).create(study)
        Studies(saves.database).pool(made_up(earlier := a_study(2), 1))
    (tmp_path / "mail").mkdir()
    for name, content in {"a.json": muster[-1], "b.JSON": muster[-1], "c.json": b"{"}.items():
        (tmp_path / "mail" / name).write_bytes(content)
    status, printed = run("studies pool mail")
    assert (status, printed[:44]) == (1, "Seasons added: 2. Already here: 2.\nc.json: T")
    assert f"{short}  many-raids / pay-at-horn; 1 tester, 2 seasons" in run("studies list")[1]
    assert run(f"studies report {short} --out r.html")[0] == 0
    assert "drawn by lot" in (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "No study has an id" in run("site --study nonesuch")[1]
    assert "left alone" in run(f"site --study {short} --out mail")[1]

    assert run(f"site --study {short}")[0] == 0
    shipped = b"".join(assembling.files_in(tmp_path / f"playtest-{short}").values())
    assert study.id.encode() in shipped
    for secret in ("Jörg", "More\\niron", study.hypothesis, '"measure":"hurt"', earlier.id):
        assert secret.encode() not in shipped
