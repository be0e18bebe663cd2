"""Checks for authors of backends. They need no test framework."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from lexicon._backends.wordset import WordSet
from lexicon._base import Lexicon
from lexicon._errors import LexiconError
from lexicon._text.alphabet import Alphabet

__all__ = ["check_backend"]

_Case = tuple[Alphabet, list[str]]
_MANY = Alphabet(map(chr, range(0x4E00, 0x4E00 + 300)))


def check_backend(factory: Callable[..., Lexicon], *, seed: int = 0) -> None:
    """Raise `AssertionError`, naming the call and the words, if a backend answers wrongly.

    `factory(words, alphabet=alphabet)` gets a list of distinct words, written as the alphabet
    writes them and in no particular order.
    """
    random = Random(seed)
    for alphabet, words in _cases(random):
        random.shuffle(words)
        with _explained(f"with the words {words!r} and {alphabet!r:.100}"):
            built = factory(list(words), alphabet=alphabet)
            _expect("isinstance(backend, Lexicon)", isinstance(built, Lexicon), True)
            _expect("alphabet", built.alphabet, alphabet)
            _check_steps(built, {alphabet.split(word) for word in words})
            _check_queries(built, WordSet(words, alphabet=alphabet), random)


@contextmanager
def _explained(context: str) -> Iterator[None]:
    try:
        yield
    except AssertionError as error:
        raise AssertionError(f"{error}\n{context}") from error
    except Exception as error:
        raise AssertionError(f"the backend raised {error!r}\n{context}") from error


def _expect(call: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"{call} gave {actual!r}, but should give {expected!r}")


def _cases(random: Random) -> Iterator[_Case]:
    english, spanish = Alphabet.named("english"), Alphabet.named("spanish")
    yield english, ["CAT", "CATS", "COT", "AT", "A", "BANANA", "ZZZ"]
    yield english, []
    yield english, ["AB" * 20]
    yield spanish, ["CHOCO", "COCO", "OCHO", "CUNA", "CUÑA", "LLAMA", "LUNA", "CARRO", "CARO"]
    for alphabet in (
        english,
        Alphabet(["L", "C", "CH", "H"]),
        Alphabet("aAß", keep_case=True),
        _MANY,
    ):
        for _ in range(4):
            tiles = [alphabet.tiles[-1], *random.choices(alphabet.tiles, k=3)]
            words = ("".join(random.choices(tiles, k=random.randint(1, 5))) for _ in range(20))
            yield alphabet, sorted(set(words))


def _check_steps(built: Lexicon, words: set[tuple[str, ...]]) -> None:
    """Breadth first, so that each state is used again after others were made."""
    prefixes = {word[:n] for word in words for n in range(len(word) + 1)}
    paths: list[tuple[str, ...]] = [()]
    states = [built.root]
    for path, state in zip(paths, states, strict=True):
        hash(state)
        _expect(f"is_word after {path}", built.is_word(state), path in words)
        following = []
        for tile in built.alphabet:
            after = built.step(state, tile)
            goes_on = (*path, tile) in prefixes
            _expect(f"`step(state, {tile!r}) is not None` after {path}", after is not None, goes_on)
            if goes_on:
                following.append((tile, after))
                paths.append((*path, tile))
                states.append(after)
        _expect(f"children after {path}", list(built.children(state)), following)


def _check_queries(built: Lexicon, model: Lexicon, random: Random) -> None:
    """The model overrides no query, so this compares a backend's overrides with the defaults."""

    def same(name: str, *args: object, **options: object) -> None:
        shown = ", ".join([*map(repr, args), *(f"{k}={v!r}" for k, v in options.items())])
        actual, expected = (_outcome(words, name, args, options) for words in (built, model))
        _expect(f"{name}({shown})", actual, expected)

    same("__len__")
    same("__iter__")
    same("__contains__", 5)
    same("__getitem__", slice(None, None, 2))
    for index in 0, -1, len(model) // 2, len(model):
        same("__getitem__", index)
    listed = list(model) or [model.alphabet.tiles[0]]
    for word in random.sample(listed, min(4, len(listed))):
        tiles = model.alphabet.split(word)
        first, rest = tiles[0], "".join(tiles[1:])
        for text in "", word, word.lower(), first, rest, word + first, word + " ", word + "\0":
            for name in "__contains__", "has_prefix", "with_prefix", "prefixes_of", "index":
                same(name, text)
            same("hooks", text)
        for pattern in word, "?" + rest, f"*{first}*", f"[{first}]*", f"[^{first}]?*":
            same("matching", pattern)
        for rack in tiles, (*tiles[1:], "?"):
            same("anagrams", rack)
            same("words_from", rack)
            same("words_from", rack, through=[first], min_length=2, max_length=4)
        for distance in range(3):
            same("similar", word, distance=distance)
    for name in "__and__", "__or__", "__sub__", "__xor__":
        same(name, {*listed[::2], model.alphabet.tiles[0] * 7})


def _outcome(
    words: Lexicon, name: str, args: tuple[object, ...], options: dict[str, object]
) -> object:
    try:
        answer = getattr(words, name)(*args, **options)
    except IndexError:
        return IndexError
    except LexiconError:
        return LexiconError
    if isinstance(answer, Iterator):
        return "an iterator of", list(answer)
    return list(answer) if isinstance(answer, Lexicon) else answer
