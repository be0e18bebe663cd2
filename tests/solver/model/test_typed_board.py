"""Boards as people type them."""

import pytest

from solver import Board, NotationError, Rules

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

FORMS = {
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
        (["My game", *NUMBERED], "line 1 "),
        (["." * 200_000], "100,000"),
    ],
)
def test_a_bad_grid_is_explained(lines, message):
    with pytest.raises(NotationError, match=message):
        Board.from_text("\n".join(lines), RULES)
