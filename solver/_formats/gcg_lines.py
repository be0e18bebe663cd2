"""GCG text as entries, and how we carry in it what other programs would refuse.

They know few pragmas, but take any description or note. So a fact of ours is written as
`#description #tilewright-NAME VALUE`, or after `#note` if it belongs to an event.
"""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from solver._support.errors import NotationError, SolverError, quoted

MAX_BYTES = 2_000_000
MAX_DIGITS = 100
MAX_EVENTS = 10_000
OURS = "tilewright-"
RULES_PRAGMA = f"{OURS}rules"
UNKNOWN_RACK = f"#{OURS}unknown-rack The rack shown only stands in for one that is not known."
UNKNOWN_EXCHANGE = f"#{OURS}unknown-exchange Only the number of tiles exchanged is known."
QUOTED_NOTE = f"#{OURS}note "
NEWLINE = re.compile(r"\r\n?|\n")
# These become fields of the record. Every other pragma is kept as it is.
OWN_PRAGMA = re.compile(rf"(player|rack)([0-9]{{1,9}})|character-encoding|{RULES_PRAGMA}", re.I)

_CARRIED = re.compile(
    rf"#description\s+(#{OURS}(?:rules|seed|lexicon|players|racks|start|pragma)\s.*)"
)


@dataclass
class Entry:
    """An event (named ">") or a pragma, with the lines that continue it."""

    number: int
    name: str
    lines: list[str] = field(default_factory=list)
    is_carried: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def read_entries(text: str) -> list[Entry]:
    entries: list[Entry] = []
    for number, raw in enumerate(NEWLINE.split(text), 1):
        line = raw.strip()
        last = entries[-1] if entries else None
        if last and (last.name == ">" or last.is_carried or OWN_PRAGMA.fullmatch(last.name)):
            last = None
        if line.split(maxsplit=1)[:1] == ["#-"]:
            if not last:
                entries.append(Entry(number, "note"))
            entries[-1].lines.append(raw.lstrip()[3:].rstrip())
        elif line.startswith(">"):
            entries.append(Entry(number, ">", [line]))
        elif line.startswith("#"):
            carried = _CARRIED.fullmatch(line)
            name, *rest = (carried[1] if carried else line).split(maxsplit=1)
            entries.append(Entry(number, name[1:], rest or [""], is_carried=bool(carried)))
            if name == "#>":
                raise NotationError(f"line {number}: '>' cannot be the name of a pragma")
        elif last and last.name.lower() in ("note", "description"):
            last.lines.append(raw.rstrip())
        elif line:
            raise NotationError(
                f"line {number}: {quoted(line)} is not GCG, whose lines start with # or >"
            )
    return entries


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except SolverError as error:
        raise NotationError(f"line {number}: {error}", option=error.option) from None


def pack(*texts: str) -> str:
    """Any texts on one line, as JSON strings. Others look for # and > anywhere in a line."""
    return json.dumps(texts)[1:-1].replace("#", r"\u0023").replace(">", r"\u003e")


def unpack(line: str, count: int) -> list[str]:
    try:
        texts: list[str] = json.loads(f"[{line}]")
    except (ValueError, RecursionError):
        texts = []
    if [type(each) for each in texts] != [str] * count:
        raise NotationError(f"the saved text {quoted(line)} is damaged")
    return texts
