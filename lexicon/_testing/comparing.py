"""A backend's steps against its words, and its queries against the defaults."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

from lexicon._backends.dawg import Dawg
from lexicon._backends.wordset import WordSet
from lexicon._base import Lexicon
from lexicon._errors import LexiconError
from lexicon._text.alphabet import Alphabet

SMALL = 100  # words, up to which every query is tried
PROBES = 50_000  # steps to try beyond those that the words take
STEPS, ALL_TILES = "steps", "all tiles"
SET_OPERATIONS = "__and__", "__or__", "__sub__", "__rsub__", "__xor__"
COMPARISONS = "__eq__", "__le__", "__lt__", "__ge__", "__gt__"

Query = tuple[str, tuple[object, ...], dict[str, object]]


class Fault(NamedTuple):
    """What went wrong, and in which part: `STEPS`, `ALL_TILES` or the name of a query."""

    part: str
    near: str  # The words that begin like this are the likeliest cause.
    error: Exception


def first_fault(
    factory: Callable[..., Lexicon],
    words: list[str],
    alphabet: Alphabet,
    seed: int,
    only: str | None = None,
) -> Fault | None:
    """Check the steps and then the queries, or `only` one part.

    `WordSet` overrides no query, so it shows the defaults. Those are slow on a long list, where
    only a backend's overrides are tried, and `Dawg` is the model.
    """
    part, is_small = STEPS, len(words) <= SMALL
    near: Iterable[str] = ()
    try:
        built = factory(list(words), alphabet=alphabet)
        _expect("isinstance(backend, Lexicon)", isinstance(built, Lexicon), True)
        _expect("alphabet", built.alphabet, alphabet)
        if only in (None, STEPS, ALL_TILES):
            nodes = _prefixes(words, alphabet)
            nodes[0].state = built.root
            if built.root is None:
                raise AssertionError("root is None, which no state may be")
            first_with: dict[Hashable, Prefix] = {}
            for node in nodes:
                near = node.tiles
                _follow(built, node, first_with)
        if only in (None, ALL_TILES):
            count = min(PROBES // len(alphabet), len(nodes) - 1)
            for place in 0, *sorted(Random(seed).sample(range(1, len(nodes)), count)):
                part, near = ALL_TILES, nodes[place].tiles
                _probe(built, nodes[place])
        if only not in (STEPS, ALL_TILES):
            model: Lexicon = (WordSet if is_small else Dawg)(words, alphabet=alphabet)
            for query in _queries(model, Random(seed), 4 if is_small else 2):
                part, near = query[0], [text for text in query[1] if isinstance(text, str)]
                is_override = getattr(type(built), part) is not getattr(Lexicon, part)
                if only in (None, part) and (is_small or is_override):
                    _check_query(built, model, query)
    except Exception as error:
        return Fault(part, "".join(near), error)
    return None


def _expect(call: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"{call} gave {actual!r:.300}, but should give {expected!r:.300}")


@dataclass(slots=True)
class Prefix:
    """A node of a plain trie. Two have the same `endings` if the same tiles complete them."""

    tiles: tuple[str, ...]
    is_word: bool = False
    longer: dict[str, "Prefix"] = field(default_factory=dict)
    endings: int = 0
    state: Hashable = None


def _prefixes(words: list[str], alphabet: Alphabet) -> list[Prefix]:
    """Shortest first, so that each state is used again after others were made."""
    nodes = [Prefix(())]
    for word in words:
        node = nodes[0]
        for tile in alphabet.split(word):
            if tile not in node.longer:
                node.longer[tile] = Prefix((*node.tiles, tile))
                nodes.append(node.longer[tile])
            node = node.longer[tile]
        node.is_word = True
    kinds: dict[Hashable, int] = {}
    for node in reversed(nodes):
        onwards = frozenset([(tile, after.endings) for tile, after in node.longer.items()])
        node.endings = kinds.setdefault((node.is_word, onwards), len(kinds))
    return sorted(nodes, key=lambda node: len(node.tiles))


def _follow(built: Lexicon, node: Prefix, first_with: dict[Hashable, Prefix]) -> None:
    """Step on along each word, and note the states on their nodes."""
    path, state = node.tiles, node.state
    if path and state is None:
        raise AssertionError(f"step gave None for {path[-1]!r} after {path[:-1]}, within a word")
    if (other := first_with.setdefault(state, node)).endings != node.endings:
        raise AssertionError(
            f"the states after {other.tiles} and {path} are equal, but their endings differ"
        )
    if (is_word := built.is_word(state)) != node.is_word:
        _expect(f"is_word after {path}", is_word, node.is_word)
    for tile, longer in node.longer.items():
        longer.state = built.step(state, tile)


def _probe(built: Lexicon, node: Prefix) -> None:
    """Try every tile, also those that no word goes on with."""
    following = []
    for tile in built.alphabet:
        after = built.step(node.state, tile)
        if (goes_on := after is not None) != (tile in node.longer):
            _expect(f"`step(state, {tile!r}) is not None` after {node.tiles}", goes_on, not goes_on)
        if goes_on:
            following.append((tile, after))
    children = list(islice(built.children(node.state), len(built.alphabet) + 1))
    if children != following:  # Two states may act alike, and yet not be equal.
        seen, due = (
            [(tile, _outlook(built, after)) for tile, after in each]
            for each in (children, following)
        )
        if seen != due:
            _expect(f"children after {node.tiles}", children, following)


def _outlook(built: Lexicon, state: Hashable) -> tuple[bool, list[str]]:
    onwards = [tile for tile in built.alphabet if built.step(state, tile) is not None]
    return built.is_word(state), onwards


def shares_storage(factory: Callable[..., Lexicon], words: list[str], alphabet: Alphabet) -> bool:
    """Whether building a second lexicon changes the first."""
    both = words[:2]
    try:
        first = factory(both[:1], alphabet=alphabet)
        before = [Lexicon.__contains__(first, word) for word in both]
        factory(both[1:], alphabet=alphabet)
        return before != [Lexicon.__contains__(first, word) for word in both]
    except Exception:
        return False  # That is another fault.


def _check_query(built: Lexicon, model: Lexicon, query: Query) -> None:
    name, args, options = query
    shown = ", ".join([*map(repr, args), *(f"{k}={v!r}" for k, v in options.items())])
    actual, expected = (
        _outcome(getattr(each, name), args, options, len(model)) for each in (built, model)
    )
    _expect(f"{name}({shown:.200})", actual, expected)


def _queries(model: Lexicon, random: Random, count: int) -> Iterator[Query]:
    def call(name: str, *args: object, **options: object) -> Query:
        return name, args, options

    yield call("__len__")
    yield call("__iter__")
    yield call("__contains__", 5)
    yield call("__getitem__", slice(None, 200, 2))
    for index in 0, -1, len(model) // 2, len(model):
        yield call("__getitem__", index)
    listed = list(model) or [model.alphabet.tiles[0]]
    for word in listed:
        yield call("__contains__", word)
    for word in random.sample(listed, min(count, len(listed))):
        tiles = model.alphabet.split(word)
        first, rest = tiles[0], "".join(tiles[1:])
        for text in "", word, word.lower(), first, rest, word + first, word + " ", word + "\0":
            for name in "__contains__", "has_prefix", "with_prefix", "prefixes_of", "index":
                yield call(name, text)
            yield call("hooks", text)
        for pattern in word, "?" + rest, f"*{first}*", f"[{first}]*", f"[^{first}]?*":
            yield call("matching", pattern)
        yield call("matching", f"{first}*", min_length=2, max_length=len(tiles))
        for rack in tiles, (*tiles[1:], "?"):
            yield call("anagrams", rack)
            yield call("words_from", rack)
            yield call("words_from", rack, through=[first], min_length=2, max_length=4)
        yield call("words_from", tiles[:3], reuse=True, required=[first], max_length=6)
        yield call("in_grid", [tiles[:4], (*tiles[:4][1:], first)], min_length=2)
        yield call("phrases", (*tiles[:4], *tiles[:2]), max_words=2, min_length=2)
        for distance in range(3):
            yield call("similar", word, distance=distance)
    for name in SET_OPERATIONS:
        yield call(name, {*listed[::2], model.alphabet.tiles[0] * 7})
    for name in COMPARISONS:
        for others in listed, listed[1:]:
            yield call(name, set(others))


def _outcome(
    query: Callable[..., object], args: tuple[object, ...], options: dict[str, object], size: int
) -> object:
    try:
        answer = query(*args, **options)
    except IndexError:
        return IndexError
    except LexiconError:
        return LexiconError
    if isinstance(answer, Iterator):
        return "an iterator of", list(islice(answer, size + 1))  # It may never end.
    return list(answer) if isinstance(answer, Lexicon) else answer
