"""The inner loop of least squares."""

from __future__ import annotations

from array import array

from cython import cast, double, sizeof
from cython.cimports.lexicon._kernels.basics import i64, items, p_double, zeroed
from cython.cimports.libc.stdlib import free


def add_products(sums: array[float], rows: list[list[float]], weight: double) -> None:
    """Centre each column on its mean, and add the lower triangle of the columns' products."""
    count: i64 = len(rows)
    width: i64 = len(rows[0])
    if len(sums) < width * (width + 1) // 2 or set(map(len, rows)) != {width}:
        raise ValueError("the rows do not fit the sums")
    totals = cast(p_double, items(sums, sizeof(double)))
    cells = cast(p_double, zeroed(count * width, sizeof(double)))
    try:
        for col in range(width):
            mean: double = 0
            for row in range(count):
                cells[row * width + col] = rows[row][col]
                mean += cells[row * width + col] / count
            for row in range(count):
                cells[row * width + col] -= mean
        for row in range(count):
            for col in range(width):
                factor: double = weight * cells[row * width + col]
                for other in range(col + 1):
                    totals[col * (col + 1) // 2 + other] += factor * cells[row * width + other]
    finally:
        free(cells)
