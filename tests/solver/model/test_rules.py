import copy
import json
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, replace

import pytest

from lexicon import Alphabet, InputWarning
from solver import Ending, Rules, RulesError, SolverError, gcg
from solver._support.errors import quoted

SCRABBLE = Rules.named("scrabble")
CLASSIC = {"d": 24, "t": 12, "D": 17, "T": 8}
BUILT_IN = {  # tiles, blanks, bingo, premium squares
    "scrabble": (100, 2, 50, CLASSIC),
    "wwf": (104, 2, 35, {"d": 24, "t": 16, "D": 12, "T": 8}),
    "wordfeud": (104, 2, 40, {"d": 24, "t": 20, "D": 12, "T": 8}),
    "crossplay": (100, 3, 40, {"d": 20, "t": 20, "D": 8, "T": 8}),
    "super": (200, 4, 50, {"d": 36, "t": 20, "q": 8, "D": 41, "T": 16, "Q": 4}),
    **{f"scrabble-{code}": (102, 2, 50, CLASSIC) for code in ("fr", "de", "nl")},
    **{f"scrabble-{code}": (100, 2, 50, CLASSIC) for code in ("es", "ca", "pl", "no")},
}
TINY = """
name = 'my "tiny" game'
start = "A2"
rack_size = 3
layout = '''
. d # T
D . . q
'''
[folds]
"É" = "E"
[tiles]
E = { count = 40, value = 1 }
CH = { count = 1, value = 5 }
"""


def test_names():
    assert Rules.names() == tuple(sorted(BUILT_IN))
    assert Rules.named("WWF") is Rules.named("wwf")
    with pytest.raises(RulesError, match="choose from crossplay, scrabble"):
        Rules.named("../scrabble")


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in(name):
    rules = Rules.named(name)
    premiums = Counter("".join(rules.layout).replace(".", ""))
    assert (sum(rules.counts.values()), rules.counts["?"], rules.bingo, premiums) == BUILT_IN[name]
    assert rules.name == name
    assert rules.rows == rules.cols == (21 if name == "super" else 15)
    assert rules.start == (rules.rows // 2, rules.cols // 2)
    assert rules.layout == tuple(map("".join, zip(*rules.layout, strict=True)))
    plain_centre = name in ("wwf", "wordfeud", "crossplay")
    assert rules.word_multiplier(*rules.start) == (1 if plain_centre else 2)


def test_tile_values():
    assert sum(SCRABBLE.counts[tile] * value for tile, value in SCRABBLE.values.items()) == 187
    assert Rules.named("scrabble-es").values["RR"] == 8
    assert "K" not in Rules.named("scrabble-es").counts
    assert Rules.named("scrabble-no").counts["Q"] == 0


@pytest.mark.parametrize("rules", [*map(Rules.named, BUILT_IN), Rules.loads(TINY)], ids=repr)
def test_rules_survive_saving(rules):
    assert "extends" not in rules.dumps()
    for twin in Rules.loads(rules.dumps()), pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules):
        assert twin == rules
        assert hash(twin) == hash(rules)


def test_rules_from_scratch():
    rules = Rules.loads(TINY)
    assert (rules.rows, rules.cols, rules.start) == (2, 4, (1, 0))
    assert rules.counts == {"E": 40, "CH": 1, "?": 0}
    assert rules.alphabet.split("ché") == ("CH", "E")
    assert rules.is_blocked(0, 2)
    assert (rules.letter_multiplier(1, 3), rules.word_multiplier(0, 3)) == (4, 3)


def test_extending_changes_only_what_is_given():
    rules = Rules.loads('extends = "wwf"\nbingo = 1\ntiles.q.value = 20\nending.passes = 2')
    wwf = Rules.named("wwf")
    values, ending = {**wwf.values, "Q": 20}, replace(wwf.ending, passes=2)
    assert rules == replace(wwf, name="custom", bingo=1, values=values, ending=ending)


def test_quadrant_includes_the_middle_row_and_column():
    rules = Rules.loads('extends = "scrabble"\nquadrant = ["T.d", "#.D"]')
    assert rules.layout == ("T.d.T", "#.D.#", "T.d.T")
    assert rules.start == (1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bingoo = 3", "unknown key 'bingoo'"),
        ("[ending]\npases = 3", r"unknown key 'pases' in \[ending\]"),
        ("[ending]\nbingo = 3", "Move bingo above"),
        ("[tiles]\nbingo = 3", "Move bingo above"),
        ("tiles.A.points = 3", "unknown key 'points'"),
        ("tiles.A = 3", "count = 9"),
        ("tiles.CH.count = 3", "not in the alphabet"),
        ("tiles.a.count = 3\ntiles.A.count = 4", "twice"),
        ("tiles.A.count = -1", "count of A"),
        ("tiles.A.count = 1999", "number of tiles"),
        ("tiles.A.value = 1001", "value of A"),
        ("tiles.'?'.value = 1", "blank is worth 0"),
        ("tiles = 3", "must be a section"),
        ("rack_size = 11", "from 1 to 10"),
        ("rack_size = true", "whole number"),
        ("bingo = '50'", "whole number"),
        ("bingo = fifty", "not valid TOML.*line 2"),
        ("name = 3", "name must be"),
        ("start = 'Z9'", "off the 15x15 board"),
        ("start = [7, 7]", "name a square"),
        ("layout = ['...', '.#.', '...']", "B2 is blocked"),
        ("layout = ['...', '..']", "row 2 of the layout has 2"),
        ("quadrant = ['...', '..']", "row 2 of the quadrant has 2"),
        ("layout = ['.x.']", "has 'x'"),
        ("layout = ''", "no rows"),
        (f"layout = '{'.' * 26}'", "columns must be .* to 25"),
        ("layout = '.'\nquadrant = '.'", "not both"),
        ("layout = ['* .', '. *']", "2 stars"),
        ("layout = ['DW* .']\nstart = 'B1'", "start is B1, but the star is on A1"),
        ("name = \u201cmine\u201d", "curly quotes"),
        ("alphabet = 'klingon'", "klingon"),
        ("alphabet = ['A', 'B']\ntiles.A = {count = 1, value = 1}", "no count is given for B"),
        ("alphabet = 3", "a name or a list"),
        ("ending.scoreless_turns = 0", "never end"),
        ("ending.going_out = 'triple'", "going_out"),
        ("ending.last_turns = 1", "true or false"),
        pytest.param("#" * 100_001, "at most 100,000", id="huge"),
        pytest.param("bingo = " + "[" * 5000, "not valid TOML", id="nested"),
    ],
)
def test_bad_rules_name_the_cause(text, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.loads(f'extends = "scrabble"\n{text}')


def test_rules_need_a_board_and_tiles():
    with pytest.raises(RulesError, match="no board"):
        Rules.loads("")
    with pytest.raises(RulesError, match="no letters"):
        Rules.loads("layout = '...'")


@pytest.mark.parametrize(
    ("letters", "cause"), [([chr(0x4E00 + n) for n in range(64)], "to 63"), (["A", "/"], "'/'")]
)
def test_alphabets_that_cannot_be_played(letters, cause):
    ones = dict.fromkeys(letters, 1)
    with pytest.raises(RulesError, match=cause):
        replace(SCRABBLE, alphabet=Alphabet(letters), counts=ones, values=ones)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_files_as_editors_save_them(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_bytes(TINY.replace("\n", " \r\n").replace("= ", "=\xa0").encode(encoding))
    assert Rules.load(path) == Rules.loads(TINY)


def test_a_file_gives_its_name_to_rules_and_errors(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "wwf"')
    assert Rules.load(path).name == "house"
    path.write_text("oops = 1")
    with pytest.raises(RulesError, match=r"house\.toml: unknown key"):
        Rules.load(path)


def test_rules_cannot_change():
    counts = dict(SCRABBLE.counts)
    rules = replace(SCRABBLE, counts=counts)
    counts["A"] = 0
    assert rules.counts["A"] == 9
    with pytest.raises(TypeError):
        rules.counts["A"] = 0
    with pytest.raises(FrozenInstanceError):
        rules.bingo = 0
    assert rules.ending == Ending()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("key", "side"), [("layout", 15), ("quadrant", 8)])
@pytest.mark.parametrize(
    ("labels", "star", "separator"),
    [
        (".,DL,TL,DW,TW", "*", " "),
        (".,DL,TL,DW,TW", "*", ""),
        ("-,2l,3l,2w,3w", "★", "  "),
        ("_,DLS,TLS,DWS,TWS", "Star", " | "),
        (",dl,tl,dw,tw", "dw*", "\t"),
        (",2L,3L,2W,3W", "*2W", ","),
        (",d,t,D,T", "D", "\t"),
    ],
)
def test_a_layout_typed_with_labels(key, side, labels, star, separator):
    names = dict(zip(".dtDT", labels.split(","), strict=True))
    rows = [[names[square] for square in row[:side]] for row in SCRABBLE.layout[:side]]
    rows[7][7] = star
    drawn = "\n".join(separator.join(row) for row in rows)
    rules = Rules.loads(f"extends = 'scrabble'\n{key} = '''\n{drawn}\n'''")
    assert (rules.layout, rules.start) == (SCRABBLE.layout, (7, 7))


@pytest.mark.parametrize(("base", "told", "row"), [("scrabble", "DW", "DqQ"), ("wwf", "no", ".qQ")])
def test_a_star_on_a_new_board_is_the_start_and_its_premium_is_told(base, told, row):
    with pytest.warns(InputWarning, match=f"A1 is taken to have {told}"):
        rules = Rules.loads(f"extends = '{base}'\nlayout = '* QL 4W'")
    assert (rules.layout, rules.start) == ((row,), (0, 0))


COSTLY = {
    "dotted key": ("a." * 45_000 + "a = 1", "line 1 .* 8 dots"),
    "quoted parts": ('\'=,#\' . "\\"".' * 5000 + "a = 1", "8 dots"),
    "section": ("# '\n[" + "a." * 45_000 + "a]", "line 2 .* 8 dots"),
    "after a long string": ("x = {y = '''\n'''', " + "a." * 45_000 + "a = 1}", "8 dots"),
    "arrays": ("a = " + "[" * 90_000, "brackets"),
    "tables": ("a = " + "{a=" * 30_000, "brackets"),
    "open strings": ('"""' + '\\"""' * 20_000, "not valid TOML"),
    "accents": ("# a" + "\u0301\u0316" * 40_000, "combining marks"),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_costly_toml_is_refused(kind):
    text, cause = COSTLY[kind]
    with pytest.raises(RulesError, match=cause):
        Rules.loads(text)


@pytest.mark.parametrize("pragma", ["#tilewright-rules", "#description #tilewright-rules"])
def test_costly_toml_is_refused_in_a_record(pragma):
    rules = json.dumps(COSTLY["dotted key"][0])
    with pytest.raises(SolverError, match="8 dots"):
        gcg.loads(f"#player1 a A\n#player2 b B\n{pragma} {rules}\n")


@pytest.mark.parametrize("prefix", ["0x", "0o", "0b", "1"])
@pytest.mark.parametrize("line", ["bingo = %s", "layout = [%s]", "tiles.A = { count = %s }"])
def test_a_huge_number_is_named_by_its_line(prefix, line):
    with pytest.raises(RulesError, match=r"^line 2 has a number or key of more than 100 \w+$"):
        Rules.loads("extends = 'wwf'\n" + line % (prefix + "1" * 20_000))


def test_any_value_can_be_quoted():
    class Tall:
        def __repr__(self):
            return "a\n\x1bb"

    assert quoted(Tall()) == r"a\n\x1bb"
    assert quoted([1 << 20_000]) == "a value of type list"
    with pytest.raises(RulesError, match=r"bingo must be .* not a huge number"):
        replace(SCRABBLE, bingo=1 << 20_000)
