"""The search for the tree with the fewest guesses in total, by branch and bound.

A guess is given up as soon as the lower bounds of its parts reach the best total so far. Bounds
are raised in stages, cheapest first. With a width, only the best-rated guesses are tried.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    items,
    p_i32,
    p_u8,
    p_u16,
    p_u32,
    p_u64,
    scramble,
    u8,
    u16,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.solver.guessing._kernels.hard import HardRule
from cython.cimports.solver.guessing._kernels.rating import (
    ESTIMATE,
    NO_GUESS,
    Part,
    Rater,
    floor_of,
)
from cython.cimports.solver.guessing._kernels.search import (
    BY_PROBE,
    BY_SEARCH,
    BY_TARGETS,
    MOST_TURNS,
    NEVER,
    WIDEST,
    Entry,
    Level,
)
from cython.cimports.solver.guessing._kernels.table import BLOCK, WIN, Table

MAX_GUESSES = MOST_TURNS
MAX_WIDTH = WIDEST
UNBOUNDED = NEVER
FEW_TARGETS, SMALL_BITS, LARGE_BITS = 500, 16, 22  # to size the transposition table
WIDTH_SHIFT = declare(cython.const[i32], 40)  # in a key, above the turns and any target
TURNS_SHIFT = declare(cython.const[i32], 20)
FIRST_TRIES = declare(cython.const[i32], 8)  # an exact search sorts only this many guesses
BOOST = declare(cython.const[i32], 600)
RULED_OUT = declare(cython.const[u64], 0x7FFFFFFFFFFFFFFF)

# A guess, whether it may be the target, and the plan for each part, under its first target.
Plan: TypeAlias = "tuple[int, bool, dict[int, Plan]]"


@cython.final
@cython.cclass
class Search(Rater):
    """One thread's search. A width of 0 is exact; with a plain metric it is greedy."""

    hard: HardRule
    symmetries: p_u32  # permutations of the guesses that leave the game as it is
    symmetry_count: size_t
    symmetry_owner: object
    whole: Part
    turns: i32
    levels: pointer[Level]
    entries: pointer[Entry]  # the transposition table
    entry_mask: u64
    sizes: p_i32  # by reply; zero between uses
    is_member: p_u8
    width = declare(i32, visibility="public")
    is_stopped = declare(bint, visibility="public")

    def __init__(
        self, table: Table, metric: i32, mode: str, turns: i32, symmetries: Sequence[int]
    ) -> None:
        Rater.__init__(self, table, metric, mode == "consistent")
        if not 0 < turns <= MOST_TURNS or len(symmetries) % table.guess_count:
            raise ValueError("bad number of turns, or bad symmetries")
        self.hard = HardRule(table) if mode == "hard" else cast(HardRule, None)
        self.symmetries = cast(p_u32, items(symmetries, sizeof(u32)))
        self.symmetry_count, self.symmetry_owner = len(symmetries) // table.guess_count, symmetries
        self.turns = turns
        self.width = 1
        self.levels = cast(pointer[Level], zeroed(turns + 2, sizeof(Level)))
        self.entry_mask = bit(LARGE_BITS if table.target_count > FEW_TARGETS else SMALL_BITS) - 1
        self.entries = cast(pointer[Entry], zeroed(self.entry_mask + 1, sizeof(Entry)))
        self.sizes = cast(p_i32, zeroed(table.kinds, sizeof(i32)))
        self.is_member = cast(p_u8, zeroed(table.guess_count, sizeof(u8)))
        self.prepare(turns + 1)
        top = address(self.levels[turns + 1])
        for target in range(table.target_count):
            top.targets[target] = target
        self.whole = Part(top.targets, table.target_count, 0, NO_GUESS, 0, top.legal)
        if self.hard is not None:
            self.hard.allow_all(top.legal)

    def __dealloc__(self) -> None:
        for turns in range(self.turns + 2 if self.levels else 0):
            level = address(self.levels[turns])
            free(level.targets)
            free(level.parts)
            free(level.legal)
            free(level.guesses)
            free(level.ratings)
            free(level.shortlist)
        free(self.levels)
        free(self.entries)
        free(self.sizes)
        free(self.is_member)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def prepare(self, turns: i32) -> i32:
        level = address(self.levels[turns])
        if not level.shortlist:
            level.targets = cast(p_u16, zeroed(self.table.target_count, sizeof(u16)))
            level.parts = cast(pointer[Part], zeroed(self.table.branching + 1, sizeof(Part)))
            if self.hard is not None:
                words: size_t = self.hard.size * (self.table.branching + 1)
                level.legal = cast(p_u64, zeroed(words, sizeof(u64)))
            level.guesses = cast(p_u32, zeroed(self.table.stride, sizeof(u32)))
            level.ratings = cast(p_u64, zeroed(self.table.stride, sizeof(u64)))
            level.shortlist = cast(p_i32, zeroed(WIDEST, sizeof(i32)))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def split(self, whole: pointer[Part], guess: i32, turns: i32) -> i32:
        """Put the parts that a guess leaves, smallest first, in this level. Give their number."""
        self.prepare(turns)
        level = address(self.levels[turns])
        column, stride = address(self.table.cells[guess]), self.table.stride
        count: i32 = 0
        for i in range(whole.count):
            reply = column[whole.targets[i] * stride]
            level.parts[count].guess = reply
            count += reply != WIN and self.sizes[reply] == 0
            self.sizes[reply] += 1
        start: i32 = 0
        for i in range(count):
            reply = level.parts[i].guess
            size = self.sizes[reply]
            targets = address(level.targets[start])
            part = Part(targets, size, self.floors[size], NO_GUESS, 0, cython.NULL)
            self.sizes[reply] = start
            start += size
            j = i
            while j > 0 and level.parts[j - 1].count > size:
                level.parts[j] = level.parts[j - 1]
                j -= 1
            level.parts[j] = part
        self.sizes[WIN] = start
        for i in range(whole.count):
            reply = column[whole.targets[i] * stride]
            level.targets[self.sizes[reply]] = whole.targets[i]
            self.sizes[reply] += 1
        for i in range(count):
            self.sizes[column[level.parts[i].targets[0] * stride]] = 0
        self.sizes[WIN] = 0
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def identify(self, whole: pointer[Part], guess: i32, turns: i32, index: i32) -> void:
        """Work out a part's allowed guesses, and a key for all that its total depends on."""
        level = address(self.levels[turns])
        part = address(level.parts[index])
        # No tree is deeper than it has targets, so more turns than that make no difference.
        turns_left: u64 = min(turns - 1, part.count)
        part.key = scramble(cast(u64, self.width + 1) << WIDTH_SHIFT | turns_left << TURNS_SHIFT)
        for i in range(part.count):
            part.key += scramble(part.targets[i] + 1)
        if self.hard is not None:
            part.legal = address(level.legal[index * self.hard.size])
            part.key += self.hard.narrow(part.legal, whole.legal, guess, part.targets[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def attempt(self, whole: pointer[Part], guess: i32, turns: i32, limit: i32) -> i32:
        """The total with this guess first if that is below `limit`, or else a lower bound."""
        count = self.split(whole, guess, turns)
        parts = self.levels[turns].parts
        if self.is_stopped or (count == 1 and parts[0].count == whole.count):
            return NEVER
        total = whole.count
        for i in range(count):
            total += parts[i].total
        for effort in range(BY_SEARCH + 1):
            for i in range(count):
                if total >= limit:
                    return min(total, NEVER)
                if parts[i].guess == NO_GUESS:
                    if effort == BY_PROBE:
                        self.identify(whole, guess, turns, i)
                    total -= parts[i].total
                    self.refine(address(parts[i]), turns - 1, effort, limit - total)
                    total += parts[i].total
        return min(total, NEVER)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def refine(self, part: pointer[Part], turns: i32, effort: i32, limit: i32) -> i32:
        # 1. Try the targets themselves as guesses.
        if effort == BY_TARGETS:
            self.try_targets(part, turns)
            return 0
        # 2. Probe the transposition table.
        entry = address(self.entries[part.key & self.entry_mask])
        if entry.key == part.key:
            part.total, part.guess = entry.total, entry.guess
            if part.guess != NO_GUESS or part.total >= limit or effort != BY_SEARCH:
                return 0
        if effort == BY_PROBE:
            return 0
        # 3. Bound the total by looking one guess ahead.
        self.prepare(turns)
        level = address(self.levels[turns])
        count = self.rate(part, level.guesses, level.ratings)
        least: i32 = NEVER
        for i in range(count):
            least = min(least, floor_of(level.ratings[i]))
        part.total = max(part.total, part.count + least)
        # No target does better than 2n, so a guess that tells them all apart is best.
        for i in range(count if least == part.count else 0):
            guess = level.guesses[i]
            if floor_of(level.ratings[i]) == least and not self.count_clashes(part, guess, 0):
                part.guess = guess
                break
        # 4. Search the guesses, and store the result.
        if part.guess == NO_GUESS and turns == 2:
            part.total = NEVER
        elif part.guess == NO_GUESS and effort == BY_SEARCH and part.total < limit:
            self.try_guesses(part, turns, count, limit)
        if not self.is_stopped:
            entry[0] = Entry(part.key, part.total, part.guess)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_targets(self, part: pointer[Part], turns: i32) -> void:
        """Only a target that tells the rest apart gives 2n - 1. One that leaves a pair gives 2n."""
        if turns < min(part.count, 2):
            part.total = NEVER
        elif part.count <= 2:
            part.guess = part.targets[0]
        elif part.count <= self.table.branching + 2:
            spare_turn: bint = turns > 2 and self.metric == ESTIMATE
            part.total = max(part.total, 2 * part.count)
            for i in range(part.count):
                clashes = self.count_clashes(
                    part, part.targets[i], spare_turn and part.guess == NO_GUESS
                )
                if clashes == 0:
                    part.total, part.guess = 2 * part.count - 1, part.targets[i]
                    return
                if clashes == 1 and spare_turn and part.guess == NO_GUESS:
                    part.guess = part.targets[i]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_clashes(self, part: pointer[Part], guess: i32, allowed: i32) -> i32:
        """How many targets repeat an earlier one's reply, counted only to just past `allowed`."""
        column, stride = address(self.table.cells[guess]), self.table.stride
        clashes: i32 = 0
        seen: i32 = 0
        while seen < part.count and clashes <= allowed:
            reply = column[part.targets[seen] * stride]
            clashes += self.sizes[reply]
            self.sizes[reply] = 1
            seen += 1
        for i in range(seen):
            self.sizes[column[part.targets[i] * stride]] = 0
        return clashes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def try_guesses(self, part: pointer[Part], turns: i32, count: i32, limit: i32) -> i32:
        level = address(self.levels[turns])
        listed = self.shortlist(part, level, count)
        nearest: i32 = NEVER
        for i in range(listed + (count if self.width == 0 else 0)):
            index = level.shortlist[i] if i < listed else i - listed
            if self.is_stopped:
                break
            if level.ratings[index] == RULED_OUT:
                continue
            total = part.count + floor_of(level.ratings[index])
            level.ratings[index] = RULED_OUT
            if total < limit:
                total = self.attempt(part, level.guesses[index], turns, limit)
            nearest = min(nearest, total)
            if total < limit:
                limit, part.guess = total, level.guesses[index]
                if total == part.total:
                    break
        part.total = max(part.total, nearest)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shortlist(self, part: pointer[Part], level: pointer[Level], count: i32) -> i32:
        """List the best-rated guesses, best first, and give their number."""
        # With few replies the ratings of a small part say little, and trying more is cheap.
        boost = BOOST // max(self.table.branching, 6) if self.metric == ESTIMATE else 0
        if self.symmetry_count:
            self.rule_out_mirrors(part, level, count)
        room = min(self.width + self.width * boost // part.count, WIDEST)
        room = room if self.width > 0 else FIRST_TRIES
        listed: i32 = 0
        worst = RULED_OUT
        for index in range(count):
            rating = level.ratings[index]
            if self.metric != ESTIMATE:  # greedy ties go by list order, not by floor
                level.ratings[index] = rating = rating - floor_of(rating)
            if rating < worst:
                listed = min(listed + 1, room)
                i = listed - 1
                while i > 0 and level.ratings[level.shortlist[i - 1]] > rating:
                    level.shortlist[i] = level.shortlist[i - 1]
                    i -= 1
                level.shortlist[i] = index
                if listed == room:
                    worst = level.ratings[level.shortlist[room - 1]]
        return listed

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rule_out_mirrors(self, part: pointer[Part], level: pointer[Level], count: i32) -> void:
        """A symmetry that keeps these targets makes a guess as good as its image: try the first."""
        for i in range(part.count):
            self.is_member[part.targets[i]] = True
        for number in range(self.symmetry_count):
            image = address(self.symmetries[number * self.table.guess_count])
            kept: i32 = 0
            while kept < part.count and self.is_member[image[part.targets[kept]]]:
                kept += 1
            for i in range(count if kept == part.count else 0):
                if image[level.guesses[i]] < level.guesses[i]:
                    level.ratings[i] = RULED_OUT
        for i in range(part.count):
            self.is_member[part.targets[i]] = False

    @cython.cfunc
    def plan(self, whole: pointer[Part], guess: i32, turns: i32, only: i32) -> Plan | None:
        """The best tree below a guess, or only below one part. None if stopped or impossible."""
        branches = {}
        for i in range(self.split(whole, guess, turns)):
            if only in (i, -1):
                part = address(self.levels[turns].parts[i])
                self.identify(whole, guess, turns, i)
                with cython.nogil:
                    self.settle(part, turns - 1)
                if part.guess == NO_GUESS or self.is_stopped:
                    return None
                branch = self.plan(part, part.guess, turns - 1, -1)
                if branch is None:
                    return None
                branches[part.targets[0]] = branch
        may_win = guess in [whole.targets[i] for i in range(whole.count)]
        return guess, may_win, branches

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def settle(self, part: pointer[Part], turns: i32) -> i32:
        self.try_targets(part, turns)
        if part.guess != NO_GUESS or part.total >= NEVER:
            return 0
        if self.metric == ESTIMATE:
            return self.refine(part, turns, BY_SEARCH, NEVER)
        self.prepare(turns)
        level = address(self.levels[turns])
        self.shortlist(part, level, self.rate(part, level.guesses, level.ratings))
        part.guess = level.guesses[level.shortlist[0]]
        return 0

    def openers(self) -> list[tuple[int, int]]:
        """Each first guess worth trying, best-rated first, with a lower bound on its total."""
        self.prepare(self.turns)
        level = address(self.levels[self.turns])
        count = self.whole.count if self.only_targets else self.table.guess_count
        with cython.nogil:
            for block in range((count + BLOCK - 1) // BLOCK):
                if self.is_stopped:
                    break
                start = block * BLOCK
                self.rate_block(address(self.whole), start, address(level.ratings[start]))
            for guess in range(count):
                level.guesses[guess] = guess
                level.ratings[guess] -= self.bonus if guess < self.whole.count else 0
            self.shortlist(address(self.whole), level, count)
        rated = sorted([(level.ratings[i], level.guesses[i]) for i in range(count)])
        return [(g, self.whole.count + floor_of(r)) for r, g in rated if r != RULED_OUT]

    def part_count(self, guess: u32) -> int:
        return self.split(address(self.whole), self.checked(guess), self.turns)

    def tree(self, guess: u32, *, only: i32 = -1) -> Plan | None:
        """The best tree with this opener, or just the branch for one of its parts."""
        return self.plan(address(self.whole), self.checked(guess), self.turns, only)

    def beats(self, guess: u32, limit: i32) -> bool:
        """Whether some tree with this opener has a total below the limit."""
        opener = self.checked(guess)
        with cython.nogil:
            total = self.attempt(address(self.whole), opener, self.turns, limit)
        return total < limit

    @cython.cfunc
    def checked(self, guess: u32) -> i32:
        if guess >= cast(u32, self.table.guess_count):
            raise IndexError(guess)
        return guess
