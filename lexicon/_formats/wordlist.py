"""From a word list as people have it to blocks of bare words, with a note of what was skipped."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import index
from typing import SupportsIndex

from lexicon._errors import FormatError, LexiconError
from lexicon._formats import columns
from lexicon._formats.columns import COMMENT, SAMPLE_LINES, Layout, bare, is_filler, is_word
from lexicon._graph.spelling import batches
from lexicon._pickles import public
from lexicon._text.alphabet import Alphabet

CAPITALIZED = "capitalized"
UNSPELLED = "not in the alphabet"
LFS_POINTER = "version https://git-lfs."
EMPTY_LINE = re.compile("\n\n")
LETTERS_AND_NEWLINE = bytes([*range(65, 91), *range(97, 123), 10])


@public
@dataclass(frozen=True)
class Skipped:
    """Entries of a word list that were left out for one reason."""

    reason: str
    count: int
    example: str


class WordListReader:
    """Reads one list. Blocks, in and out, are text whose every line ends with a newline."""

    def __init__(
        self,
        *,
        alphabet: Alphabet | None,
        column: int | str | None,
        drop_capitalized: bool,
        stems: bool,
    ) -> None:
        if isinstance(column, SupportsIndex):  # such as a NumPy integer
            column = index(column)
        if isinstance(column, int) and column < 1:
            raise LexiconError(f"columns count from 1, so there is no column {column}")
        if not isinstance(column, int | str | None):
            raise LexiconError(f"a column is a whole number, a name or 'all', not {column!r:.40}")
        self._extra = "".join(chain(alphabet, alphabet.folds)) if alphabet else ""
        self._column = column
        self._drop_capitalized = drop_capitalized
        self._stems = stems
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def skip(self, reason: str, example: str, count: int = 1) -> None:
        if count:
            self._counts[reason] += count
            self._examples.setdefault(reason, example.strip()[:60])

    def report(self) -> tuple[Skipped, ...]:
        return tuple(Skipped(why, n, self._examples[why]) for why, n in self._counts.most_common())

    def words(self, blocks: Iterator[str], *, is_table: bool) -> Iterator[str]:
        first = next(blocks, "")
        if first.startswith(LFS_POINTER):
            raise FormatError("it is a Git LFS pointer, not the list itself: run `git lfs pull`")
        sample = first.split("\n", SAMPLE_LINES)[:-1]
        try:
            if self._stems:
                yield from self._kept(self._stems_of(_lines(chain([first], blocks))))
                return
            if columns.is_hunspell(sample):
                raise FormatError(
                    "it is a hunspell dictionary, which holds only stems (CAT but not CATS): "
                    "expand it with hunspell's unmunch, or accept that",
                    option="stems",
                )
            layout = columns.find_layout(sample, self._column, is_table=is_table)
            *title, rest = first.split("\n", layout.title_lines)
            for line in self._content(title):
                self.skip("title or header", line)
            if layout.separator:
                yield from self._kept(self._entries(_lines(chain([rest], blocks)), layout))
                return
            for block in chain([rest], blocks):
                if not self._drop_capitalized and _is_plain(block):
                    yield block
                else:
                    yield from self._kept(self._lone_entries(block.split("\n")))
        except csv.Error as error:
            raise FormatError(f"it cannot be read as CSV, so check its quotes: {error}") from None

    def _content(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            if line.isalpha():
                yield line
            elif is_filler(line):
                continue
            elif line.lstrip().startswith(COMMENT):
                self.skip("comment", line)
            else:
                yield line

    def _lone_entries(self, lines: list[str]) -> Iterator[str]:
        for line in self._content(lines):
            if line.isalpha():
                yield line
                continue
            word, *rest = line.split(None, 1)
            has_note = rest and (
                rest[0].startswith(("#", "//", "[", "(", "- "))
                or line.lstrip().startswith(word + "\t")
                or (len(word) > 1 and word.isupper() and not rest[0].isupper())
            )
            yield word if has_note else line

    def _entries(self, lines: Iterable[str], layout: Layout) -> Iterator[str]:
        content = self._content(lines)
        if layout.column is None:
            for line in content:
                if line.rstrip().endswith(":"):
                    self.skip("title or header", line)
                else:
                    yield from columns.fields(line.split(" #")[0])
            return
        before = last = ""
        for row in columns.rows(content, layout.separator, strict=True):
            if layout.column < len(row) and row[layout.column].strip():
                if last:
                    yield last
                before, last = last, row[layout.column]
            else:
                self.skip("nothing in the column", layout.separator.join(row))
        # A spreadsheet's sum shows by its place and by a case that the words do not have.
        if bare(last).lower() in ("total", "totals") and columns.case(last) != columns.case(before):
            self.skip("row of totals", last)
        elif last:
            yield last

    def _stems_of(self, lines: Iterator[str]) -> Iterator[str]:
        head = [line for line in islice(lines, 1) if not line.strip().isdecimal()]
        for line in self._content(chain(head, lines)):
            if line.startswith(("\t", " ", "/")):
                self.skip("comment", line)
            else:
                yield line.replace("\\/", "\\").split("/")[0].split("\t")[0]

    def _kept(self, entries: Iterable[str]) -> Iterator[str]:
        return batches(filter(None, map(self._word, entries)))

    def _word(self, entry: str) -> str | None:
        word = entry if entry.isalpha() else bare(entry.replace("\u200b", ""))
        if not is_word(word, self._extra):
            self.skip(_flaw(word), entry)
        elif self._drop_capitalized and word != word.lower():
            self.skip(CAPITALIZED, word)
        else:
            return word
        return None


def _lines(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.split("\n")[:-1] for block in blocks)


def _is_plain(block: str) -> bool:
    """Whether every line is letters and nothing else."""
    if block.startswith("\n") or EMPTY_LINE.search(block):
        return False
    if block.isascii():
        return not block.encode().translate(None, LETTERS_AND_NEWLINE)
    return block.replace("\n", "a").isalpha()


def _flaw(entry: str) -> str:
    if len(entry.split(None, 1)) > 1:
        return "several words"
    if "'" in entry or "\u2019" in entry:
        return "apostrophe"
    return "hyphen" if "-" in entry else "digit or symbol"
