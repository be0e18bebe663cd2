"""How likely each target is: as callers give it, and as the kernels' whole numbers."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from solver._support.errors import SolverError, quoted
from solver.guessing._feedback import tidy
from solver.guessing._kernels.weighing import WEIGHT_BITS

Weights = Mapping[Any, float]
"""By target. One that is left out weighs 1, and other keys are ignored."""

HEAVIEST = 1e100


def weights_of(targets: Sequence[Any], given: Weights | None) -> tuple[float, ...] | None:
    """One for each target, or None if they all weigh 1."""
    if given is None:
        return None
    if not hasattr(given, "items"):
        raise SolverError(f"weights must map targets to numbers, not {quoted(given)}")
    known = dict.fromkeys(targets)
    found: dict[Any, float] = {}
    for key, value in given.items():
        target = key if key in known else tidy(key, known)
        if target in known and found.setdefault(target, weight := _weight(key, value)) != weight:
            raise SolverError(f"{quoted(target)} is given two different weights")
    weights = tuple(found.get(target, 1) for target in targets)
    if not any(weights):
        raise SolverError("every target has a weight of 0")
    return None if set(weights) == {1} else weights


def _weight(key: object, value: Any) -> float:
    with suppress(ValueError, OverflowError):  # A signalling NaN or a huge integer has no float.
        if isinstance(value, Real | Decimal) and 0 <= float(value) <= HEAVIEST:
            return int(value) if isinstance(value, Integral) else float(value)
    raise SolverError(
        f"the weight of {quoted(key)} must be a number from 0 to {HEAVIEST:g}, not {quoted(value)}"
    )


def exponent_of(weights: Sequence[float]) -> int:
    """A weight's units are the weight times 2 to this power, which leaves whole numbers exact."""
    return WEIGHT_BITS - math.frexp(math.fsum(weights))[1]


def in_units(weights: Sequence[float]) -> list[int]:
    """At least one each, so that even a target of no weight is found without delay."""
    exponent = exponent_of(weights)
    return [max(1, round(math.ldexp(weight, exponent))) for weight in weights]


def tally(turns: Mapping[Any, int], weight_of: Mapping[Any, float]) -> dict[int, float]:
    """From the guesses that each target takes, the weight that takes each number of guesses."""
    histogram: dict[int, float] = dict.fromkeys(range(1, max(turns.values()) + 1), 0)
    for target, count in turns.items():
        histogram[count] += weight_of[target]
    return histogram
