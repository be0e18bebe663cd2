import pickle

import pytest
from hypothesis import given, strategies as st

from solver import (
    Board,
    Exchange,
    IllegalMoveError,
    NotationError,
    Pass,
    Placement,
    Play,
    Position,
    Rack,
    Rules,
    cgp,
)

SCRABBLE, SPANISH, CATALAN = map(Rules.named, ("scrabble", "scrabble-es", "scrabble-ca"))
# Letters with no lower case, a digit, and a letter whose lower case does not map back.
CASELESS = Rules.loads(
    'extends = "scrabble"\nalphabet = ["א", "7", "İ", "A"]\n[tiles]\n'
    + "".join(f'"{tile}" = {{ count = 9, value = 1 }}\n' for tile in "א7İA")
)
EMPTY = Board(SCRABBLE)
WIND = EMPTY.after("8E WINd")


@pytest.mark.parametrize(
    "text", ["AEINRS?", "?srniea", "aeinrs_", "*AEINRS", " A E I N R S ? ", "a,e,i,n,r,s,?"]
)
def test_ways_to_type_a_rack(text):
    assert Rack.parse(text, SCRABBLE) == Rack.parse(list("aeinrs_"), SCRABBLE) == tuple("AEINRS?")


@pytest.mark.parametrize(
    ("rules", "given", "written"),
    [
        (SPANISH, "C,H,O,O,[CH]", "C[CH]HOO"),
        (SPANISH, "LL[ll]", "LL[LL]"),
        (SPANISH, ["rr", "[CH]", "n\u0303"], "[CH]Ñ[RR]"),
        (CATALAN, "qul·lnynl", "L[L·L]N[NY][QU]"),
        (Rules.named("scrabble-fr"), "été", "EET"),
        (SCRABBLE, "", ""),
    ],
)
def test_racks_in_other_alphabets(rules, given, written):
    rack = Rack.parse(given, rules)
    assert str(rack) == written
    assert Rack.parse(written, rules) == rack


@pytest.mark.parametrize(
    ("rack", "cause"),
    [
        ("ABCDEFGH", "8 tiles"),
        ("AB3", "'3' is not a tile"),
        ("[CH]", "'CH' is not a tile"),
        ("A[B", r"'\[' is not a tile"),
        ("A\x1b", r"\\x1b"),
        (["AB"], "'AB'"),
        ([5], "5"),
        (None, "None"),
        pytest.param("A" * 5000, "too long", id="huge"),
    ],
)
def test_bad_racks(rack, cause):
    with pytest.raises(NotationError, match=cause):
        Rack.parse(rack, SCRABBLE)


def test_leave():
    rack = Rack.parse("AACRT??", SCRABBLE)
    assert str(rack.without(EMPTY.parse("8H CAt"))) == "ART?"
    assert str(rack.without(EMPTY.parse("-?A"))) == "ACRT?"
    assert rack.without(Pass()) == rack
    with pytest.raises(IllegalMoveError, match="lacks C for 8H CAC"):
        rack.without(EMPTY.parse("8H CAC"))


@pytest.mark.parametrize(
    "text",
    [
        "8E WINDY",
        "8e ....Y",
        "8E (WIND)Y",
        "8E windY",
        " 8E\tWINDY* ",
        "WINDY 8E 10",
        "8E WINDY +9",
    ],
)
def test_spellings_of_one_play(text):
    play = WIND.parse(text)
    assert play.placements == ((7, 8, "Y", False),)
    assert (str(play), play.word, play.square, play.score) == ("8E WINdY", "WINDY", "8E", 10)


def test_column_first_is_down():
    play = WIND.parse("E7 AWe")
    assert play.placements == ((6, 4, "A", False), (8, 4, "E", True))
    assert play.is_down
    assert str(WIND.parse("E7 AW")) == "E7 AW"


@pytest.mark.parametrize("text", ["-CBA", "ex ABC", "(exch ABC)", "ex.abc", "Exchange A B C"])
def test_exchanges(text):
    move = EMPTY.parse(text)
    assert (move, str(move), move.score) == (Exchange(Rack("ABC")), "-ABC", 0)
    assert WIND.after(text) == WIND


@pytest.mark.parametrize("text", ["-", "pass", "(Pass)", str(Pass())])
def test_passes(text):
    assert EMPTY.parse(text) == Pass()


def test_ex_is_also_a_word():
    assert EMPTY.parse("EX 8H") == EMPTY.parse("8H EX")


@pytest.mark.parametrize(
    "text",
    ["", "8H", "CAT", "88 CAT", "8H C?T", "8H C(AT", "8H A B", "8H C4T", "8H *", "-3", 7],
)
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        EMPTY.parse(text)


def test_words_split_by_longest_match():
    board = Board(SPANISH)
    assert str(board.parse("8H CHUrrO")) == "8H [CH]U[rr]O"
    assert [each.tile for each in board.parse("8H O[C]HO").placements] == list("OCHO")


@given(st.data(), st.sampled_from([SPANISH, CATALAN, CASELESS, Rules.named("scrabble-de")]))
def test_any_tiles_survive_notation(data, rules):
    awkward = [tile for tile in rules.alphabet if tile not in set("ABDEFGIJKMOPSTVWXZ")]
    tiles = st.tuples(st.sampled_from(awkward), st.booleans())
    word = data.draw(st.lists(tiles, min_size=2, max_size=7))
    board = Board(rules)
    play = Play(tuple(Placement(7, col, *tile) for col, tile in enumerate(word, 7)), 0, board)
    assert board.parse(str(play)) == play
    position = Position(board.after(play), [tile for tile, _ in word])
    assert cgp.loads(cgp.dumps(position), rules) == position
    assert Board.from_text(str(position.board), rules).placements[0][:3] == play.placements[0][:3]
    assert pickle.loads(pickle.dumps(play)) == play
