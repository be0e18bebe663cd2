"""Wordle's hard mode: greens stay in place, and a letter shown n times is used n times."""

import cython
from cython import address, cast, size_t, sizeof, void
from cython.cimports.lexicon._kernels.basics import bit, i32, p_u8, p_u64, scramble, u8, u64, zeroed
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.solver.guessing._kernels.table import Table, wordle_reply


@cython.final
@cython.cclass
class HardRule:
    """Sets of guesses as bits, `size` numbers to a set."""

    def __init__(self, table: Table) -> None:
        if not table.letters:
            raise ValueError("hard mode needs the letters of the guesses")
        self.table = table
        self.size = (table.guess_count + 63) // 64
        length = table.length
        sets: size_t = table.letter_count * length
        self.placed = cast(p_u64, zeroed(sets * self.size, sizeof(u64)))
        self.repeated = cast(p_u64, zeroed(sets * self.size, sizeof(u64)))
        self.spare = cast(p_u8, zeroed(table.letter_count, sizeof(u8)))
        for guess in range(table.guess_count):
            word = address(table.letters[guess * length])
            for i in range(length):
                first: size_t = word[i] * length
                self.placed[(first + i) * self.size + guess // 64] |= bit(guess)
                self.repeated[(first + self.spare[word[i]]) * self.size + guess // 64] |= bit(guess)
                self.spare[word[i]] += 1
            for i in range(length):
                self.spare[word[i]] = 0

    def __dealloc__(self) -> None:
        free(self.placed)
        free(self.repeated)
        free(self.spare)

    def allow_all(self, legal: p_u64) -> void:
        memset(legal, 0, self.size * sizeof(u64))
        for guess in range(self.table.guess_count):
            legal[guess // 64] |= bit(guess)

    def narrow(self, legal: p_u64, before: p_u64, guess: i32, target: i32) -> u64:
        """Set `legal` to what is still allowed after a guess's reply, and give a hash of it."""
        length, size = self.table.length, self.size
        word = address(self.table.letters[guess * length])
        marks = wordle_reply(word, address(self.table.letters[target * length]), length, self.spare)
        memcpy(legal, before, size * sizeof(u64))
        for i in range(length):
            first: size_t = word[i] * length
            if marks % 3:
                keep_only(legal, address(self.repeated[(first + self.spare[word[i]]) * size]), size)
                self.spare[word[i]] += 1
            if marks % 3 == 2:
                keep_only(legal, address(self.placed[(first + i) * size]), size)
            marks //= 3
        for i in range(length):
            self.spare[word[i]] = 0
        key: u64 = 0
        for i in range(size):
            if legal[i]:
                key += scramble(scramble(legal[i]) + i)
        return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keep_only(legal: p_u64, allowed: p_u64, size: i32) -> void:
    for i in range(size):
        legal[i] &= allowed[i]
