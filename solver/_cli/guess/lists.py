"""Lists of targets and guesses, in the order of their files."""

import os
import re

import click

from lexicon import FormatError
from lexicon.files import decode, read_bytes
from solver._cli.shared.output import note
from solver._cli.shared.word_lists import open_words

LARGEST_LIST = 64 << 20
WORD = re.compile(r"[^\W\d_]+")


def read_list(path: str) -> list[str]:
    """The words or codes of a file, in upper case. Their order decides ties and Jotto's filter."""
    data = read_bytes(path, limit=LARGEST_LIST, what="a list of targets or guesses")
    try:
        text = decode(data).upper()
    except FormatError:
        text = ""  # A saved lexicon, or else a fault that lexicon.load will name.
    lines = [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]
    is_plain = all(map(str.isalnum, lines))
    # A lexicon holds no digits, and a pipe cannot be read again.
    is_pipe = path == "-" or not os.path.isfile(path)
    if is_plain and (is_pipe or 2 * sum(map(str.isalpha, lines)) < len(lines)):
        words = list(dict.fromkeys(lines))
    elif is_pipe:
        raise click.UsageError(f"{path}: a piped list needs one word on each line and nothing else")
    else:
        found = open_words(path, alphabet=None)
        for skipped in found.skipped:
            if skipped.reason != "comment":
                example = f"such as {skipped.example!r}"
                note(f"{path}: skipped {skipped.count:,}: {skipped.reason}, {example}")
        words = _in_order(list(found), lines)
    if not words:
        raise click.UsageError(f"{path} has no words, and is not a list of codes, one on each line")
    return words


def _in_order(words: list[str], lines: list[str]) -> list[str]:
    """Where every word starts a line, a mention in a title or a note does not count."""
    wanted = set(words)
    rows = [WORD.findall(line) for line in lines]
    for order in (lines, [row[0] for row in rows if row], [word for row in rows for word in row]):
        if wanted.issubset(order):
            return [word for word in dict.fromkeys(order) if word in wanted]
    return words
