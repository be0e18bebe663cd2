"""What a file's name says of its content."""

import os

from lexicon._formats import kwg, lex, marisa, saved_text
from lexicon._graph.spelling import WordGraph


def split_name(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The stem and the suffix in lower case, past any .gz: NWL23 and .txt for NWL23.TXT.gz."""
    name = os.path.basename(os.fsdecode(path))
    stem, suffix = os.path.splitext(name[:-3] if _is_packed(name) else name)
    return stem, suffix.lower()


def _is_packed(path: str | os.PathLike[str]) -> bool:
    return os.fsdecode(path).lower().endswith(".gz")


def content_for(path: str | os.PathLike[str], words: WordGraph, backend: str) -> bytes:
    """The bytes that a file of this name should hold."""
    suffix = split_name(path)[1]
    if suffix == ".kwg":
        data = kwg.dumps(words)
    elif suffix == ".marisa":
        data = marisa.dumps(words, backend)
    elif suffix in saved_text.SUFFIXES or (_is_packed(path) and not suffix):
        data = saved_text.dumps(words, suffix)
    else:
        data = lex.dumps(words, backend)
    if not _is_packed(path):
        return data
    import gzip

    return gzip.compress(data, compresslevel=6, mtime=0)
