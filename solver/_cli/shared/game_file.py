"""Where a game in progress is kept."""

import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from lexicon.files import write_atomically
from solver import Game, gcg


class GameFile:
    """Replaces a file only while it holds exactly what this game last saved."""

    def __init__(self, game: Game, path: str | None) -> None:
        self._game = game
        self.path = None if path is None else Path(path)
        self._saved = {} if self.path is None else {self.path.resolve(): self._content()}

    def save_as(self, path: Path) -> None:
        """Save there from now on. Raises FileExistsError if it holds anything else."""
        content, key = self._content(), path.resolve()
        if path.is_file() and key in self._saved and path.read_bytes() == self._saved[key]:
            write_atomically(path, content)
        else:
            # Claims the name, even against another game in the same folder.
            path.touch(exist_ok=False)
            try:
                write_atomically(path, content)
            except OSError:
                path.unlink()
                raise
        self.path, self._saved[key] = path, content

    def keep(self) -> None:
        """Save to the game's own file, or failing that to a new one."""
        if self.path is not None:
            with suppress(OSError):
                return self.save_as(self.path)
        try:
            self._save_in(Path())
        except OSError:
            self._save_in(Path(tempfile.mkdtemp(prefix="tilewright-")))

    def _save_in(self, folder: Path) -> None:
        for number in count(1):
            with suppress(FileExistsError):
                return self.save_as(folder / f"game-{number}.gcg")

    def _content(self) -> bytes:
        return gcg.dumps(self._game.record).encode()
