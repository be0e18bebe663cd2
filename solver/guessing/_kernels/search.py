"""The search for the tree with the fewest guesses in total, by branch and bound.

A guess is given up as soon as the lower bounds of its parts reach the best total so far. Bounds
are raised in stages, cheapest first. With a width, only the best-rated guesses are tried.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import cython
from cython import address, bint, cast, declare, pointer, size_t, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    bit,
    i32,
    i64,
    items,
    p_i32,
    p_i64,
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
    WIDEST,
    Entry,
    Level,
)
from cython.cimports.solver.guessing._kernels.table import BLOCK, WIN, Table
from cython.cimports.solver.guessing._kernels.weighing import Weigher, never

MAX_GUESSES = MOST_TURNS
MAX_WIDTH = WIDEST
UNBOUNDED = never()
FEW_TARGETS, SMALL_BITS, LARGE_BITS = 500, 16, 22  # to size the transposition table
WIDTH_SHIFT = declare(cython.const[i32], 40)  # in a key, above the turns and any target
DEPTH_SHIFT = declare(cython.const[i32], 30)
TURNS_SHIFT = declare(cython.const[i32], 20)
FIRST_TRIES = declare(cython.const[i32], 8)  # an exact search sorts only this many guesses
BOOST = declare(cython.const[i32], 600)
RULED_OUT = declare(cython.const[u64], 0x7FFFFFFFFFFFFFFF)

# A guess, whether it may be the target, and the plan for each part, under its first target.
Plan: TypeAlias = "tuple[int, bool, dict[int, Plan]]"


@cython.final
@cython.cclass
class Search(Rater):
    """One thread's search. A width of 0 is exact; with a plain metric it is greedy.

    With a `depth` it looks only so many guesses ahead, and takes bounds there for totals. It then
    has no trees to give, nor has it with a `loss`, which lets a game be lost at that price.
    """

    hard: HardRule
    weigher: Weigher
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
    depth = declare(i32, visibility="public")

    def __init__(
        self,
        table: Table,
        metric: i32,
        mode: str,
        turns: i32,
        symmetries: Sequence[int],
        weights: Sequence[int] | None = None,
        function: Callable[[tuple[int, ...]], Any] | None = None,
        loss: i64 = 0,
    ) -> None:
        Rater.__init__(self, table, metric, mode == "consistent")
        if not 0 < turns <= MOST_TURNS or len(symmetries) % table.guess_count:
            raise ValueError("bad number of turns, or bad symmetries")
        self.hard = HardRule(table) if mode == "hard" else cast(HardRule, None)
        self.weigher = Weigher(self, weights, function, loss) if weights else cast(Weigher, None)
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
        count = table.target_count
        order = sorted(range(count), key=weights.__getitem__, reverse=True) if weights else None
        for i in range(count):
            top.targets[i] = order[i] if order else i
        self.whole = Part(top.targets, count, NO_GUESS, count, self.floors[count], 0, top.legal)
        if self.weigher is not None:
            self.weigher.weigh(address(self.whole))
        if self.hard is not None:
            self.hard.allow_all(top.legal)

    def __dealloc__(self) -> None:
        for turns in range(self.turns + 2 if self.levels else 0):
            level = address(self.levels[turns])
            free(level.targets)
            free(level.parts)
            free(level.legal)
            free(level.rated.guesses)
            free(level.rated.ratings)
            free(level.rated.floors)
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
            level.rated.guesses = cast(p_u32, zeroed(self.table.stride, sizeof(u32)))
            level.rated.ratings = cast(p_u64, zeroed(self.table.stride + 1, sizeof(u64)))
            if self.weigher is not None:
                level.rated.floors = cast(p_i64, zeroed(self.table.stride, sizeof(i64)))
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
            part = Part(targets, size, NO_GUESS, size, self.floors[size], 0, cython.NULL)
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
            if self.weigher is not None:
                self.weigher.weigh(address(level.parts[i]))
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
        depth_left: u64 = self.depth - self.turns + turns if self.depth else 0
        effort = cast(u64, self.width + 1) << WIDTH_SHIFT | depth_left << DEPTH_SHIFT
        part.key = scramble(effort | turns_left << TURNS_SHIFT)
        for i in range(part.count):
            part.key += scramble(part.targets[i] + 1)
        if self.hard is not None:
            part.legal = address(level.legal[index * self.hard.size])
            part.key += self.hard.narrow(part.legal, whole.legal, guess, part.targets[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def attempt(self, whole: pointer[Part], guess: i32, turns: i32, limit: i64) -> i64:
        """The total with this guess first if that is below `limit`, or else a lower bound."""
        count = self.split(whole, guess, turns)
        parts = self.levels[turns].parts
        if self.is_stopped or (count == 1 and parts[0].count == whole.count):
            return never()
        total = whole.weight
        for i in range(count):
            total += parts[i].total
        for effort in range(BY_SEARCH + 1):
            for i in range(count):
                if total >= limit:
                    return min(total, never())
                if parts[i].guess == NO_GUESS:
                    if effort == BY_PROBE:
                        self.identify(whole, guess, turns, i)
                    total -= parts[i].total
                    self.refine(address(parts[i]), turns - 1, effort, limit - total)
                    total += parts[i].total
        return min(total, never())

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def refine(self, part: pointer[Part], turns: i32, effort: i32, limit: i64) -> i32:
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
        count = self.rate_all(part, turns)
        least = least_floor(level, count)
        part.total = max(part.total, part.weight + least)
        # A floor is exact for the last guess but one, and for a guess that tells all apart.
        is_exact: bint = turns == 2 and self.weigher is not None and least < never()
        for i in range(count if is_exact or least <= part.weight else 0):
            guess = level.rated.guesses[i]
            if floor_at(level, i) == least and (is_exact or not self.count_clashes(part, guess, 0)):
                part.guess = guess
                break
        # 4. Search the guesses, and store the result.
        if part.guess == NO_GUESS and turns == 2:
            part.total = never()
        elif part.guess == NO_GUESS and self.depth and self.turns - turns + 1 >= self.depth:
            part.guess = part.targets[0]
        elif part.guess == NO_GUESS and effort == BY_SEARCH and part.total < limit:
            self.try_guesses(part, turns, count, limit)
        if not self.is_stopped:
            entry[0] = Entry(part.key, part.total, part.guess)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def rate_all(self, part: pointer[Part], turns: i32) -> i32:
        rated = address(self.levels[turns].rated)
        if self.weigher is not None:
            return self.weigher.rate(part, rated, turns == 2, False)
        return self.rate(part, rated.guesses, rated.ratings)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_targets(self, part: pointer[Part], turns: i32) -> void:
        """Only a target that tells the rest apart gives 2n - 1. One that leaves a pair gives 2n."""
        if self.weigher is not None:
            self.weigher.try_targets(part, turns)
        elif turns < min(part.count, 2):
            part.total = never()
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
    def try_guesses(self, part: pointer[Part], turns: i32, count: i32, limit: i64) -> i32:
        level = address(self.levels[turns])
        # With few replies the ratings of a small part say little, and trying more is cheap.
        boost = BOOST // max(self.table.branching, 6)
        room = min(self.width + self.width * boost // part.count, WIDEST)
        listed = self.shortlist(part, level, count, room if self.width > 0 else FIRST_TRIES)
        nearest = never()
        for i in range(listed + (count if self.width == 0 else 0)):
            index = level.shortlist[i] if i < listed else i - listed
            if self.is_stopped:
                break
            if level.rated.ratings[index] == RULED_OUT:
                continue
            total = part.weight + floor_at(level, index)
            level.rated.ratings[index] = RULED_OUT
            if total < limit:
                total = self.attempt(part, level.rated.guesses[index], turns, limit)
            nearest = min(nearest, total)
            if total < limit:
                limit, part.guess = total, level.rated.guesses[index]
                if total == part.total:
                    break
        part.total = max(part.total, nearest)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shortlist(self, part: pointer[Part], level: pointer[Level], count: i32, room: i32) -> i32:
        """List the best-rated guesses, best first, and give their number."""
        if self.symmetry_count:
            self.rule_out_mirrors(part, level, count)
        listed: i32 = 0
        worst = RULED_OUT
        for index in range(count):
            rating = level.rated.ratings[index]
            if self.metric != ESTIMATE and self.weigher is None:  # Greedy ties go by list order.
                level.rated.ratings[index] = rating = rating - floor_of(rating)
            if rating < worst:
                listed = min(listed + 1, room)
                i = listed - 1
                while i > 0 and level.rated.ratings[level.shortlist[i - 1]] > rating:
                    level.shortlist[i] = level.shortlist[i - 1]
                    i -= 1
                level.shortlist[i] = index
                if listed == room:
                    worst = level.rated.ratings[level.shortlist[room - 1]]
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
                if image[level.rated.guesses[i]] < level.rated.guesses[i]:
                    level.rated.ratings[i] = RULED_OUT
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
        if part.guess != NO_GUESS or part.total >= never():
            return 0
        if self.metric == ESTIMATE:
            return self.refine(part, turns, BY_SEARCH, never())
        self.prepare(turns)
        level = address(self.levels[turns])
        self.shortlist(part, level, self.rate_all(part, turns), 1)
        part.guess = level.rated.guesses[level.shortlist[0]]
        return 0

    def openers(self, *, lists_all: bint = False) -> list[tuple[int, int]]:
        """Each first guess worth trying, best-rated first, with a lower bound on its total."""
        self.prepare(self.turns)
        level, whole = address(self.levels[self.turns]), address(self.whole)
        rated = address(level.rated)
        count = whole.count if self.only_targets else self.table.guess_count
        with cython.nogil:
            if self.weigher is not None:
                count = self.weigher.rate(whole, rated, self.turns == 2, lists_all)
            else:
                for block in range((count + BLOCK - 1) // BLOCK):
                    if not self.is_stopped:
                        start = block * BLOCK
                        self.rate_block(whole, start, address(rated.ratings[start]))
                for guess in range(count):
                    rated.guesses[guess] = guess
                    rated.ratings[guess] -= self.bonus if guess < whole.count else 0
            self.shortlist(whole, level, count, 1)
        order = sorted([(rated.ratings[i], i) for i in range(count)])
        return [
            (rated.guesses[i], whole.weight + floor_at(level, i))
            for rating, i in order
            if rating != RULED_OUT
        ]

    def part_count(self, guess: u32) -> int:
        return self.split(address(self.whole), self.checked(guess), self.turns)

    def tree(self, guess: u32, *, only: i32 = -1) -> Plan | None:
        """The best tree with this opener, or just the branch for one of its parts."""
        return self.plan(address(self.whole), self.checked(guess), self.turns, only)

    def total(self, guess: u32, limit: i64) -> int:
        """The best total with this opener if that is below the limit, or else a lower bound."""
        opener = self.checked(guess)
        with cython.nogil:
            total = self.attempt(address(self.whole), opener, self.turns, limit)
        return total

    def better_branch(
        self, path: Sequence[tuple[int, int]], start: i32, stop: i32, limit: i64
    ) -> Plan | None:
        """A plan with a total below the limit, for the part that a path leads to.

        Each step of the path is a guess, and a target that tells which reply it gets. Unless the
        search is exact, the plan opens with a guess whose rating ranks from `start` to `stop`.
        """
        if not 0 <= start < stop <= WIDEST:
            raise IndexError(stop)
        part, turns = self.whole, self.turns
        part.key = scramble(self.width + 1)
        for guess, target in path:
            whole, index = part, self.part_with(address(part), self.checked(guess), turns, target)
            self.identify(address(whole), guess, turns, index)
            part = self.levels[turns].parts[index]
            turns -= 1
        with cython.nogil:
            self.try_targets(address(part), turns)
            if part.guess == NO_GUESS and part.total < limit:
                if self.width == 0:
                    self.refine(address(part), turns, BY_SEARCH, limit)
                else:
                    self.try_ranks(address(part), turns, start, stop, limit)
        if part.guess == NO_GUESS or part.total >= limit or self.is_stopped:
            return None
        return self.plan(address(part), part.guess, turns, -1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def try_ranks(self, part: pointer[Part], turns: i32, start: i32, stop: i32, limit: i64) -> i32:
        self.prepare(turns)
        level = address(self.levels[turns])
        for rank in range(start, self.shortlist(part, level, self.rate_all(part, turns), stop)):
            index = level.shortlist[rank]
            if part.weight + floor_at(level, index) < limit and not self.is_stopped:
                total = self.attempt(part, level.rated.guesses[index], turns, limit)
                if total < limit:
                    limit = part.total = total
                    part.guess = level.rated.guesses[index]
        return 0

    @cython.cfunc
    def part_with(self, whole: pointer[Part], guess: i32, turns: i32, target: i32) -> i32:
        for i in range(self.split(whole, guess, turns) if turns > 1 else 0):
            part = address(self.levels[turns].parts[i])
            for j in range(part.count):
                if part.targets[j] == target:
                    return i
        raise IndexError(target)

    @cython.cfunc
    def checked(self, guess: u32) -> i32:
        if guess >= cast(u32, self.table.guess_count):
            raise IndexError(guess)
        return guess


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def floor_at(level: pointer[Level], index: i32) -> i64:
    rated = address(level.rated)
    return rated.floors[index] if rated.floors else floor_of(rated.ratings[index])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def least_floor(level: pointer[Level], count: i32) -> i64:
    rated = address(level.rated)
    if rated.floors:
        least = never()
        for i in range(count):
            least = min(least, rated.floors[i])
        return least
    least_packed = floor_of(RULED_OUT)  # In 32 bits, this loop compiles to vector code.
    for i in range(count):
        least_packed = min(least_packed, floor_of(rated.ratings[i]))
    return least_packed
