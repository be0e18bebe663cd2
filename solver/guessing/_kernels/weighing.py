"""Rating guesses when the targets have weights, or the metric is a function. Lower is better.

Weights are whole numbers that add up to at most about 2 ** WEIGHT_BITS, so that totals are exact.
A part lists its targets heaviest first.
"""

from collections.abc import Callable, Sequence
from typing import Any

import cython
from cython import address, bint, cast, double, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    p_i32,
    p_i64,
    p_u16,
    p_u64,
    scramble,
    u16,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.math import log2
from cython.cimports.libc.stdlib import free
from cython.cimports.solver.guessing._kernels.rating import (
    ENTROPY,
    ESTIMATE,
    EXPECTED,
    LARGEST,
    NO_GUESS,
    PARTS,
    SHAPE,
    Part,
    Rater,
)
from cython.cimports.solver.guessing._kernels.table import WIN, Table
from cython.cimports.solver.guessing._kernels.weighing import FINENESS, Rated, never

from solver.guessing._kernels.rating import guesses_per_bit

WEIGHT_BITS = 40
BY_FUNCTION = SHAPE


@cython.final
@cython.cclass
class Weigher:
    """`function` takes the weights of the parts, heaviest first. It needs the metric SHAPE."""

    def __init__(
        self,
        rater: Rater,
        weights: Sequence[int],
        function: Callable[[tuple[int, ...]], Any] | None = None,
        loss: i64 = 0,
    ) -> None:
        table: Table = rater.table
        count = table.target_count
        if len(weights) != count or min(weights) < 1 or sum(weights) >> WEIGHT_BITS + 1:
            raise ValueError("the weights do not fit the table")
        self.table, self.metric, self.only_targets = table, rater.metric, rater.only_targets
        self.is_stopped = address(rater.is_stopped)  # The rater owns its weigher.
        self.function, self.loss, self.guesses_per_bit = function, loss, guesses_per_bit(table)
        self.weights = cast(p_i64, zeroed(count, sizeof(i64)))
        self.costs = cast(p_u64, zeroed(count, sizeof(u64)))
        self.soonest = cast(p_i32, zeroed(count, sizeof(i32)))
        self.heads = cast(p_u16, zeroed(count + 1, sizeof(u16)))
        self.counts = cast(p_i32, zeroed(table.kinds, sizeof(i32)))
        self.masses = cast(p_i64, zeroed(table.kinds, sizeof(i64)))
        for i in range(count):
            self.weights[i] = weights[i]
            self.costs[i] = self.cost(self.weights[i], 1)
            self.soonest[i] = rater.floors[i + 1] - rater.floors[i]

    def __dealloc__(self) -> None:
        free(self.weights)
        free(self.costs)
        free(self.soonest)
        free(self.heads)
        free(self.counts)
        free(self.masses)

    def weigh(self, part: pointer[Part]) -> void:
        """At best, the heaviest targets are the first to be found."""
        part.weight = part.total = 0
        for i in range(part.count):
            part.weight += self.weights[part.targets[i]]
            part.total += self.weights[part.targets[i]] * self.soonest[i]

    def split(self, part: pointer[Part], guess: u32, is_last: bint) -> i32:
        """Fill `counts`, `masses` and `heads`, and give the number of parts.

        `floor` bounds the total after this guess. It is exact if only one more guess is allowed.
        """
        column, stride = address(self.table.cells[guess]), self.table.stride
        counts, masses, heads = self.counts, self.masses, self.heads
        parts: i32 = 0
        floor: i64 = 0
        missed: i64 = 0
        for i in range(part.count):
            target = part.targets[i]
            reply, weight = column[target * stride], self.weights[target]
            place = counts[reply]
            heads[parts] = target
            parts += place == 0
            floor += weight * self.soonest[place]
            missed += weight * (place > 0)
            counts[reply] = place + 1
            masses[reply] += weight
        self.won = masses[WIN]
        self.floor = floor - self.won
        if is_last and missed:
            found = part.weight - self.won - missed
            self.floor = found + self.loss * missed if self.loss else never()
        return parts

    def rate_one(self, part: pointer[Part], guess: u32, is_last: bint) -> u64:
        column, stride = address(self.table.cells[guess]), self.table.stride
        has_costs: bint = self.metric != EXPECTED
        rating: u64 = 0
        largest: i32 = 0
        for i in range(self.split(part, guess, is_last)):
            head = self.heads[i]
            reply = column[head * stride]
            if self.metric == LARGEST:
                rating = max(rating, cast(u64, self.masses[reply]))
            elif self.counts[reply] == 1 and has_costs:
                rating += self.costs[head]
            else:
                rating += self.cost(self.masses[reply], part.weight)
            largest = max(largest, self.counts[reply])
            self.counts[reply] = self.masses[reply] = 0
        self.largest = largest
        if self.metric == ESTIMATE:
            return self.floor * FINENESS + rating
        return rating + (part.count if self.metric == PARTS else 0)

    def cost(self, mass: i64, whole: i64) -> u64:
        """What a part of this weight adds to a rating."""
        size: double = mass
        if self.metric == ESTIMATE:
            return cast(i64, cast(double, FINENESS) * self.guesses_per_bit * size * log2(size))
        if self.metric == ENTROPY:
            return cast(i64, cast(double, FINENESS) * size * log2(size))
        if self.metric == EXPECTED:
            return cast(i64, cast(double, FINENESS) * size * size / whole)
        return scramble(mass) if self.metric == SHAPE else cast(u64, -1)  # for one more part

    def rate(
        self, part: pointer[Part], rated: pointer[Rated], is_last: bint, lists_all: bint
    ) -> i32:
        """List the targets and then the other allowed guesses, and give their number.

        Unless it lists all, it leaves out those that tell nothing, and a forecast ends at the
        first of the others that tells all the targets apart.
        """
        count: i32 = 0
        for i in range(part.count + (0 if self.only_targets else self.table.guess_count)):
            is_target: bint = i < part.count
            guess: u32 = part.targets[i] if is_target else i - part.count
            if count and self.is_stopped[0]:
                break
            if part.legal and not part.legal[guess // 64] & bit(guess):
                continue
            rated.ratings[count] = self.rate_one(part, guess, is_last)
            if is_target or (not self.won and (lists_all or self.largest < part.count)):
                rated.guesses[count], rated.floors[count] = guess, self.floor
                count += 1
                if self.metric == ESTIMATE and self.largest == 1 and not (is_target or lists_all):
                    break
        if self.metric == SHAPE:
            with cython.gil:
                self.ask_function(part, rated, count)
        return count

    def ask_function(self, part: pointer[Part], rated: pointer[Rated], count: i32) -> i32:
        """Ask once for each shape, and replace it with the rank of its value."""
        column: p_u16
        function: Any = self.function
        values: dict[int, Any] = {}
        for i in range(count):
            if i and self.is_stopped[0]:
                return 0
            if rated.ratings[i] not in values:
                column, sizes = address(self.table.cells[rated.guesses[i]]), []
                for j in range(self.split(part, rated.guesses[i], False)):
                    reply = column[self.heads[j] * self.table.stride]
                    sizes.append(self.masses[reply])
                    self.counts[reply] = self.masses[reply] = 0
                values[rated.ratings[i]] = function(tuple(sorted(sizes, reverse=True)))
        ranks = {value: rank for rank, value in enumerate(sorted(set(values.values())))}
        for i in range(count):
            rated.ratings[i] = ranks[values[rated.ratings[i]]]
        return 0

    def try_targets(self, part: pointer[Part], turns: i32) -> void:
        """Settle a part if a target is surely its best guess, and otherwise raise its bound."""
        heaviest = self.weights[part.targets[0]]
        if part.count <= min(turns, 2):
            part.guess = part.targets[0]
        elif turns == 1 and self.loss:
            part.guess = part.targets[0]
            part.total = heaviest + self.loss * (part.weight - heaviest)
        elif turns < 2:
            part.total = never()
        elif self.metric == ESTIMATE and part.count <= 2 * self.table.branching:
            least = part.weight + 1  # After any other guess, each target takes at least one more.
            for i in range(part.count):
                if part.weight - self.weights[part.targets[i]] >= least:
                    break
                self.rate_one(part, part.targets[i], turns == 2)
                if self.floor < least:
                    least = self.floor
                    part.guess = cast(i32, part.targets[i]) if self.largest <= 2 else NO_GUESS
            part.total = max(part.total, part.weight + min(least, part.weight))
