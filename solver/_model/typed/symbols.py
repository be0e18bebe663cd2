"""What people type for a square with no tile, on a board or in a layout."""

STAR = r"(?:[*★☆]|(?i:start?))"
PREMIUM = r"(?i:[DTQ234][LW]S?)"

_TIMES = {"2": "D", "3": "T", "4": "Q"}
# Word processors turn three dots into an ellipsis, and web pages hold spaces that nobody can see.
_TYPOGRAPHY = str.maketrans({"…": "...", "\xa0": " ", "\ufeff": None, "\u200b": None})


def premium_of(label: str) -> str:
    """The layout's symbol for a label that matches PREMIUM: d for DL or 2L, T for TW or 3W."""
    symbol = _TIMES.get(label[0], label[0])
    return symbol.upper() if label[1] in "Ww" else symbol.lower()


def label_of(symbol: str) -> str:
    """The usual label for a symbol of a layout."""
    return symbol.upper() + "LW"[symbol.isupper()] if symbol.isalpha() else "no premium"


def plain(text: str) -> str:
    return text.translate(_TYPOGRAPHY)
