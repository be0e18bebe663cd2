"""The fields of `Rules` to and from TOML, and the text of the built-in rule sets."""

import os
import warnings
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from lexicon import Alphabet, InputWarning, LexiconError
from lexicon.files import read_text
from solver._model.squares import Square, read_square, square_name
from solver._model.tiles import BLANK, MAX_LETTERS
from solver._model.typed.layout import START, read_layout
from solver._model.typed.symbols import label_of
from solver._model.typed.toml import read_toml
from solver._support.data import DATA
from solver._support.errors import RulesError, quoted

MAX_BYTES = 100_000
MAX_SIDE = 25

_NUMBERS = ("rack_size", "bingo", "exchange_minimum")
_KEYS = (
    *("name", "extends", "layout", "quadrant", "start"),
    *_NUMBERS,
    *("alphabet", "folds", "tiles", "ending"),
)

Table = dict[str, Any]


@cache
def names() -> tuple[str, ...]:
    files = (each.name for each in DATA.iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in files if name.endswith(".toml")))


def known_name(name: str) -> str:
    if not isinstance(name, str) or name.lower() not in names():
        raise RulesError(f"no rules are named {quoted(name)}; choose from {', '.join(names())}")
    return name.lower()


def built_in_text(name: str) -> str:
    return (DATA / f"{known_name(name)}.toml").read_text(encoding="utf-8")


def read(path: str | os.PathLike[str]) -> str:
    try:
        return read_text(path, limit=MAX_BYTES, what="a rules file")
    except LexiconError as error:
        raise RulesError(str(error)) from None


def loads(text: str, name: str) -> Table:
    if not isinstance(text, str):
        raise RulesError(f"rules must be TOML text, not {quoted(text)}")
    if len(text) > MAX_BYTES:
        raise RulesError(f"rules may be at most {MAX_BYTES:,} characters long")
    table = read_toml(text)
    check_keys(table, _KEYS, "the rules")
    base = loads(built_in_text(table["extends"]), name) if "extends" in table else {}
    layout, star = _layout(table, base)
    alphabet = _alphabet(table, base)
    # A new alphabet starts a new tile set: English counts mean nothing in Spanish.
    counts, values = _tiles(table, alphabet, {} if "alphabet" in table else base)
    return {
        **{key: value for key, value in (base | table).items() if key in _NUMBERS},
        "name": table.get("name", name),
        "layout": layout,
        "start": _start(table, layout, star, base),
        "alphabet": alphabet,
        "counts": counts,
        "values": values,
        "ending": base.get("ending", {}) | _section(table, "ending"),
    }


def check_keys(table: Table, known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            raise RulesError(
                f"unknown key {quoted(key)} in {where}; the keys are {', '.join(known)}"
                + _misplaced(key)
            )


def _misplaced(key: str) -> str:
    return f". Move {key} above the first [section]" if key in _KEYS else ""


def _section(table: Table, key: str) -> Table:
    section = table.get(key, {})
    if not isinstance(section, dict):
        raise RulesError(f"{key} must be a section, [{key}], not {quoted(section)}")
    return section


def _layout(table: Table, base: Table) -> tuple[tuple[str, ...], Square | None]:
    """The rows, and the square that a star marks as the start."""
    if "layout" in table and "quadrant" in table:
        raise RulesError("give layout or quadrant, not both")
    if "layout" not in table and "quadrant" not in table:
        if base:
            return base["layout"], None
        raise RulesError('the rules have no board: give layout, quadrant or extends = "scrabble"')
    key = "layout" if "layout" in table else "quadrant"
    rows = _drawn_rows(table, key)
    stars = [(r, c) for r, row in enumerate(rows) for c, each in enumerate(row) if START in each]
    if any(max(star) >= MAX_SIDE for star in stars):
        raise RulesError(f"the {key} may have at most {MAX_SIDE} rows and columns")
    if len(stars) > 1:
        raise RulesError(f"the {key} has {len(stars)} stars, but only one square is the start")
    # A star hides the premium under it, which games differ on.
    hidden = base["layout"][base["start"][0]][base["start"][1]] if base else "."
    layout = tuple("".join(each.rstrip(START) or hidden for each in row) for row in rows)
    if key == "quadrant":
        layout = _mirrored(layout)
    if any(START in row for row in rows) and layout != base.get("layout"):
        message = (
            f"the start square {square_name(*stars[0])} is taken to have {label_of(hidden)}: "
            "type DW* for a double word, or .* for a plain square"
        )
        warnings.warn(InputWarning(message), stacklevel=5)
    return layout, stars[0] if stars else None


def _mirrored(rows: tuple[str, ...]) -> tuple[str, ...]:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise RulesError(
                f"row {number} of the quadrant has {len(row)} squares, but row 1 has {len(rows[0])}"
            )
    # The last row and column are the board's middle ones, so they appear once.
    top = tuple(row + row[-2::-1] for row in rows)
    return top + top[-2::-1]


def _drawn_rows(table: Table, key: str) -> list[list[str]]:
    lines = table[key].splitlines() if isinstance(table[key], str) else table[key]
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise RulesError(f"{key} must be text with a line for each row, not {quoted(lines)}")
    rows = read_layout(lines)
    if not rows:
        raise RulesError(f"{key} has no rows")
    return rows


def _start(table: Table, layout: tuple[str, ...], star: Square | None, base: Table) -> Square:
    if "start" not in table:
        if star:
            return star
        if base and layout == base["layout"]:
            row, col = base["start"]
            return row, col
        return len(layout) // 2, len(layout[0]) // 2
    start = table["start"]
    square = read_square(start.strip()) if isinstance(start, str) else None
    if square is None:
        raise RulesError(f'start must name a square, such as "H8", not {quoted(start)}')
    if star and star != square[:2]:
        raise RulesError(f"start is {start.strip()}, but the star is on {square_name(*star)}")
    return square[:2]


def _alphabet(table: Table, base: Table) -> Alphabet:
    given = table.get("alphabet")
    folds = _section(table, "folds")
    if not all(isinstance(letters, str) for letters in folds.values()):
        raise RulesError('each entry of [folds] must be text, such as "É" = "E"')
    try:
        if isinstance(given, str):
            alphabet = Alphabet.named(given)
        elif given is None and base:
            alphabet = base["alphabet"]
        else:
            return Alphabet(_letters(table), folds=folds)
        return Alphabet(alphabet.tiles, folds={**alphabet.folds, **folds}) if folds else alphabet
    except LexiconError as error:
        text = str(error)  # It may quote a value of any length.
        raise RulesError(text if len(text) <= 400 else f"{text[:100]}...{text[-200:]}") from None


def _letters(table: Table) -> list[str]:
    letters = table.get("alphabet", [tile for tile in _section(table, "tiles") if tile != BLANK])
    if not isinstance(letters, list) or not all(isinstance(tile, str) for tile in letters):
        raise RulesError(f"alphabet must be a name or a list of tiles, not {quoted(letters)}")
    if not letters:
        raise RulesError('the rules have no letters: give [tiles] or extends = "scrabble"')
    if len(letters) > MAX_LETTERS:
        raise RulesError(f"the rules have {len(letters)} letters; the limit is {MAX_LETTERS}")
    return letters


def _tiles(table: Table, alphabet: Alphabet, base: Table) -> tuple[dict[str, int], dict[str, int]]:
    counts, values = base.get("counts", {}), base.get("values", {})
    seen = set()
    for key, entry in _section(table, "tiles").items():
        tile = key if key in alphabet else key.upper()
        if tile != BLANK and tile not in alphabet:
            hint = _misplaced(key) or "; to add a letter, list them all in alphabet"
            raise RulesError(f"{quoted(key)} in [tiles] is not in the alphabet{hint}")
        if tile in seen:
            raise RulesError(f"the tile {quoted(tile)} is given twice")
        seen.add(tile)
        if not isinstance(entry, dict):
            raise RulesError(
                f"the tile {quoted(key)} must be like {{ count = 9, value = 1 }}, "
                f"not {quoted(entry)}"
            )
        check_keys(entry, ("count", "value"), f"the tile {quoted(key)}")
        if "count" in entry:
            counts[tile] = entry["count"]
        if "value" in entry:
            values[tile] = entry["value"]
    return counts, values


def dumps(rules: Table) -> str:
    alphabet = rules["alphabet"]
    lines = _pairs([("name", rules["name"]), ("start", square_name(*rules["start"]))])
    lines += _pairs((key, rules[key]) for key in _NUMBERS)
    lines += _pairs([("alphabet", alphabet.name or list(alphabet))])
    lines += ['layout = """', *rules["layout"], '"""']
    if alphabet.folds and not alphabet.name:
        lines += ["", "[folds]", *_pairs((_toml(old), new) for old, new in alphabet.folds.items())]
    lines += ["", "[ending]", *_pairs(rules["ending"].items()), "", "[tiles]"]
    lines += [
        f"{_toml(tile)} = {{ count = {count}, value = {rules['values'][tile]} }}"
        for tile, count in rules["counts"].items()
    ]
    return "\n".join(lines) + "\n"


def _pairs(pairs: Iterable[tuple[str, object]]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in pairs]


def _toml(value: object) -> str:
    """JSON and TOML write strings, whole numbers, booleans and lists of them alike."""
    import json

    return json.dumps(value, ensure_ascii=False)
