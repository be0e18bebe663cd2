"""A line chart over the steps of a game, laid out for the replay page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby
from math import ceil, floor


@dataclass(frozen=True)
class Chart:
    """A line for each player, with a value before the first event and one after each event.

    `proven` tells the same of each step, if any may be an estimate.
    """

    title: str
    lines: Sequence[Sequence[float]]
    proven: Sequence[bool] | None = None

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

    def stretches(self, line: Sequence[float]) -> Iterator[tuple[bool, str]]:
        """Each run of steps that are all proven or all estimated, and its points."""
        left, right, _, _ = self.box
        stride = (right - left) / max(1, len(line) - 1)
        points = [f"{left + n * stride:.1f},{self.y(value)}" for n, value in enumerate(line)]
        proven = self.proven or [True] * len(line)
        for is_proven, run in groupby(range(1, len(line)), proven.__getitem__):
            steps = list(run)
            yield is_proven, " ".join(points[steps[0] - 1 : steps[-1] + 1])
