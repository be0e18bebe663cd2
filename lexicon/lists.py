"""Word lists by name: the bundled ones, and the user's own, kept in their data folder.

Names are the same in any case. Each list may have words allowed or excluded on top of it.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexicon._base import Lexicon
from lexicon._errors import FormatError, LexiconError
from lexicon._maps.wordmap import WordMap
from lexicon._storage import build, english, load
from lexicon.files import read_text, write_atomically

__all__ = [
    "Changes",
    "add",
    "amend",
    "changes",
    "default",
    "definitions",
    "folder",
    "remove",
    "set_default",
]

_BUNDLED = ("standard", "wide", "common")
_NAME = re.compile(r"[^\W_][\w+-]{0,63}")
_MOST_BYTES = 64 << 20


class Changes(NamedTuple):
    """The words that the user has added to a list, and taken from it."""

    allowed: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()


def folder() -> Path:
    """Where the lists are kept: under `TILEWRIGHT_DATA`, or else the user's data folder."""
    import platformdirs

    data = os.environ.get("TILEWRIGHT_DATA") or platformdirs.user_data_dir("tilewright", False)
    return Path(data, "lists")


def names() -> tuple[str, ...]:
    """The names that `named` takes: the bundled lists, and then the user's own."""
    own = (path.stem for path in folder().glob("*.lex") if _NAME.fullmatch(path.stem))
    return (*_BUNDLED, *sorted(set(own) - set(_BUNDLED), key=str.casefold))


def named(name: str | None = None) -> Lexicon:
    """The list of that name, or else the default one, with the changes that the user has kept.

    "standard" holds the words that games accept, and "common" its everyday ones. "wide" is
    `english()`.
    """
    name = _known(default() if name is None else name)
    words, (allowed, excluded) = _unchanged(name), changes(name)
    if name == "common":  # It is a part of the standard list.
        excluded += tuple(set(changes("standard").excluded) - set(allowed))
    if allowed or excluded:
        words = (words | allowed) - excluded
    words.name = name
    return words


def add(
    name: str,
    words: Lexicon | Iterable[str],
    *,
    replace: bool = False,
    definitions: Mapping[str, str] | None = None,
) -> None:
    """Keep a list, with its alphabet and any definitions.

    One that it replaces passes on its changes.
    """
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise LexiconError(f"a list's name is letters, digits, - and _, unlike {name!r:.70}")
    if old := _find(name):
        if old in _BUNDLED:
            raise LexiconError(f"{old} is a bundled list: choose another name")
        if not replace:
            raise LexiconError(f"there is a list named {old} already", option="replace")
    compiled = build(words.words if isinstance(words, WordMap) else words)
    folder().mkdir(parents=True, exist_ok=True)
    path = folder() / f"{old or name}.definitions"
    if definitions:
        defined = [(word, text) for word, text in definitions.items() if word in compiled]
        WordMap(defined, alphabet=compiled.alphabet).save(path)
    else:
        path.unlink(missing_ok=True)
    compiled.save(folder() / f"{old or name}.lex")


def definitions(name: str) -> WordMap[str]:
    """The definitions that were kept with a list. The bundled lists have none."""
    path = folder() / f"{_known(name)}.definitions"
    return WordMap.load(path) if path.exists() else WordMap()


def remove(name: str) -> None:
    """Delete a list of the user's own, with its changes and definitions."""
    name = _known(name)
    if name in _BUNDLED:
        raise LexiconError(f"{name} is a bundled list, and cannot be removed")
    if default() == name:
        set_default("standard")
    (folder() / f"{name}.lex").unlink()
    for suffix in (".json", ".definitions"):
        (folder() / f"{name}{suffix}").unlink(missing_ok=True)


def default() -> str:
    """The name of the list to use when none is given: "standard", unless the user chose."""
    path = folder() / "default.txt"
    chosen = read_text(path, limit=1000, what="a name").strip() if path.exists() else ""
    return _find(chosen) or "standard"


def set_default(name: str) -> None:
    _write("default.txt", _known(name))


def changes(name: str) -> Changes:
    path = folder() / f"{_known(name)}.json"
    if not path.exists():
        return Changes()
    try:
        match json.loads(read_text(path, limit=_MOST_BYTES, what="the changes to a list")):
            case {"allowed": [*allowed], "excluded": [*excluded]} if all(
                isinstance(word, str) for word in allowed + excluded
            ):
                return Changes(tuple(allowed), tuple(excluded))
    except (ValueError, RecursionError):
        pass
    raise FormatError(f"{path} is damaged: mend it, or delete it to drop the changes to {name}")


def amend(name: str, *, allow: Iterable[str] = (), exclude: Iterable[str] = ()) -> None:
    """Allow and exclude words from now on. Each takes back the other."""
    name = _known(name)
    alphabet, old = _unchanged(name).alphabet, changes(name)
    allowed, excluded = (set(build(words, alphabet=alphabet)) for words in (allow, exclude))
    if both := allowed & excluded:
        raise LexiconError(f"{min(both)} cannot be both allowed and excluded")
    new = Changes(
        tuple(sorted(allowed.union(old.allowed) - excluded)),
        tuple(sorted(excluded.union(old.excluded) - allowed)),
    )
    _write(f"{name}.json", json.dumps(new._asdict(), ensure_ascii=False, indent=1))


def _find(name: object) -> str | None:
    wanted = name.casefold() if isinstance(name, str) else None
    return next((known for known in names() if known.casefold() == wanted), None)


def _known(name: str) -> str:
    if found := _find(name):
        return found
    raise LexiconError(f"no word list is named {name!r:.70}: choose from {', '.join(names())}")


def _unchanged(name: str) -> Lexicon:
    return _bundled(name) if name in _BUNDLED else load(folder() / f"{name}.lex")


@cache
def _bundled(name: str) -> Lexicon:
    if name == "common":
        return english(common=True) & _bundled("standard")
    if name == "wide":
        return english()
    return load(Path(__file__).with_name("_data") / "standard.lex")


def _write(file_name: str, text: str) -> None:
    folder().mkdir(parents=True, exist_ok=True)
    write_atomically(folder() / file_name, text + "\n")
