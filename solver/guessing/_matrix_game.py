"""The game in which one side picks a row and the other a column, as a linear program.

Import this only to use it: it loads HiGHS and NumPy.
"""

from collections.abc import Sequence

import highspy
import numpy as np
from numpy.typing import NDArray

PRIMAL_SIMPLEX = 4  # A new column leaves the last solution feasible, and so does a stop.

Vector = NDArray[np.float64]


class MatrixGame:
    """The column's side pays the cost. `mix` is its best so far, and `upper` the most it pays."""

    def __init__(self, rows: int) -> None:
        self.is_stopped = False
        self.columns: list[Vector] = []
        self.mix: list[float] = []
        self.upper = np.inf
        self._indices = np.arange(rows + 1, dtype=np.int32)
        # The least v for which every row costs at most v, over shares that add up to 1.
        self._program = program = highspy.Highs()  # type: ignore[no-untyped-call]
        program.setOptionValue("output_flag", False)
        program.setOptionValue("presolve", "off")
        program.setOptionValue("simplex_strategy", PRIMAL_SIMPLEX)
        program.cbSimplexInterrupt.subscribe(lambda event: event.interrupt(self.is_stopped))
        for least, most in [*[(-np.inf, 0)] * rows, (1, 1)]:
            program.addRow(least, most, 0, self._indices[:0], np.zeros(0))
        program.addCol(1, -np.inf, np.inf, rows, self._indices[:-1], -np.ones(rows))

    def add(self, costs: Sequence[float]) -> None:
        self.columns.append(column := np.array(costs, dtype=float))
        self._program.addCol(0, 0, np.inf, len(self._indices), self._indices, np.append(column, 1))

    def solve(self) -> list[float]:
        """Improve the mix, and give the rows' best mix against the columns so far."""
        self._program.run()
        solution = self._program.getSolution()
        self.offer(solution.col_value[1:])
        return [max(0.0, -dual) for dual in solution.row_dual[:-1]]

    def offer(self, shares: Sequence[float]) -> None:
        """Keep a mix if it is better. Its cost is worked out here, so the bound is a true one."""
        used = {column: share for column, share in enumerate(shares) if share > 1e-12}
        if whole := sum(used.values()):
            cost = np.max(sum(share * self.columns[at] for at, share in used.items())) / whole
            if cost < self.upper:
                self.upper = float(cost)
                self.mix = [used.get(column, 0) / whole for column in range(len(shares))]

    def least_cost(self, chances: Sequence[float]) -> float:
        """Of the columns so far, against these chances for the rows."""
        rows = np.array(chances)
        return float(min(column @ rows for column in self.columns))
