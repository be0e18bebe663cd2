import csv
import gzip
import json
import struct
from dataclasses import replace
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
