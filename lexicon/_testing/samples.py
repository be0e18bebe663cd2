"""Word lists to try a backend on."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from random import Random

from lexicon._backends.dawg import Dawg
from lexicon._base import Lexicon
from lexicon._errors import LexiconError
from lexicon._text.alphabet import Alphabet

Sample = tuple[Alphabet, list[str]]

MANY = Alphabet(map(chr, range(0x4E00, 0x4E00 + 300)))
OVERLAPPING = Alphabet(["L", "C", "CH", "H"])
MIXED_CASE = Alphabet("aAß", keep_case=True)
SHOWN = 20  # words in a report
SAMPLE_SIZES = 300, 4000
LARGE = 12_000  # enough random words that a trie of them has more states than 16 bits can number


def own(words: Iterable[str]) -> Sample:
    """The user's words, spelled as `build` would. A `Lexicon` keeps its alphabet."""
    spelled = words if isinstance(words, Lexicon) else Dawg(words)
    return spelled.alphabet, list(spelled)


def varied(words: list[str], alphabet: Alphabet, random: Random) -> list[str]:
    """A few of the words, with each tile and each length that they have."""
    chosen: dict[str | int, str] = {}
    for word in random.sample(words, len(words)):
        tiles = alphabet.split(word)
        chosen.setdefault(len(tiles), word)
        chosen.setdefault(random.choice(tiles), word)
    return list(dict.fromkeys(chosen.values()))


def growing(words: list[str], random: Random) -> Iterator[list[str]]:
    """Samples and then all the words, since a fault found in a short list shrinks sooner."""
    for size in SAMPLE_SIZES:
        if 2 * size < len(words):
            yield random.sample(words, size)
    yield words


def every_tile_and_length(alphabet: Alphabet, random: Random, longest: int) -> list[str]:
    tiles = alphabet.tiles
    words = [tile + random.choice(tiles) + tile for tile in tiles]
    words += ["".join(random.choices(tiles, k=length)) for length in range(1, longest + 1)]
    return list(dict.fromkeys(words))


def large(alphabet: Alphabet, random: Random) -> list[str]:
    """Random words, some of which begin others."""
    words = ["".join(random.choices(alphabet.tiles, k=random.randint(2, 15))) for _ in range(LARGE)]
    words += [word + random.choice(alphabet.tiles) for word in words[::10]]
    return list(dict.fromkeys(words))


def awkward(random: Random) -> Iterator[Sample]:
    """The default lists, small ones first."""
    english, spanish = Alphabet.named("english"), Alphabet.named("spanish")
    yield english, ["CAT", "CATS", "COT", "AT", "A", "BANANA", "ZZZ"]
    yield english, []
    yield english, ["AB" * 20]
    yield spanish, ["CHOCO", "COCO", "OCHO", "CUNA", "CUÑA", "LLAMA", "LUNA", "CARRO", "CARO"]
    for alphabet in english, OVERLAPPING, MIXED_CASE, MANY:
        for _ in range(1 if alphabet is MANY else 3):
            tiles = [alphabet.tiles[-1], *random.choices(alphabet.tiles, k=3)]
            words = ("".join(random.choices(tiles, k=random.randint(1, 5))) for _ in range(20))
            yield alphabet, sorted(set(words))
    yield english, every_tile_and_length(english, random, 32)
    yield spanish, every_tile_and_length(spanish, random, 4)
    yield MANY, list(MANY)
    yield from ((english, words) for words in growing(large(english, random), random))


def described(words: list[str], alphabet: Alphabet) -> str:
    more = f" and {len(words) - SHOWN:,} more" if len(words) > SHOWN else ""
    return f"with the words {words[:SHOWN]!r}{more} in {alphabet!r:.300}"


def check_strategy(alphabet: Alphabet | None) -> None:
    if not isinstance(alphabet, Alphabet | None):
        raise LexiconError(f"{alphabet!r:.100} is not an Alphabet: use Alphabet.named(...)")
    if find_spec("hypothesis") is None:
        raise ModuleNotFoundError(
            "strategies need Hypothesis: install tilewright's 'testing' extra, or hypothesis",
            name="hypothesis",
        )


def check_factory(factory: object) -> None:
    """Or the mistake would be reported as a fault of the backend."""
    if not callable(factory):
        raise LexiconError(
            "a check takes a backend's class, or a function that builds a lexicon from "
            f"(words, alphabet=...), not a {type(factory).__name__}"
        )
