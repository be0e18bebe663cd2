"""A line chart over the steps of a game, laid out for the replay page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import ceil, floor


@dataclass(frozen=True)
class Chart:
    """A line for each player, with a value before the first event and one after each event."""

    title: str
    lines: Sequence[Sequence[float]]

    box = (36, 392, 10, 122)  # left, right, top, bottom

    @cached_property
    def ticks(self) -> range:
        """A few round numbers that enclose the values and zero."""
        values = [0, *(value for line in self.lines for value in line)]
        low, high = min(values), max(values)
        strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
        stride = next(each for each in strides if each * 6 >= high - low)
        return range(floor(low / stride) * stride, max(1, ceil(high / stride)) * stride + 1, stride)

    def y(self, value: float) -> str:
        (_, _, top, bottom), low, high = self.box, self.ticks[0], self.ticks[-1]
        return f"{bottom - (bottom - top) * (value - low) / (high - low):.1f}"

    def points(self, line: Sequence[float]) -> str:
        left, right, _, _ = self.box
        stride = (right - left) / max(1, len(line) - 1)
        return " ".join(f"{left + n * stride:.1f},{self.y(value)}" for n, value in enumerate(line))
