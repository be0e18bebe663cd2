"""Upper case that keeps words apart. `str.upper` merges kır with kir, and Maße with Masse."""

import re
from collections.abc import Container

from lexicon.files import composed

# The letters that `str.upper` turns into another letter or into several, each with a capital of
# its own if it has one. Mere shapes of a letter, such as a long s or a ligature, are not here.
_OWN_CAPITALS = {
    letter: letter.title() if len(letter.title()) == 1 else letter
    for letter in map(chr, [*range(0x100, 0x590), *range(0x1E00, 0x2000)])
    if len(letter.upper()) > 1
} | {"ß": "ẞ", "ı": "ı"}
_SPECIAL = re.compile(f"([{''.join(_OWN_CAPITALS)}])")


def is_turkish(text: str) -> bool:
    """Whether İ and the dotless i are too common in this text to be from a few loanwords."""
    return 10 * (text.count("ı") + text.count("İ")) > text.count("i") + text.count("I")


def capitals(text: str, *, turkish: bool = False, tiles: Container[str] | None = None) -> str:
    """Upper case, with composed accents. A letter that has none of these tiles is spelled out."""
    text = composed(text)
    if turkish:
        text = text.replace("i", "İ").replace("ı", "I")
    if text.isascii():
        return text.upper()

    def capital(part: str) -> str:
        own = _OWN_CAPITALS.get(part)
        return own if own and (tiles is None or own in tiles) else part.upper()

    return composed("".join(map(capital, _SPECIAL.split(text))))
