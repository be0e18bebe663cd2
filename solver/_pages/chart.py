"""A line chart over the steps of a game, as SVG for the replay page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from solver._model.drawing import escape

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 392, 10, 122


@dataclass(frozen=True)
class Chart:
    """A line for each player, with a value before the first event and one after each event."""

    title: str
    lines: Sequence[Sequence[float]]


def draw(chart: Chart) -> str:
    values = [0, *(value for line in chart.lines for value in line)]
    ticks = _ticks(min(values), max(values))

    def y(value: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    parts = [
        f'<path class="grid" d="M{_LEFT} {y(tick)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 6}" y="{y(tick)}" dy="4">{tick}</text>'
        for tick in ticks
    ]
    for seat, line in enumerate(chart.lines):
        stride = (_RIGHT - _LEFT) / max(1, len(line) - 1)
        points = " ".join(f"{_LEFT + n * stride:.1f},{y(value)}" for n, value in enumerate(line))
        parts.append(f'<polyline class="seat{seat}" points="{points}"/>')
    parts.append(f'<path class="cursor" d="M{_LEFT} {_TOP - 4}V{_BOTTOM + 4}"/>')
    title = escape(chart.title)
    return (
        f'<figure class="card"><figcaption>{title}</figcaption><svg class="chart" role="img" '
        f'aria-label="{title}" viewBox="0 0 400 132" data-left="{_LEFT}" data-right="{_RIGHT}">'
        f"{''.join(parts)}</svg></figure>"
    )


def _ticks(low: float, high: float) -> range:
    """A few round numbers that enclose `low` to `high`."""
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(each for each in strides if each * 6 >= high - low)
    return range(floor(low / stride) * stride, max(1, ceil(high / stride)) * stride + 1, stride)
