import os
import subprocess
import sys
import zlib
from itertools import product

import pytest

import lexicon
from lexicon import _tables
from lexicon._graph import cache as _cache
from lexicon._kernels import minimize

WORDS = ["".join(letters) for letters in product("ABCDEF", repeat=5)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def table(words=WORDS, backend=lexicon.Dawg):
    built = lexicon.build(words, backend=backend)
    return _tables.gaddag(_tables.coded(built, built.alphabet), letters=26, longest=15)


def test_backends_share_one_cached_table(folder, backend, monkeypatch):
    first = table()
    monkeypatch.setattr(minimize, "gaddag", None)
    assert table(backend=backend) == first
    assert len(list(folder.iterdir())) == 1


def test_other_words_get_another_table(folder):
    assert table() != table([*WORDS, "ZOO"])
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:-8], lambda d: d[:40] + b"\xff" + d[41:]]
)
def test_a_damaged_table_is_rebuilt(folder, damage):
    good = table()
    (path,) = folder.iterdir()
    saved = path.read_bytes()
    path.write_bytes(damage(saved))
    assert table() == good
    assert path.read_bytes() == saved


def test_a_wild_link_is_caught_even_with_the_right_checksum(folder):
    good = table()
    (path,) = folder.iterdir()
    bad = good[:-4] + b"\xfe\xff\xff\x7f"
    stamp = zlib.crc32(bad, zlib.crc32(path.stem.encode())).to_bytes(4, "little")
    assert stamp == _cache._stamp(path.stem, bad)
    path.write_bytes(stamp + bad)
    assert table() == good


def test_an_unwritable_cache_is_done_without(folder, monkeypatch):
    good = table()
    blocker = folder / "file"
    blocker.write_text("")
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(blocker / "below"))
    assert table() == good


def test_the_oldest_tables_make_room(folder, monkeypatch):
    size = len(table())
    (old,) = folder.iterdir()
    monkeypatch.setattr(_cache, "MAX_CACHE_BYTES", size * 3 // 2)
    table([*WORDS, "ZOO"])
    assert not old.exists()


def test_two_processes_may_fill_it_at_once(folder):
    code = (
        "import lexicon, solver; s = solver.Solver(lexicon.english(common=True));"
        "print(len(s.plays(solver.Board(s.rules), 'RETAINS')))"
    )
    runs = [
        subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, env=os.environ)
        for _ in range(2)
    ]
    first, second = (int(run.communicate()[0]) for run in runs)
    assert first == second > 0
    assert len(list(folder.iterdir())) == 1
