"""CGP, a position on one line: board, racks, scores, scoreless turns and options.

15/15/15/15/15/15/15/6CaT6/15/15/15/15/15/15/15 AEINRS?/ 0/8 0
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import quote, unquote

from solver._formats import names
from solver._formats.cgp_rows import read_rows, write_rows
from solver._model.position import Position
from solver._model.rules import Rules
from solver._support.errors import NotationError, RulesError, check_type, quoted

__all__ = ["dumps", "lexicon_name", "loads"]

_MAX_LENGTH = 100_000
_MAX_DIGITS = 100
_NUMBER = re.compile(rf"[-+]?[0-9]{{1,{_MAX_DIGITS}}}")
# Macondo refuses a `lex` that it lacks, but skips an option that it does not know.
_OWN_LIST = "tilewright-lex"
_DEFAULTS = {"bb": 50, "etl": 7, "mcnz": 6}


def loads(line: str, rules: Rules | None = None) -> Position:
    """Read a position under `rules`: by default those that `ld`, `bdn` or `lex` imply.

    With none of these they are Scrabble's, and a name that is not known gives an `InputWarning`.
    The options `bb`, `etl` and `mcnz` change the rules, so solve it with `position.rules`.
    """
    check_type(line, str, "a CGP line")
    if rules is not None:
        check_type(rules, Rules, "rules", ": use Rules.named(...)")
    if len(line) > _MAX_LENGTH:
        raise NotationError(f"a CGP line may be at most {_MAX_LENGTH:,} characters long")
    line = line.removeprefix("\ufeff").strip()
    fields = line.split(maxsplit=4)
    if len(fields) < 4:
        raise NotationError(
            "a CGP line needs a board, racks, scores and a count of scoreless turns, as in "
            f"'15/.../15 AEINRS?/ 0/0 0', but this has {len(fields)} of the 4"
        )
    rows, racks, scores, zeros = fields[:4]
    if len(fields) == 5 and len(line.splitlines()) > 1:
        raise NotationError("a CGP position is one line, but this text has several")
    options = _read_options(fields[4] if len(fields) == 5 else "")
    if rules is None:
        given = options.get("ld", ""), options.get("bdn", ""), _list_name(options)
        rules, unknown = names.implied_rules(*given)
        names.warn_of(unknown, rules, stacklevel=2)
    board = read_rows(rows, _with_options(rules, options))
    rack, *others = racks.split("/")
    points = [_read_number(score, "a score") for score in scores.split("/")]
    if len(points) != 1 + len(others):
        raise NotationError(
            f"the CGP racks {quoted(racks)} and scores {quoted(scores)} are for different numbers "
            "of players; an unknown rack is empty, as in 'AEINRS?/ 0/0'"
        )
    turns = _read_number(zeros, "the count of scoreless turns")
    if turns < 0:
        raise NotationError(f"the count of scoreless turns cannot be {turns}")
    return Position(board, rack, points, [""] * len(others) if "oru" in options else others, turns)


def lexicon_name(line: str) -> str | None:
    """The name of the word list that a CGP line gives, if any."""
    check_type(line, str, "a CGP line")
    return _list_name(_read_options("".join(line.split(maxsplit=4)[4:]))) or None


def dumps(position: Position, *, lexicon: str | None = None) -> str:
    """Write a position, with the name of its word list and what differs from CGP's defaults."""
    check_type(position, Position, "the position")
    if lexicon is not None:
        check_type(lexicon, str, "the name of the word list")
    if max(map(abs, (*position.scores, position.scoreless_turns))) >= 10**_MAX_DIGITS:
        raise NotationError(f"a number in a CGP line may have at most {_MAX_DIGITS} digits")
    rules = position.rules
    fields = [
        write_rows(position.board),
        "/".join(map(str, (position.rack, *position.other_racks))),
        "/".join(map(str, position.scores)),
        str(position.scoreless_turns),
    ]
    return " ".join(fields + [f"{op} {text};" for op, text in _write_options(rules, lexicon)])


def _write_options(rules: Rules, lexicon: str | None) -> Iterator[tuple[str, object]]:
    tiles = names.tiles_name(rules) or _own_name(rules, names.has_tiles_of)
    board = names.board_name(rules) or _own_name(rules, names.has_board_of)
    if lexicon:
        yield "lex" if names.is_common_list(lexicon, rules) else _OWN_LIST, _escaped(lexicon)
    if lexicon or (tiles, board) != ("english", "CrosswordGame"):
        yield "ld", tiles
    if board != "CrosswordGame" or tiles in ("english_super", *Rules.names()):
        yield "bdn", board
    implied = _options_of(names.implied_rules(tiles, board, "")[0])
    yield from (
        (op, n) for op, n in _options_of(rules).items() if {_DEFAULTS[op], implied[op]} != {n}
    )


def _own_name(rules: Rules, is_alike: Callable[[Rules, Rules], bool]) -> str:
    return next((name for name in Rules.names() if is_alike(rules, Rules.named(name))), "custom")


def _escaped(name: str) -> str:
    """Percent signs hide what would end an option."""
    return re.sub(r"[%;\s\0-\x1f]", lambda match: quote(match[0]), name)


def _list_name(options: dict[str, str]) -> str:
    # MAGPIE gives l1 and l2 when the players' lists differ.
    return unquote(options.get(_OWN_LIST, "")) or options.get("lex") or options.get("l1", "")


def _read_number(text: str, what: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise NotationError(f"in a CGP line, {what} must be a whole number, not {quoted(text)}")
    return int(text)


def _read_options(text: str) -> dict[str, str]:
    # MAGPIE's command line puts a dash before each option, and needs no semicolon.
    options = (option.split() for option in re.split(r";|\s(?=-[a-z])", text))
    return {parts[0].removeprefix("-"): " ".join(parts[1:]) for parts in options if parts}


def _options_of(rules: Rules) -> dict[str, int]:
    return {"bb": rules.bingo, "etl": rules.exchange_minimum, "mcnz": rules.ending.scoreless_turns}


def _with_options(rules: Rules, options: dict[str, str]) -> Rules:
    if options.get("var", "classic").lower() != "classic":
        raise NotationError(f"the CGP variant {quoted(options['var'])} is not supported")
    old = _options_of(rules)
    new = old | {op: _read_number(options[op], op) for op in old if op in options}
    if new == old:
        return rules
    try:
        ending = replace(rules.ending, scoreless_turns=new["mcnz"])
        return replace(rules, bingo=new["bb"], exchange_minimum=new["etl"], ending=ending)
    except RulesError as error:
        raise NotationError(f"in the CGP options, {error}") from None
