"""Time an already built MAGPIE through its own console.

MAGPIE has no timer for one command. So a command's cost is the difference in CPU time between
scripts that do and do not hold it, which leaves out start-up, loading, parsing and printing.
"""

import re
import resource
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

QUIET = "-threads 1 -maxnumdplays 1 -shwithmoves false -printboards false"
# With room for one play MAGPIE still generates them all, but keeps no heap and sorts nothing.
# Its endgame search has a leaner listing, which the console does not offer.
ALL_PLAYS = "-r1 all -r2 all -s1 score -s2 score -numplays 1"
BEST_BY_SCORE = "-r1 best -r2 best -s1 score -s2 score -numplays 1"
BEST_BY_EQUITY = "-r1 best -r2 best -s1 equity -s2 equity -numplays 1"

# Printing costs little beside the noise of a run, so it is timed many times over.
SHOWS = 10
END = "zzz"


class MagpieError(RuntimeError):
    """MAGPIE is missing, crashed or refused a command."""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: str


@dataclass(frozen=True)
class Magpie:
    """A checkout of MAGPIE with `bin/magpie` built and `lexicon` in `data/lexica`."""

    folder: Path
    lexicon: str = "TWL_ENABLE"

    @property
    def command(self) -> list[str]:
        """Starts a console that reads a script, in a folder that holds `data`."""
        program = self.folder.resolve() / "bin" / "magpie"
        if not program.is_file():
            raise MagpieError(f"{program} is missing: build MAGPIE with `make BUILD=release`")
        return [str(program), "set", "-mode", "sync", "-savesettings", "false"]

    def script(self, commands: Iterable[str], *, settings: str) -> str:
        return "\n".join([f"set -lex {self.lexicon} {QUIET} {settings}", *commands]) + "\n"

    def run(self, commands: Iterable[str], *, settings: str = "") -> Run:
        """Run `commands` in a new process. The CPU time includes start-up."""
        # An empty folder keeps saved settings out, and files cost less CPU time than pipes.
        with tempfile.TemporaryDirectory() as scratch:
            script, log = Path(scratch, "script"), Path(scratch, "log")
            script.write_text(self.script(commands, settings=settings), encoding="utf-8")
            Path(scratch, "data").symlink_to(self.folder.resolve() / "data")
            with script.open("rb") as stdin, log.open("wb") as stdout:
                before = _children_seconds()
                status = subprocess.call(
                    self.command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=subprocess.STDOUT,
                    cwd=scratch,
                )
                seconds = _children_seconds() - before
            output = log.read_text(encoding="utf-8", errors="replace")
        # A refused command does not change the exit status.
        if refusal := re.search(r"\(error \d+\).*", output):
            raise MagpieError(f"MAGPIE refused a command: {refusal[0]}")
        if status:
            raise MagpieError(f"MAGPIE ended with status {status}: {output[-200:]}")
        return Run(seconds, output)

    def count_moves(self, cgps: Sequence[str], *, settings: str) -> list[int]:
        """How many moves `generate` lists for each position, exchanges and the pass included."""
        roomy = re.sub(r"-numplays \d+", "", settings) + " -numplays 200000"
        output = self.run(_for_each(cgps, ["generate"]), settings=roomy).output
        return [int(count) for count in re.findall(r"Showing \d+ of (\d+) plays", output)]


class Console:
    """One running MAGPIE, which answers as it is asked."""

    def __init__(self, magpie: Magpie, settings: str = "") -> None:
        # Without stdbuf, its answers would wait in a buffer.
        self._process = subprocess.Popen(
            ["stdbuf", "-o0", *magpie.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=magpie.folder,
            text=True,
        )
        self.ask(magpie.script([], settings=settings).strip())

    def ask(self, *commands: str) -> str:
        """It prints no prompt, so the end of its answer is its refusal of a made-up command."""
        print(*commands, END, sep="\n", file=self._process.stdin, flush=True)
        said = ""
        for line in self._process.stdout:
            if END in line and "(error" not in said:
                return said
            said += line
            if END in line:
                break
        raise MagpieError(f"MAGPIE failed at {commands}: {said[-200:]}")

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class Timer:
    """The CPU time of MAGPIE's work: a weighted sum of scripts, each at its best of all rounds.

    `Timer(magpie, [(1, ["autoplay games 100"]), (-1, [])])` is autoplay without start-up.
    Taking the best of the differences instead would reward a slow baseline.
    """

    def __init__(
        self, magpie: Magpie, scripts: Sequence[tuple[float, Sequence[str]]], *, settings: str = ""
    ) -> None:
        self._magpie, self._scripts, self._settings = magpie, scripts, settings
        self._best = [float("inf")] * len(scripts)

    @classmethod
    def per_position(
        cls, magpie: Magpie, cgps: Sequence[str], command: str, *, show: str, settings: str
    ) -> "Timer":
        """Time `command` once on each position, less `show`, which prints its result again.

        Repeating the command instead would time it with the position already in the CPU's caches.
        """
        load = _for_each(cgps, [])
        work = _for_each(cgps, [command])
        shown = _for_each(cgps, [command, *[show] * SHOWS])
        # (work - load) - (shown - work) / SHOWS
        scripts = [(1 + 1 / SHOWS, work), (-1, load), (-1 / SHOWS, shown)]
        return cls(magpie, scripts, settings=settings)

    def run_round(self) -> None:
        for i, (_, commands) in enumerate(self._scripts):
            seconds = self._magpie.run(commands, settings=self._settings).seconds
            self._best[i] = min(self._best[i], seconds)

    @property
    def seconds(self) -> float:
        return sum(w * best for (w, _), best in zip(self._scripts, self._best, strict=True))


def _for_each(cgps: Sequence[str], commands: Sequence[str]) -> list[str]:
    return [line for cgp in cgps for line in (f"cgp {cgp}", *commands)]


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
