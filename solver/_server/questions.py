"""What a client may send, with the limits on it."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from solver import Board, Move, Placement, Play, Rack, SolverError
from solver._front.computer import ChallengeRule
from solver._front.typed_moves import as_meant

MOST_SECONDS = 60
MOST_LISTED = 1000

Short = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Note = Annotated[str, Field(max_length=10_000)]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class WithWords(Question):
    lexicon: Name | None = None
    """The name of a word list. Default: the one that the game names, or else the server's."""


class WithRules(Question):
    rules: Annotated[str, Field(max_length=50_000)] | None = None
    """A name, or the text of a rules file. Default: the server's, or else the position's."""


class Excluding(WithWords):
    exclude: list[Short] = Field(default=[], max_length=1000)
    """Words to leave out of the list."""


class Where(WithRules, Excluding):
    """A position: `cgp`, or `gcg` before `turn`, or else an empty board."""

    cgp: str | None = None
    gcg: str | None = None
    turn: int | None = None
    """Counted from 1. Default: after the last."""
    rack: Short | None = None
    """In place of the position's own."""


class PlaysQuestion(Where):
    by: Literal["score", "equity"] = "score"
    top: int = Field(10, ge=1, le=MOST_LISTED)


class AnalysisQuestion(Where):
    seconds: float = Field(1, ge=0, le=MOST_SECONDS)
    candidates: int = Field(10, ge=1, le=100)
    moves: list[Short] = Field(default=[], max_length=100)
    """Moves to try as well."""
    seed: int | None = None
    other_rack: Short | None = None
    """Tiles known to be on the other rack."""
    infer: bool = False
    """With `gcg`, deal the other rack as its last move suggests."""


class Tile(Question):
    """Rows and columns count from 0."""

    row: int = Field(ge=0, le=1000)
    col: int = Field(ge=0, le=1000)
    tile: Short
    is_blank: bool = False


class Moving(Question):
    """A move, as text or as the tiles that it places."""

    move: Short | None = None
    """Such as "8D WORD", "-ABC" or "pass"."""
    placements: list[Tile] | None = Field(None, max_length=25)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if self.move is not None and self.placements is not None:
            raise ValueError("give move or placements, not both")
        return self

    @property
    def is_given(self) -> bool:
        return self.move is not None or self.placements is not None

    def move_on(self, board: Board, rack: Rack) -> Move:
        """Scored. Only its fit on the board is checked."""
        if self.move is not None:
            return as_meant(self.move, board, rack)
        if self.placements is None:
            raise SolverError("give a move, or its placements")
        placed = sorted(Placement(t.row, t.col, t.tile, t.is_blank) for t in self.placements)
        play = Play(tuple(placed), 0, board)
        return replace(play, score=board.score(play))


class CheckQuestion(Where, Moving):
    pass


class Seen(Question):
    version: Short | None = None
    """The one that you last saw. If the game has changed since, the status is 409."""


UNSEEN = Seen()  # for a request without a body


class NewGame(WithRules, WithWords):
    opponent: Literal["gentle", "random", "greedy", "equity", "expert"] = "equity"
    seed: int | None = Field(None, ge=-(2**64), le=2**64)
    challenge: ChallengeRule = "void"
    name: Name = "You"


class GameMove(Moving, Seen):
    pass


class NewRecord(WithRules, WithWords):
    players: list[Name] = Field(["Player 1", "Player 2"], min_length=2, max_length=4)


class RecordMove(Moving, Seen):
    """`move` may also be "-3", "--", "+5" or "(ABC/DEF)", as for `Record.after`."""

    rack: Short | None = None
    note: Note | None = None


class ReviewQuestion(WithRules, WithWords):
    """The game is `gcg`, or else the saved game or record with this `id`."""

    id: Short | None = None
    gcg: str | None = None
    iterations: int = Field(500, ge=1, le=100_000)
    seconds: float = Field(2, ge=0, le=10)
    """For each turn."""
    seed: int = 0


class Search(Excluding):
    top: int = Field(MOST_LISTED, ge=1, le=100_000)


class WordsCheck(Excluding):
    words: list[Short] = Field(min_length=1, max_length=1000)


class WordsMatch(Search):
    pattern: Short
    """? is one tile, * any run, [AEI] one of those and [^AEI] any other."""
    min_length: int = Field(1, ge=0)
    max_length: int | None = Field(None, ge=0)


class WordsAnagram(Search):
    tiles: Short


class WordsFrom(WordsAnagram):
    through: Short | None = None
    min_length: int = Field(1, ge=0)
    reuse: bool = False
    required: Short = ""


class WordsSimilar(Search):
    word: Short
    distance: int = Field(1, ge=0, le=3)


class WordsHooks(Excluding):
    word: Short


class Clue(Question):
    guess: Short
    reply: Annotated[str, Field(max_length=1000)]
    """Such as "G..Y.", "2" or "1,2". On several boards, one for each, with spaces between."""


class GuessQuestion(Question):
    game: Literal["wordle", "jotto", "mastermind", "bulls"] = "wordle"
    clues: list[Clue] = Field(default=[], max_length=40)
    text: str = Field("", max_length=2000)
    """More clues, as a person types or pastes them."""
    length: int | None = Field(None, ge=1, le=64)
    """Of the words. Default: 5."""
    boards: int = Field(1, ge=1, le=8)
    mode: Literal["free", "consistent", "hard"] = "free"
    exclude: list[Short] = Field(default=[], max_length=1000)
    """Words that the game refuses."""
    show_slurs: bool = False
    """List the slurs that fit, as well as count them."""
    top: int = Field(10, ge=1, le=50)
    listed: int = Field(100, ge=0, le=100_000)
    """How many of the words that are left to list, for each board."""
