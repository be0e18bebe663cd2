"""The reply to every guess for every target, as small numbers.

A row is a target, so that a search can read many guesses at once. The targets are the first
guesses. Numbers are only ever compared within one guess's column.
"""

from collections.abc import Sequence

import cython
from cython import address, bint, cast, declare, size_t, sizeof, void
from cython.cimports.lexicon._kernels.basics import (
    i32,
    items,
    p_u8,
    p_u16,
    p_u64,
    scramble,
    u8,
    u8x256,
    u8x2048,
    u16,
    u16x2048,
    u32,
    u64,
    zeroed,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.solver.guessing._kernels.table import BLOCK, LONGEST

from lexicon._tables import large_memory

GREEN = declare(cython.const[u32], 2)
SHORT_WORDLE = declare(cython.const[i32], 6)  # up to here, replies are few enough as they are
CHUNK = declare(cython.const[i32], 256)
BIAS = declare(cython.const[u8], 64)
MAX_LENGTH = LONGEST
MAX_TARGETS = 65_000


@cython.final
@cython.cclass
class Table:
    def __init__(self, target_count: i32, guess_count: i32) -> None:
        if not 0 < target_count <= min(guess_count, MAX_TARGETS):
            raise ValueError("there must be targets, and all of them guesses")
        self.target_count = target_count
        self.guess_count = guess_count
        self.stride = (guess_count + BLOCK - 1) // BLOCK * BLOCK
        self.memory = large_memory((self.stride * target_count + CHUNK) * sizeof(u16))
        self.cells = cast(p_u16, items(self.memory, 1))
        self.letters = cast(p_u16, cython.NULL)
        self.kinds = 2
        self.branching = 0
        self.is_stopped = False
        self.seen_room = 256
        while self.seen_room < 2 * cast(size_t, target_count):
            self.seen_room *= 2
        self.seen = cast(p_u64, zeroed(self.seen_room, sizeof(u64)))
        self.numbers = cast(p_u16, zeroed(self.seen_room, sizeof(u16)))

    def __dealloc__(self) -> None:
        free(self.letters)
        free(self.seen)
        free(self.numbers)

    def set_words(self, words: Sequence[str]) -> i32:
        """Number the letters of the guesses, which are all of one length."""
        self.length = len(words[0])
        if len(words) != self.guess_count or self.length > LONGEST or self.letters:
            raise ValueError("the words do not fit the table")
        self.letters = cast(p_u16, zeroed(len(words) * self.length, sizeof(u16)))
        numbers: dict[str, int] = {}
        for guess, word in enumerate(words):
            for i in range(self.length):
                self.letters[guess * self.length + i] = numbers.setdefault(word[i], len(numbers))
        self.letter_count = len(numbers)
        return 0

    def set_column(self, guess: i32, replies: p_u64) -> void:
        memset(self.numbers, 0, self.seen_room * sizeof(u16))
        count: i32 = 0
        for target in range(self.target_count):
            if target == guess:
                continue
            slot: size_t = scramble(replies[target]) & (self.seen_room - 1)
            while self.numbers[slot] and self.seen[slot] != replies[target]:
                slot = (slot + 1) & (self.seen_room - 1)
            if not self.numbers[slot]:
                count += 1
                self.numbers[slot] = count
                self.seen[slot] = replies[target]
            self.cells[target * self.stride + guess] = self.numbers[slot]
        self.kinds = max(self.kinds, count + 1)
        self.branching = max(self.branching, count)

    def set_replies(self, guess: i32, replies: list[int]) -> None:
        """Fill in one guess from a number for each target; equal numbers are equal replies."""
        if not 0 <= guess < self.guess_count or len(replies) != self.target_count:
            raise ValueError("the replies do not fit the table")
        column = cast(p_u64, zeroed(self.target_count, sizeof(u64)))
        try:
            for target in range(self.target_count):
                column[target] = replies[target]
            self.set_column(guess, column)
        finally:
            free(column)

    def fill_wordle(self, words: list[str]) -> None:
        self.set_words(words)
        if self.length > SHORT_WORDLE or self.letter_count > 256:
            fill_columns(self, True, 0)
        else:
            with cython.nogil:
                fill_wordle_rows(self)

    def fill_pegs(self, words: list[str], *, places_count: bint) -> None:
        """The letters in common and, if `places_count`, how many of those are in place."""
        self.set_words(words)
        fill_columns(self, False, places_count)


def wordle_reply(guess: p_u16, target: p_u16, length: i32, spare: p_u8) -> u64:
    """The marks in base 3, the first lowest. `spare` is a zero for each letter, and stays so."""
    for i in range(length):
        spare[target[i]] += guess[i] != target[i]
    reply: u64 = 0
    weight: u64 = 1
    for i in range(length):
        is_green: u8 = guess[i] == target[i]
        is_yellow: u8 = (spare[guess[i]] > 0) & (1 - is_green)
        spare[guess[i]] -= is_yellow
        reply += weight * (GREEN * is_green + is_yellow)
        weight *= 3
    for i in range(length):
        spare[target[i]] = 0
    return reply


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def peg_reply(guess: p_u16, target: p_u16, length: i32, spare: p_u8, places_count: bint) -> u64:
    in_place: u64 = 0
    in_common: u64 = 0
    for i in range(length):
        spare[target[i]] += 1
        in_place += guess[i] == target[i]
    for i in range(length):
        is_there: u8 = spare[guess[i]] > 0
        spare[guess[i]] -= is_there
        in_common += is_there
    for i in range(length):
        spare[target[i]] = 0
    return in_place * places_count * (LONGEST + 1) + in_common


@cython.cfunc
def fill_columns(table: Table, is_wordle: bint, places_count: bint) -> None:
    length = table.length
    replies = cast(p_u64, zeroed(table.target_count + table.letter_count, sizeof(u64)))
    spare = cast(p_u8, address(replies[table.target_count]))
    with cython.nogil:
        for guess in range(table.guess_count):
            if table.is_stopped:
                break
            word = address(table.letters[guess * length])
            for target in range(table.target_count):
                other = address(table.letters[target * length])
                if is_wordle:
                    replies[target] = wordle_reply(word, other, length, spare)
                else:
                    replies[target] = peg_reply(word, other, length, spare, places_count)
            table.set_column(guess, replies)
    free(replies)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_wordle_rows(table: Table) -> void:
    """The same marks as `wordle_reply`, in loops over many guesses that compile to vector code."""
    length = table.length
    letters = declare(u8x2048)  # by position, then by guess
    table.kinds = 1
    for _ in range(length):
        table.kinds *= 3
    table.branching = min(table.kinds, table.target_count) - 1
    start: i32 = 0
    while start < table.guess_count and not table.is_stopped:
        count = min(CHUNK, table.guess_count - start)
        memset(letters, 0, sizeof(letters))
        for g in range(count):
            for i in range(length):
                letters[i * CHUNK + g] = table.letters[(start + g) * length + i]
        for target in range(table.target_count):
            row = address(table.cells[target * table.stride + start])
            mark_chunk(letters, address(table.letters[target * length]), length, row, count)
        start += CHUNK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_chunk(letters: p_u8, target: p_u16, length: i32, row: p_u16, count: i32) -> void:
    """Digits are 0 for green, 1 for yellow and 2 for grey, so that all green is WIN."""
    replies = declare(u16x2048)
    # Of a guess's letter: its unmatched copies in the target, less earlier claims, plus BIAS.
    copies = declare(u8x256)
    memset(replies, 0, CHUNK * sizeof(u16))
    for i in range(length):
        own = address(letters[i * CHUNK])
        memset(copies, BIAS, CHUNK)
        for j in range(length):
            other = address(letters[j * CHUNK])
            wanted: u8 = target[j]
            if j < i:
                for g in range(CHUNK):
                    copies[g] += (other[g] != wanted) & (own[g] == wanted)
                    copies[g] -= (other[g] != wanted) & (own[g] == other[g])
            elif j > i:
                for g in range(CHUNK):
                    copies[g] += (other[g] != wanted) & (own[g] == wanted)
        wanted = target[i]
        for g in range(CHUNK):
            is_off: u8 = own[g] != wanted
            mark: u8 = is_off + (is_off & (copies[g] <= BIAS))
            replies[g] = 3 * replies[g] + mark
    memcpy(row, replies, count * sizeof(u16))


def number_replies(guess: str, targets: list[str], kind: str) -> list[int]:
    """A number for each target's reply to one guess; equal numbers are equal replies."""
    table = Table(1, len(targets) + 1)
    table.set_words([guess, *targets])
    length, letters, scratch = table.length, table.letters, bytearray(table.letter_count)
    spare = cast(p_u8, items(scratch, 1))
    is_wordle: bint = kind == "wordle"
    places_count: bint = kind == "pegs"
    numbers = []
    for target in range(1, table.guess_count):
        other = address(letters[target * length])
        if is_wordle:
            numbers.append(wordle_reply(letters, other, length, spare))
        else:
            numbers.append(peg_reply(letters, other, length, spare, places_count))
    return numbers
