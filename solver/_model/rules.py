"""A game's rules as an immutable value."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Literal

from lexicon import Alphabet
from lexicon._pickles import public
from solver._model import rules_file
from solver._model._kernels.scribe import Scribe
from solver._model.squares import square_name
from solver._model.tiles import BLANK, MAX_LETTERS, write_tile
from solver._support.errors import RulesError, check_count, quoted
from solver._support.plain import ReadOnlyDict, plain

MAX_SIDE = rules_file.MAX_SIDE
MAX_RACK = 10
MAX_TILES = 2000
MAX_VALUE = 1000
MAX_BINGO = 10_000
MAX_TURNS = 1000
STALEMATE = 100  # scoreless turns in a row that end a game where the rules set no limit

_SQUARES = ".dtqDTQ#"
_LETTER_MULTIPLIERS = {"d": 2, "t": 3, "q": 4}
_WORD_MULTIPLIERS = {"D": 2, "T": 3, "Q": 4}
# These mean something else in a rack, a move, a grid or a CGP line.
_RESERVED = "?_*.,-/;|#[]()"

_check_number = partial(check_count, error=RulesError)


@public
@dataclass(frozen=True, kw_only=True)
class Ending:
    """When a game ends, and what the tiles left on the racks are worth.

    scoreless_turns: this many scoreless turns in a row end the game; 0 for never.
    passes: this many passes in a row end the game; 0 for never.
    scoreless_at_zero: whether the scoreless limit applies before anyone has scored.
    zero_play_is_scoreless: whether a play worth 0 counts as a scoreless turn.
    going_out: the finisher gains twice the other racks ("double"), takes their value from
        their owners ("transfer"), or gains nothing ("none").
    rack_penalty: whether each player loses their own rack's value when nobody goes out.
    last_turns: whether each player has just one more turn once the bag is empty.
    """

    scoreless_turns: int = 6
    passes: int = 0
    scoreless_at_zero: bool = True
    zero_play_is_scoreless: bool = False
    going_out: Literal["double", "transfer", "none"] = "double"
    rack_penalty: bool = True
    last_turns: bool = False

    def __post_init__(self) -> None:
        _make_plain(self)
        _check_number("scoreless_turns", self.scoreless_turns, 0, MAX_TURNS)
        _check_number("passes", self.passes, 0, MAX_TURNS)
        if not self.scoreless_turns and not self.passes:
            raise RulesError("set scoreless_turns or passes, or a blocked game would never end")
        if self.going_out not in ("double", "transfer", "none"):
            raise RulesError(
                f"going_out must be 'double', 'transfer' or 'none', not {quoted(self.going_out)}"
            )
        for flag in ("scoreless_at_zero", "zero_play_is_scoreless", "rack_penalty", "last_turns"):
            if not isinstance(getattr(self, flag), bool):
                raise RulesError(f"{flag} must be true or false, not {quoted(getattr(self, flag))}")


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A board, a tile set and the numbers of a game. Vary one with `dataclasses.replace`.

    `layout` has a string for each row: `.` is plain, `d t q` multiply a letter by 2, 3 and 4,
    `D T Q` multiply a word, and `#` is blocked. `counts` and `values` include the blank, "?".
    """

    name: str = "custom"
    layout: tuple[str, ...]
    start: tuple[int, int]
    alphabet: Alphabet
    counts: Mapping[str, int]
    values: Mapping[str, int]
    rack_size: int = 7
    bingo: int = 50
    exchange_minimum: int = 7
    ending: Ending = field(default_factory=Ending)

    def __post_init__(self) -> None:
        _make_plain(self)
        if not isinstance(self.name, str) or not self.name.isprintable() or not self.name:
            raise RulesError(f"name must be one line of text, not {quoted(self.name)}")
        _check_alphabet(self.alphabet)
        # Copies, so that the caller's lists and dicts cannot change these rules later.
        freeze = object.__setattr__
        freeze(self, "layout", _checked_layout(self.layout))
        freeze(self, "start", _checked_start(self.start, self.layout))
        freeze(self, "counts", _by_tile("count", self.counts, self.alphabet, MAX_TILES))
        freeze(self, "values", _by_tile("value", self.values, self.alphabet, MAX_VALUE))
        if self.values[BLANK]:
            raise RulesError(f"a blank is worth 0, not {self.values[BLANK]}")
        _check_number("the number of tiles", sum(self.counts.values()), 1, MAX_TILES)
        _check_number("rack_size", self.rack_size, 1, MAX_RACK)
        _check_number("bingo", self.bingo, 0, MAX_BINGO)
        _check_number("exchange_minimum", self.exchange_minimum, 0, MAX_TILES)
        if not isinstance(self.ending, Ending):
            raise RulesError(f"ending must be an Ending, not {quoted(self.ending)}")

    @staticmethod
    def names() -> tuple[str, ...]:
        """The names of the built-in rule sets."""
        return rules_file.names()

    @staticmethod
    def named(name: str) -> "Rules":
        """A built-in rule set, such as "scrabble" or "wwf"."""
        return _built_in(rules_file.known_name(name))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Rules":
        """Read a TOML rules file."""
        text, stem = rules_file.read(path), Path(path).stem
        try:
            return _from_toml(text, stem if stem.isprintable() else "custom")
        except RulesError as error:
            raise RulesError(f"{os.fspath(path)}: {error}") from None

    @staticmethod
    def loads(text: str) -> "Rules":
        """Read rules from TOML text."""
        return _from_toml(text, "custom")

    def dumps(self) -> str:
        """These rules as TOML that extends no other rule set."""
        return rules_file.dumps(fields_of(self) | {"ending": asdict(self.ending)})

    @cached_property
    def rows(self) -> int:
        """The height of the board."""
        return len(self.layout)

    @cached_property
    def cols(self) -> int:
        """The width of the board."""
        return len(self.layout[0])

    def letter_multiplier(self, row: int, col: int) -> int:
        """What a tile newly placed on this square is multiplied by."""
        return _LETTER_MULTIPLIERS.get(self.layout[row][col], 1)

    def word_multiplier(self, row: int, col: int) -> int:
        """What a word with a new tile on this square is multiplied by."""
        return _WORD_MULTIPLIERS.get(self.layout[row][col], 1)

    def is_blocked(self, row: int, col: int) -> bool:
        """Whether this square can never hold a tile."""
        return self.layout[row][col] == "#"

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {tile: code for code, tile in enumerate(self.counts, 1)}

    @cached_property
    def _scribe(self) -> Scribe:
        return Scribe(self.rows, self.cols, self.alphabet.tiles, write_tile)

    @cached_property
    def _tile_count(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def _hash(self) -> int:
        return hash((self.layout, self.bingo, *self.counts.items(), *self.values.values()))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # A cached hash is wrong in another process.
        return Rules._unpickle, (fields_of(self),)

    @staticmethod
    def _unpickle(state: dict[str, Any]) -> "Rules":
        return Rules(**state)

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}: {self.rows}x{self.cols}, {sum(self.counts.values())} tiles>"


def is_on_board(rules: Rules, row: int, col: int) -> bool:
    return 0 <= row < rules.rows and 0 <= col < rules.cols


def is_playable(rules: Rules, row: int, col: int) -> bool:
    return is_on_board(rules, row, col) and not rules.is_blocked(row, col)


def codes_of(rules: Rules) -> dict[str, int]:
    """Each tile's number: letters count from 1 in alphabet order, and the blank is last."""
    return rules._codes


def scribe_of(rules: Rules) -> Scribe:
    return rules._scribe


def tile_count(rules: Rules) -> int:
    return rules._tile_count


def fields_of(rules: Rules) -> dict[str, Any]:
    """The arguments that make these rules."""
    state = {each.name: getattr(rules, each.name) for each in fields(rules)}
    return state | {"counts": dict(rules.counts), "values": dict(rules.values)}


@cache
def _built_in(name: str) -> Rules:
    return _from_toml(rules_file.built_in_text(name), name)


def _from_toml(text: str, name: str) -> Rules:
    given = rules_file.loads(text, name)
    rules_file.check_keys(given["ending"], [each.name for each in fields(Ending)], "[ending]")
    return Rules(ending=Ending(**given.pop("ending")), **given)


def _make_plain(settings: Ending | Rules) -> None:
    for each in fields(settings):
        value = getattr(settings, each.name)
        value = tuple(value) if isinstance(value, list) else value
        object.__setattr__(settings, each.name, plain(value))


def _check_alphabet(alphabet: Alphabet) -> None:
    if not isinstance(alphabet, Alphabet):
        raise RulesError(f"alphabet must be a lexicon.Alphabet, not {quoted(alphabet)}")
    _check_number("the number of letters", len(alphabet), 1, MAX_LETTERS)
    for tile in alphabet:
        if not tile.isprintable() or any(char in _RESERVED or char.isspace() for char in tile):
            raise RulesError(f"{quoted(tile)} cannot be a tile: notation uses space, {_RESERVED}")
    if alphabet.keep_case:
        raise RulesError("the alphabet cannot keep case, because lower case marks a blank")


def _checked_layout(layout: tuple[str, ...]) -> tuple[str, ...]:
    if not isinstance(layout, tuple | list) or not all(isinstance(row, str) for row in layout):
        raise RulesError(f"layout must be a string for each row, not {quoted(layout)}")
    _check_number("the number of rows", len(layout), 1, MAX_SIDE)
    _check_number("the number of columns", len(layout[0]), 1, MAX_SIDE)
    for number, row in enumerate(layout, 1):
        for char in row:
            if char not in _SQUARES:
                raise RulesError(
                    f"row {number} of the layout has {char!r}; use one of {_SQUARES}, "
                    "or in a rules file DL, TL, DW and TW"
                )
        if len(row) != len(layout[0]):
            raise RulesError(
                f"row {number} of the layout has {len(row)} squares, but row 1 has {len(layout[0])}"
            )
    return tuple(layout)


def _checked_start(start: tuple[int, int], layout: tuple[str, ...]) -> tuple[int, int]:
    if not isinstance(start, tuple | list) or [type(each) for each in start] != [int, int]:
        raise RulesError(f"start must be a row and a column, not {quoted(start)}")
    row, col = start
    if not (0 <= row < len(layout) and 0 <= col < len(layout[0])):
        raise RulesError(f"the start square is off the {len(layout)}x{len(layout[0])} board")
    if layout[row][col] == "#":
        raise RulesError(f"the start square {square_name(row, col)} is blocked")
    return row, col


def _by_tile(
    what: str, numbers: Mapping[str, int], alphabet: Alphabet, limit: int
) -> Mapping[str, int]:
    """A read-only copy of `numbers` in alphabet order, with the blank last."""
    if not isinstance(numbers, Mapping):
        raise RulesError(f"{what}s must map tiles to numbers, not {quoted(numbers)}")
    given = {BLANK: 0, **numbers}
    for tile, number in given.items():
        if tile != BLANK and tile not in alphabet:
            raise RulesError(f"the tile {quoted(tile)} is not in the alphabet")
        _check_number(f"the {what} of {tile}", number, 0, limit)
    if missing := [tile for tile in alphabet if tile not in given]:
        raise RulesError(f"no {what} is given for {', '.join(missing)}")
    return ReadOnlyDict({tile: int(given[tile]) for tile in (*alphabet, BLANK)})
