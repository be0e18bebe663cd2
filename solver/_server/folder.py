"""The folder of games: a GCG file for each, which is replaced only by someone who has seen it."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fastapi import HTTPException
from filelock import FileLock

from lexicon.files import write_atomically
from solver import Record, SolverError, gcg
from solver._front.computer import SEED_PRAGMA

_ID = re.compile(r"\w[\w .+-]{0,99}")
CHANGED = "the game has changed since you last saw it, perhaps in another tab"


class Saved(NamedTuple):
    """`version` changes whenever the record does."""

    id: str
    record: Record
    version: str

    @property
    def is_dealt(self) -> bool:
        """Whether it is a game against the computer, whose file holds hidden tiles."""
        return SEED_PRAGMA in dict(self.record.pragmas)


class Folder:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self.path = path
        # Holds against other threads and other servers, and is let go even at a kill.
        self._lock = FileLock(path / ".lock")
        with self._lock:  # A folder that cannot be written in is refused now, not at a move.
            pass

    def open(self, id: str, version: str | None = None, *, is_dealt: bool | None = None) -> Saved:
        path = self._file(id)
        try:
            record = gcg.load(path)
        except FileNotFoundError:
            raise _missing(id) from None
        except (SolverError, OSError) as error:
            raise HTTPException(422, str(error).replace(str(path), path.name)) from None
        saved = Saved(id, record, _version(gcg.dumps(record)))
        if is_dealt not in (None, saved.is_dealt):
            where = "games" if saved.is_dealt else "records"
            raise HTTPException(404, f"{id} is under /api/{where}")
        if version not in (None, saved.version):
            raise HTTPException(409, CHANGED)
        return saved

    def add(self, record: Record) -> Saved:
        return self._write(secrets.token_hex(6), record)

    def keep(self, record: Record) -> Saved:
        """Add a record from a file, unless it is here from that file already, and unchanged."""
        version = _version(gcg.dumps(gcg.loads(gcg.dumps(record))))
        with self._lock:
            if not self._file(version).exists():
                return self._write(version, record)
            with suppress(HTTPException):
                return self.open(version, version)
        return self.add(record)

    def replace(self, old: Saved, record: Record) -> Saved:
        with self._lock:
            self.open(old.id, old.version)
            return self._write(old.id, record)

    def remove(self, old: Saved) -> None:
        with self._lock:
            self.open(old.id, old.version)
            self._file(old.id).unlink()

    def newest(self) -> Iterator[tuple[Saved, float]]:
        """Each game that opens, and when it was saved."""
        times = {}
        for path in self.path.glob("*.gcg"):
            with suppress(OSError):
                times[path.stem] = path.stat().st_mtime
        for id in sorted(times, key=times.__getitem__, reverse=True):
            with suppress(HTTPException):
                yield self.open(id), times[id]

    def _write(self, id: str, record: Record) -> Saved:
        text = gcg.dumps(record)
        record = gcg.loads(text)  # What cannot be read again must not replace what can.
        write_atomically(self._file(id), text)
        return Saved(id, record, _version(gcg.dumps(record)))

    def _file(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise _missing(id)
        return self.path / f"{id}.gcg"


def _missing(id: str) -> HTTPException:
    return HTTPException(404, f"no game has the id {id!r:.50}")


def _version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
