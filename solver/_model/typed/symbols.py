"""What people type for a square with no tile, on a board or in a layout."""

import re
import unicodedata

from solver._support.errors import SolverError

STAR = r"(?:[*★☆]|(?i:start?))"
PREMIUM = r"(?i:[DTQ234][LW]S?)"
LONGEST_RUN = 500

_TIMES = {"2": "D", "3": "T", "4": "Q"}
# Word processors turn three dots into an ellipsis, and web pages hold spaces that nobody can see.
_TYPOGRAPHY = str.maketrans({"…": "...", "\xa0": " ", "\ufeff": None, "\u200b": None})
_SIGNS = re.compile(r"[^\w\s\x00-\x7f]+")


def premium_of(label: str) -> str:
    """The layout's symbol for a label that matches PREMIUM: d for DL or 2L, T for TW or 3W."""
    symbol = _TIMES.get(label[0], label[0])
    return symbol.upper() if label[1] in "Ww" else symbol.lower()


def label_of(symbol: str) -> str:
    """The usual label for a symbol of a layout."""
    return symbol.upper() + "LW"[symbol.isupper()] if symbol.isalpha() else "no premium"


def composed(text: str, error: type[SolverError]) -> str:
    """`text` in NFC, which takes quadratic time over a run of combining marks."""
    if any(len(run) > LONGEST_RUN for run in _SIGNS.findall(text)):
        raise error(f"the text has more than {LONGEST_RUN} accents or signs in a row")
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    return text.translate(_TYPOGRAPHY)
