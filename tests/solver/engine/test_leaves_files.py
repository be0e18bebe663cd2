import csv
import gzip
import json
import pickle
import struct
from dataclasses import replace
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from lexicon import Alphabet
from solver import Leaves, Rules, SolverError

SCRABBLE = Rules.named("scrabble")
TINY = replace(
    SCRABBLE,
    name="tiny",
    alphabet=Alphabet("AB"),
    counts={"A": 9, "B": 9, "?": 2},
    values={"A": 1, "B": 3, "?": 0},
)
VERSION_1 = Path(__file__).with_name("fixtures") / "version1.leaves"
IS_LEAVE, IS_LAST = 1 << 23, 1 << 22
# The leaves ?, ?B, A, AB and B.
NODES = [
    IS_LAST | 2,
    IS_LAST,
    IS_LEAVE | 4,
    1 << 24 | IS_LEAVE | 4,
    2 << 24 | IS_LEAVE | IS_LAST,
]


def klv(nodes=NODES, values=(25, 20.5, 1, 3.125, -2)):
    layout = f"<{len(nodes) + 2}I{len(values)}f"
    return struct.pack(layout, len(nodes), *nodes, len(values), *values)


@pytest.fixture
def load(tmp_path):
    def load(content, rules=SCRABBLE):
        path = tmp_path / "values"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Leaves.load(path, rules)

    return load


def test_version_1_opens_for_ever(tmp_path):
    leaves = Leaves.load(VERSION_1, TINY)
    values = {leave: leaves.value(leave) for leave in ("", "?", "A", "AB", "BB", "AB?")}
    assert values == {"": 0, "?": 20, "A": 1, "AB": 1.75, "BB": -10, "AB?": 22.25}
    leaves.save(tmp_path / "again")
    assert Leaves.load(tmp_path / "again", TINY) == leaves


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "format 2"),
        ({"tiles": ["A", "C"]}, "other tiles"),
        ({"terms": [0]}, "damaged"),
        ({"terms": [0.5] * 10}, "damaged"),
        ({"order": -1}, "damaged"),
        ({"order": 10**9}, "limit"),
        ({"format": "other"}, "not a file of leave values"),
    ],
)
def test_a_changed_file_of_ours_is_refused(load, change, cause):
    document = json.loads(gzip.decompress(VERSION_1.read_bytes()))
    with pytest.raises(SolverError, match=cause):
        load(json.dumps(document | change), TINY)


def test_a_klv2_is_read_depth_first(load):
    assert load(klv(), TINY) == Leaves({"?": 25, "?B": 20.5, "A": 1, "AB": 3.125, "B": -2}, TINY)


def test_a_klv2_equals_the_csv_that_another_program_made_it_from(data):
    source = data / "kwg" / "tiny_leaves.csv"
    leaves = Leaves.load(source.with_suffix(".klv2"), SCRABBLE)
    rows = list(csv.reader(source.read_text().splitlines()))
    assert [leaves.value(leave) for leave, _ in rows] == [float(value) for _, value in rows]
    assert leaves == Leaves.load(source, SCRABBLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (klv() + b"\0", "too long"),
        (klv(values=(1, 2)), "5 leaves but 2 values"),
        (klv(values=(1, 2, 3, 4, float("nan"))), "not within"),
        (klv([*NODES[:4], NODES[4] | 2]), "loop"),
        (klv([*NODES[:2], 2 << 24 | IS_LAST | 3, 1 << 24 | IS_LEAVE | IS_LAST], [1]), "order"),
        (klv([*NODES[:4], NODES[4] + (1 << 24)]), "for 3 letters"),
    ],
)
def test_a_damaged_klv2_is_refused(load, content, cause):
    with pytest.raises(SolverError, match=cause):
        load(content, TINY)


def test_a_klv2_cut_anywhere_or_for_a_smaller_alphabet_is_refused(load):
    for size in range(len(klv())):
        with pytest.raises(SolverError):
            load(klv()[:size], TINY)
    with pytest.raises(SolverError, match="for 2 letters"):
        load(klv())


@pytest.mark.parametrize(
    "content",
    [
        "ERS?,38.5\nQ,-7",
        "\ufeffLeave,Value\r\n?sre, 38.5 \r\n\r\nq,-7,,\r\n",
        "My leaves\n\nleave;value\nERS?;38,5\nQ;\N{MINUS SIGN}7\n",
        "leave\tvalue\nERS_\t38.5\nQ\t-7\n".encode("utf-16"),
        '# mine\n"ERS?","38,5"\nQ,-7\nQ,-7.0\n,0\n',
        ",value,leave\n0,38.5,ERS?\n1,-7e0,Q\n",
        "ERS?   38.5\nQ      -7\n",
        gzip.compress(b"ERS?,38.5\nQ,-7\n", mtime=0),
    ],
)
def test_a_csv_as_people_save_it(load, content):
    assert load(content) == Leaves({"ERS?": 38.5, "Q": -7}, SCRABBLE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("leave,value\n", "no leave values"),
        ("Q,bad\nA,1\n", "line 1: the value"),
        ("A,1\nQ,-7,5\n", "line 2: expected leave,value"),
        ("AB,1\nBA,2\n", "line 2: AB already"),
        ("A,1\nÑ3,2\n", "line 2: .*not a tile"),
        ("A,1e9\n", "within 1000 points"),
        ('A,"1,234"\n', "thousands"),
        ("A,1\n,3\n", "leave is missing"),
        ("A,1\nTotal,1\n", "totals"),
    ],
)
def test_a_bad_csv_is_refused_by_line(load, content, cause):
    with pytest.raises(SolverError, match=cause):
        load(content)


def root_first(*tiles):
    """A KLV2 with no GADDAG pointer, as wolges writes. Each tile is worth its number."""
    edges = [tile << 24 | IS_LEAVE | IS_LAST * (tile == tiles[-1]) for tile in tiles]
    return klv([IS_LAST | 1, *edges], tiles)


def test_a_klv2_needs_no_gaddag_pointer(load):
    assert load(root_first(0, 10, 24)) == Leaves({"J": 10, "X": 24}, SCRABBLE)
    with pytest.raises(SolverError, match="cut short"):
        load(root_first(0, 10, 24)[:-1])


def rules_for(language):
    ones = dict.fromkeys(["?", *Alphabet.named(language)], 1)
    alphabet = Alphabet.named(language)
    return replace(SCRABBLE, alphabet=alphabet, counts=ones, values=ones | {"?": 0}, rack_size=3)


def entries(path):
    """A KLV2's values by tile numbers."""
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data)
    nodes = struct.unpack_from(f"<{size}I", data, 4)

    def walk(at, tiles):
        while at:
            assert nodes[at] & IS_LEAVE
            yield (leave := (*tiles, nodes[at] >> 24))
            yield from walk(nodes[at] % IS_LAST, leave)
            at = 0 if nodes[at] & IS_LAST else at + 1

    values = [value for (value,) in struct.iter_unpack("<f", data[8 + 4 * size :])]
    return dict(zip(walk(nodes[0] % IS_LAST, ()), values, strict=True))


def test_swedish_tiles_are_numbered_as_wolges_does(load, tmp_path):
    rules = rules_for("swedish")
    leaves = Leaves({"Z": 27, "Å": 28, "Ä": 29, "Ö": 31}, rules)
    assert load(root_first(27, 28, 29, 31), rules) == leaves
    leaves.save(tmp_path / "x.klv2")
    written = {tiles: value for tiles, value in entries(tmp_path / "x.klv2").items() if value}
    assert written == {(27,): 27, (28,): 28, (29,): 29, (31,): 31}


def test_a_swedish_klv2_in_the_alphabets_order_opens_too(load):
    leaves = load(root_first(*range(30)), rules_for("swedish"))
    assert [leaves.value(tile) for tile in "ZÅÄÖ"] == [26, 27, 28, 29]


NAMES = ["x.csv", "x.TSV", "x.txt", "x.klv2", "x.csv.gz", "x.klv2.gz", "x.json"]


@pytest.mark.parametrize("name", NAMES)
def test_trained_values_are_saved_as_whole_leaves(tmp_path, name):
    trained = Leaves.load(VERSION_1, TINY)
    trained.save(tmp_path / name)
    copy = Leaves.load(tmp_path / name, TINY)
    racks = [rack for size in range(7) for rack in combinations_with_replacement("?AB", size)]
    racks = [rack for rack in racks if rack.count("?") <= 2]
    assert list(map(copy.value, racks)) == list(map(trained.value, racks))


@pytest.mark.parametrize("name", ["x.csv", "x.klv2"])
@pytest.mark.parametrize("language", Alphabet.names())
def test_given_values_come_back_equal(tmp_path, name, language):
    rules = rules_for(language)
    values = {f"[{tile}][{tile}]": n / 8 for n, tile in enumerate(rules.alphabet)}
    for leaves in Leaves(values | {"?": -999.999}, rules), Leaves({}, rules):
        leaves.save(tmp_path / name)
        assert Leaves.load(tmp_path / name, rules) == leaves


def test_what_is_saved_is_what_the_name_says(tmp_path):
    leaves = Leaves({"?B": 20.5, "A": -1}, replace(TINY, rack_size=3))
    for name in NAMES:
        leaves.save(tmp_path / name)
    assert (tmp_path / "x.csv").read_text() == "?B,20.5\nA,-1.0\n"
    assert (tmp_path / "x.TSV").read_text() == "?B\t20.5\nA\t-1.0\n"
    assert gzip.decompress((tmp_path / "x.csv.gz").read_bytes()) == b"?B,20.5\nA,-1.0\n"
    assert json.loads((tmp_path / "x.json").read_text())["order"] == 2
    every = {t: 0 for size in (1, 2) for t in combinations_with_replacement(range(3), size)}
    assert entries(tmp_path / "x.klv2") == every | {(0, 2): 20.5, (1,): -1}


@pytest.mark.parametrize("name", NAMES)
def test_our_own_format_opens_under_any_name(tmp_path, name):
    (tmp_path / name).write_bytes(VERSION_1.read_bytes())
    assert Leaves.load(tmp_path / name, TINY) == Leaves.load(VERSION_1, TINY)


def test_the_rules_choose_the_leaves_that_are_listed(tmp_path):
    trained, path = pickle.loads(pickle.dumps(Leaves.load(VERSION_1, TINY))), tmp_path / "x.klv2"
    trained.save(path)
    assert (0,) * 6 in entries(path)
    trained.save(path, rules=replace(TINY, rack_size=9))
    assert (1,) * 8 in entries(path) and (0,) * 3 not in entries(path)
    with pytest.raises(SolverError, match="other tiles"):
        trained.save(path, rules=SCRABBLE)


def test_what_a_list_cannot_hold_is_refused(load, tmp_path):
    with pytest.raises(SolverError, match="limit of 5,000,000"):
        Leaves.default(SCRABBLE).save(tmp_path / "x.csv", rules=replace(SCRABBLE, rack_size=10))
    document = json.loads(gzip.decompress(VERSION_1.read_bytes()))
    with pytest.raises(SolverError, match="within 1000 points"):
        load(json.dumps(document | {"terms": [0] + [900_000] * 9}), TINY).save(tmp_path / "x.csv")
    assert not (tmp_path / "x.csv").exists()
