"""Time `lexicon` beside marisa-trie, dawg2, a trie of dicts and scans of a list.

python bench/words.py --data DIR [--large /usr/share/dict/polish] [--dict /usr/share/dict]
"""

import argparse
import gc
import platform
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from pathlib import Path
from typing import Any

import dawg
import marisa_trie
import word_searches as searches

import lexicon

LANGUAGES = {"spanish": "spanish", "french": "french", "german": "ngerman", "swedish": "swedish"}

# Both read the same file. marisa-trie gets its lines as a stream, which is its leanest way.
LARGE_BUILDS = {
    "lexicon": "import lexicon; words = lexicon.load(sys.argv[1])",
    "marisa-trie": "import marisa_trie; words = marisa_trie.Trie("
    "line.strip().upper() for line in open(sys.argv[1], encoding='utf-8'))",
}

# A child inherits its parent's peak memory, so a bare interpreter starts the build.
WATCH = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def report(title: str, unit: str, figures: dict[str, float]) -> None:
    """One line: each figure, then the first over the lowest of the others."""
    ours, *others = figures.values()
    ratio = ours / min(others)
    digits = 0 if unit == "bytes" else 2
    shown = ", ".join(f"{name} {figure:,.{digits}f}" for name, figure in figures.items())
    print(f"{title} ({unit}): {shown}; ours/best other {ratio:.3f} = 1/{1 / ratio:.1f}", flush=True)


def race(title: str, rounds: int, jobs: dict[str, Callable[[], object]]) -> None:
    """Best CPU time of each job. They take turns, and must all give the same answer."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        answers = []
        for name, job in jobs.items():
            start = time.process_time()
            answers.append(job())
            best[name] = min(best[name], 1000 * (time.process_time() - start))
        if any(answer != answers[0] for answer in answers):
            sys.exit(f"{title}: the answers differ")
    report(title, "ms", best)


def compare_structures(listed: list[str], rounds: int) -> None:
    shuffled = random.Random(1).sample(listed, len(listed))
    makers = {
        "lexicon": lexicon.build,
        "marisa-trie": marisa_trie.Trie,
        "dawg2": dawg.CompletionDAWG,
    }
    built = {name: make(listed) for name, make in makers.items()}
    ours, trie, completion = built.values()
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: str(Path(folder, name)) for name in built}
        for name, words in built.items():
            words.save(paths[name])
        report("File", "bytes", {name: Path(path).stat().st_size for name, path in paths.items()})
        loads = {
            "lexicon": lambda: "QUIZ" in lexicon.load(paths["lexicon"]),
            "marisa-trie": lambda: "QUIZ" in marisa_trie.Trie().load(paths["marisa-trie"]),
            "dawg2": lambda: "QUIZ" in dawg.CompletionDAWG().load(paths["dawg2"]),
        }
        race("Load; only ours is checked", rounds, loads)
    for order, words in ("sorted", listed), ("shuffled", shuffled):
        builds = {name: lambda m=make, w=words: "QUIZ" in m(w) for name, make in makers.items()}
        race(f"Build, {order}", rounds, builds)
    for kind, probes in ("words", shuffled), ("reversed words", [w[::-1] for w in shuffled]):
        lookups = {n: lambda s=s, p=probes: sum([w in s for w in p]) for n, s in built.items()}
        race(f"`in`, {len(probes):,} {kind}", rounds, lookups)
    for size in 2, 5:
        starts = sorted({word[:size] for word in listed})
        listings = {
            "lexicon": lambda s=starts: [len(list(ours.with_prefix(p))) for p in s],
            "marisa-trie": lambda s=starts: [len(trie.keys(p)) for p in s],
            "dawg2": lambda s=starts: [len(completion.keys(p)) for p in s],
        }
        race(f"List {len(starts):,} prefixes of {size} letters", rounds, listings)


def compare_scans(listed: list[str], rounds: int) -> None:
    words, rack = lexicon.build(listed), Counter("RETINA")
    matches = {
        "lexicon": lambda: list(words.matching("*ZZ*")),
        "re": lambda: list(filter(re.compile("ZZ").search, listed)),
    }
    race('matching("*ZZ*")', rounds, matches)
    anagrams = {
        "lexicon": lambda: list(words.anagrams("RETINA??")),
        "Counter": lambda: [w for w in listed if len(w) == 8 and rack <= Counter(w)],
    }
    race('anagrams("RETINA??")', rounds, anagrams)


def compare_marisa(listed: list[str], rounds: int) -> None:
    """The backend beside the raw trie. The target is at most 2."""
    ours, trie = lexicon.Marisa(listed), marisa_trie.Trie(listed)
    both = {"Marisa": ours, "marisa-trie": trie}
    shuffled = random.Random(1).sample(listed, 100_000)
    for kind, probes in ("words", shuffled), ("reversed words", [w[::-1] for w in shuffled]):
        lookups = {n: lambda s=s, p=probes: sum([w in s for w in p]) for n, s in both.items()}
        race(f"Marisa `in`, {kind}", rounds, lookups)
    for size in 2, 5:
        starts = sorted({word[:size] for word in listed})
        listings = {
            "Marisa": lambda s=starts: [len(list(ours.with_prefix(p))) for p in s],
            "marisa-trie": lambda s=starts: [len(trie.keys(p)) for p in s],
        }
        race(f"Marisa, list prefixes of {size} letters", rounds, listings)


def compare_searches(listed: list[str], rounds: int) -> None:
    """Searches that a user would write, each the same over us and over a trie of dicts."""
    words, root = lexicon.build(listed), searches.dict_trie(listed)
    trie, completion = marisa_trie.Trie(listed), dawg.CompletionDAWG(listed)
    gc.freeze()  # or every collection would look through the dicts
    letters = "".join(random.Random(1).sample(listed, 5000))
    deal = random.Random(2)
    grids = [["".join(deal.choices(letters, k=4)) for _ in range(4)] for _ in range(100)]
    racks = [deal.choices(letters, k=9) for _ in range(100)]

    def each(search: Callable[..., object], inputs: list[Any]) -> Callable[[], object]:
        return lambda: list(map(search, inputs))

    def by_prefix(
        has_prefix: Callable[[str], object], held: Container[str]
    ) -> Callable[[], object]:
        return each(partial(searches.boggle_by_prefix, has_prefix, held), grids)

    by_dicts = each(partial(searches.boggle_by_dicts, root), grids)
    by_steps = each(partial(searches.boggle_by_steps, words), grids)
    race("Boggle by `step`; target 1", rounds, {"lexicon": by_steps, "dicts": by_dicts})
    by_children = {
        "lexicon": each(partial(searches.rack_by_children, words), racks),
        "dicts": each(partial(searches.rack_by_dicts, root), racks),
    }
    race("Racks by `children`; target 1", rounds, by_children)
    ours = by_prefix(words.has_prefix, words)
    race("Boggle by `has_prefix`; target 2", rounds, {"lexicon": ours, "dicts": by_dicts})
    peers = {
        "marisa-trie": by_prefix(lambda text: next(trie.iterkeys(text), None), trie),
        "dawg2": by_prefix(completion.has_keys_with_prefix, completion),
    }
    race("The same beside the peers", rounds, {"lexicon": ours} | peers)
    whole = each(lambda grid: set(words.in_grid(grid)), grids)
    race("`in_grid`; target 1/10", rounds, {"lexicon": whole, "dicts": by_dicts})
    gc.unfreeze()


def ten_times(path: Path, size: int) -> list[str]:
    """Runs of neighbouring words from a long list, so that they share prefixes as its own do."""
    lines = path.read_text(encoding="utf-8").upper().split()
    listed = sorted(set(filter(str.isalpha, lines)))
    starts = random.Random(1).sample(range(0, len(listed), 100), size // 10)
    return [word for start in sorted(starts) for word in listed[start : start + 100]]


def compare_large(path: Path, rounds: int) -> None:
    seconds, megabytes = (dict.fromkeys(LARGE_BUILDS, float("inf")) for _ in range(2))
    counts = {}
    for _ in range(rounds):
        for name, code in LARGE_BUILDS.items():
            build = [sys.executable, "-c", f"import sys; {code}; print(len(words))", str(path)]
            output = subprocess.check_output([sys.executable, "-S", "-c", WATCH, *build])
            counts[name], spent, peak = map(float, output.split())
            seconds[name] = min(seconds[name], spent)
            megabytes[name] = min(megabytes[name], peak / 1e6)
    print(f"{path.name}:", ", ".join(f"{name} {n:,.0f} words" for name, n in counts.items()))
    report(f"Build {path.name}", "s", seconds)
    report(f"Build {path.name}, peak memory", "MB", megabytes)


def check_languages(folder: Path) -> None:
    """Each Debian list, against the lines that its alphabet can spell."""
    for language, name in LANGUAGES.items():
        alphabet = lexicon.Alphabet.named(language)
        data = (folder / name).read_bytes()
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode("latin-1")
        letters = set("".join(alphabet))
        lines = alphabet.normalize(text).splitlines()
        expected = {line for line in lines if line and letters.issuperset(line)}
        found = set(lexicon.load(folder / name, alphabet=alphabet))
        print(
            f"{name}: {len(lines):,} lines, {len(found):,} words, "
            f"{len(expected - found):,} missing, {len(found - expected):,} extra"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds words/enable1.txt")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--large", type=Path, help="a long UTF-8 list, such as Debian's wpolish")
    parser.add_argument("--large-rounds", type=int, default=1)
    parser.add_argument("--dict", type=Path, help="holds " + ", ".join(LANGUAGES.values()))
    options = parser.parse_args()
    listed = sorted((options.data / "words" / "enable1.txt").read_text().upper().split())
    print(f"{platform.platform()}, Python {platform.python_version()}, best of {options.rounds}")
    compare_structures(listed, options.rounds)
    compare_scans(listed, options.rounds)
    compare_marisa(listed, options.rounds)
    compare_searches(listed, options.rounds)
    if options.large:
        longer = ten_times(options.large, len(listed))
        print(f"\n{len(longer):,} words of {options.large.name}")
        compare_marisa(longer, options.rounds)
        compare_searches(longer, options.rounds)
        compare_large(options.large, options.large_rounds)
    if options.dict:
        check_languages(options.dict)


if __name__ == "__main__":
    main()
