"""Every query equals a naive one over a list of tuples of tiles."""

import operator
import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from lexicon import Alphabet


class Bare(lexicon.Lexicon):
    """Only the four members. A state is the set of endings that remain."""

    def __init__(self, words, *, alphabet):
        self.alphabet = alphabet
        self.root = frozenset(map(alphabet.split, words))

    def step(self, state, tile):
        return frozenset(rest[1:] for rest in state if rest[:1] == (tile,)) or None

    def is_word(self, state):
        return () in state


MANY = [chr(0x4E00 + i) for i in range(300)]
# Each alphabet with the few tiles that words are drawn from, so that queries find some.
ALPHABETS = [
    (Alphabet.named("english"), "ABZ"),
    (Alphabet.named("spanish"), ["C", "CH", "H", "L", "LL"]),
    (Alphabet("ΩΣΑΒ"), "ΑΣΩ"),
    (Alphabet("中文字"), "中文字"),
    (Alphabet(MANY), [MANY[i] for i in (0, 62, 63, 64, 299)]),
    (Alphabet("aAb", keep_case=True), "aAb"),
]
each_backend = pytest.mark.parametrize(
    "make", [lexicon.Dawg, lexicon.Marisa, lexicon.WordSet, Bare]
)
quick = settings(max_examples=60)


class Case:
    def __init__(self, data, make):
        self.draw = data.draw
        self.alphabet, tiles = self.draw(st.sampled_from(ALPHABETS))
        self.tiles = list(tiles)
        texts = self.texts()
        self.words = lexicon.build(texts, backend=make, alphabet=self.alphabet)
        self.model = self.ordered(texts)

    def some(self, *extra, least=0, most=4):
        return st.lists(st.sampled_from([*self.tiles, *extra]), min_size=least, max_size=most)

    def texts(self):
        return self.draw(st.lists(self.some(least=1).map("".join), max_size=25))

    def probe(self):
        return self.alphabet.split("".join(self.draw(self.some())))

    def ordered(self, texts):
        words = set(map(self.alphabet.split, texts))
        return sorted(words, key=lambda word: [self.alphabet.tiles.index(t) for t in word])

    def where(self, test):
        return ["".join(word) for word in self.model if test(word)]


def fits(word, tokens):
    if not tokens:
        return not word
    if tokens[0] is None:
        return any(fits(word[n:], tokens[1:]) for n in range(len(word) + 1))
    return bool(word) and word[0] in tokens[0] and fits(word[1:], tokens[1:])


def can_make(word, rack):
    return (Counter(word) - Counter(rack)).total() <= rack.count("?")


@cache
def edits(a, b):
    if not (a and b):
        return len(a + b)
    return min(edits(a[1:], b) + 1, edits(a, b[1:]) + 1, edits(a[1:], b[1:]) + (a[0] != b[0]))


@each_backend
@quick
@given(st.data())
def test_look_ups_prefixes_hooks_and_ranks(make, data):
    case = Case(data, make)
    words, listed = case.words, case.where(bool)
    assert list(words) == listed == [words[i] for i in range(len(words))]
    assert words[::-2] == listed[::-2]
    assert [words.index(word) for word in listed] == list(range(len(listed)))
    with pytest.raises(IndexError):
        words[len(listed)]
    for probe in case.probe(), case.probe(), *case.model[-2:]:
        text = "".join(probe)
        longer = case.where(lambda word, p=probe: word[: len(p)] == p)
        assert (text in words) == (probe in case.model)
        assert list(words.with_prefix(text)) == longer
        assert words.has_prefix(text) == bool(longer)
        assert list(words.prefixes_of(text)) == case.where(lambda w, p=probe: p[: len(w)] == w)
        assert words.hooks(text).front == tuple(w[0] for w in case.model if w[1:] == probe)
        assert words.hooks(text).back == tuple(w[-1] for w in case.model if w[:-1] == probe)
        if text not in listed:
            with pytest.raises(lexicon.LexiconError, match="not in"):
                words.index(text)


@each_backend
@quick
@given(st.data())
def test_matching(make, data):
    case = Case(data, make)
    everything, (first, *_, last) = set(case.alphabet), case.tiles
    meanings = {"*": None, "?": everything, first: {first}, f"[{first}{last}]": {first, last}}
    for tile in case.tiles:
        meanings |= {f"[{tile}]": {tile}, f"[^{tile}]": everything - {tile}}
    part = st.sampled_from("*?") | st.sampled_from(list(meanings))
    for parts in data.draw(st.lists(st.lists(part, max_size=5), min_size=3, max_size=3)):
        expected = case.where(lambda word, p=parts: fits(word, [meanings[x] for x in p]))
        assert list(case.words.matching("".join(parts))) == expected


@each_backend
@quick
@given(st.data(), st.integers(0, 3), st.none() | st.integers(0, 5))
def test_racks(make, data, least, most):
    case = Case(data, make)
    rack, through = data.draw(case.some("?", most=5)), data.draw(case.some(least=1, most=2))
    words, limits = case.words, {"min_length": least, "max_length": most}
    lengths = range(least, 99 if most is None else most + 1)

    def crosses(word):
        rests = [word[:i] + word[i + 1 :] for i, tile in enumerate(word) if tile in through]
        return len(word) in lengths and any(rest and can_make(rest, rack) for rest in rests)

    assert list(words.anagrams(rack)) == case.where(
        lambda word: len(word) == len(rack) and can_make(word, rack)
    )
    assert list(words.words_from(rack, **limits)) == case.where(
        lambda word: len(word) in lengths and can_make(word, rack)
    )
    assert list(words.words_from(rack, through=through, **limits)) == case.where(crosses)


@each_backend
@quick
@given(st.data(), st.integers(0, 3))
def test_similar(make, data, distance):
    case = Case(data, make)
    probe = case.probe()
    expected = case.where(lambda word: edits(word, probe) <= distance)
    assert list(case.words.similar("".join(probe), distance=distance)) == expected


@each_backend
@settings(max_examples=30)
@given(st.data(), st.sampled_from([None, lexicon.Dawg, lexicon.Marisa, Bare]))
def test_set_operations_and_pickling(make, data, other_backend):
    case = Case(data, make)
    ours, theirs = set(case.where(bool)), set(case.texts())
    other = other_backend(theirs, alphabet=case.alphabet) if other_backend else theirs
    for combine in operator.and_, operator.or_, operator.sub, operator.xor:
        for result, expected in [
            (combine(case.words, other), combine(ours, theirs)),
            (combine(other, case.words), combine(theirs, ours)),
        ]:
            assert list(result) == ["".join(word) for word in case.ordered(expected)]
    for compare in operator.eq, operator.le, operator.gt:
        assert compare(case.words, other) == compare(ours, theirs)
    assert case.words.isdisjoint(other) == ours.isdisjoint(theirs)
    if make is not Bare:
        copy = pickle.loads(pickle.dumps(case.words))
        assert (type(copy), copy.alphabet, list(copy)) == (make, case.alphabet, case.where(bool))


def test_a_union_takes_in_new_tiles(backend):
    assert list(backend(["CAT"]) | backend(["ΓΑΤΑ"])) == ["CAT", "ΓΑΤΑ"]


def test_keep_case(backend):
    words = lexicon.build(["Polish", "polish"], backend=backend, keep_case=True)
    assert list(words.matching("?olish")) == ["Polish", "polish"]
    assert "POLISH" not in words


@pytest.mark.parametrize("make", [lexicon.Dawg, lexicon.Marisa])
def test_reference_answers(enable, make):
    words = lexicon.build(enable, backend=make)
    assert len(words) == 172_820
    assert list(words.matching("C?T")) == ["CAT", "COT", "CUT"]
    assert len(list(words.with_prefix("QU"))) == 805
    assert len(list(words.anagrams("RETINA?"))) == 53
    assert [len(list(words.words_from(rack))) for rack in ("LETTERS", "AEINRST")] == [76, 256]


def test_patterns_on_enable_equal_regular_expressions(enable):
    listed = list(enable)
    assert len(list(enable.matching("*ZZ*"))) == 344
    for pattern in "*ZZ*", "*Q[^U]*", "[X-Z]*[AEI]?", "*A*E*I*O*U*", "?" * 21:
        regex = re.compile(pattern.replace("?", ".").replace("*", ".*"))
        assert list(enable.matching(pattern)) == list(filter(regex.fullmatch, listed))


def test_default_queries_are_lazy():
    class Endless(Bare):
        def step(self, state, tile):
            return frozenset({()})

    words = Endless([], alphabet=Alphabet("AB"))
    assert next(words.with_prefix("B")) == next(words.matching("B*")) == "B"
    assert next(words.words_from("?" * 99)) == next(words.similar("B", distance=99)) == "A"
    assert next(words.anagrams("?" * 99)) == "A" * 99


def test_compiled_queries_are_lazy(tmp_path):
    """A KWG of 52 nodes that holds all 2**25 words of 25 As and Bs."""
    nodes = [1 << 22 | 2, 1 << 22]
    for depth in range(1, 26):
        onwards = 2 + 2 * depth if depth < 25 else 1 << 23
        nodes += [1 << 24 | onwards, 2 << 24 | 1 << 22 | onwards]
    (tmp_path / "huge.kwg").write_bytes(b"".join(n.to_bytes(4, "little") for n in nodes))
    words = lexicon.load(tmp_path / "huge.kwg")
    assert (len(words), words[-1]) == (2**25, "B" * 25)
    queries = words, words.matching("*"), words.anagrams("?" * 25), words.similar("", distance=25)
    assert [next(iter(query)) for query in queries] == ["A" * 25] * 4


@pytest.mark.parametrize("stars", [25, 31, 32, 60])
def test_no_pattern_backtracks(backend, stars):
    words = backend(["A" * 120, "A" * 120 + "B"])
    assert list(words.matching("*A" * stars + "*C")) == []
    assert list(words.matching("*A" * stars + "B")) == ["A" * 120 + "B"]


@pytest.mark.parametrize("pattern", ["[AB", "A]", "[]", "[Z-A]", "C.T", "A" * 5000])
def test_a_bad_pattern_is_refused_at_the_call(backend, pattern):
    with pytest.raises(lexicon.PatternError):
        backend(["CAT"]).matching(pattern)


def test_threads_share_a_lexicon(backend):
    listed = ["".join(tiles) for tiles in product("ABCD", repeat=4)]

    def ask(words, word):
        queries = words.matching(word[0] + "*"), words.anagrams(word), words.similar(word)
        return words.index(word), word in words, *map(list, queries)

    shared, alone = backend(listed), backend(listed)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda word: ask(shared, word), listed[::4]))
    assert answers == [ask(alone, word) for word in listed[::4]]
