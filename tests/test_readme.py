import doctest
from pathlib import Path

README = Path(__file__).parents[1] / "README.md"


def test_the_readmes_example_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
