"""Make the bundled word lists from SCOWL: `python -m lexicon._scowl [SCOWL_DIR]`."""

import hashlib
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

from lexicon import Alphabet, LexiconError, build

DATA = files("lexicon") / "_data"
DEBIAN_FOLDER = Path("/usr/share/dict/scowl")
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "variant_2", "variant_3")

# SCOWL grades words from 10 (the commonest) to 95 (the most obscure).
FULL_LEVEL = 80
COMMON_LEVEL = 35
GRADES = (20, 40, 50, 60)  # These are kept too, to tell how common a word is.
# The other spellings hold everyday words too, such as GREY, DONUT and FIBRE.
STANDARD_LEVELS = {
    70: ("english", "american", "variant_1"),
    60: ("variant_2", "variant_3"),
    35: ("british",),
}

# SCOWL is made for spell checking: it counts symbols such as KG as words, and files some short
# words that players need under names or abbreviations.
NOT_WORDS = "GE SE YS"
VOWELLESS_WORDS = """BRR BRRR CRWTH CRWTHS CWM CWMS HM HMM MM NTH PFFT PHPHT PHT PSST PST PWN PWNS
    SH SHH TSK TSKS TSKTSK TSKTSKS ZZZ"""
FILED_ELSEWHERE = """AA AB AE AL AR AW BO ED EL EW HM LI MM MO OE OK OP OS
    ABS ALT AVE BIO BOT BRO COL COS DEV HON LAV MAG MAX MED NEE OLE PSI RAD REC SEC"""


def entries(folder: Path, level: int, spellings: Iterable[str] = SPELLINGS) -> Iterator[str]:
    """SCOWL's entries up to `level`. Its abbreviations and names are in other files."""
    for spelling in spellings:
        paths = list(folder.glob(f"{spelling}-words.[0-9][0-9]"))
        if not paths:
            raise LexiconError(f"{folder} has no {spelling}-words.* files: install SCOWL there")
        for path in paths:
            if int(path.suffix[1:]) <= level:
                yield from map(_decoded, path.read_bytes().splitlines())


def _decoded(line: bytes) -> str:
    """Debian's files are UTF-8, and SCOWL's own are Latin-1."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("latin-1")


def without_accents(entry: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", entry))


def plain(found: Iterable[str]) -> set[str]:
    """The entries of two or more letters a-z, in upper case."""
    return {entry.upper() for entry in found if re.fullmatch("[a-z]{2,}", entry)}


def playable(words: set[str]) -> set[str]:
    """`words` without the symbols and abbreviations."""
    with_vowel = {word for word in words if re.search("[AEIOUY]", word)}
    return with_vowel.difference(NOT_WORDS.split()) | words.intersection(VOWELLESS_WORDS.split())


def choices(name: str) -> set[str]:
    """The words in one of the standard list's files, in upper case."""
    text = (DATA / "standard" / f"{name}.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", text).upper().split())


def digest(word: str) -> str:
    """How the file of slurs spells `word`. It keeps them out of sight, and is no secret."""
    return hashlib.sha256(f"tilewright {word.upper()}".encode()).hexdigest()[:16].upper()


def standard(folder: Path) -> set[str]:
    """The words that games are likely to accept, less the slurs."""
    found = plain(
        without_accents(entry)
        for level, spellings in STANDARD_LEVELS.items()
        for entry in entries(folder, level, spellings)
    )
    words = (playable(found) - choices("removed")) | choices("added") | choices("inflections")
    slurs = choices("slurs")
    return {word for word in words if digest(word) not in slurs}


def word_lists(folder: Path) -> dict[str, set[str]]:
    """The bundled lists by name. The added short words are for players, so not common."""
    accepted = standard(folder)
    found = {level: plain(map(without_accents, entries(folder, level))) for level in GRADES}
    return {
        "english": playable(plain(entries(folder, FULL_LEVEL))).union(FILED_ELSEWHERE.split()),
        "common": playable(plain(entries(folder, COMMON_LEVEL))),
        "standard": accepted,
        **{f"size-{level}": found[level] & accepted for level in GRADES},
    }


def main(arguments: list[str]) -> int:
    try:
        lists = word_lists(Path(arguments[0]) if arguments else DEBIAN_FOLDER)
    except LexiconError as error:
        print(error, file=sys.stderr)
        return 2
    for name, words in lists.items():
        path = Path(str(DATA / f"{name}.lex"))
        build(words, alphabet=Alphabet.named("english")).save(path)
        print(f"{path}: {len(words):,} words, {path.stat().st_size:,} bytes")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
