"""What other programs call word lists, tile sets and boards, and the rules that those imply."""

import re
import warnings
from dataclasses import replace

from lexicon import InputWarning
from solver._model.rules import Rules
from solver._support.errors import quoted

# Macondo and MAGPIE refuse a file that names a list which they lack. Both supply these.
_COMMON_LISTS = ("CSW21", "CSW24", "DISC2", "FRA20", "NWL20", "NWL23", "OSPS49", "RD29")

_TILES = {
    "english": "scrabble",
    "english_super": "super",
    "catalan": "scrabble-ca",
    "dutch": "scrabble-nl",
    "french": "scrabble-fr",
    "german": "scrabble-de",
    "norwegian": "scrabble-no",
    "polish": "scrabble-pl",
    "spanish": "scrabble-es",
}
_BOARDS = {"CrosswordGame": "scrabble", "SuperCrosswordGame": "super"}
_BOARDS_READ = {"standard15": "scrabble", "standard21": "super"} | {
    name.lower(): rules for name, rules in _BOARDS.items()
}
# A published list's name is its series and then its edition.
_SERIES = {
    "english": "america cel collins csw ecwl enable nswl nwl ospd osw otcwl owl sowpods twl wow "
    "standard wide english",
    "catalan": "disc",
    "dutch": "dsw",
    "french": "fra ods",
    "german": "cgl deutsch rd",
    "norwegian": "nsf",
    "polish": "osps",
    "spanish": "file fise",
}


def tiles_name(rules: Rules) -> str | None:
    """The other programs' name for this tile set, if they have it."""
    sets = ((name, Rules.named(ours)) for name, ours in _TILES.items())
    return next((name for name, each in sets if has_tiles_of(rules, each)), None)


def board_name(rules: Rules) -> str | None:
    """The other programs' name for this board, if they have it."""
    boards = ((name, Rules.named(ours)) for name, ours in _BOARDS.items())
    return next((name for name, each in boards if has_board_of(rules, each)), None)


def has_tiles_of(rules: Rules, other: Rules) -> bool:
    return (rules.counts, rules.values) == (other.counts, other.values)


def has_board_of(rules: Rules, other: Rules) -> bool:
    return (rules.layout, rules.start) == (other.layout, other.start)


def is_common_list(name: str, rules: Rules) -> bool:
    """Whether the other programs have this list, and would take it with these tiles."""
    tiles = (tiles_name(rules) or "").removesuffix("_super")
    return name in _COMMON_LISTS and _language(name) == tiles


def implied_rules(tiles: str, board: str, lexicon: str) -> tuple[Rules, list[str]]:
    """The nearest rules to these names, of which any may be empty, and what was not known."""
    unknown = []
    base = _built_in(tiles, _TILES)
    if base is None:
        language = _language(lexicon)
        base = Rules.named(_TILES[language or "english"])
        if tiles:
            unknown.append(f"the tile set {quoted(tiles)}")
        elif lexicon and not language:
            unknown.append(f"the language of the word list {quoted(lexicon)}")
    drawn = _built_in(board, _BOARDS_READ)
    if drawn is None and board:
        unknown.append(f"the board {quoted(board)}")
    if drawn is None or has_board_of(base, drawn):
        return base, unknown
    if not tiles and base.name == "scrabble":
        return drawn, unknown
    return replace(base, name="custom", layout=drawn.layout, start=drawn.start), unknown


def warn_of(unknown: list[str], rules: Rules, stacklevel: int) -> None:
    if unknown:
        message = (
            f"{' and '.join(unknown)} {'is' if len(unknown) == 1 else 'are'} not known, "
            f"so the {rules.name} rules were used"
        )
        warnings.warn(InputWarning(message, option="rules"), stacklevel=stacklevel + 1)


def _built_in(name: str, table: dict[str, str]) -> Rules | None:
    ours = table.get(name.lower(), name.lower())
    return Rules.named(ours) if ours in Rules.names() else None


def _language(lexicon: str) -> str | None:
    series = re.split("[^a-z]", lexicon.lower(), maxsplit=1)[0]
    return next((each for each, names in _SERIES.items() if series in (each, *names.split())), None)
