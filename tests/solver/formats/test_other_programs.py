"""What we write, held against what Macondo's and MAGPIE's readers accept, in our own words."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

import lexicon
from solver import Exchange, Game, Rack, Solver, gcg

HEADER = re.compile(
    r"#player[12] \S+ .+|#(title|description) .+|#id \S+ \S+|#game-type classic"
    r"|#lexicon (NWL23|CSW21)|#tile-distribution english|#board-layout CrosswordGame"
)
RACK = "[A-Z?]{1,7}"
EVENT = re.compile(
    rf">(\S+): ({RACK} (\w+ [A-Za-z.]+ \+\d+|-[A-Z?]* \+0|-- -\d+) \d+"
    rf"| \({RACK}\) \+\d+ -?\d+|(?P<left>{RACK}) \((?P=left)\) -\d+ -?\d+)"
)
# MAGPIE looks for these anywhere in a line, and both look for an event anywhere.
HIDDEN = re.compile(r".#(player[12]|title|description|id|rack[12]|lexicon|note)|.>\S+:\s")


def check(record):
    text = gcg.dumps(record)
    assert gcg.loads(text) == record
    first, *lines = text.removesuffix("\n").split("\n")
    assert first == "#character-encoding UTF-8"
    assert not any(map(HIDDEN.search, lines))
    if lines[-1].startswith("#rack"):  # Nothing may follow it, not even the other rack.
        assert re.fullmatch(f"#rack[12] {RACK}", lines.pop())
    start = next((n for n, line in enumerate(lines) if line.startswith(">")), len(lines))
    assert all(map(HEADER.fullmatch, lines[:start]))
    once = [line.split()[0] for line in lines[:start] if not line.startswith("#description")]
    assert len(once) == len(set(once))
    (_, nick, name), (_, other_nick, other_name) = (line.split(" ", 2) for line in lines[:2])
    assert nick != other_nick
    assert name != other_name
    in_note = False
    for line in lines[start:]:
        if line.lstrip().startswith((">", "#")):
            in_note = bool(re.fullmatch("#note .+", line))
            assert in_note or EVENT.fullmatch(line)[1] in (nick, other_nick)
        else:
            assert in_note
    return text


def played(moves, players=("Zoë Ann", "Bob")):
    """`moves` has p for a play, x for an exchange and - for a pass."""
    solver = Solver(lexicon.english())
    game = Game(solver, players=players, seed=1)
    for kind in moves:
        rack = game.position.rack
        if not game.is_over:
            best = solver.best_play(game.board, rack) if kind == "p" else None
            game.play(Exchange(Rack(rack[:2])) if kind == "x" else best or "-")
    return game.record


@pytest.mark.parametrize(
    ("moves", "last"),
    [("", []), ("p-xp", ["play"]), ("px-x-x-", ["rack_penalty"]), ("p" * 60, ["going_out"])],
)
def test_games_with_and_without_racks(moves, last):
    record = played(moves)
    assert [event.kind for event in record.events[-1:]] == last
    assert "#tile-distribution english\n" in check(record)
    check(replace(record, events=[replace(event, rack=Rack()) for event in record.events]))


@pytest.mark.parametrize("players", [("equity", "equity"), ("a b", "a_b"), ("#title", ">a: b")])
def test_names(players):
    assert gcg.loads(check(played("pp", players))).players == players


def test_a_withdrawn_play_repeats_its_rack():
    text = "#player1 a\n#player2 b\n>a: ACEHNTW 8G CHEW +24\n>a: -- -24\n>b: -3 +0\n>a: - +0"
    assert ">a: ACEHNTW -- -24 0" in check(gcg.loads(text))


def test_only_a_list_that_they_have_is_named_to_them():
    def header(name):
        return check(replace(played(""), pragmas=[("lexicon", name), ("description", "Ours")]))

    assert "\n#lexicon NWL23\n#description Ours\n" in header("NWL23")
    assert "\n#lexicon" not in header("standard") + header("FRA20")


PIECES = ["#title", "#id a b", "#rack1 A", ">Bob: A - +0 0", "#tilewright-seed 1", "#- ", "#"]
PIECES += ["#tilewright-note ", "#tilewright-rules wwf", "\n", "\r", " ", "\t", "e\u0301", "a", '"']
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=4).map("".join)
NAMES = ["title", "description", "id", "lexicon", "note", "incomplete", "style", "board-layout"]


@given(st.lists(st.tuples(st.sampled_from(NAMES), TEXTS), max_size=4), st.lists(TEXTS, max_size=3))
def test_any_pragmas_and_notes(pragmas, notes):
    record = gcg.loads("#player1 a\n#player2 b\n>a: A - +0 0")
    check(replace(record, pragmas=pragmas, events=[replace(record.events[0], notes=tuple(notes))]))
