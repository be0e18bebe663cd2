"""The chance of winning, from the lead and the size of the bag."""

from array import array

from solver._rules import Rules


def odds(rules: Rules) -> "array[float]":
    """A slope and a bias for each size of the bag."""
    return array("d", [x for bag in range(100) for x in (0.17 / (bag + 8) ** 0.5, 0.4)])
