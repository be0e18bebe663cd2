"""A sound trie, and backends with one fault each."""

from itertools import islice, product

import lexicon


def own_words():
    """Some hundreds of words, as a user might pass."""
    made_up = ["".join(parts) for parts in product("BCDFHLMPRSTW", "AEIOU", ["T", "NE", "LL", "D"])]
    long = ["question", "dictionary", "dictionaries", "crosswords", "zigzagging"]
    return [
        "a",
        "at",
        "ta",
        "ate",
        "tax",
        "eat",
        "tea",
        "quiz",
        "no",
        "on",
        *made_up,
        *long,
        "cats",
    ]


class Trie(lexicon.Lexicon):
    """A state is the tiles so far."""

    root = ()

    def __init__(self, words, *, alphabet):
        self.alphabet = alphabet
        self.words = set(self.kept([alphabet.split(word) for word in words]))
        self.prefixes = {word[:n] for word in self.words for n in range(len(word) + 1)}

    def kept(self, words):
        return words

    def step(self, state, tile):
        return after if (after := (*state, tile)) in self.prefixes else None

    def is_word(self, state):
        return state in self.words


def broken(name, **members):
    return type(name, (Trie,), members)


def keeping(name, kept):
    return broken(name, kept=lambda self, words: kept(words))


def refusing(name, is_refused):
    def step(self, state, tile):
        return None if is_refused(self, state, tile) else Trie.step(self, state, tile)

    return broken(name, step=step)


class SharesOneCursor(Trie):
    def step(self, state, tile):
        self.last = super().step(state, tile) or getattr(self, "last", ())
        return super().step(state, tile)

    def is_word(self, state):
        return getattr(self, "last", ()) in self.words


class KeepsItsIterators(Trie):
    def children(self, state):
        return vars(self).setdefault(f"after {state}", super().children(state))


class NumbersStatesInAByte(Trie):
    root, limit = 0, 1 << 8

    def __init__(self, words, *, alphabet):
        self.alphabet, self.edges, self.ends = alphabet, {}, set()
        for word in words:
            state = 0
            for tile in alphabet.split(word):
                state = self.edges.setdefault((state, tile), (len(self.edges) + 1) % self.limit)
            self.ends.add(state)

    def step(self, state, tile):
        return self.edges.get((state, tile))

    def is_word(self, state):
        return state in self.ends


class MergesAnagrams(Trie):
    def kept(self, words):
        self.first = {}
        for prefix in (word[:n] for word in words for n in range(len(word) + 1)):
            self.first.setdefault(tuple(sorted(prefix)), prefix)
        return words

    def step(self, state, tile):
        after = super().step(state, tile)
        return after and self.first[tuple(sorted(after))]


class EqualByLength(tuple):
    def __eq__(self, other):
        return len(self) == len(other)

    def __hash__(self):
        return len(self)


class StatesCompareEqual(Trie):
    def step(self, state, tile):
        after = super().step(state, tile)
        return after and EqualByLength(after)

    def is_word(self, state):
        return (*state,) in self.words


LosesQ = refusing("LosesQ", lambda self, state, tile: tile == "Q")
LosesEights = keeping("LosesEights", lambda words: [w for w in words if len(w) != 8])
Keeps100 = keeping("Keeps100", lambda words: words[:100])
LosesOneWord = keeping("LosesOneWord", lambda words: set(words) - {tuple("ZIGZAGGING")})

WRONG_PLAYS = [
    LosesQ,
    LosesEights,
    Keeps100,
    keeping("DropsTheLastWord", lambda words: words[:-1]),
    keeping("Truncates", lambda words: [w[:10] for w in words]),
    keeping("AddsAWord", lambda words: [*words, *[w + w[-1:] for w in words[:1]]]),
    keeping("Reverses", lambda words: [w[::-1] for w in words]),
    refusing("LosesTheLastTile", lambda self, state, tile: tile == self.alphabet.tiles[-1]),
    refusing("LosesDoubles", lambda self, state, tile: state[-1:] == (tile,)),
    refusing("StopsAtAWord", lambda self, state, tile: state in self.words),
    refusing("RaisesDeepDown", lambda self, state, tile: [False, False, False][len(state) // 3]),
    broken("AcceptsPrefixes", is_word=lambda self, state: bool(state)),
    broken("AcceptsDeepDown", is_word=lambda self, s: len(s) == 9 or s in self.words),
    broken("RejectsDeepDown", is_word=lambda self, s: len(s) < 11 and s in self.words),
    broken("NeverStops", step=lambda self, state, tile: (*state, tile)),
    broken("LosesAChild", children=lambda self, s: islice(Trie.children(self, s), 12)),
    broken("ListsTooFew", __iter__=lambda self: iter([*Trie.__iter__(self)][:-1])),
    SharesOneCursor,
    NumbersStatesInAByte,
    MergesAnagrams,
]

# These show only in some alphabets, or on a long list.
WRONG_ON_THE_DEFAULT_WORDS = [
    refusing("LosesDigraphs", lambda self, state, tile: len(tile) > 1),
    refusing("LosesTilesPast32", lambda self, state, tile: self.alphabet.index(tile) >= 32),
    refusing("LosesEnye", lambda self, state, tile: tile == "Ñ"),
    keeping("Keeps10000", lambda words: words[:10_000]),
]

# No play depends on these faults.
WRONG_ANSWERS = [
    StatesCompareEqual,
    keeping("LosesSingleTiles", lambda words: [w for w in words if len(w) > 1]),
    broken("ChildrenOutOfOrder", children=lambda self, s: reversed([*Trie.children(self, s)])),
    broken("CountsIn7Bits", __len__=lambda self: len(self.words) % 128),
    broken("CapsResults", matching=lambda s, p, **k: islice(Trie.matching(s, p, **k), 10)),
    broken("HoldsPrefixes", __contains__=lambda s, w: isinstance(w, str) and s.has_prefix(w)),
]
