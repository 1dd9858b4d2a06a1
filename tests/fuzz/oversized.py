"""Inputs past each limit. Run as a program, it reads one under a cap on memory and time."""

import json
import resource
import signal
import sys

from ploughshare import roster
from ploughshare.core.dice import parse_dice
from ploughshare.play import Refused
from ploughshare.playtest.files import exchange
from ploughshare.playtest.study import Records
from ploughshare.rules import parse_rules
from tests.fuzz.samples import sound_workbook
from tests.support.studies import a_study
from tests.support.workbooks import as_ods, as_xls, repacked

MEMORY = 1024 * 2**20
SECONDS = 10
"""Of processor time for each input, so that a busy machine makes no difference."""


def sheet(old, new):
    return repacked(sound_workbook(), lambda _, xml: xml.replace(old, new))


def numbered(pattern, count):
    return "".join(pattern.replace("#", str(n)) for n in range(count))


def last_row(xml):
    return sheet(b"</sheetData>", xml + b"</sheetData>")


_BUILDING = 'b#={name="b",cost={},effects={},needs=["x#"]}\n'
_EVENT = 'event_#={name="e",when="' + "+".join("abcdefghijklmnop") + '",do.later="evnt_#"}\n'
_CHAIN = "".join(f'e{n}={{name="e",do.event="e{(n + 1) % 980}"}}\n' for n in range(980))
_HEADER = exchange.as_csv(Records(a_study()))
_STUDY = b'{"kind":"ploughshare-study","format":1,"more":'
_ALL = b"A1:XFD1048576"

# The reader, the input, and words that the refusal must hold.
CASES = {
    "many dice": (parse_dice, lambda: "999999999d6", "100 dice"),
    "many sides": (parse_dice, lambda: "1d999999999", "100 sides"),
    "long dice": (parse_dice, lambda: "1" + " " * 250_000 + "1", "is not dice"),
    "large rules": (parse_rules, lambda: b"#" * 2**20, "448 KB"),
    "nested lists": (parse_rules, lambda: "a = " + "[" * 200_000, "nested too deeply"),
    "nested keys": (parse_rules, lambda: "a." * 100_000 + "a = 1", "nested too deeply"),
    "long number": (parse_rules, lambda: "format = " + "9" * 100_000, "number"),
    "long hex number": (parse_rules, lambda: "format = 0x" + "f" * 100_000, "number"),
    "long word": (parse_rules, lambda: "a" + "=1" * 10 + "1" * 200_000 + "!", "not a TOML"),
    "long name": (parse_rules, lambda: f'name = "{"a" * 200_000}"', "at most 60"),
    "many buildings": (parse_rules, lambda: "[buildings]\n" + numbered(_BUILDING, 5000), "200"),
    "many keys": (parse_rules, lambda: numbered("key#=1\n", 24_000), "no such key"),
    "many events": (parse_rules, lambda: "[events]\n" + numbered('e#.name="e"\n', 9000), "1000"),
    "faulty events": (parse_rules, lambda: "[events]\n" + numbered(_EVENT, 980), "more"),
    "nameless events": (parse_rules, lambda: "[events]\n" + numbered("e#={}\n", 20_000), "more"),
    "many effects": (
        parse_rules,
        lambda: "events.fire.do=[" + "{hardship=1}," * 18_000 + "]",
        "at most 100",
    ),
    "unknown effects": (parse_rules, lambda: "events.fire.do=[" + "{a=1}," * 40_000 + "]", "more"),
    "nested effects": (
        parse_rules,
        lambda: "events.fire.do=" + "{if=1,then=" * 100 + "[]" + "}" * 100,
        "too deeply",
    ),
    "long chain": (parse_rules, lambda: "[events]\n" + _CHAIN, "never ends"),
    "many bases": (parse_rules, lambda: "extends=[" + numbered('"s#",', 20_000) + "]", "most 20"),
    "many words": (parse_rules, lambda: "[words]\n" + numbered('w#="w"\n', 20_000), "more"),
    "many settlers": (parse_rules, lambda: "start.settlers = 1000000", "to 2000"),
    "large study": (exchange.read, lambda: b" " * (exchange.MOST_BYTES + 1), "64 MB"),
    "nested study": (exchange.read, lambda: _STUDY + b"[" * 10**6, "nested too deeply"),
    "long study cell": (exchange.read, lambda: _HEADER + b"1" * 10**7, "too long"),
    "long study header": (exchange.read, lambda: b"a a," * 10**7, "not an exported"),
    "empty study rows": (exchange.read, lambda: _HEADER + b"\n" * 10**7, "rows"),
    "large roster": (roster.read_file, lambda: b"a" * (roster.MOST_BYTES + 1), "2 MB"),
    "many rows": (roster.read_file, lambda: b"a\n" * 10**6, "rows"),
    "many columns": (roster.read_file, lambda: (b"a," * 50_000 + b"\n") * 20, "columns"),
    "long settler": (roster.read_file, lambda: b"name\n" + b"a " * 60_000, "60"),
    "packed workbook": (roster.read_file, lambda: last_row(b" " * 10**8), "too large"),
    "many cells": (roster.read_file, lambda: last_row(b"<row><c/></row>" * 2 * 10**6), "too large"),
    "far row": (
        roster.read_file,
        lambda: last_row(b'<row r="900000"><c r="A900000"><v>1</v></c></row>'),
        "rows",
    ),
    "wide merge": (roster.read_file, lambda: sheet(b"B3:B4", _ALL), "too large"),
    "far corner": (
        roster.read_file,
        lambda: last_row(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        "20,000 rows",
    ),
    "far corner of an xls": (
        roster.read_file,
        lambda: as_xls({(0, 0): "A", (65535, 255): "B"}),
        "20,000 rows",
    ),
    "far corner of an ods": (
        roster.read_file,
        lambda: as_ods([["A"], ["B"]], gap=10**6),
        "20,000 rows",
    ),
    "repeated rows": (roster.read_file, lambda: as_ods([["A"]], down=10**9), "20,000 rows"),
    "repeated cells": (
        roster.read_file,
        lambda: as_ods([["A"]], down=20_000, across=200),
        "1,000,000 cells",
    ),
}


def main(names):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    for name in names:
        read, make, _ = CASES[name]
        given = make()
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            read(given)
            said = "accepted"
        except (ValueError, Refused, roster.RosterError) as refusal:
            said = str(refusal)
        print(json.dumps([name, said]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or CASES)
