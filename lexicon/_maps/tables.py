"""From a list with scores, counts or definitions, as people save it, to (word, value) pairs."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from typing import Any

from lexicon._errors import AlphabetError, FormatError, LexiconError
from lexicon._formats import columns, lex, saved_text
from lexicon._formats.blocks import text_blocks
from lexicon._formats.columns import (
    COMMENT,
    HEADINGS,
    SAMPLE_LINES,
    Layout,
    bare,
    is_filler,
    is_word,
)
from lexicon._formats.wordlist import UNSPELLED, Skipped, WordListReader
from lexicon._maps import saved
from lexicon._maps.numbers import BY_DECIMAL_MARK, looks_numeric, read_numbers
from lexicon._maps.saved import MAX_LINES, Pairs
from lexicon._text.alphabet import Alphabet
from lexicon.files import decode

DEFINITIONS = ("definition", "definitions", "meaning", "gloss", "clue")
VALUES = ("value", "score", "count", "frequency", "freq", "weight", *DEFINITIONS)
MISSING = frozenset({"", "-", "\u2013", "\u2014", "?", "na", "n/a", "#n/a", "nan", "null", "none"})
NO_VALUES = "it has no values for its words"
TITLE = "title or header"
ENDS_IN_QUOTE = re.compile(r'\t"(?:[^"]|"")*+\Z').search
MOST_LINES_IN_CELL = 20
IS_SCORED = re.compile(r"[^;\t]+;\d+\s*").fullmatch
IS_DEFINED = re.compile(r"\s*[A-Z]{2,}[#$]?\s+[^#/\s].*[a-z]").match


class TableReader:
    """Reads one file. `notes` then has what was assumed, by the option that would settle it."""

    def __init__(
        self,
        *,
        alphabet: Alphabet | None,
        column: int | str | None,
        value: int | str | None,
        decimal: str | None,
    ) -> None:
        for chosen in (column, value):
            if not (isinstance(chosen, str | None) or (isinstance(chosen, int) and chosen > 0)):
                raise LexiconError(f"a column is a name or a number from 1, not {chosen!r:.40}")
        if decimal not in (None, *BY_DECIMAL_MARK):
            raise LexiconError(f"the decimal mark is '.' or ',', not {decimal!r:.40}")
        self.notes: dict[str | None, str] = {}
        self._alphabet, self._column, self._decimal = alphabet, column, decimal
        self._value = value.casefold() if isinstance(value, str) else value
        self._tally = WordListReader(
            alphabet=None, column=None, drop_capitalized=False, stems=False
        )

    def report(self) -> tuple[Skipped, ...]:
        return self._tally.report()

    def merge(self, earlier: Any, later: Any) -> Any:
        """One value for a repeated word."""
        if earlier == later:
            return earlier
        if isinstance(earlier, str) and isinstance(later, str):
            if len(earlier) > saved.MAX_CELL:
                raise FormatError(f"a word's definitions pass {saved.MAX_CELL:,} characters")
            return earlier if f" / {later} / " in f" / {earlier} / " else f"{earlier} / {later}"
        if not (isinstance(earlier, int | float) and isinstance(later, int | float)):
            raise FormatError(f"a word has {earlier!r:.40} and {later!r:.40}", option="merge")
        self.notes["merge"] = "a word that is repeated keeps its highest value"
        return max(earlier, later)

    def read(self, data: bytes, encoding: str | None, suffix: str) -> tuple[Pairs, Alphabet | None]:
        """The pairs, and the alphabet that was chosen or else saved."""
        if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
            raise FormatError(f"it has more than the limit of {MAX_LINES:,} lines")
        try:
            pairs, alphabet = self._entries(data, encoding, suffix)
        except csv.Error as error:
            raise FormatError(f"it cannot be read as CSV, so check its quotes: {error}") from None
        if self._alphabet or not alphabet:
            pairs = list(self._spelled(pairs))
        if lost := [each for each in self.report() if each.reason not in (TITLE, "comment")]:
            reasons = (f"{each.count:,} ({each.reason}, such as {each.example!r})" for each in lost)
            self.notes[None] = f"left out {', '.join(reasons)}"
            if not pairs:
                raise FormatError(f"it has no word with a value: {self.notes[None]}")
        return pairs, self._alphabet or alphabet

    def _entries(
        self, data: bytes, encoding: str | None, suffix: str
    ) -> tuple[Pairs, Alphabet | None]:
        if lex.is_ours(data):
            raise FormatError(NO_VALUES)
        if data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            try:
                document = json.loads(decode(data, encoding=encoding))
            except (ValueError, RecursionError) as error:
                raise FormatError(f"it starts as JSON, but cannot be read: {error}") from None
            return saved.from_json(document)
        blocks = text_blocks(data, encoding, None)
        first = next(blocks, "")
        if labelled := saved_text.from_label(first):
            return saved.from_table("".join([labelled, *blocks]))
        lines = (line for block in chain([first], blocks) for line in block.split("\n")[:-1])
        sample = list(islice(lines, SAMPLE_LINES))
        layout = self._layout(sample, suffix in saved_text.TABLES)
        start = layout.title_lines
        while start and _is_entry(sample[start - 1], layout):
            start -= 1
        title = [line for line in sample[:start] if not is_filler(line)]
        for line in title:
            self._tally.skip(TITLE, line)
        header = next(columns.rows(title[-1:], layout.separator), [])
        rows = self._rows(chain(sample[start:], lines), layout.separator)
        return self._table(rows, layout, [bare(cell).casefold() for cell in header]), None

    def _layout(self, sample: list[str], is_table: bool) -> Layout:
        # Among entries such as A LOT;40, a space would pass for the separator.
        sample = [line.replace(" ", "") if IS_SCORED(line) else line for line in sample]
        try:
            layout = columns.find_layout(sample, self._column, is_table=is_table)
        except FormatError as error:
            if error.option != "column":
                raise
            layout = columns.find_layout(sample, 1, is_table=is_table)  # A key comes first.
        if layout.column is None:
            raise FormatError("every field looks like a word: say which are", option="column")
        if layout.separator:
            return layout
        sparse, start = Layout(layout.title_lines, " ", 0), layout.title_lines
        if any(map(IS_DEFINED, sample[start:])) or (start and _is_entry(sample[start - 1], sparse)):
            return sparse  # Most words have no definition.
        raise FormatError(NO_VALUES)

    def _rows(self, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
        def content() -> Iterator[str]:
            for line in lines:
                if line.lstrip().startswith(COMMENT):
                    self._tally.skip("comment", line)
                elif not is_filler(line):
                    yield line + "\n"

        rows = columns.rows(content(), separator, strict=True)
        for row in _tab_rows(content()) if separator == "\t" else rows:
            while row and not row[-1].strip():
                row.pop()
            yield row

    def _table(self, rows: Iterator[list[str]], layout: Layout, header: list[str]) -> Pairs:
        separator, key = layout.separator, layout.column or 0
        sample = list(islice(rows, SAMPLE_LINES))
        if len(header) <= key or (self._column is None and HEADINGS.isdisjoint(header)):
            header = header if len(header) == max(map(len, sample), default=0) else []  # a title
        at, is_numeric = self._value_column(sample, layout, header)
        width = len(header) or min((len(row) for row in sample if len(row) > at), default=0)
        # A definition may hold the separator, with no quotes to protect it.
        runs_on = at > key and (separator == " " or at == width - 1)
        joiner = separator + " " if separator in ",;" else " "
        words: list[str] = []
        cells: list[str] = []
        for row in chain(sample, rows):
            cell = row[at] if at < len(row) else ""
            if is_numeric:
                cell = bare(cell.split(" #")[0])
                if header and separator == "," and len(row) > width:
                    raise FormatError(f"{','.join(row)!r:.60} has more fields than the header")
            else:
                cell = " ".join((joiner.join(row[at:]) if runs_on else cell).split())
            if key >= len(row) or not cell or (is_numeric and cell.casefold() in MISSING):
                self._tally.skip("no value", separator.join(row))
            elif is_numeric and separator == " " and cell.isalpha() and looks_numeric(row[-1]):
                self._tally.skip("several words", " ".join(row))
            elif not words and row[key].casefold() in HEADINGS and cell.casefold() in VALUES:
                self._tally.skip(TITLE, separator.join(row))
            else:
                words.append(bare(row[key].replace("\u200b", "")))
                cells.append(cell)
        is_total = is_numeric and len(words) > 1 and words[-1].lower() in ("total", "totals")
        if is_total and columns.case(words[-1]) != columns.case(words[-2]):
            self._tally.skip("row of totals", f"{words.pop()} {cells.pop()}")
        return list(zip(words, self._numbers(cells) if is_numeric else cells, strict=True))

    def _value_column(
        self, sample: list[list[str]], layout: Layout, header: list[str]
    ) -> tuple[int, bool]:
        """Where the values are, from 0, and whether they are numbers."""
        table = zip_longest(*(row[:100] for row in sample), fillvalue="")
        filled = [[cell for cell in cells if cell.casefold() not in MISSING] for cells in table]
        numeric = [i for i, cells in enumerate(filled) if _are_numbers(cells)]
        others = [i for i, cells in enumerate(filled) if cells and i != layout.column]
        key, wanted = layout.column or 0, self._value
        if isinstance(wanted, int):
            if wanted > len(filled):
                raise FormatError(f"it has no column {wanted}")
            return wanted - 1, wanted - 1 in numeric
        if wanted in header:
            return header.index(wanted), header.index(wanted) in numeric and wanted != "definition"
        if wanted not in (None, "definition"):
            choices = f"its columns are {', '.join(header):.200}" if header else "give a number"
            raise FormatError(f"it has no column named {wanted!r}: {choices}")
        is_prose = key + 1 in others and key + 1 not in numeric
        is_ragged = len({len(row) for row in sample if len(row) > key + 1}) > 1
        if wanted:
            others = [i for i in others if i not in numeric and not header]
        if named := [
            i for i, name in enumerate(header) if name in (DEFINITIONS if wanted else VALUES)
        ]:
            others = named
        elif is_prose and not header and (layout.separator == " " or (is_ragged and not numeric)):
            others = [key + 1]
        elif key == 0 and numeric == [1] and not header and layout.separator in "; ":
            others = [] if wanted else [1]  # Constructors put a remark after the score.
        if not others:
            raise FormatError("it has no definitions" if wanted else NO_VALUES)
        if len(others) > 1:
            longest = max(sample, key=len)
            row = layout.separator.join(header or longest)
            raise FormatError(
                f"cannot tell which field of {row[:60]!r} is the value: choose a column by "
                f"number or name, such as {others[0] + 1}",
                option="value",
            )
        return others[0], others[0] in numeric

    def _numbers(self, cells: list[str]) -> list[int | float]:
        numbers, doubtful = read_numbers(cells, self._decimal)
        if doubtful:
            self.notes["decimal"] = f"{doubtful} is read as {numbers[cells.index(doubtful)]}"
        return numbers

    def _spelled(self, pairs: Pairs) -> Iterator[tuple[str, Any]]:
        alphabet = self._alphabet
        extra = "".join(chain(alphabet, alphabet.folds)) if alphabet else ""
        for word, value in pairs:
            if not is_word(word, extra):
                self._tally.skip("not one word", word)
                continue
            try:
                if alphabet:
                    alphabet.split(word)
            except AlphabetError:
                self._tally.skip(UNSPELLED, word)
            else:
                yield word, value


def _are_numbers(cells: list[str]) -> bool:
    numbers = [cell for cell in cells if looks_numeric(bare(cell.split(" #")[0]))]
    return 2 * len(numbers) > len(cells)


def _is_entry(line: str, layout: Layout) -> bool:
    """Whether a line at the top is unlike the rest only by its value, and so no title."""
    row = [bare(cell) for cell in next(columns.rows([line], layout.separator), [])]
    if layout.column or len(row) < 2 or not is_word(row[0]) or row[0].casefold() in HEADINGS:
        return False
    is_defined = bool(IS_DEFINED(line)) and line.rstrip().endswith("]")
    is_spoilt = row[1].casefold() in MISSING or re.fullmatch(r"[#\d]\S+|inf", row[1])
    return is_defined or bool(len(row) == 2 and row[1] and is_spoilt and layout.separator != " ")


def _tab_rows(lines: Iterator[str]) -> Iterator[list[str]]:
    """Spreadsheets quote cells in TSV too, but other programs leave a stray quote as it is."""
    for line in lines:
        held = [line]
        while ENDS_IN_QUOTE("".join(held)) and len(held) < MOST_LINES_IN_CELL:
            if not (following := next(lines, "")):
                break
            held.append(following)
            if re.match(r'[^\t"]*\t', following):  # a row of its own
                break
        for text in ["".join(held)] if _quoted_row("".join(held)) else held:
            yield _quoted_row(text) or text.split("\t")


def _quoted_row(text: str) -> list[str] | None:
    try:
        return next(csv.reader([text], delimiter="\t", strict=True)) if '"' in text else None
    except csv.Error:
        return None
