"""A lexicon saved as text or JSON, which keeps its alphabet. See docs/word-lists.md."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from string import ascii_uppercase
from typing import Any

from lexicon._errors import FormatError
from lexicon._formats.columns import HEADINGS
from lexicon._formats.lex import alphabet_from, describe
from lexicon._graph.sets import combine
from lexicon._graph.spelling import WordGraph, batches
from lexicon._text.alphabet import Alphabet, digraphs

TABLES = (".csv", ".tsv", ".tab")
SUFFIXES = (*TABLES, ".json", ".txt", ".text", ".asc", ".lst", ".list", ".words", ".dic", ".dict")
LABEL = "# Tilewright alphabet: "
LABELLED = re.compile(rf'\s*+(?:#.*+\s*+)*?(?="?{LABEL})')
QUOTED = re.compile(r'"((?:[^"]|"")*+)')


def dumps(words: WordGraph, suffix: str) -> bytes:
    alphabet, first = words.alphabet, next(iter(words), "")
    if digraphs(alphabet) and combine(words, iter(words), (True, True, False)).graph.word_count():
        raise FormatError("as text, some words would be cut into other tiles: save a .lex file")
    # Other programs take no comment, so a last, empty line stands for the English folds.
    endings = {Alphabet(ascii_uppercase): "", Alphabet.named("english"): "\n"}
    is_header = suffix in TABLES and first.casefold() in HEADINGS
    is_plain = alphabet in endings and first and not is_header
    if suffix == ".json":
        whole = list(words) if is_plain else {"alphabet": describe(alphabet), "words": list(words)}
        text = json.dumps(whole, ensure_ascii=False, indent=0) + "\n"
    elif is_plain:
        text = "".join(batches(words))
    elif suffix in TABLES:
        table = io.StringIO()
        csv.writer(table, lineterminator="\n").writerows(zip([_label(describe(alphabet)), *words]))
        text = table.getvalue()
    else:
        text = "".join(batches(chain([_label(describe(alphabet))], words)))
    return (text + endings[alphabet] if is_plain else text).encode()


def _label(description: object) -> str:
    return LABEL + json.dumps(description, ensure_ascii=False)


def is_english(data: bytes) -> bool:
    """Whether this is a plain list as `dumps` writes it for the English alphabet."""
    return (
        data.endswith(b"\n\n")
        and data.count(b"\n\n") == 1
        and not data.translate(None, ascii_uppercase.encode() + b'\n[",]')
    )


def json_lines(document: object) -> list[Any] | None:
    """Our JSON object as the lines of our text."""
    match document:
        case {"alphabet": dict(description), "words": list(words)}:
            return [_label(description), *words]
    return None


def from_label(text: str) -> str | None:
    """The text from the line that gives its alphabet, which only comments may come before."""
    found = LABELLED.match(text)
    return text[found.end() :] if found else None


def loads(blocks: Iterable[str]) -> tuple[Alphabet, Iterator[str]]:
    """The alphabet on the first line, and blocks in which every other line is a word."""
    lines: Iterator[str] = (line.strip() for block in blocks for line in block.split("\n"))
    label = next(lines)
    try:
        alphabet = alphabet_from(json.loads(_unquoted(label).removeprefix(LABEL)))
    except (ValueError, RecursionError):
        raise FormatError("the line that gives its alphabet cannot be read") from None
    # A spreadsheet may have added quotes and columns, whose marks are seldom tiles.
    tiles = "".join(alphabet)
    for mark in "\t,;":
        lines = lines if mark in tiles else map(partial(_before, mark), lines)
    if label.startswith('"') or '"' not in tiles:
        lines = map(_unquoted, lines)
    return alphabet, batches(filter(None, lines))


def _before(mark: str, line: str) -> str:
    return line.partition(mark)[0]


def _unquoted(line: str) -> str:
    found = QUOTED.match(line)
    return found[1].replace('""', '"') if found else line
