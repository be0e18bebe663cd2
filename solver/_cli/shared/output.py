"""Plain text and JSON. Nothing here imports Rich, which is slow to load."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby

import click

from solver import Rack


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    """A count and its noun: `1 play`, `1,200 plays`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def note(message: str) -> None:
    """Tell the user something on standard error, which keeps JSON on standard output clean."""
    click.echo(f"note: {printable(message)}", err=True)


def print_json(document: Mapping[str, object]) -> None:
    """Print one JSON object on one line."""
    click.echo(json.dumps(document))


def grouped(tiles: Iterable[str]) -> str:
    """Tiles with a space between letters: `AAA B [CH] ??`."""
    return " ".join(str(Rack(alike)) for _, alike in groupby(tiles))
