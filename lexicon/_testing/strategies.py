"""The Hypothesis strategy for word lists. Import it only once Hypothesis is known to be there."""

from random import Random

from hypothesis import strategies as st

from lexicon._text.alphabet import Alphabet

BULK = 320


@st.composite
def lists_of_words(draw: st.DrawFn, alphabet: Alphabet) -> list[str]:
    tiles = st.sampled_from(alphabet.tiles)
    few = st.sampled_from(draw(st.lists(tiles, min_size=1, max_size=4)))
    spelling = st.lists(few, min_size=1, max_size=6) | st.lists(tiles, min_size=1, max_size=30)
    words = draw(st.lists(spelling, max_size=30))
    # Hypothesis seldom draws a long list. So a seed gives many words, and a bit keeps each one.
    if draw(st.booleans()):
        random = Random(draw(st.integers(0, 15)))
        bits = int.from_bytes(draw(st.binary(min_size=BULK // 8, max_size=BULK // 8)))
        bulk: list[list[str]] = [[]]
        for _ in range(BULK):
            start = random.choice(bulk)[: random.randrange(12)]
            bulk.append(start + random.choices(alphabet.tiles, k=random.randint(1, 5)))
        words += [word for place, word in enumerate(bulk[1:]) if bits >> place & 1]
    return list(dict.fromkeys(alphabet.normalize("".join(word)) for word in words))
