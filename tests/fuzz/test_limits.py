"""Past a limit comes a clear refusal, within a cap on memory and time."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ploughshare.rules import RulesError, parse_rules
from tests.fuzz.oversized import CASES


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_oversized_files_are_refused_under_a_cap():
    child = subprocess.run(
        [sys.executable, "-m", "tests.fuzz.oversized"],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[2],
        # NumPy reserves memory for each core.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    said = dict(map(json.loads, child.stdout.splitlines()))
    assert list(said) == list(CASES), child.stderr
    assert {name: said[name][:200] for name in CASES if CASES[name][2] not in said[name]} == {}


@pytest.mark.parametrize("path", ["/games", "/table", "/lab/rules/load", "/lab/studies"])
def test_an_oversized_form_is_refused(site, path):
    before = site.stored()
    answer = site.client.post(path, data={"name": "a" * 2**23})
    assert answer.status_code == 413
    assert site.stored() == before


def test_a_muster_files_name_is_faulted_where_it_stands():
    with pytest.raises(RulesError) as refusal:
        parse_rules('name = ""\n[muster]')
    assert [fault.key for fault in refusal.value.faults] == ["name"]
