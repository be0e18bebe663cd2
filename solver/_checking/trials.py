"""The positions that a backend is tried in: random games, and rows aimed at doubtful words."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, islice
from random import Random

from lexicon import Alphabet, Lexicon
from lexicon._testing import samples
from solver._checking.case import Case, one_tile_short
from solver._checking.samples import ALPHABETS, Setup, random_rules, random_setup
from solver._model.rules import MAX_SIDE

SHAPES = ((5, 5, 3), (3, 8, 7), (7, 4, 10))  # rows, columns, rack size
TURNS = 4
SUSPECTS = 10
SHORT_LIST = 200

# An alphabet, words, and positions with those words.
Trial = tuple[Alphabet, tuple[str, ...], list[Case]]


def default_trials(random: Random) -> Iterator[Trial]:
    for name, (alphabet, _) in ALPHABETS.items():
        yield alphabet, tuple(samples.every_tile_and_length(alphabet, random, MAX_SIDE)), []
        for rows, cols, rack_size in SHAPES:
            setup = random_setup(random, name, rows=rows, cols=cols, rack_size=rack_size)
            yield _game(setup, random)
    english = Alphabet.named("english")
    for words in samples.growing(samples.large(english, random), random):
        yield english, tuple(words), []


def own_trials(own: Iterable[str], random: Random) -> Iterator[Trial]:
    """Games with samples of the words, short ones above all since they cross. Then all of them."""
    alphabet, words = samples.own(own)
    short = sorted(random.sample(words, len(words)), key=len)[:SHORT_LIST]
    varied = samples.varied(words, alphabet, random)
    for rows, cols, rack_size in (*SHAPES, (15, 15, 7)) if words else ():
        some = random.sample(short, min(len(short), 40))
        letters = tuple(dict.fromkeys(chain(*map(alphabet.split, some))))[:10]
        rules = random_rules(random, alphabet, letters, rows=rows, cols=cols, rack_size=rack_size)
        yield _game(Setup(rules, tuple(dict.fromkeys(some + varied)), letters), random)
    for some in samples.growing(words, random):
        yield alphabet, tuple(some), []


def _game(setup: Setup, random: Random) -> Trial:
    turns = setup.random_game(random, TURNS)
    return setup.rules.alphabet, setup.words, [Case(setup.words, *turn[:2]) for turn in turns]


def aimed(built: Lexicon, words: tuple[str, ...], alphabet: Alphabet) -> Iterator[Case]:
    """A position for each word that the backend seems to have lost or made up.

    Random games meet few of a list's words. This reads them all, the way each engine would.
    """
    for suspects in _misread, _mislisted:
        playable = (word for word in suspects(built, words, alphabet) if 2 <= len(word) <= MAX_SIDE)
        for word in islice(playable, SUSPECTS):
            yield one_tile_short(word, words, alphabet)


def _misread(built: Lexicon, words: Iterable[str], alphabet: Alphabet) -> Iterator[tuple[str, ...]]:
    spelled = dict.fromkeys(map(alphabet.split, words))
    for word in spelled:
        state = built.root
        for length, tile in enumerate(word, 1):
            if (state := built.step(state, tile)) is None:
                yield word
                break
            if built.is_word(state) != (word[:length] in spelled):
                yield word[:length]


def _mislisted(
    built: Lexicon, words: tuple[str, ...], alphabet: Alphabet
) -> Iterator[tuple[str, ...]]:
    if len(words) <= SHORT_LIST:
        _check_that_it_ends(built, 1000 + 10 * sum(map(len, words)))
    # This reads the graph that the compiled engine's tables are made from.
    return map(alphabet.split, Lexicon.__xor__(built, words))


def _check_that_it_ends(built: Lexicon, limit: int) -> None:
    """Listing the words of a backend with a loop would never return."""
    states: list[Hashable] = [built.root]
    for state in states:
        states += [after for _, after in islice(built.children(state), limit)]
        if len(states) > limit:
            raise AssertionError("its steps go on far past the ends of its words")
