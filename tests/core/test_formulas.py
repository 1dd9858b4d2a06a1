import csv
import io
from itertools import product

import pytest

from ploughshare.core.formulas import format_for, guarded, unguarded
from ploughshare.reports.spreadsheet import as_csv

TEXTS = ["".join(each) for size in range(5) for each in product("a=;,\t\n'\" ", repeat=size)]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_short_text_gives_a_formula_however_it_is_split(separator):
    for text in TEXTS:
        lines = io.StringIO(as_csv([[text, 1, text]]).decode("utf-8-sig"), newline="")
        for row in csv.reader(lines, delimiter=separator):
            assert not any(cell.strip().startswith("=") for cell in row), text


def test_the_guard_always_comes_off():
    assert [unguarded(guarded(text), format_for(text)) for text in TEXTS] == TEXTS


def test_only_what_could_begin_a_formula_is_guarded():
    assert guarded("fine;=1+1; so-so, -ish\n- more") == "fine;'=1+1; so-so, -ish\n'- more"
