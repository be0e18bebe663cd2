"""What the package says it works with is what gets tested. `make lowest` does the installing."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
EXTRAS = dict(PROJECT["optional-dependencies"])
TOOLS = EXTRAS.pop("dev")
BUILD = PYPROJECT["build-system"]["requires"]
NEEDED = [*BUILD, *PROJECT["dependencies"], *(each for extra in EXTRAS.values() for each in extra)]
BOUND = re.compile(r"([\w.-]+)>=([\d.]+)")  # the form that `make lowest` pins


def found_in(name, pattern):
    return re.findall(pattern, (ROOT / name).read_text(encoding="utf-8"))


def test_every_dependency_has_a_lower_bound():
    assert [each for each in NEEDED if not BOUND.match(each)] == []


def test_a_bound_is_the_same_wherever_it_is_repeated():
    bounds = {*BOUND.findall(" ".join(NEEDED + TOOLS)), *found_in("Makefile", BOUND)}
    assert sorted(bounds) == sorted(dict(bounds).items())


def test_the_workflow_tests_every_python_from_the_oldest_allowed_to_the_newest_named():
    named = re.findall(r"Python :: 3\.(\d+)", " ".join(PROJECT["classifiers"]))
    oldest = int(PROJECT["requires-python"].removeprefix(">=3."))
    assert list(map(int, named)) == list(range(oldest, int(named[-1]) + 1))
    (matrix,) = found_in(".github/workflows/ci.yml", r"python: \[(.*)\]")
    assert re.findall(r'"3\.(\d+)"', matrix) == named
