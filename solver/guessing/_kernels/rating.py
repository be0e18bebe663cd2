"""Rating every allowed guess by the parts that it splits some targets into. Lower is better."""

from math import log2

import cython
from cython import address, bint, cast, declare, pointer, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    lowest,
    p_i32,
    p_u16,
    p_u32,
    p_u64,
    u16,
    u16x2048,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memset
from cython.cimports.solver.guessing._kernels.rating import (
    ENTROPY,
    ESTIMATE,
    EXPECTED,
    FLOOR_BITS,
    LARGEST,
    PARTS,
    Part,
    floor_of,
)
from cython.cimports.solver.guessing._kernels.table import BLOCK, WIN, Table

METRICS = {"largest": LARGEST, "expected": EXPECTED, "entropy": ENTROPY, "parts": PARTS}
FORECAST = ESTIMATE
SCALE = 1 << 18  # logarithms become integers, so that equal partitions tie exactly
FEW = declare(cython.const[i32], 24)  # up to here, comparing pairs of rows beats counting
FEW_REPLIES = declare(cython.const[i32], 7)
SPAN = declare(cython.const[i32], 256)


@cython.cclass
class Rater:
    def __init__(self, table: Table, metric: i32, only_targets: bint) -> None:
        self.table, self.metric, self.only_targets = table, metric, only_targets
        self.is_stopped = False
        self.floors = cast(p_i32, zeroed(table.target_count + 1, sizeof(i32)))
        self.costs = cast(p_u64, zeroed(table.target_count + 1, sizeof(u64)))
        self.counts = cast(p_u16, zeroed(BLOCK * table.kinds, sizeof(u16)))
        # At best one target is found by the first guess, `branching` by the second, and so on.
        turn, found, room = 1, 0, 1
        for size in range(1, table.target_count + 1):
            if found == room:
                turn, found = turn + 1, 0
                room = min(room * cast(i64, max(table.branching, 2)), table.target_count)
            found += 1
            self.floors[size] = self.floors[size - 1] + turn
            self.costs[size] = cost(metric, size, table) << FLOOR_BITS | self.floors[size]
        # A target found at once needs no further guess. Plain metrics only prefer it in a tie.
        self.bonus = self.costs[1] if metric == ESTIMATE else bit(FLOOR_BITS) + 1

    def __dealloc__(self) -> None:
        free(self.floors)
        free(self.costs)
        free(self.counts)

    def rate(self, part: pointer[Part], guesses: p_u32, ratings: p_u64) -> i32:
        """List allowed guesses with their ratings, and give their number.

        A rating's floor bounds the total after this guess. The list may end early at a guess
        that tells all the targets apart, and so the caller must have tried the targets first.
        """
        count: i32 = 0
        if self.only_targets:
            for count in range(part.count):
                guesses[count] = part.targets[count]
                ratings[count] = self.rate_one(part, guesses[count])
            return part.count
        if part.legal:
            for word in range((self.table.guess_count + 63) // 64):
                bits = part.legal[word]
                while bits:
                    guesses[count] = 64 * word + lowest(bits)
                    ratings[count] = self.rate_one(part, guesses[count])
                    bits &= bits - 1
                    count += 1
            return count
        by_pairs: bint = self.metric == ESTIMATE and part.count <= min(FEW, self.table.branching)
        by_replies: bint = self.table.kinds <= FEW_REPLIES and self.metric != LARGEST
        is_perfect: bint = False
        while count < self.table.guess_count and not is_perfect:
            stop = min(count + (SPAN if by_pairs or by_replies else BLOCK), self.table.guess_count)
            if by_pairs:
                rate_by_pairs(self.table, part, count, stop - count, address(ratings[count]))
            elif by_replies:
                self.rate_by_replies(part, count, stop - count, address(ratings[count]))
            else:
                self.rate_block(part, count, address(ratings[count]))
            for guess in range(count, stop):
                guesses[guess] = guess
                is_perfect |= floor_of(ratings[guess]) == part.count
            count = stop
        bonus = (cast(u64, SPAN) << FLOOR_BITS) + 1 if by_pairs else self.bonus
        for i in range(part.count):
            ratings[part.targets[i]] -= bonus
        return count

    def rate_by_replies(self, part: pointer[Part], start: i32, count: i32, ratings: p_u64) -> void:
        """With few replies, vector loops can count each of them."""
        counts = declare(u16x2048)
        memset(counts, 0, sizeof(counts))
        for i in range(part.count):
            row = address(self.table.cells[part.targets[i] * self.table.stride + start])
            for g in range(SPAN):
                for reply in range(FEW_REPLIES):
                    counts[reply * SPAN + g] += row[g] == cast(u16, reply)
        for g in range(count):
            rating = bit(FLOOR_BITS + 1)
            for reply in range(FEW_REPLIES):
                rating += self.costs[counts[reply * SPAN + g]]
            ratings[g] = rating

    def rate_one(self, part: pointer[Part], guess: u32) -> u64:
        column = address(self.table.cells[guess])
        for i in range(part.count):
            self.counts[column[part.targets[i] * self.table.stride]] += 1
        wins = self.counts[WIN]
        return self.collect(part, guess, self.counts) - wins * self.bonus

    def rate_block(self, part: pointer[Part], start: i32, ratings: p_u64) -> void:
        kinds, counts = self.table.kinds, self.counts
        for i in range(part.count):
            row = address(self.table.cells[part.targets[i] * self.table.stride + start])
            for g in range(BLOCK):
                counts[g * kinds + row[g]] += 1
        for g in range(BLOCK):
            ratings[g] = self.collect(part, start + g, address(counts[g * kinds]))

    def collect(self, part: pointer[Part], guess: u32, counts: p_u16) -> u64:
        """Add up the costs of the parts, and zero their counts."""
        costs, kinds, stride = self.costs, self.table.kinds, self.table.stride
        column = address(self.table.cells[guess])
        rating: u64 = 0
        largest: u16 = 0
        if 2 * part.count >= kinds:
            for reply in range(kinds):
                rating += costs[counts[reply]]
            if self.metric == LARGEST:
                for reply in range(kinds):
                    largest = max(largest, counts[reply])
            memset(counts, 0, kinds * sizeof(u16))
        else:
            for i in range(part.count):
                reply = column[part.targets[i] * stride]
                rating += costs[counts[reply]]
                largest = max(largest, counts[reply])
                counts[reply] = 0
        return rating + (cast(u64, 1 + largest * (self.metric == LARGEST)) << FLOOR_BITS + 1)


def guesses_per_bit(table: Table) -> float:
    """Tuned on Wordle and Jotto: the fewer the replies, the more a large part hurts."""
    return max(0.12, 6 / max(table.branching, 6))


def cost(metric: int, size: int, table: Table) -> int:
    """Even, so that a tie can be broken by one."""
    if metric == ESTIMATE:
        return round(1024 * (2 * size - 1 + guesses_per_bit(table) * size * log2(size)))
    if metric == ENTROPY:
        return 2 * round(SCALE * size * log2(size))
    return 2 * (size * size if metric == EXPECTED else size - 1 if metric == PARTS else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rate_by_pairs(
    table: Table, part: pointer[Part], start: i32, count: i32, ratings: p_u64
) -> void:
    """Rate by the number of parts, then by the pairs left together, in vector loops.

    A part of m targets takes at least 2m - 1 guesses, so n targets in k parts take 2n - k more.
    """
    scratch = declare(u16x2048)
    repeats, pairs, equals = address(scratch[0]), address(scratch[SPAN]), address(scratch[2 * SPAN])
    memset(scratch, 0, 3 * SPAN * sizeof(u16))
    for i in range(1, part.count):
        row = address(table.cells[part.targets[i] * table.stride + start])
        for j in range(i):
            earlier = address(table.cells[part.targets[j] * table.stride + start])
            for g in range(SPAN):
                equals[g] += row[g] == earlier[g]
        for g in range(SPAN):
            repeats[g] += equals[g] != 0
            pairs[g] += equals[g]
            equals[g] = 0
    for g in range(count):
        floor: u64 = part.count + repeats[g]
        ratings[g] = (floor * SPAN + cast(u64, 32) * pairs[g]) << FLOOR_BITS | floor
