"""Damaged dice, rules, studies and rosters are refused with a cause, or else they work."""

import csv
import io
import json
import random
import tomllib
from collections import Counter

import tomli_w

from ploughshare import roster
from ploughshare.colony.referee.setup import Setup
from ploughshare.core.dice import parse_dice
from ploughshare.play import Refused, RulesError
from ploughshare.playtest.files import exchange
from ploughshare.playtest.results.findings import histories, verdicts
from ploughshare.playtest.results.report import report
from ploughshare.playtest.results.verdict import verdict_in_words
from ploughshare.rules import ColonyRules, parse_rules, shipped, shipped_names
from ploughshare.rules.checks.cautions import warnings_of
from ploughshare.rules.files.writing import as_toml
from ploughshare.saves.records import Table
from ploughshare.web.lab import drafts
from tests.fuzz.mutation import damaged_bytes, damaged_document, odd_text
from tests.fuzz.samples import ROSTER, as_csv, sound_workbook
from tests.support.fens import FENS
from tests.support.random_play import random_play
from tests.support.soak import SOAKED, rounds
from tests.support.studies import a_study, made_up
from tests.support.workbooks import repacked

pytestmark = SOAKED


def fuzz(seeds, make, read, refusal, use):
    """Some inputs must go each way, or the damage is too light or too heavy to show anything."""
    tally = Counter()
    for seed in seeds:
        given = make(random.Random(seed))
        try:
            try:
                found = read(given)
            except refusal as error:
                said = str(error)
            else:
                use(found)
                tally["accepted"] += 1
                continue
            assert said.strip()
            assert "\x1b" not in said
            tally["refused"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    print(dict(tally))
    assert tally.keys() == {"accepted", "refused"}


def test_dice():
    def make(rng):
        sound = rng.choice([b"2d6", b"1d4+6", b"D20 - 1", b"10d10+100"])
        return damaged_bytes(rng, sound).decode(errors="replace")

    def use(dice):
        assert parse_dice(str(dice)) == dice
        assert dice.chance_of_at_most(dice.highest) == 1

    fuzz(rounds(2000, 200_000), make, parse_dice, ValueError, use)


def damaged_rules(rng):
    # Half are content alone, which is a small part of a whole set.
    text = FENS if rng.random() < 0.5 else as_toml(shipped(rng.choice(shipped_names())))
    if rng.random() < 0.25:
        return damaged_bytes(rng, text.encode())
    document = tomllib.loads(text)
    for _ in range(rng.choice([1, 2, 4])):
        document = damaged_document(rng, document)
    return tomli_w.dumps(document).encode()


def test_rules_that_are_accepted_can_be_written_and_played():
    def use(rules):
        assert parse_rules(as_toml(rules, whole=False)) == parse_rules(as_toml(rules)) == rules
        assert all(warning.key for warning in warnings_of(rules))
        assert list(random_play(rules, "1", turns=2))

    fuzz(rounds(50, 1500), damaged_rules, parse_rules, RulesError, use)


def test_rules_that_are_accepted_can_be_shown_on_every_page(site):
    def use(rules):
        if isinstance(rules, ColonyRules):
            played, table = site.stewarded(2, rules=rules), site.at_table(rules=rules)
            paths = [f"/games/{table.id}/paper/{name}" for name in ("colony", "map", "tables")]
            paths += [f"/games/{table.id}{leaf}" for leaf in ("", "/table/referee")]
            leaves = ["", "/rulebook", "/chronicle", "/settlers", "/settlers/1", "/steward"]
            leaves += ["?view=map&area=1&panel=trade", "?panel=govern"]
        else:
            played, paths, leaves = site.saves.start_muster(rules=rules), [], ["", "/rulebook"]
        query = "".join(f"?{key}={value}" for key, value in drafts.address_of(rules).items())
        for path in [*paths, *(f"/games/{played.id}{leaf}" for leaf in leaves)]:
            assert site.client.get(path, follow_redirects=True).status_code == 200, path
        assert site.client.get(f"/lab/rules{query}").status_code == 200

    fuzz([f"shown {n}" for n in rounds(8, 300)], damaged_rules, parse_rules, RulesError, use)


def test_studies():
    records = made_up(a_study(), 3)
    as_json, as_table = exchange.as_json(records), exchange.as_csv(records)

    def make(rng):
        if (roll := rng.random()) < 0.2:
            return damaged_bytes(rng, rng.choice([as_json, as_table]))
        if roll < 0.7:
            return json.dumps(damaged_document(rng, json.loads(as_json))).encode()
        rows = list(csv.reader(io.StringIO(as_table.decode())))
        row = rng.choice(rows)
        row[rng.randrange(len(row))] = odd_text(rng)
        return as_csv(rows)

    reported = []

    def use(found):
        assert exchange.read(exchange.as_json(found)) == found
        # A report takes a second to draw.
        if len(reported) < len(rounds(0, 8)):
            reported.append(report(found))
        testers = histories(found)
        assert verdict_in_words(found.study, testers, verdicts(found.study, testers))

    fuzz(rounds(60, 3000), make, exchange.read, Refused, use)


def test_rosters(site):
    workbook = sound_workbook()

    def make(rng):
        if (roll := rng.random()) < 0.03:
            return damaged_bytes(rng, workbook)
        if roll < 0.2:
            part = rng.choice(["sheet1.xml", "sheet1.xml", "workbook.xml", "Strings.xml"])
            return repacked(
                workbook, lambda name, xml: damaged_bytes(rng, xml) if name.endswith(part) else xml
            )
        rows = [list(row) for row in ROSTER]
        rng.choice(rows)[rng.randrange(5)] = odd_text(rng)
        encoding = rng.choice(["utf-8", "utf-8", "utf-16", "cp1252", "shift_jis"])
        content = as_csv(rows[rng.randint(0, 1) :], encoding, rng.choice(",;\t|"))
        return damaged_bytes(rng, content) if roll < 0.6 else content

    def use(found):
        game = site.saves.found_at_table(Table(setup=Setup(found.recruits)))
        assert game.view.size == len(found.recruits)

    fuzz(rounds(200, 6000), make, roster.read_file, roster.RosterError, use)
