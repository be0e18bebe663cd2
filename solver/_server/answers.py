"""The types of the shared JSON forms, and of what the server adds to them, for OpenAPI."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic needs this one before Python 3.12.

Method = Literal["simulation", "pre_endgame", "endgame", "equity"]


class Refusal(TypedDict):
    detail: str


class Placement(TypedDict):
    row: int
    col: int
    tile: str
    is_blank: bool


class WordScore(TypedDict):
    word: str
    score: int


class Move(TypedDict):
    """Only a play has the keys from `square` on."""

    kind: Literal["play", "exchange", "pass"]
    move: str
    score: int
    leave: str
    equity: NotRequired[float]
    square: NotRequired[str]
    word: NotRequired[str]
    direction: NotRequired[Literal["across", "down"]]
    is_bingo: NotRequired[bool]
    cross_words: NotRequired[list[WordScore]]
    placements: NotRequired[list[Placement]]


class Position(TypedDict):
    """`notes` tell what was assumed, or looks like a slip."""

    rules: str
    cgp: str
    rack: str
    unseen: str
    bag_size: int
    lexicon: str
    notes: list[str]


class Board(Position):
    """`rules_key` is what to send as `rules`: a name, or else the text of a rules file."""

    rules_key: str
    scores: list[int]
    scoreless_turns: int
    placements: list[Placement]


class OpenedPosition(Board):
    """A record also gives its text, and the turn that the position is before."""

    gcg: NotRequired[str]
    turn: NotRequired[int]
    turns: NotRequired[int]


class Plays(Position):
    """`plays` by score, or `moves` by equity. `count` is of all the plays, listed or not."""

    count: int
    plays: NotRequired[list[Move]]
    moves: NotRequired[list[Move]]


class Verdict(TypedDict):
    """There is a `move` whenever the tiles fit the board, even if a word is unknown."""

    is_legal: bool
    reason: str | None
    unknown_words: list[str]
    move: Move | None
    lexicon: str
    notes: list[str]


class LosingDraw(TypedDict):
    tiles: str
    ways: float
    reply: str | None
    is_exact: bool


class Candidate(Move):
    win_chance: float | None
    spread: float | None
    is_exact: bool
    iterations: NotRequired[int]
    spread_error: NotRequired[float | None]
    win_chance_error: NotRequired[float | None]
    is_dropped: NotRequired[bool]
    wins: NotRequired[float]
    draws: NotRequired[float]
    losses: NotRequired[float]
    losing_draws: NotRequired[list[LosingDraw]]


class Line(TypedDict):
    move: str
    spread: int
    moves: list[Move]
    is_exact: bool


class Analysis(Position):
    """The optional keys are each method's own. In a stream, the last line `is_final`."""

    method: Method
    candidates: list[Candidate]
    interrupted: bool
    is_exact: bool
    is_best_proven: bool
    iterations: NotRequired[int]
    considered: NotRequired[int]
    spread: NotRequired[int]
    moves: NotRequired[list[Move]]
    is_decided: NotRequired[bool]
    alternatives: NotRequired[list[Line]]
    is_final: NotRequired[bool]


class Event(TypedDict):
    turn: int
    player: int
    kind: Literal[
        "play", "exchange", "pass", "withdrawn", "challenge", "going_out", "rack_penalty", "time"
    ]
    rack: str
    move: str
    points: int
    total: int
    notes: list[str]
    placements: list[Placement]


class Summary(TypedDict):
    """`scores` are in seating order."""

    id: str
    version: str
    players: list[str]
    scores: list[int]
    is_over: bool
    rules: str
    turns: int


class Listed(Summary):
    saved_at: float


class Sheet(Summary):
    """`seat` is that of the player whose position `cgp`, `rack` and `unseen` describe."""

    rules_key: str
    lexicon: str
    notes: list[str]
    events: list[Event]
    seat: int
    cgp: str
    rack: str
    unseen: str
    bag_size: int
    placements: list[Placement]


class Game(Sheet):
    winners: list[str]
    moves: list[str]
    challenge: str
    can_challenge: bool
    can_exchange: bool


class PlayerReview(TypedDict):
    name: str
    turns: int
    weighed: int
    best_moves: int
    mistakes: int
    points_lost: float
    chance_lost: float
    missed_bingos: int
    phonies: int
    games: int


class Bingo(TypedDict):
    move: str
    score: int


class TurnReview(TypedDict):
    number: int
    index: int
    player: int
    move: str | None
    is_withdrawn: bool
    unknown_words: list[str]
    skipped: str | None
    method: Method | None
    best: str | None
    is_best: bool
    is_mistake: bool
    is_exact: bool
    points_lost: float | None
    chance_lost: float | None
    win_chance: float | None
    missed_bingos: list[Bingo]
    reasons: list[str]


class Review(TypedDict):
    """`html` is a page that stands alone, and `gcg` the record with a note on each turn."""

    rules: str
    lexicon: str
    players: list[PlayerReview]
    mistakes: list[int]
    turns: list[TurnReview]
    wide_only: list[str]
    interrupted: bool
    notes: list[str]
    html: str
    gcg: str
    is_final: NotRequired[bool]


class ReviewProgress(TypedDict):
    done: int
    total: int
    is_final: bool


class Words(TypedDict):
    """`count` is of all the words found, listed or not."""

    count: int
    words: list[str]
    lexicon: str


class Checked(TypedDict):
    valid: bool
    words: dict[str, bool]
    wide_only: list[str]
    definitions: dict[str, str]
    lexicon: str


class Hooks(TypedDict):
    word: str
    front: list[str]
    back: list[str]
    lexicon: str


class KeptList(TypedDict):
    name: str
    count: int
    notes: list[str]


class TileFace(TypedDict):
    """`text` is how a move or a CGP writes the tile, and `svg` draws it at the origin."""

    tile: str
    count: int
    value: int
    text: str
    blank_text: str
    svg: str
    blank_svg: str


class Rules(TypedDict):
    name: str
    layout: list[str]
    start: list[int]
    rack_size: int
    bingo: int
    exchange_minimum: int
    tiles: list[TileFace]
    svg: str
    square_size: int
    margin: int


class Setup(TypedDict):
    rules: list[str]
    default_rules: str
    lexicons: list[str]
    default_lexicon: str


class Clue(TypedDict):
    """On several boards, `replies` has null for each that was solved already."""

    guess: str
    reply: str
    replies: NotRequired[list[str | None]]


class Suggestion(TypedDict):
    guess: str
    largest: int
    expected: float
    entropy: float
    parts: int
    is_target: bool
    chance: float


class GuessBoard(TypedDict):
    """`chances` come likeliest first. `hidden` counts the slurs that fit too."""

    remaining: int
    chances: dict[str, float]
    hidden: int
    is_solved: bool


class Slip(TypedDict):
    """A reply that may be mistyped. `guess` and `board` count from 1."""

    guess: int
    board: int
    meant: str | None


class Advice(TypedDict):
    """`remaining` and `words` are those of the first board."""

    clues: list[Clue]
    remaining: int
    words: list[str]
    best: list[Suggestion]
    boards: list[GuessBoard]
    guesses_left: int | None
    suspects: list[int]
    slips: list[Slip]
