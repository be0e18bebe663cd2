"""Working out from its first lines where a word list keeps its words."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import category

from lexicon._errors import FormatError

COMMENT = ("#", "//", ";;", "%", "```")
SAMPLE_LINES = 200
MAX_TITLE_LINES = 12
HEADINGS = frozenset(
    {"word", "words", "lemma", "term", "ngram", "1-gram", "headword", "mot", "wort", "palabra"}
)
GLUE = frozenset({"a", "an", "the", "of", "to", "or", "that", "with"})  # what definitions hold
JOINERS = "·•∙‧\u200c\u200d"
NUMBER = r"[-+(]?[$€£]?\.?\d[\d.,:/'_ \xa0\u202f-]*([eE][-+]?\d+)?[%)]?"
ANY_SEPARATOR = r"[\s,;|]+"


class Layout(NamedTuple):
    title_lines: int
    separator: str  # "" for one word a line, " " for any white space
    column: int | None  # from 0, or None if every field is a word


def is_word(text: str, extra: str = "") -> bool:
    """Whether this is letters, with their marks, and characters from `extra`."""
    return text.isalpha() or (
        bool(text.strip(JOINERS))
        and all(char in extra or char in JOINERS or category(char)[0] in "LM" for char in text)
    )


def is_filler(line: str) -> bool:
    """Whether a line is empty, an empty row of a spreadsheet, or a rule such as -----."""
    return not line.strip(' \t\xa0,;|"-=_*~')


def bare(field: str) -> str:
    """A field without the spaces, quotes and trailing colon around it.

    Players mark a word that only one tournament list has with # or $, and that goes too.
    """
    field = field.strip().rstrip(":,;")
    if len(field) > 2 and field[-1] in "#$" and field[:-1].isalpha():
        return field[:-1]
    quoted = len(field) > 1 and field[0] == field[-1] and field[0] in "\"'"
    return field[1:-1].strip() if quoted else field


def rows(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    if separator in (",", ";"):
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return (line.split(separator.strip(" ") or None) for line in lines)


def fields(line: str) -> list[str]:
    return [bare(field) for field in re.split(ANY_SEPARATOR, line) if field]


def is_hunspell(lines: list[str]) -> bool:
    """A count, then stems with flags. A plain list may also start with 3 and hold a/c."""
    if not lines or not re.fullmatch(r"\d{1,9}", lines[0].strip()):
        return False
    entries = [line for line in lines[1:] if line.strip() and line[0] not in "#\t /"]
    flags = [found[1] for line in entries if (found := re.match(r"[^\s/]+/(\S+)", line))]
    count, is_whole = int(lines[0]), len(lines) < SAMPLE_LINES
    is_count = count >= 0.9 * len(entries) and not (is_whole and count > 2 * len(entries))
    has_codes = any(re.fullmatch(r"[^\s/]*[a-z]/[A-Z]+", line) for line in entries)
    return has_codes or len(flags) > len(entries) * (0.05 if is_count else 0.5)


def find_layout(lines: list[str], column: int | str | None, *, is_table: bool) -> Layout:
    """`lines` start the file. `is_table` tells that its name is that of a CSV file."""
    lines = [
        "" if line.lstrip().startswith(COMMENT) and not _names_words(line) else line.split(" #")[0]
        for line in lines
    ]
    filled = [line for line in lines if not is_filler(line)]
    if not filled:
        return Layout(0, "", 0)
    if is_table and len(filled) == 1 and not HEADINGS.isdisjoint(fields(filled[0].casefold())):
        return Layout(len(lines), "", 0)
    typical = filled[min((len(filled) + 1) // 3, MAX_TITLE_LINES) :]
    separator = _usual_separator(typical)
    named = column.casefold() if isinstance(column, str) and column != "all" else None
    start = _title_lines(lines, typical, separator, named, is_table)
    body = [line for line in lines[start:] if not is_filler(line)]
    if column == "all":
        return Layout(start, separator or " ", None)
    if isinstance(column, int):
        separator = separator or max(map(_separator, body), default="") or " "
        if all(len(row) < column for row in rows(body, separator)):
            raise FormatError(f"it has no column {column}")
        return Layout(start, separator, column - 1)
    title = [line for line in lines[:start] if not is_filler(line)]
    header = [bare(cell).casefold() for cell in next(rows(title[-1:], separator), [])]
    if named:
        if named not in header:
            choices = f"its columns are {', '.join(header):.200}" if header else "give a number"
            raise FormatError(f"it has no column named {column!r}: {choices}")
        return Layout(start, separator, header.index(named))
    if not separator or not body:
        return Layout(start, "", 0)
    return Layout(start, separator, _word_column(body, separator, header))


def _names_words(line: str) -> bool:
    """Whether a line that starts like a comment is a header whose first column is "#"."""
    return line[1:2] in tuple(",;\t") and not HEADINGS.isdisjoint(fields(line.casefold()))


def _separator(line: str) -> str:
    if "\t" in line.strip():
        return "\t"
    if match := re.match(r'\s*("[^"]*"|[^\s,;|]*) *([,;|])', line):
        return match[2]
    return " " if len(line.split(None, 1)) > 1 else ""


def _usual_separator(lines: list[str]) -> str:
    for mark in "\t;,":
        regular = mark == "\t" or len({line.count(mark) for line in lines}) == 1
        if regular and all(re.search(mark + r"[^\s\d]", line.strip()) for line in lines):
            return mark
    return Counter(map(_separator, lines)).most_common(1)[0][0]


def case(text: str) -> str:
    return "upper" if text.isupper() else "lower" if text == text.lower() else "mixed"


def _first_case(line: str) -> str:
    return case(next(filter(is_word, fields(line[:200])), ""))


def _numbers(line: str, separator: str) -> frozenset[int]:
    """The places of the fields that are numbers."""
    row = next(rows([line[:10_000]], separator), [])
    return frozenset(i for i, cell in enumerate(row) if re.fullmatch(NUMBER, bare(cell)))


def _title_lines(
    lines: list[str], typical: list[str], separator: str, named: str | None, is_table: bool
) -> int:
    """How many lines at the top are unlike the rest: titles, and a table's header."""
    cases = set(map(_first_case, typical))
    numbers = frozenset.intersection(*(_numbers(line, separator) for line in typical))
    places = [i for i, line in enumerate(lines) if not is_filler(line)]
    start = 0
    for count, at in enumerate(places[:-1][:MAX_TITLE_LINES], 1):
        line, rest = lines[at], places[count:]
        cells = [cell for row in rows([line[:10_000]], separator) for cell in map(bare, row)]
        names = {cell.casefold() for cell in cells if cell}
        odd_case = len(cases) == 1 and _first_case(line) not in cases
        set_apart = rest[0] > at + 1 and rest[-1] - rest[0] < len(rest) > 1
        if named in names:
            return at + 1
        if len(fields(line[:200])) == 1:
            is_title = (
                line.rstrip().endswith(":")
                or bool(numbers)
                or (odd_case and set_apart and not line.islower())
                or (names <= HEADINGS and (is_table or odd_case or _heads(line, lines[at + 1 :])))
            )
        else:
            is_header = not HEADINGS.isdisjoint(names) and not _numbers(line, separator)
            is_header &= separator != " " or (len(cells) == 2 and "definition" in names)
            is_title = (
                is_header
                or not numbers <= _numbers(line, separator)
                or (odd_case and not numbers and (separator == " " or len(typical) > 1))
                or (set_apart and (separator == " " or len(names) == 1))
                or (separator != " " and (not separator or len(cells) == 1))
                or (len(names) == 1 and " " in cells[0])
            )
            if is_header and separator:
                return at + 1
        if not is_title:
            break
        start = at + 1
    return start


def _heads(line: str, rest: list[str]) -> bool:
    """Whether a line is out of place above a sorted list."""
    words = [word.casefold() for word in rest if word]
    return len(words) > 2 and words == sorted(words) and line.casefold() > words[0]


def _word_column(body: list[str], separator: str, header: list[str]) -> int | None:
    headed = [i for i, name in enumerate(header) if name in HEADINGS]
    if len(headed) == 1 and separator != " ":
        return headed[0]
    if _is_all_words(body, separator):
        return None
    table = [list(map(bare, row[:100])) for row in rows(body, separator)]
    columns = [[cell for cell in cells if cell] for cells in zip_longest(*table)]
    wordy = [i for i, cells in enumerate(columns) if 2 * sum(map(is_word, cells)) > len(cells)]
    if len(wordy) <= 1:
        return wordy[0] if wordy else 0
    first = wordy[0]
    if first <= 1 and (separator in " \t") and _prose(table, first):
        return first
    # A column that mostly repeats itself holds labels, such as parts of speech.
    varied = [i for i in wordy if 2 * len(set(columns[i])) > len(columns[i])]
    if varied == [first]:
        return first
    raise FormatError(
        f"cannot tell which fields of {body[0].strip()[:60]!r} are words: choose a column by "
        f"number or name, such as {first + 1}, or take them 'all'",
        option="column",
    )


def _prose(table: list[list[str]], column: int) -> bool:
    """Whether what follows this column reads as definitions."""

    def defines(row: list[str]) -> bool:
        rest = " ".join(row[column + 1 :]).split()
        return bool(rest) and (
            case(row[column]) != case("".join(rest))
            or not all(map(is_word, rest))
            or (len(rest) > 1 and not GLUE.isdisjoint(rest))
        )

    return 2 * sum(map(defines, table)) > len(table)


def _is_all_words(body: list[str], separator: str) -> bool:
    """Whether there is evidence that the lines hold only words, and no definitions."""
    if separator != " " and any(" " in bare(c) for line in body for c in line.split(separator)):
        return False
    table = [fields(line) for line in body]
    words = [word for row in table for word in row]
    if 10 * sum(map(is_word, words)) < 9 * len(words) or len(set(map(case, words))) > 1:
        return False
    words = [word.casefold() for word in words]
    down = [word.casefold() for cells in zip_longest(*table) for word in cells if word]
    return (
        len(table) == 1
        or words == sorted(words)
        or down == sorted(set(down))
        or words == sorted(words, key=lambda word: (len(word), word))
        or (len(set(map(len, words))) == 1 and len(set(words)) == len(words))
        # Definitions and labels repeat themselves.
        or (separator == " " and len(set(words)) >= max(0.97 * len(words), 3 * len(table), 30))
    )
