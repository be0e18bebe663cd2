"""Boggle, Spelling Bee and phrases equal naive searches, on every backend."""

import _thread
import operator
from collections import Counter
from functools import partial
from itertools import combinations_with_replacement, islice, product
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from lexicon import PatternError
from tests.lexicon.backends.test_queries import Case, can_make, each_backend, quick


def spellings(grid, longest):
    """What every path spells."""
    faces = {(r, c): face for r, row in enumerate(grid) for c, face in enumerate(row) if face}
    paths, found = [((at,), face) for at, face in faces.items()], set()
    for path, tiles in paths:
        found.add(tiles)
        (r, c), unused = path[-1], faces.keys() - set(path)
        near = [at for at in unused if max(abs(at[0] - r), abs(at[1] - c)) == 1]
        paths += [((*path, at), tiles + faces[at]) for at in near if len(tiles) < longest]
    return found


@each_backend
@quick
@given(st.data(), st.integers(1, 3), st.integers(1, 3), st.integers(0, 3))
def test_in_grid(make, data, height, width, least):
    case = Case(data, make)
    texts = case.some(least=1, most=2).map("".join) | st.sampled_from([*case.tiles, "?", "."])
    row = st.lists(texts, min_size=width, max_size=width)
    rows = data.draw(st.lists(row, min_size=height, max_size=height))
    special = {"?": ("?",), ".": ()}
    grid = [[special[t] if t in special else case.alphabet.split(t) for t in r] for r in rows]
    spelled = spellings(grid, 4)

    def is_there(word):
        ways = product(*((tile, "?") for tile in word))
        return len(word) >= least and not spelled.isdisjoint(ways)

    assert list(case.words.in_grid(rows, min_length=least)) == case.where(is_there)


@pytest.mark.parametrize(
    "rows",
    [
        ["[QU]I", "ET"],
        [["qu", "i"], ["e", "t"]],
        ["Qu I", "E T"],
        ["qu,i", "e,t"],
        "[qu]i/et",
        "[QU]I ET",
        "Qu I\r\nE T\r\n",
        ["[QU]I.", "ET."],
    ],
)
def test_a_grid_as_people_type_it(backend, rows):
    words = backend(["QUIET", "QUIT", "QI", "TIE", "TIT", "QUIZ"])
    assert list(words.in_grid(rows)) == ["QUIET", "QUIT", "TIE"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["QUI", "ET"], r"row 2 .* write \[QU\]"),
        ([], "empty"),
        ("", "empty"),
        (["A" * 101], "at most 100"),
        (["A"] * 101, "at most 100"),
        (["A1"], "'1' cannot be a square"),
        (5, "rows of letters"),
    ],
)
def test_a_bad_grid_is_refused_at_the_call(backend, rows, cause):
    with pytest.raises(PatternError, match=cause):
        backend(["CAT"]).in_grid(rows)


@pytest.mark.parametrize(
    ("side", "faces"),
    [
        (7, "A B C"),
        (8, "A B C D"),
        (9, "A B C D AB CCD ? . ."),
        (4, "A ? ? ? B AB"),
        (5, "A A A B"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_grids_that_are_large_or_have_many_paths(side, faces, seed):
    """The kernel then stops keeping paths, and traces each prefix afresh."""
    deal = Random(seed)
    listed = ["".join(deal.choices("AAABCD", k=deal.randint(1, 9))) for _ in range(60)]
    rows = [deal.choices(faces.split(), k=side) for _ in range(side)]
    expected = list(lexicon.WordSet(listed).in_grid(rows))
    assert list(lexicon.Dawg(listed).in_grid(rows)) == expected != []


def test_the_largest_grid_finds_the_longest_word():
    words = lexicon.build(["A" * 255, "AB"])
    assert list(words.in_grid(["A" * 100] * 100)) == ["A" * 255]


@pytest.mark.usefixtures("ctrl_c")
def test_a_grid_search_that_explodes_heeds_ctrl_c():
    found = lexicon.build(["A" * 36]).in_grid(["AAAAAA"] * 5 + ["AAAAAB"])
    # Called from C, one after the other, so that only the kernel can notice the signal.
    calls = [_thread.interrupt_main, partial(next, found)]
    with pytest.raises(KeyboardInterrupt):
        list(map(operator.call, calls))
    assert list(found) == []


@each_backend
@quick
@given(st.data(), st.booleans())
def test_reuse_and_required(make, data, reuse):
    case = Case(data, make)
    rack, required = data.draw(case.some("?")), data.draw(case.some(most=2))
    supply = rack + [tile for tile in rack if tile != "?"] * 9 * reuse
    assert list(case.words.words_from(rack, reuse=reuse, required=required)) == case.where(
        lambda word: can_make(word, supply) and Counter(required) <= Counter(word)
    )


@each_backend
@quick
@given(st.data(), st.integers(0, 4), st.none() | st.integers(0, 4))
def test_matching_with_lengths(make, data, least, most):
    case = Case(data, make)
    pattern = "".join(data.draw(st.lists(st.sampled_from(["*", "?", f"[{case.tiles[0]}]"]))))
    lengths = range(least, 99 if most is None else most + 1)
    expected = [w for w in case.words.matching(pattern) if len(case.alphabet.split(w)) in lengths]
    assert list(case.words.matching(pattern, min_length=least, max_length=most)) == expected


@each_backend
@settings(max_examples=40)
@given(st.data(), st.none() | st.integers(0, 3), st.integers(1, 2))
def test_phrases(make, data, most, least):
    case = Case(data, make)
    chosen = data.draw(st.lists(st.sampled_from(case.model), max_size=3)) if case.model else []
    rack = [tile for word in chosen for tile in word][:6] + data.draw(case.some(most=1))
    usable = [word for word in case.model if len(word) >= least and can_make(word, rack)]
    expected = [
        tuple(map("".join, phrase))
        for count in range(1, 1 + (len(rack) if most is None else most))
        for phrase in combinations_with_replacement(usable, count)
        if sum(map(len, phrase)) == len(rack) and Counter(sum(phrase, ())) == Counter(rack)
    ]
    assert sorted(case.words.phrases(rack, max_words=most, min_length=least)) == sorted(expected)


def test_a_phrase_is_read_without_its_punctuation(backend):
    words = backend(["DIRTY", "ROOM", "MOOR", "DORMITORY"])
    found = {("DORMITORY",), ("DIRTY", "MOOR"), ("DIRTY", "ROOM")}
    assert set(words.phrases("Dirty-room!\n")) == found
    assert list(words.phrases("")) == list(words.phrases("dirty roomж")) == []
    for text, cause in ("room?", "blanks"), ("a" * 101, "at most 100"):
        with pytest.raises(PatternError, match=cause):
            words.phrases(text)


def test_a_phrase_is_cut_as_words_are(backend):
    words = backend(["COCHE", "CALLE"], alphabet=lexicon.Alphabet.named("spanish"))
    assert list(words.phrases("¡Calle, coche!")) == [("CALLE", "COCHE")]
    assert list(words.phrases("[CH]OCE")) == [("COCHE",)]
    assert list(words.phrases(list("COCHE"))) == []


def test_phrases_stream_and_stop():
    stop = Event()
    found = lexicon.named("common").phrases("the quick brown fox jumps over a lazy dog", stop=stop)
    assert len(set(islice(found, 100))) == 100
    stop.set()
    assert list(found) == []


def test_a_fruitless_search_for_phrases_can_be_stopped():
    class Later(Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 2

    evens = lexicon.build(map("".join, product("ABCDEF", repeat=2)))
    stop = Later()
    assert list(evens.phrases("ABCDEF" * 10 + "A", stop=stop)) == []
    assert stop.asked == 3
