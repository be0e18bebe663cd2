"""The lines around a typed board: its scores and racks, typed or as the commands print them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lexicon import InputWarning
from solver._model.rack import Rack
from solver._model.rules import Rules
from solver._model.typed.rows import Line
from solver._support.errors import NotationError, quoted

LONGEST_CAPTION = 200
MOST_CAPTIONS = 1000

_MINE = r"me|my|mine|i|you|your|us|we|our|mover|to move"
_THEIRS = r"opponent|opp|them|they|their|theirs|other|computer"
_WHOSE = rf"(?:(?P<mine>{_MINE})|(?P<theirs>{_THEIRS}))(?:'s)?"
_POINTS = r"[-+]?[0-9]{1,9}"
_BETWEEN = r"(?: | ?(?:[-:/]|to|vs?\.?|and) ?)"
_NAME = r"[^\W\d].*?"

# These see a line with single spaces, and a space for each comma.
_RACK = re.compile(rf"(?:{_WHOSE} )?(?:rack|tiles(?= ?[:=])|letters(?= ?[:=]))\b[ :=]*(.*)", re.I)
_SCORE_WORD = re.compile(r"scores?(?![^\W\d])[ :=]*", re.I)
_PAIR = re.compile(rf"({_POINTS}){_BETWEEN}({_POINTS})")
_BARE_PAIR = re.compile(rf"(-?[0-9]{{1,3}}){_BETWEEN}(-?[0-9]{{1,3}})")  # never a year
_ONE_SCORE = re.compile(rf"{_WHOSE}(?: score)?[ :=]+({_POINTS})", re.I)
_NAMED_PAIR = re.compile(rf"({_NAME})[ :=]+({_POINTS}){_BETWEEN}({_NAME})[ :=]+({_POINTS})")
_SECOND_CAPTION = re.compile(r"(?<=[0-9]) (?=(?:my )?rack\b)| (?=scores?\W+\d+\D+\d+$)", re.I)

# These see a line as a command prints it.
_HEADING = re.compile(r"Rack (\S+?)(?: against \S*)?, (?:(.+) rules\b|score )")
_HEADING_SCORES = re.compile(rf"\bscore ({_POINTS}) to ({_POINTS})")
_STANDING = re.compile(r"(?:Game over: .*?\. )?(You -?\d+, .* -?\d+)\.(?: .* in the bag\.)?")
_VERDICT = re.compile(r"[\d,]+ plays? under (.+) rules: ")
_SUGGESTS = re.compile(
    rf"{_HEADING.pattern}|# +(?:Play|Move) |Player +Move +Score|.*shown in parentheses"
    r"|.*\btilewright (?:best|simulate|endgame|analyze)\b"
)
_HAS_PLAYED = re.compile(rf"{_STANDING.pattern}|.* played .* for \d+\.|Points +\d")


class Captions(NamedTuple):
    rack: Rack
    other_rack: Rack
    scores: tuple[int, int]


def is_play_made(lines: list[Line]) -> bool | None:
    """Whether the tiles in parentheses were played or are only suggested, if the text tells."""
    for line in _readable(lines):
        if _SUGGESTS.match(line.text):
            return False
        if _HAS_PLAYED.match(line.text):
            return True
    return None


def note_other_rules(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> None:
    for line in _readable(lines):
        heading, verdict = _HEADING.match(line.text), _VERDICT.match(line.text)
        name = heading[2] if heading else verdict[1] if verdict else None
        if name and name != rules.name:
            message = f"the board was drawn under {quoted(name)} rules, but is read as {rules.name}"
            notes.append(InputWarning(message, option="rules"))


def read_captions(lines: list[Line], rules: Rules, notes: list[InputWarning]) -> Captions:
    lines = [line for line in _readable(lines) if not line.text.startswith("#")]
    given: dict[str, str] = {}
    unread = []
    for line in lines:
        try:
            facts = list(_facts(line.text, lines, notes))
            for key, value in facts:
                fact = str(Rack.parse(value, rules) if key.endswith("rack") else int(value))
                if given.setdefault(key, fact) != fact:
                    raise NotationError(f"the {key} was already given, as {given[key]}")
        except NotationError as error:
            raise NotationError(f"line {line.number}: {error}", option=error.option) from None
        if not facts and re.search(r"[0-9]|: *\w", line.text):
            unread.append(line)
    if ("score" in given) != ("other score" in given):
        raise NotationError("only one score is given: type both, as in Score: 379 463")
    is_printed = any(_HEADING.match(line.text) for line in lines)
    if unread and "score" not in given and not is_printed:
        number, text, _ = unread[0]
        message = f"line {number} is passed over, and the scores are level: {quoted(text)}"
        notes.append(InputWarning(message))
    return Captions(
        Rack.parse(given.get("rack", ""), rules),
        Rack.parse(given.get("other rack", ""), rules),
        (int(given.get("score", 0)), int(given.get("other score", 0))),
    )


def _readable(lines: list[Line]) -> list[Line]:
    stripped = (Line(line.number, line.text.strip(' \t,;"')) for line in lines)
    readable = [line for line in stripped if 0 < len(line.text) <= LONGEST_CAPTION]
    if len(readable) > MOST_CAPTIONS:
        raise NotationError(f"a board may have at most {MOST_CAPTIONS:,} lines of text around it")
    return readable


def _facts(text: str, lines: list[Line], notes: list[InputWarning]) -> Iterator[tuple[str, str]]:
    if heading := _HEADING.match(text):
        yield "rack", heading[1]
        if scores := _HEADING_SCORES.search(text):
            yield from _both(scores[1], scores[2])
        return
    if standing := _STANDING.fullmatch(text):
        text = standing[1]
    text = re.sub(r"[\u2010-\u2015\u2212]", "-", text).replace("\u2019", "'")
    text = " ".join(re.sub(r'[,;"|()]', " ", text).split()).removesuffix(".")
    may_be_two = _RACK.match(text) or _SCORE_WORD.match(text)
    for part in _SECOND_CAPTION.split(text, maxsplit=1) if may_be_two else [text]:
        if rack := _RACK.fullmatch(part):
            yield "other rack" if rack["theirs"] else "rack", rack[3]
        else:
            yield from _scores(part, lines, notes)


def _scores(text: str, lines: list[Line], notes: list[InputWarning]) -> list[tuple[str, str]]:
    word = _SCORE_WORD.match(text)
    text = text[word.end() :] if word else text
    if one := _ONE_SCORE.fullmatch(text):
        return [("other score" if one["theirs"] else "score", one[3])]
    if pair := (_PAIR if word else _BARE_PAIR).fullmatch(text):
        return _both(pair[1], pair[2])
    if named := _NAMED_PAIR.fullmatch(text):
        first, second = named[1], named[3]
        is_first = _moves_first(first, second, lines)
        # Other names need a sign that these are scores, and not "Round 3, game 2".
        if is_first is None and (word or any(_VERDICT.match(line.text) for line in lines)):
            notes.append(InputWarning(f"{quoted(first)} is taken to be the player to move"))
            is_first = True
        if is_first is not None:
            return _both(named[2], named[4]) if is_first else _both(named[4], named[2])
    if word and re.match(_POINTS, text):
        raise NotationError(f"{quoted(text)} is not two scores: type them as in Score: 379 463")
    return []


def _moves_first(first: str, second: str, lines: list[Line]) -> bool | None:
    """Whether the first of two named players is to move, if the text tells."""
    names = "|".join(re.escape(name) for name in sorted((first, second), key=len, reverse=True))
    turns = [turn[1] for line in lines if (turn := re.match(rf"\d+  ({names})  ", line.text))]
    if turns:  # the table that `replay` prints
        return turns[-1] == second
    for role, is_mover in ((_MINE, True), (_THEIRS, False)):
        for name, is_first in ((first, True), (second, False)):
            if re.fullmatch(rf"(?:{role})(?:'s)?(?: score)?", name, re.I):
                return is_mover == is_first
    return None


def _both(mine: str, theirs: str) -> list[tuple[str, str]]:
    return [("score", mine), ("other score", theirs)]
