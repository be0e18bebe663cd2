"""Make the bundled word lists from SCOWL: `python -m lexicon._scowl [SCOWL_DIR]`."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from lexicon import Alphabet, LexiconError, build

DEBIAN_FOLDER = Path("/usr/share/dict/scowl")
SPELLINGS = ("english", "american", "british", "british_z", "variant_1", "variant_2", "variant_3")

# SCOWL grades words from 10 (the commonest) to 95 (the most obscure).
FULL_LEVEL = 80
COMMON_LEVEL = 35

# SCOWL is made for spell checking: it counts symbols such as KG as words, and files some short
# words that players need under names or abbreviations.
NOT_WORDS = "GE SE YS"
VOWELLESS_WORDS = """BRR BRRR CRWTH CRWTHS CWM CWMS HM HMM MM NTH PFFT PHPHT PHT PSST PST PWN PWNS
    SH SHH TSK TSKS TSKTSK TSKTSKS ZZZ"""
FILED_ELSEWHERE = """AA AB AE AL AR AW BO ED EL EW HM LI MM MO OE OK OP OS
    ABS ALT AVE BIO BOT BRO COL COS DEV HON LAV MAG MAX MED NEE OLE PSI RAD REC SEC"""


def entries(folder: Path, level: int) -> set[str]:
    """SCOWL's entries of two or more letters a-z up to `level`, in upper case."""
    found: set[str] = set()
    for spelling in SPELLINGS:
        paths = list(folder.glob(f"{spelling}-words.[0-9][0-9]"))
        if not paths:
            raise LexiconError(f"{folder} has no {spelling}-words.* files: install SCOWL there")
        for path in paths:
            if int(path.suffix[1:]) <= level:
                lines = path.read_bytes().splitlines()
                found.update(w.decode().upper() for w in lines if re.fullmatch(b"[a-z]{2,}", w))
    return found


def playable(words: set[str]) -> set[str]:
    """`words` without the symbols and abbreviations."""
    with_vowel = {word for word in words if re.search("[AEIOUY]", word)}
    return with_vowel.difference(NOT_WORDS.split()) | words.intersection(VOWELLESS_WORDS.split())


def word_lists(folder: Path) -> dict[str, set[str]]:
    """The bundled lists by name. The added short words are for players, so not common."""
    return {
        "english": playable(entries(folder, FULL_LEVEL)).union(FILED_ELSEWHERE.split()),
        "common": playable(entries(folder, COMMON_LEVEL)),
    }


def main(arguments: list[str]) -> int:
    try:
        lists = word_lists(Path(arguments[0]) if arguments else DEBIAN_FOLDER)
    except LexiconError as error:
        print(error, file=sys.stderr)
        return 2
    for name, words in lists.items():
        path = Path(str(files("lexicon") / "_data" / f"{name}.lex"))
        build(words, alphabet=Alphabet.named("english")).save(path)
        print(f"{path}: {len(words):,} words, {path.stat().st_size:,} bytes")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
