"""Lists of targets and guesses, in the order of their files."""

import os
import re
from collections import Counter

import click

from lexicon import Alphabet, FormatError, named
from lexicon.files import TooManyMarksError, decode, read_bytes
from solver._cli.shared.output import note
from solver._cli.shared.word_lists import is_name, open_words

LARGEST_LIST = 64 << 20
MOST_TITLE_LINES = 12
EVERY_COLUMN = slice(None)
WORD = re.compile(r"[^\W\d_]+")
HEADING = re.compile(r"(code|secret|target|answer|solution|combination)s?|guess(es)?", re.I)
NOT_CONTENT = re.compile(r"""[\s,;|"=_*~\[\]-]*$|#|//|```|sep=.$""")
PADDING = " \xa0\u200b\"'=[]"  # ="0123" is how a spreadsheet keeps a leading zero


def read_list(path: str) -> list[str]:
    """The words or codes of a file, in upper case. Their order decides ties and Jotto's filter."""
    if is_name(path):
        return list(named(path))
    data = read_bytes(path, limit=LARGEST_LIST, what="a list of targets or guesses")
    # A pipe cannot be read again.
    is_pipe = path == "-" or not os.path.isfile(path)
    try:
        text = decode(data)
    except FormatError as error:
        if is_pipe or isinstance(error, TooManyMarksError):
            raise FormatError(f"{path}: {error}") from None
        text = ""  # A saved lexicon, or else a fault that lexicon.load will name.
    written = [line for line in map(str.strip, text.split("\n")) if not NOT_CONTENT.match(line)]
    lines = Alphabet.upper("\n".join(written), like=text).split("\n") if written else []
    if _are_codes(lines):
        words = _codes(path, lines)
    else:
        if is_pipe and not all(map(str.isalnum, lines)):
            raise click.UsageError(
                f"{path}: a piped list needs one word on each line and nothing else"
            )
        words = lines if is_pipe else _in_order(_words(path), lines)
        if words and words[0] == "".join(lines[:1]) and _has_heading(written):
            _note_skipped(path, "title or header", written[:1])
            words = words[1:] + [word for word in words[:1] if word in lines[1:]]
    if not words:
        raise click.UsageError(f"{path} has no words, and is not a list of codes, one on each line")
    return list(dict.fromkeys(words))


def _words(path: str) -> list[str]:
    found = open_words(path, alphabet=None)
    for skipped in found.skipped:
        if skipped.reason != "comment":
            _note_skipped(path, skipped.reason, [skipped.example] * skipped.count)
    return list(found)


def _note_skipped(path: str, reason: str, entries: list[str]) -> None:
    if entries:
        note(f"{path}: skipped {len(entries):,}: {reason}, such as {entries[0][:60]!r}")


def _in_order(words: list[str], lines: list[str]) -> list[str]:
    """Where every word starts a line, a mention in a title or a note does not count."""
    wanted = set(words)
    rows = [WORD.findall(line) for line in lines]
    for order in (lines, [row[0] for row in rows if row], [word for row in rows for word in row]):
        if wanted.issubset(order):
            return [word for word in dict.fromkeys(order) if word in wanted]
    return words


def _has_heading(lines: list[str]) -> bool:
    """GUESS and CODE are words too, so a heading must differ in case, length or letters."""
    first, *rest = lines
    if not rest or not HEADING.fullmatch(first):
        return False
    symbols = set("".join(rest).upper())
    return (
        all((line.isupper(), line.islower()) != (first.isupper(), first.islower()) for line in rest)
        or (len(set(map(len, rest))) == 1 < len(rest) and len(rest[0]) != len(first))
        or (len(symbols) < len(rest) and not symbols.issuperset(first.upper()))
    )


def _cells(line: str) -> list[str]:
    """A row without its comment. Pegs that stand apart, as in 1 1 2 2, are one code."""
    line = re.sub(r"(?<=\d)\.0\b", "", line.split(" #")[0])  # Data frames write 1122.0.
    pegs = re.sub(r"[\s,;|\"'\[\]-]+", " ", line).split()
    if len(pegs) > 2 and all(len(peg) == 1 for peg in pegs):
        return ["".join(pegs)]
    return [cell.strip(PADDING) for cell in re.split(r"[,;|\t]", line.rstrip(",;|\t "))]


def _is_coded(cell: str) -> bool:
    return cell.isalnum() and not cell.isalpha()


def _table(rows: list[list[str]]) -> tuple[int, slice]:
    """The first row with a code, and the column that a heading above it names."""
    coded = (at for at, row in enumerate(rows) if any(map(_is_coded, row)) and " " not in row[0])
    start = next(coded, 0)
    header = rows[start - 1] if start else []
    headed = (slice(at, at + 1) for at, cell in enumerate(header) if HEADING.fullmatch(cell))
    return start, next(headed, EVERY_COLUMN)


def _are_codes(lines: list[str]) -> bool:
    """Whether most rows below any title have a code with a digit, which no lexicon holds."""
    rows = [_cells(line) for line in lines[:1000]]
    start, column = _table(rows)
    body = rows[start if start <= MOST_TITLE_LINES else 0 :]
    chosen = [row[column] for row in body]
    coded = sum(any(map(_is_coded, row)) and not any(map(str.isalpha, row)) for row in chosen)
    # A few words that end with a number are not titles above one code.
    return 2 * coded > len(body) and (coded > 1 or column != EVERY_COLUMN or not start)


def _codes(path: str, lines: list[str]) -> list[str]:
    rows = list(map(_cells, lines))
    start, column = _table(rows)
    cells = [cell for row in rows[start:] for cell in row[column] if cell]
    if len(cells) > len(rows) - start and len(set(map(len, filter(_is_coded, cells)))) > 1:
        raise click.UsageError(f"{path}: cannot tell which column has the codes: head it 'code'")
    length = Counter(map(len, cells)).most_common(1)[0][0]
    symbols = set("".join(filter(_is_coded, cells)))

    def is_code(cell: str) -> bool:
        """One of letters alone must look like the others, or it is a title or a total."""
        is_alike = cell.isalpha() and len(cell) == length and not symbols.isdisjoint(cell)
        return _is_coded(cell) or (is_alike and not HEADING.fullmatch(cell))

    _note_skipped(path, "title or header", [line for line in lines[:start] if not is_code(line)])
    _note_skipped(path, "not a code", [cell for cell in cells if not is_code(cell)])
    return list(filter(is_code, lines[:start] + cells))
