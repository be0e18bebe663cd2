"""The plays of 1,500 real positions, against lists made by another program."""

import json
from functools import cache
from hashlib import sha256

import pytest

from solver import Solver, cgp
from tests.solver.cases import BACKENDS


@pytest.fixture(scope="module")
def records(data):
    lines = (data / "positions.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 1500
    return [json.loads(line) for line in lines]


@cache
def written(placement):
    row, col, tile, is_blank = placement
    return f"{row},{col},{tile.lower() if is_blank else tile}"


def summary(solver, line):
    position = cgp.loads(line)
    plays = list(solver.plays(position.board, position.rack))
    if position.board.is_empty:
        across = [play for play in plays if not play.is_down]
        assert len(plays) == 2 * len(across)
        plays = across
    scores = [play.score for play in plays]
    texts = sorted([f"{';'.join(map(written, play.placements))}={play.score}" for play in plays])
    return {
        "cgp": line,
        "count": len(plays),
        "top": scores[0] if scores else 0,
        "sum": sum(scores),
        "sha256": sha256("\n".join(texts).encode()).hexdigest(),
    }


def on_backend(words, backend):
    return words if type(words) is backend else backend(words, alphabet=words.alphabet)


@pytest.mark.parametrize("backend", BACKENDS)
def test_compiled_engine_matches_every_position(backend, enable, records, tmp_path, monkeypatch):
    # With a shared cache, one backend's tables would answer for the others.
    monkeypatch.setenv("TILEWRIGHT_CACHE", str(tmp_path))
    solver = Solver(on_backend(enable, backend))
    for record in records:
        assert summary(solver, record["cgp"]) == record


def test_reference_engine_matches_a_sample(enable, records):
    solver = Solver(enable, engine="reference")
    opening = next(r for r in records if r["cgp"].startswith("15/" * 14) and r["count"])
    two_blanks = min(records[1425:], key=lambda record: abs(record["count"] - 2000))
    for record in [*records[:1425:75], opening, two_blanks]:
        assert summary(solver, record["cgp"]) == record
