"""Questions about words, as `tilewright words` answers them."""

from collections.abc import Callable, Iterator
from itertools import islice

from fastapi import APIRouter

import lexicon
from solver._json_forms import Json
from solver._server import answers, questions
from solver._server.house import House, TheHouse

router = APIRouter(prefix="/words", tags=["words"])


@router.post("/check", response_model=answers.Checked)
def check_words(house: TheHouse, asked: questions.WordsCheck) -> Json:
    """Whether each is a word, with its definition if the list has one."""
    chosen = house.shelf.word_list(asked.lexicon, asked.exclude)
    known = lexicon.lists.definitions(chosen.label) if chosen.label in lexicon.names() else {}
    return chosen.verdicts(asked.words, known)


@router.post("/match", response_model=answers.Words)
def match(house: TheHouse, asked: questions.WordsMatch) -> Json:
    """The words that fit a pattern."""
    lengths = asked.model_dump(include={"min_length", "max_length"})
    return _found(house, asked, lambda words: words.matching(asked.pattern, **lengths))


@router.post("/anagram", response_model=answers.Words)
def anagram(house: TheHouse, asked: questions.WordsAnagram) -> Json:
    """The words that use all the tiles. ? is a blank."""
    return _found(house, asked, lambda words: words.anagrams(asked.tiles))


@router.post("/from", response_model=answers.Words)
def words_from(house: TheHouse, asked: questions.WordsFrom) -> Json:
    """The words that use some of the tiles, in alphabet order."""
    options = asked.model_dump(include={"through", "min_length", "reuse", "required"})
    return _found(house, asked, lambda words: words.words_from(asked.tiles, **options))


@router.post("/similar", response_model=answers.Words)
def similar(house: TheHouse, asked: questions.WordsSimilar) -> Json:
    """The words a few insertions, deletions or changes away."""
    return _found(house, asked, lambda words: words.similar(asked.word, distance=asked.distance))


@router.post("/hooks", response_model=answers.Hooks)
def hooks(house: TheHouse, asked: questions.WordsHooks) -> Json:
    """The tiles that make a word in front of this one, and behind it."""
    chosen = house.shelf.word_list(asked.lexicon, asked.exclude)
    word = chosen.words.alphabet.normalize(asked.word.strip())
    return {"word": word, "lexicon": chosen.label} | chosen.words.hooks(word)._asdict()


def _found(
    house: House, asked: questions.Search, search: Callable[[lexicon.Lexicon], Iterator[str]]
) -> Json:
    chosen = house.shelf.word_list(asked.lexicon, asked.exclude)
    found = search(chosen.words)
    listed = list(islice(found, asked.top))
    return {"count": len(listed) + sum(1 for _ in found), "words": listed, "lexicon": chosen.label}
