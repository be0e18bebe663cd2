"""Derived tables on disk, named by their content. The cache is never needed, only quicker."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress

from lexicon.files import write_atomically

MAX_CACHE_BYTES = 1 << 30
SUFFIX = ".table"


def folder() -> str:
    if chosen := os.environ.get("TILEWRIGHT_CACHE"):
        return chosen
    import platformdirs

    return platformdirs.user_cache_dir("tilewright", appauthor=False)


def cached(name: str, make: Callable[[], bytes], is_sound: Callable[[bytes], bool]) -> bytes:
    """The table of this name. Two processes may both make it: they write the same bytes."""
    path = os.path.join(folder(), name + SUFFIX)
    with suppress(OSError), open(path, "rb") as file:
        stamp = file.read(4)
        table = file.read(max(os.fstat(file.fileno()).st_size - 4, 0))
        if stamp == _stamp(name, table) and is_sound(table):
            return table
    table = make()
    with suppress(OSError):
        os.makedirs(folder(), exist_ok=True)
        _make_room(len(table))
        write_atomically(path, _stamp(name, table) + table)
    return table


def _stamp(name: str, table: bytes) -> bytes:
    return zlib.crc32(table, zlib.crc32(name.encode())).to_bytes(4, "little")


def _make_room(size: int) -> None:
    """Remove the oldest tables, so that the folder does not grow for ever."""
    tables = [entry for entry in os.scandir(folder()) if entry.name.endswith(SUFFIX)]
    for entry in sorted(tables, key=lambda entry: entry.stat().st_mtime, reverse=True):
        size += entry.stat().st_size
        if size > MAX_CACHE_BYTES:
            os.remove(entry.path)
