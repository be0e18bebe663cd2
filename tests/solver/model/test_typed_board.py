"""Boards as people type them."""

import io
import re

import pytest

from lexicon import InputWarning
from solver import Board, NotationError, Position, Rules

pytestmark = pytest.mark.filterwarnings("error")

RULES = Rules.named("scrabble")
BOARD = Board(RULES).after("8G QUiZ").after("J8 ZEBRA").after("12J AT")
ROWS = ["." * 15] * 7 + [
    "......QUiZ.....",
    ".........E.....",
    ".........B.....",
    ".........R.....",
    ".........AT....",
    *["." * 15] * 3,
]
LETTERS = "ABCDEFGHIJKLMNO"
SPACED = [" ".join(row) for row in ROWS]
NUMBERED = [f"{n:2} {row}" for n, row in enumerate(SPACED, 1)]
BORDER = "  +" + "-" * 31 + "+"
CSV = [",".join(row).replace(".", "") for row in ROWS]
LABELLED_CSV = ["," + ",".join(LETTERS), *(f"{n},{row}" for n, row in enumerate(CSV, 1))]


def with_premiums(labels, star, separator=" ", plain="."):
    names = dict(zip(".dtDT", [plain, *labels.split()], strict=True))
    return [
        separator.join(
            tile if tile != "." else star if square == "D" and n == 1 else names[square]
            for tile, square in zip(row, RULES.layout[n], strict=True)
        )
        for n, row in enumerate(ROWS)
    ]


FORMS = {
    "titled": ["My game", *NUMBERED, "It is my turn."],
    "a title as long as a row": ["Sunday afternoon", *ROWS],
    "dashes under a sentence": ["Game no. 3.", *(row.replace(".", "-") for row in ROWS)],
    "labels in parentheses": [f"({n}) {row}" for n, row in enumerate(SPACED, 1)],
    "scores and a rack": ["Score: 379 463", *ROWS, "Rack: far too long"],
    "sheet under a title": ["Game no. 3", *CSV],
    "sheet under a padded title": ['"Ann, v. Bo"' + "," * 14, *CSV],
    "sheet under sep": ["sep=;", *(row.replace(",", ";") for row in CSV)],
    "sheet with a gap": ["Game" + "," * 15, "," * 15, *LABELLED_CSV, "," * 15],
    "sheet with column labels": ["," * 15, LABELLED_CSV[0], *(f",{r}" for r in CSV), "," * 15],
    "sheet with a margin": [f",{row},," for row in LABELLED_CSV],
    "sheet with short rows": [row.rstrip(",") + "," for row in LABELLED_CSV],
    "sheet with typed labels": [
        LABELLED_CSV[0],
        *(f"{n}| {','.join(r)}" for n, r in enumerate(ROWS, 1)),
    ],
    "quoted sheet": ['"' + row.replace(",", '","') + '"' for row in LABELLED_CSV],
    "dotted sheet": ["Game,,,", "," * 15, *(",".join(row) + "," for row in ROWS)],
    "markdown": [
        f"| {row.replace(',', ' | ')} |"
        for row in [LABELLED_CSV[0], ",".join(["---"] * 16), *LABELLED_CSV[1:]]
    ],
    "DL": with_premiums("DL TL DW TW", "*"),
    "2L": with_premiums("2L 3L 2W 3W", "★"),
    "dls": with_premiums("dls tls dws tws", "star"),
    "DL in a sheet": with_premiums("DL TL DW TW", "DW*", ",", ""),
    "bare": ROWS,
    "spaced": SPACED,
    "indented with gaps": ["", *(f"\t{row}  \r\n" for row in ROWS)],
    "labelled": ["   " + " ".join(LETTERS), *NUMBERED],
    "lower-case labels": [LETTERS.lower(), *ROWS, LETTERS.lower()],
    "labels against the row": [f"{n}{row}" for n, row in enumerate(ROWS, 1)],
    "labels with dots": [f"{n}. {row}" for n, row in enumerate(SPACED, 1)],
    "labels from zero": ["012345678901234", *(f"{n}: {row}" for n, row in enumerate(ROWS))],
    "boxed": [BORDER, *(f"{n:2}| {row} | {n}" for n, row in enumerate(SPACED, 1)), BORDER],
    "ruled": ["-" * 15, *ROWS, "-" * 15],
    "lettered rows": [
        " ".join(map(str, range(1, 16))),
        *(f"{letter} {row}" for letter, row in zip(LETTERS, SPACED, strict=True)),
    ],
    "dashes": [row.replace(".", "-") for row in ROWS],
    "middle dots": [row.replace(".", "·") for row in SPACED],
    "ellipses": [row.replace("...", "…") for row in ROWS],
    "comment and fence": ["# Sunday's game", "```", *ROWS, "```"],
    "spreadsheet": [",".join(row).replace(".", "") for row in ROWS],
    "labelled spreadsheet": [
        "\t" + "\t".join(LETTERS),
        *(f"{n}\t" + "\t".join(row).replace(".", "") for n, row in enumerate(ROWS, 1)),
    ],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_board(form):
    assert Board.from_text("\n".join(FORMS[form]), RULES) == BOARD


def test_a_grid_all_in_lower_case_has_no_blanks():
    board = Board.from_text("\n".join(ROWS).lower(), RULES)
    assert board == Board.from_text("\n".join(ROWS).upper(), RULES)
    assert len(board.placements) == 9


def test_a_board_of_two_blanks_round_trips():
    board = Board(RULES).after("8H at")
    assert Board.from_text(str(board), RULES) == board


@pytest.mark.parametrize(
    ("row", "tiles"),
    [
        (". . . . . . . CH O . . . . . .", ["CH", "O"]),
        (".......[CH]O......", ["CH", "O"]),
        (".......CHO.....", ["C", "H", "O"]),
    ],
)
def test_digraphs(row, tiles):
    text = "\n".join([*ROWS[:7], row, *ROWS[:7]])
    board = Board.from_text(text, Rules.named("scrabble-es"))
    assert [placement.tile for placement in board.placements] == tiles


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "0 rows"),
        (ROWS[1:], "14 rows"),
        ([LETTERS, *ROWS[1:]], "14 rows"),
        ([*ROWS[:3], "." * 14, *ROWS[4:]], "line 4 .* 14 squares"),
        ([*ROWS[:3], "......!........", *ROWS[4:]], "line 4 .*!"),
        ([*ROWS[:3], "......?........", *ROWS[4:]], r"line 4 .*\?"),
        (NUMBERED[:3] + NUMBERED[4:], "labelled 5, but row 4"),
        (["My game", *ROWS[1:]], "line 1 "),
        (["My game", "Sunday", *ROWS[1:]], r"14 rows \(lines 3 to 16\)"),
        (["My game", *ROWS, ROWS[0]], "16 rows"),
        (["My game", *ROWS[:3], "oops", *ROWS[4:]], "line 5 .* 4 squares"),
        (["My game", *CSV[:7], CSV[7].replace("Q", "QQ"), *CSV[8:]], "line 9 .* 16 squares"),
        (["a" + "\u0301\u0316" * 40_000], "combining marks"),
        (["." * 200_000], "100,000"),
    ],
)
def test_a_bad_grid_is_explained(lines, message):
    with pytest.raises(NotationError, match=message):
        Board.from_text("\n".join(lines), RULES)


def read(*lines):
    return Position.from_text("\n".join(lines), RULES)


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ([row + "," for row in CSV], "16 cells for 15 squares: cell 1 is taken as column A"),
        ([*CSV, "," * 14], "line 1 is taken as row 1"),
        (["Game" + "," * 14, "," * 14, *CSV], "line 3 is taken as row 1"),
        ([row.replace("QUiZ", "(QUiZ)") for row in ROWS], "parentheses are taken as played"),
        (with_premiums("TL DL DW TW", "*"), "TL on D1, where scrabble has DL"),
        ([*ROWS, "Rack AB, wwf rules: 3 plays."], "drawn under 'wwf' rules"),
        ([*["." * 15] * 15, "Then", *ROWS], "the last is read, from line 17"),
        (["Scroe: 379 463", *ROWS], "line 1 is passed over"),
        (["Round 3, game 2", *ROWS], "line 1 is passed over"),
    ],
)
def test_what_is_assumed_is_told(lines, note):
    with pytest.warns(InputWarning, match=note):
        assert read(*lines) == Position(BOARD, "AB" if "wwf" in note else "")


def test_a_tile_in_the_last_cell_shows_that_the_first_is_a_margin():
    board = read(*(f",{row}" for row in CSV[:14]), "," * 15 + "X").board
    assert board.placements == (*BOARD.placements, (14, 14, "X", False))


def test_a_row_number_against_an_l_is_no_premium():
    lines = [f"{n}{row}" for n, row in enumerate(SPACED, 1)]
    lines[1] = lines[1].replace(".", "L", 1)
    assert read(*lines).board[1, 0].tile == "L"


@pytest.mark.parametrize(
    "caption",
    [
        "Score: 379 463",
        "Scores 379-463",
        "SCORE = 379 \u2013 463",
        "score 379/463",
        "Score: 379, 463.",
        "379 to 463",
        "379:463",
        "Me: 379\nOpponent: 463",
        "Opponent's score: 463\nMy score: 379",
        "Me: 379 / Opponent: 463",
        "My score 379, their score 463",
        "Ann 463, me 379",
        "Score: them 463 - us 379",
        "Score,379,463" + "," * 12,
        "Me,379" + "," * 13 + "\nOpp,463" + "," * 13,
    ],
)
@pytest.mark.parametrize("grid", [ROWS, NUMBERED, CSV, LABELLED_CSV])
def test_scores(caption, grid):
    assert read(caption, *grid) == read(*grid, caption) == Position(BOARD, "", (379, 463))


@pytest.mark.parametrize(
    "caption", ["Rack: ADEEIS?", "rack adeeis_", "My rack = A, D, E, E, I, S, ?", "Tiles: ?ADEEIS"]
)
def test_racks(caption):
    assert read(*ROWS, caption) == Position(BOARD, "ADEEIS?")


def test_other_captions():
    assert read(*ROWS) == Position(BOARD, "")
    assert read("Score: -5 -12", *ROWS).scores == (-5, -12)
    assert read(*ROWS, "Opponent's rack: QV") == Position(BOARD, "", other_racks=["QV"])
    for line in ("Rack: AB  Score: 1 2", "Score 1-2, rack AB"):
        assert read(line, *ROWS) == Position(BOARD, "AB", (1, 2))
    with pytest.warns(InputWarning, match="'Ann' is taken to be the player to move"):
        assert read("Score: Ann 1, Bo 2", *ROWS).scores == (1, 2)


@pytest.mark.parametrize(
    ("caption", "message"),
    [
        ("Score: 379", "line 16: '379' is not two scores"),
        ("Score: 1,024 980", "not two scores"),
        ("Me: 379", "only one score"),
        ("Score: 1 2\nMe: 3", "line 17: the score was already given, as 1"),
        ("Rack: ABCDEFGH", "line 16: the rack has 8 tiles"),
    ],
)
def test_a_bad_caption_is_explained(caption, message):
    with pytest.raises(NotationError, match=message):
        read(*ROWS, caption)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_position_from_a_file_or_a_pipe(tmp_path, monkeypatch, encoding):
    data = "\r\n".join(["Café", "Score: 3\u20134", *CSV, "Rack: AB", ""]).encode(encoding)
    (tmp_path / "board.csv").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    for path in (tmp_path / "board.csv", "-"):
        assert Position.load(path, RULES) == Position(BOARD, "AB", (3, 4))


def test_an_error_names_the_file(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("\n".join([*ROWS, "Me: 1"]))
    with pytest.raises(NotationError, match=re.escape(f"{path}: only one")):
        Position.load(path, RULES)
