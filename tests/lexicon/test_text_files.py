"""`lexicon.files`: decoding, limits and atomic writing."""

import gzip
import itertools
import os
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import lexicon
from lexicon import FormatError, files
from lexicon.files import composed, decode, read_bytes, write_atomically

MARKS = "a" + "\u0301\u0323" * 100_000


def test_accents_are_composed():
    assert composed("cafe\u0301 " + "─" * 300) == "café " + "─" * 300
    assert composed("e" + "\u0301" * 255) == "é" + "\u0301" * 254


@pytest.mark.parametrize("text", [MARKS, "\u0f73" * 256, "─" + "\u0301\ufeff" * 256], ids=len)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pile_of_marks_is_refused(text, encoding):
    with pytest.raises(FormatError, match="255 combining marks"):
        decode(text.encode(encoding))


def test_a_pile_of_marks_is_refused_wherever_text_is_normalized(backend, tmp_path):
    words, path = backend(["café"]), tmp_path / "marks.txt"
    path.write_bytes(MARKS.encode())
    assert MARKS not in words
    for refuses in (
        lambda: lexicon.load(path),
        lambda: lexicon.build([MARKS]),
        lambda: lexicon.build([MARKS], keep_case=True),
        lambda: lexicon.build([MARKS], alphabet="french"),
        lambda: words.alphabet.normalize(MARKS),
        lambda: words.anagrams(MARKS[:4000]),
        lambda: words | [MARKS],
    ):
        with pytest.raises(FormatError, match=r"combining marks in a row$") as raised:
            refuses()
        assert raised.value.option is None


@pytest.mark.parametrize(
    "data",
    [
        "café\r\nniño\r\n".encode() + b"na\xefve",
        "é\n\n".encode() + b"\xe9",
        b"\xef\xbb\xbf\n\n\xe9\xe9",
    ],
)
def test_damaged_utf8_is_refused_at_its_line(data):
    with pytest.raises(FormatError, match="line 3 is not UTF-8"):
        decode(data)


@pytest.mark.parametrize("text", ["NÃO", "„groß“", "café"])
def test_windows_text_is_not_taken_for_damaged_utf8(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("size", [8_000_000, 30_000_000])
def test_unpacking_stays_within_the_limit(tmp_path, size):
    path, limit = tmp_path / "big.gz", 10_000_000
    path.write_bytes(gzip.compress(os.urandom(1000) * (size // 1000), 1))
    tracemalloc.start()
    try:
        if size > limit:
            with pytest.raises(FormatError, match="too large"):
                read_bytes(path, limit=limit, what="a test")
            assert tracemalloc.get_traced_memory()[1] < limit / 2
        else:
            assert len(read_bytes(path, limit=limit, what="a test")) == size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("is_full", [False, True])
def test_ctrl_c_at_any_line_leaves_no_temporary_file(tmp_path, monkeypatch, is_full):
    def sync(_):
        if is_full:
            raise OSError(28, "No space left on device")

    def trace(frame, event, _):
        if frame.f_code.co_filename == files.__file__ and next(countdown) == 0:
            raise KeyboardInterrupt
        return trace

    def write():
        sys.settrace(trace)
        write_atomically(path, "new")

    monkeypatch.setattr(os, "fsync", sync)
    path = tmp_path / "x"
    for lines in range(60):
        path.write_text("old")
        countdown = itertools.count(-lines)
        with ThreadPoolExecutor() as pool:  # The tracer ends with its thread.
            assert isinstance(pool.submit(write).exception(), KeyboardInterrupt | OSError | None)
        assert os.listdir(tmp_path) == ["x"]
        assert path.read_text() in ("old", "new")
    assert next(countdown) <= 0  # The last run went to the end.


@pytest.mark.parametrize("before", [1, 63, 64, 65, 200])
def test_the_limit_on_marks_holds_wherever_they_start(before):
    text = "x" * before + "\u0316" * 255
    assert composed(text + "x") == text + "x"
    with pytest.raises(FormatError, match="255 combining marks"):
        composed(text + "\u0316x")
