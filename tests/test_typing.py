"""Users' code passes `mypy --strict` in a project of their own."""

import doctest
import os
import subprocess
import sys
from pathlib import Path

import lexicon
from tests.test_docs import PAGES, text_of

BACKENDS = """
from lexicon import Alphabet, Lexicon

class Empty(Lexicon):
    def step(self, state: int, tile: str) -> int | None: return None
    def is_word(self, state: int) -> bool: return False

class ByProperty(Empty):
    @property
    def alphabet(self) -> Alphabet: return Alphabet("AB")
    @property
    def root(self) -> int: return 0

class ByClass(Empty):
    alphabet, root = Alphabet("AB"), 0

class ByInstance(Empty):
    def __init__(self) -> None:
        self.alphabet, self.root = Alphabet("AB"), 0
"""


def test_the_manuals_examples_and_every_way_to_give_an_alphabet(tmp_path):
    (tmp_path / "own_backends.py").write_text(BACKENDS)
    for page in PAGES:
        text = text_of(page).replace("```", "")
        code = "".join(each.source for each in doctest.DocTestParser().get_examples(text))
        (tmp_path / f"page_{page.stem.replace('-', '_')}.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "."]
    environment = os.environ | {"MYPYPATH": str(Path(lexicon.__file__).parents[1])}
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout
