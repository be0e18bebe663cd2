"""The assistant: what still fits, how likely it is, and what to guess."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from solver._support.errors import SolverError, check_count, quoted
from solver.guessing._assistant import choosing
from solver.guessing._assistant.advice import Advice, Slip, suggestion
from solver.guessing._assistant.replies import read_reply
from solver.guessing._assistant.slips import slips
from solver.guessing._assistant.typed import counted_turns, wordle_turns
from solver.guessing._assistant.words import Words
from solver.guessing._feedback import (
    Feedback,
    History,
    allowed_in_hard_mode,
    game_of,
    listed,
    wordle,
)
from solver.guessing._puzzle import Metric, checked_metric
from solver.guessing._weights import Weights

Told = str | Sequence[tuple[Any, Any] | str]
"""A history, in which any turns may be text."""

SPARE_GUESSES = 5  # Wordle allows so many more than it has boards.
MOST_BOARDS = 32
MOST_TURNS = 200
MOST_REMEMBERED = 2_000_000  # words


@dataclass(frozen=True)
class _Board:
    """The clues that one board has given, and the targets that fit them."""

    clues: tuple[tuple[Any, Any], ...]
    left: Sequence[Any] = field(compare=False)
    is_solved: bool = False


class Assistant:
    """A guesser for games against a person or a site. Call it with a history, or ask its `advise`.

    Without `targets`, every English word of `length` letters is in play, by how likely it is, or
    else every code of the usual game. It looks ahead, unless you give a `metric`. A history, or any
    turn of one, may be text: "crane G..Y.". With several boards, a guess has a reply for each.
    """

    def __init__(
        self,
        targets: Iterable[Any] | None = None,
        guesses: Iterable[Any] | None = None,
        *,
        feedback: Feedback = wordle,
        mode: str = "free",
        weights: Weights | None = None,
        length: int | None = None,
        exclude: Iterable[Any] = (),
        boards: int = 1,
        max_guesses: int | None = None,
        metric: Metric | None = None,
        show_slurs: bool = False,
    ) -> None:
        self._boards = boards = check_count("boards", boards, 1, MOST_BOARDS)
        if boards > 1 and (feedback is not wordle or mode != "free" or metric is not None):
            raise SolverError("several boards are for Wordle, in the free mode and with no metric")
        if max_guesses is not None:
            max_guesses = check_count("max_guesses", max_guesses)
        elif feedback is wordle:
            max_guesses = boards + SPARE_GUESSES
        self._max_guesses = max_guesses
        self._metric = None if metric is None else checked_metric(metric)
        self._vocabulary: dict[str, Any] = {
            "targets": None if targets is None else listed(targets, "targets"),
            "guesses": None if guesses is None else listed(guesses, "guesses"),
            "exclude": listed(exclude, "words to exclude"),
            "feedback": feedback,
            "mode": mode,
            "weights": weights,
            "length": length,
            "show_slurs": show_slurs,
        }
        self._words = Words.of(**self._vocabulary)
        self._known: dict[tuple[_Board, Any, Any], _Board] = {}
        self._choices: dict[tuple[_Board, ...], Any] = {}
        self._remembered = 0

    def __call__(self, history: Told = (), remaining: Sequence[Any] = ()) -> Any:
        """The next guess. It goes by its own targets, and never looks at `remaining`."""
        turns, boards = self._replay(history)
        if (choice := self._choices.get(boards)) is not None:
            return choice
        unsolved = [board for board in boards if not board.is_solved]
        if not unsolved:
            raise SolverError("the game is won, so there is nothing left to guess")
        if not all(board.left for board in unsolved):
            wrong = self._slips([board for board in unsolved if not board.left])[0]
            raise SolverError(f"nothing fits: check the reply to guess {wrong.turn + 1}")
        # A guesser must find whatever was chosen, so its last resort is a hidden word.
        choice = self._choices[boards] = (self._order(len(turns), boards) or unsolved[0].left)[0]
        self._remembered += 20
        return choice

    def advise(self, history: Told = (), *, top: int | None = 10) -> Advice:
        """The `top` guesses, or all for None, with what fits and what may be mistyped."""
        top = None if top is None else check_count("top", top, 0)
        turns, boards = self._replay(history)
        chances = tuple(map(self._chances, boards))
        unsolved = [c for c, board in zip(chances, boards, strict=True) if not board.is_solved]
        order = self._order(len(turns), boards)[:top] if top != 0 else []
        return Advice(
            history=tuple(turns),
            best=tuple(suggestion(self._words.puzzle, guess, unsolved) for guess in order),
            boards=chances,
            solved=tuple(board.is_solved for board in boards),
            hidden=tuple(len(b.left) - len(c) for b, c in zip(boards, chances, strict=True)),
            slips=self._slips(boards),
            guesses_left=self._max_guesses and max(0, self._max_guesses - len(turns)),
        )

    def __repr__(self) -> str:
        return f"<Assistant for {len(self._words.puzzle.targets):,} targets>"

    def __reduce__(self) -> tuple[Any, ...]:
        game = partial(Assistant, boards=self._boards, max_guesses=self._max_guesses)
        return partial(game, metric=self._metric, **self._vocabulary), ()

    def _replay(self, history: Told) -> tuple[list[tuple[Any, Any]], tuple[_Board, ...]]:
        """The history as the feedback function would have it, and the boards after it."""
        if self._remembered > MOST_REMEMBERED:
            self._known, self._choices, self._remembered = {}, {}, 0
        turns: list[tuple[Any, Any]] = []
        boards = (_Board((), self._words.puzzle.targets),) * self._boards
        for typed_guess, typed in self._turns(history):
            if len(turns) == MOST_TURNS:
                raise SolverError(f"that is too many guesses: the limit is {MOST_TURNS}")
            guess = self._words.checked(typed_guess)
            replies = self._replies(guess, typed, boards)
            each = tuple(map(replies.get, range(len(boards))))
            turns.append((guess, each if len(boards) > 1 else each[0]))
            boards = tuple(
                self._after(board, guess, replies[place]) if place in replies else board
                for place, board in enumerate(boards)
            )
        return turns, boards

    def _turns(self, history: Told) -> Iterator[tuple[Any, Any]]:
        puzzle = self._words.puzzle
        for turn in [history] if isinstance(history, str) else listed(history, "history"):
            if isinstance(turn, tuple | list) and len(turn) == 2:
                yield turn[0], turn[1]
            elif isinstance(turn, str) and puzzle.kind:
                example = puzzle.targets[0]
                for guess, replies in (
                    wordle_turns(turn, len(example), self._boards)
                    if puzzle.feedback is wordle
                    else counted_turns(turn, example)
                ):
                    yield guess, replies if self._boards > 1 else replies[0]
            else:
                raise SolverError(f"a turn is a guess and its reply, unlike {quoted(turn)}")

    def _replies(self, guess: Any, typed: Any, boards: Sequence[_Board]) -> dict[int, Any]:
        """By board. A solved board gives no more replies, so its place may be left out."""
        feedback = self._words.puzzle.feedback
        if len(boards) == 1:
            return {0: read_reply(typed, guess, feedback)}
        places = [place for place, board in enumerate(boards) if not board.is_solved]
        given = typed.split() if isinstance(typed, str) else listed(typed, "replies")
        if len(given) == len(boards):
            given = [given[place] for place in places]
        given = [reply for reply in given if reply is not None]
        if len(given) != len(places):
            raise SolverError(
                f"{guess} needs a reply for each board still to solve: "
                f"{len(places)}, not {len(given)}"
            )
        pairs = zip(places, given, strict=True)
        return {place: read_reply(reply, guess, feedback) for place, reply in pairs}

    def _after(self, board: _Board, guess: Any, reply: Any) -> _Board:
        if known := self._known.get((board, guess, reply)):
            return known
        puzzle, clues = self._words.puzzle, (*board.clues, (guess, reply))
        fitting = puzzle.split(guess, board.left).get(reply, [])
        # An anagram gets a winning reply in Jotto, so that alone is no win.
        others = [target for target in fitting if target != guess]
        is_unlisted_win = game_of(puzzle.feedback) and all(
            puzzle.feedback(old, guess) == said for old, said in clues
        )
        if board.is_solved:
            after = _Board(clues, fitting, is_solved=bool(fitting))
        elif not others and (fitting or is_unlisted_win):
            after = _Board(clues, [guess], is_solved=True)
        else:
            after = _Board(clues, others)
        self._known[board, guess, reply] = after
        self._remembered += len(after.left) + 20
        return after

    def _chances(self, board: _Board) -> dict[Any, float]:
        shown = [t for t in board.left if board.is_solved or t not in self._words.hidden]
        weights = [self._words.puzzle.weight_of.get(target, 1) for target in shown]
        whole = math.fsum(weights)
        chances = [weight / whole if whole else 1 / len(weights) for weight in weights]
        return dict(sorted(zip(shown, chances, strict=True), key=lambda pair: -pair[1]))

    def _slips(self, boards: Sequence[_Board]) -> tuple[Slip, ...]:
        puzzle, found = self._words.puzzle, []
        for place, board in enumerate(boards):
            if board.clues and not board.is_solved:
                # After a winning reply the secret is known, so it alone can show up a slip.
                won = [g for g, reply in board.clues if reply == puzzle.feedback(g, g)]
                is_won = won and not board.left and game_of(puzzle.feedback)
                weight_of = {won[0]: 1.0} if is_won else puzzle.weight_of
                found += slips(puzzle, weight_of, board.clues, place)
        return tuple(found)

    @cached_property
    def _openers(self) -> list[Any]:
        return self._in_order(0, (_Board((), self._words.puzzle.targets),) * self._boards)

    def _order(self, turns: int, boards: Sequence[_Board]) -> list[Any]:
        return self._in_order(turns, boards) if turns else self._openers

    def _in_order(self, turns: int, boards: Sequence[_Board]) -> list[Any]:
        words, puzzle = self._words, self._words.puzzle
        chances = [c for board in boards if not board.is_solved and (c := self._chances(board))]
        if not chances:
            return []
        # Past the limit, the game is played on as if it had none.
        left = max(0, (self._max_guesses or 0) - turns) or None
        # A word that the game may refuse is avoided, unless a board has no other kind left.
        last_resorts = [board for board in chances if words.doubtful.issuperset(board)]
        avoided = words.doubtful.difference(*last_resorts)
        guesses = self._allowed(chances, boards[0].clues, avoided)
        if len(chances) > 1 and turns:  # Before the first guess, the boards are all one.
            order = choosing.for_boards(puzzle, chances, guesses, left)
        elif left == 1 or len(chances[0]) <= 2:
            order = list(chances[0])
        elif self._metric is not None:
            order = choosing.by_metric(puzzle, chances[0], guesses, self._metric)
        else:
            order = choosing.by_looking_ahead(puzzle, chances[0], guesses, left, avoided)
        return [guess for guess in order if guess not in avoided]

    def _allowed(
        self, chances: Sequence[choosing.Chances], clues: History, avoided: Collection[Any]
    ) -> list[Any]:
        mode, probes = self._words.puzzle.mode, self._words.probes
        if mode == "consistent":
            probes = ()
        elif mode == "hard":
            probes = [word for word in probes if allowed_in_hard_mode(word, clues)]
        likely = (word for board in chances for word in board if word not in avoided)
        return list(dict.fromkeys([*likely, *probes]))


assistant = Assistant
