"""Every way to make up a whole from parts, where both are bags of small numbers."""

import cython
from cython import bint, cast, declare, size_t, sizeof
from cython.cimports.lexicon._kernels.basics import (
    i32,
    p_u8,
    p_u32,
    resized,
    u8,
    u8x256,
    u32,
    u32x256,
    zeroed,
)
from cython.cimports.libc.stdlib import free

MOST_ITEMS = declare(cython.const[u32], 254)
WORK_A_TURN = declare(cython.const[u32], 1 << 20)


@cython.final
@cython.cclass
class Covers:
    """Yields lists of the parts' indexes, and an empty list now and then so that it can be stopped.

    The parts come sorted by their least item. Each step takes one that has the least item still
    left, and none before the last taken, so each cover comes once.
    """

    kinds: u32
    left: u8x256  # by item
    left_count: u32
    most: u32
    rows: p_u8  # by part: how many of each item, then its size, then its least item
    fitting: p_u32  # for each depth in turn, the parts that still fit
    at: u32x256  # by depth: the place in `fitting` of the part that is taken, or is next
    ends: u32x256
    depth: i32

    def __init__(self, whole: bytes, parts: list[bytes], most: u32) -> None:
        if not 0 < len(whole) <= MOST_ITEMS or not all(parts):
            raise ValueError("nothing to cover, or too much")
        self.kinds, self.left_count, self.most = max(whole) + 1, len(whole), most
        for item in whole:
            self.left[item] += 1
        self.rows = cast(p_u8, zeroed(len(parts), self.kinds + 2))
        self.fitting = cast(p_u32, zeroed(len(parts), sizeof(u32)))
        part: bytes
        for index, part in enumerate(parts):
            row = self.row(index)
            if len(part) > len(whole) or max(part) >= self.kinds:
                continue
            for item in part:
                row[item] += 1
            row[self.kinds], row[self.kinds + 1] = len(part), min(part)
            self.fitting[self.ends[0]] = index
            self.ends[0] += self.fits(row, most)

    def __dealloc__(self) -> None:
        free(self.rows)
        free(self.fitting)

    def __iter__(self) -> "Covers":
        return self

    def __next__(self) -> list[int]:
        work: size_t = 0
        while work < WORK_A_TURN:
            work += 1
            if self.has_next_part():
                self.take(self.fitting[self.at[self.depth]], 1)
                is_covered: bint = self.left_count == 0
                work += self.descend()
                if is_covered:
                    return [self.fitting[self.at[depth]] for depth in range(self.depth)]
            elif self.depth:
                self.depth -= 1
                self.take(self.fitting[self.at[self.depth]], -1)
                self.at[self.depth] += 1
            else:
                raise StopIteration
        return []

    @cython.cfunc
    @cython.exceptval(check=False)
    def row(self, part: size_t) -> p_u8:
        return cython.address(self.rows[part * (self.kinds + 2)])

    @cython.cfunc
    @cython.exceptval(check=False)
    def fits(self, row: p_u8, parts_left: u32) -> bint:
        if parts_left <= 1 and (not parts_left or row[self.kinds] != self.left_count):
            return False
        is_over: u8 = 0
        for item in range(self.kinds):
            is_over |= row[item] > self.left[item]
        return not is_over

    @cython.cfunc
    @cython.exceptval(check=False)
    def has_next_part(self) -> bint:
        if self.at[self.depth] == self.ends[self.depth]:
            return False
        least: u32 = 0
        while not self.left[least]:  # a part fits, so something is left
            least += 1
        return self.row(self.fitting[self.at[self.depth]])[self.kinds + 1] == least

    @cython.cfunc
    @cython.exceptval(check=False)
    def take(self, part: u32, times: i32) -> cython.void:
        row = self.row(part)
        for item in range(self.kinds):
            self.left[item] -= times * row[item]
        self.left_count -= times * row[self.kinds]

    @cython.cfunc
    def descend(self) -> size_t:
        """List the parts that fit one depth further, and tell how many were tried."""
        first, end = self.at[self.depth], self.ends[self.depth]
        self.fitting = cast(p_u32, resized(self.fitting, 2 * cast(size_t, end), sizeof(u32)))
        self.depth += 1
        parts_left: u32 = self.most - self.depth
        longest: u32 = 0
        kept = end
        for place in range(first, end if self.left_count else first):
            row = self.row(self.fitting[place])
            if self.fits(row, parts_left):
                self.fitting[kept] = self.fitting[place]
                kept += 1
                longest = max(longest, row[self.kinds])
        can_finish: bint = longest * parts_left >= self.left_count
        self.at[self.depth], self.ends[self.depth] = end, kept if can_finish else end
        return end - first
