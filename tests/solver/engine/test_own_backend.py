"""How the solver reaches the words of a backend that a user wrote."""

import random

import pytest

from lexicon import Alphabet, Lexicon
from solver import Board, Game, Position, Rules, Solver, guessing, play_match, train
from solver._engine import respelling

ENGLISH, SPANISH = Rules.named("scrabble"), Rules.named("scrabble-es")


class Prefixes(Lexicon):
    """It counts its steps, and each time that it is listed."""

    root = ()

    def __init__(self, words, alphabet):
        self.alphabet, self.steps, self.listings = alphabet, 0, 0
        self.words = {alphabet.split(word) for word in words}
        self.prefixes = {word[:end] for word in self.words for end in range(len(word) + 1)}

    def step(self, state, tile):
        self.steps += 1
        return (*state, tile) if (*state, tile) in self.prefixes else None

    def is_word(self, state):
        return state in self.words

    def __iter__(self):
        self.listings += 1
        return super().__iter__()


@pytest.mark.parametrize(
    ("alphabet", "words", "rules", "rack", "found"),
    [
        (ENGLISH.alphabet, "CHAL CAL HALL", SPANISH, "[CH][C]HAL[LL]", {"CHAL", "CAL", "HALL"}),
        (ENGLISH.alphabet, "CHAL CAL HALL", SPANISH, "[C]HA[L][L]", {"CAL"}),
        (SPANISH.alphabet, "CHAL CAL AÑO", ENGLISH, "CHALNO", {"CHAL", "CAL", "ANO"}),
        (Alphabet("EÉST"), "ÉTÉ ETES", Rules.named("scrabble-fr"), "EEST", {"ETE", "ETES"}),
        (Alphabet("AaTt", keep_case=True), "at Ta", ENGLISH, "AT", {"AT", "TA"}),
    ],
)
def test_the_reference_engine_walks_a_backend_in_another_alphabet(
    alphabet, words, rules, rack, found
):
    backend, board = Prefixes(words.split(), alphabet), Board(rules)
    solver = Solver(backend, rules, engine="reference")
    assert backend.steps == 0
    plays = solver.plays(board, rack)
    solver.check(board, solver.best_move(Position(board, rack)))
    assert {play.word for play in plays} == found
    assert backend.steps > 0 and backend.listings == 0
    assert plays == list(Solver(backend, rules).plays(board, rack))


def test_walking_and_copying_give_the_same_words():
    chance, digraphs = random.Random(1), ["AB", "BA", "AA", "ABC", "BCA", "CC", "AÉ"]
    for _ in range(300):
        own = Alphabet([*"ABCÉŒ-", *chance.sample(digraphs, chance.randint(0, 3))])
        other = Alphabet(
            [*chance.sample("ABC", chance.randint(2, 3)), *chance.sample(digraphs[:-1], 3)],
            folds={"É": "A", "Œ": "BC", "-": ""},
        )
        texts = ("".join(chance.choices("AABBCÉŒ-", k=chance.randint(1, 6))) for _ in range(30))
        backend = Prefixes([text for text in texts if text.strip("-")], own)
        assert list(respelling.walked(backend, other)) == list(respelling.copied(backend, other))


@pytest.mark.parametrize("rules", [ENGLISH, SPANISH], ids=["same tiles", "other tiles"])
def test_the_words_are_listed_once(rules, tmp_path):
    backend = Prefixes(["AT", "AS", "TA", "CHAT", "CATS"], ENGLISH.alphabet)
    for engine in ("compiled", "reference"):
        solver = Solver(backend, rules, engine=engine)
        game = Game(solver, seed=1)
        game.play(solver.best_move(game.position))
        assert solver.simulate(game.position, iterations=2).iterations == 2
        assert Game.resume(backend, game.record).moves == game.moves
    assert play_match(backend, rules, ["gentle", "equity"], games=2, seed=1).games == 2
    train(backend, rules, games=1, checkpoint=tmp_path / "work")
    assert guessing.jotto_words(backend, length=4) == ["CATS", "CHAT"]
    assert backend.listings == 1
