"""`lexicon.files`: decoding, limits and atomic writing."""

import pytest

from lexicon import FormatError
from lexicon.files import composed, decode

MARKS = "a" + "\u0301\u0323" * 100_000


def test_accents_are_composed():
    assert composed("cafe\u0301 " + "─" * 300) == "café " + "─" * 300
    assert composed("e" + "\u0301" * 255) == "é" + "\u0301" * 254


@pytest.mark.parametrize("text", [MARKS, "\u0f73" * 256, "─" + "\u0301\ufeff" * 256], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pile_of_marks_is_refused(text, encoding):
    with pytest.raises(FormatError, match="255 combining marks"):
        decode(text.encode(encoding))
