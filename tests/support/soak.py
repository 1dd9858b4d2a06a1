"""`make soak` runs the long form of each test that has one."""

import os

import pytest

SOAK = os.environ.get("SOAK") == "1"
SOAKED = [pytest.mark.soak, pytest.mark.timeout(3600)]


def rounds(quick, long):
    return range(long if SOAK else quick)
