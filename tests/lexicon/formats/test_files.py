"""Our file format and KWG: round trips, old files, and damage."""

import os
import struct
import zlib
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import lexicon
from lexicon import Alphabet, FormatError, build, load

FIXTURE = Path(__file__).parent / "fixtures" / "version1.lex"
SPANISH = ["AÑO", "CARO", "CARRO", "COCO", "CHOCO", "LUNA", "LLAMA", "OCHO"]
WORDS = [a + b for a in ("CAR", "BAT", "QUIZ", "A", "ZOO") for b in ("", "S", "ED", "ING")]


def sealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def damaged(data, random):
    changed = bytearray(data)
    while changed == data:
        at = random.randrange(len(data))
        match random.randrange(6):
            case 0:
                del changed[max(at, 1) :]
            case 1:
                del changed[at]
            case 2:
                changed[at:at] = random.randbytes(random.randint(1, 4))
            case 3:
                changed[at : at + 2] = random.choice([b"\0\0", b"\xff\xff", random.randbytes(2)])
            case _:
                changed[at] ^= 1 << random.randrange(8)
    return bytes(changed)


def with_damaged_graph(data, random):
    """Damage that only the checks on the graph itself can catch."""
    start = 24 + struct.unpack_from("<I", data, 16)[0]
    graph = damaged(zlib.decompress(data[start:-4]), random)
    return sealed(data[:20] + struct.pack("<I", len(graph)) + data[24:start] + zlib.compress(graph))


def opens(data, path):
    """Whether the bytes load. If they do, the lexicon must agree with itself."""
    path.unlink(missing_ok=True)
    path.write_bytes(data)
    try:
        words = lexicon.load(path)
    except lexicon.LexiconError:
        return False
    first = list(islice(words, 30))
    assert first == words[:30] == list(islice(words.matching("*"), 30))
    for word in first[-1:]:
        assert words[words.index(word)] == word
        assert word in words.similar(word)
        assert word in words.anagrams(words.alphabet.split(word))
    return True


@pytest.fixture
def saved(tmp_path):
    def save(name):
        lexicon.build(WORDS).save(tmp_path / name)
        return (tmp_path / name).read_bytes()

    return save


def test_without_a_mended_checksum_all_damage_is_refused(saved, tmp_path):
    data, random = saved("words.lex"), Random(1)
    assert opens(data, tmp_path / "x")
    files = (damaged(data, random) for _ in range(10_000))
    assert [file for file in files if opens(file, tmp_path / "x")] == []


@pytest.mark.parametrize(
    ("name", "damage", "count"),
    [
        ("words.lex", lambda data, random: sealed(damaged(data[:-4], random)), 2000),
        ("words.lex", with_damaged_graph, 5000),
        ("words.kwg", damaged, 10_000),
    ],
    ids=["mended checksum", "graph", "kwg"],
)
def test_damage_causes_no_crash(saved, tmp_path, name, damage, count):
    data, random = saved(name), Random(2)
    outcomes = Counter(opens(damage(data, random), tmp_path / "x") for _ in range(count))
    assert outcomes[True] and outcomes[False]


def test_version_1_opens_for_ever():
    words = lexicon.load(FIXTURE)
    assert list(words) == SPANISH
    assert words.alphabet.split("chúrro") == ("CH", "U", "RR", "O")


def test_a_later_version_asks_for_an_upgrade(tmp_path):
    data = FIXTURE.read_bytes()
    (tmp_path / "x").write_bytes(sealed(data[:8] + struct.pack("<I", 99) + data[12:-4]))
    with pytest.raises(lexicon.FormatError, match=r"format 99.*upgrade"):
        lexicon.load(tmp_path / "x")


@pytest.mark.parametrize(
    ("listed", "options"),
    [
        ([], {}),
        (SPANISH, {"alphabet": Alphabet.named("spanish")}),
        (["Polish", "polish"], {"keep_case": True}),
        ([chr(0x4E00 + i) * 2 for i in range(300)], {}),
        (["A" * 255], {}),
    ],
)
def test_round_trip(backend, tmp_path, listed, options):
    words = lexicon.build(listed, backend=backend, **options)
    words.save(tmp_path / "x")
    copy = lexicon.load(tmp_path / "x")
    assert (type(copy), copy.alphabet, list(copy)) == (backend, words.alphabet, listed)


def test_enable_is_small(enable, tmp_path):
    enable.save(tmp_path / "x")
    assert (tmp_path / "x").stat().st_size <= 300_000
    assert list(lexicon.load(tmp_path / "x")) == list(enable)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    lexicon.build(["OLD"]).save(tmp_path / "x")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        lexicon.build(["NEW"]).save(tmp_path / "x")
    assert os.listdir(tmp_path) == ["x"]
    assert list(lexicon.load(tmp_path / "x")) == ["OLD"]


@pytest.mark.parametrize("name", ["tiny", "tiny_dawg_only", "tiny_tailmerge"])
def test_kwgs_written_by_magpie(data, name):
    expected = sorted((data / "kwg" / "tiny.txt").read_text().upper().split())
    assert list(lexicon.load(data / "kwg" / f"{name}.kwg")) == expected


def entries(path, part):
    nodes = [node for (node,) in struct.iter_unpack("<I", path.read_bytes())]

    def walk(at, tiles):
        while at:
            node = nodes[at]
            if node & 1 << 23:
                yield (*tiles, node >> 24)
            yield from walk(node & 0x3FFFFF, (*tiles, node >> 24))
            at = 0 if node & 1 << 22 else at + 1

    return list(walk(nodes[part] & 0x3FFFFF, ()))


@pytest.mark.parametrize("part", [0, 1], ids=["dawg", "gaddag"])
def test_our_kwg_has_the_entries_of_magpies(data, tmp_path, part):
    lexicon.load(data / "kwg" / "tiny.txt").save(tmp_path / "x.kwg")
    assert entries(tmp_path / "x.kwg", part) == entries(data / "kwg" / "tiny.kwg", part) != []


def test_a_kwg_needs_its_alphabet(backend, tmp_path):
    spanish = Alphabet.named("spanish")
    backend([*SPANISH, "ZUMO"], alphabet=spanish).save(tmp_path / "x.kwg")
    assert list(lexicon.load(tmp_path / "x.kwg", alphabet=spanish)) == [*SPANISH, "ZUMO"]
    with pytest.raises(lexicon.FormatError, match="alphabet"):
        lexicon.load(tmp_path / "x.kwg")


def test_a_text_file_named_like_a_lexicon_is_a_word_list(tmp_path):
    (tmp_path / "words.lex").write_text("cat\ndog\n")
    assert list(lexicon.load(tmp_path / "words.lex")) == ["CAT", "DOG"]


def test_every_flipped_bit_is_refused_as_damage(backend, tmp_path):
    path = tmp_path / "words.lex"
    backend(["CAT", "ACT"], alphabet=Alphabet("ACT")).save(path)
    data = path.read_bytes()
    for bit in range(8 * len(data)):
        with path.open("r+b") as file:
            file.write((int.from_bytes(data) ^ 1 << bit).to_bytes(len(data)))
        with pytest.raises(lexicon.FormatError, match="is damaged"):
            lexicon.load(path)


def test_a_kwg_is_not_written_in_an_alphabet_that_nobody_chose(tmp_path):
    path = tmp_path / "words.kwg"
    with pytest.raises(FormatError, match="alphabet="):
        build(["café", "zoo"]).save(path)
    assert not path.exists()
    mine = Alphabet("ACFOZÉ")
    build(["café", "zoo"], alphabet=mine).save(path)
    assert list(load(path, alphabet=mine)) == ["CAFÉ", "ZOO"]
