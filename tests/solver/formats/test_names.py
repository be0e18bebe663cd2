"""The rules and the word list that a GCG or a CGP names."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import lexicon
from solver import Board, Exchange, Game, Position, Rack, Rules, Solver, cgp, gcg

pytestmark = pytest.mark.filterwarnings("error")

FIXTURES = Path(__file__).with_name("fixtures")
HEAD = "#player1 ann Ann\n#player2 bob Bob\n"
PRAGMAS = {"ld": "tile-distribution", "bdn": "board-layout", "lex": "lexicon"}


def as_gcg(names):
    return HEAD + "".join(f"#{PRAGMAS[op]} {name}\n" for op, name in names.items())


def as_cgp(names, side=15):
    options = " ".join(f"{op} {name};" for op, name in names.items())
    return f"{'/'.join([str(side)] * side)} A/ 0/0 0 {options}"


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ({"ld": "French"}, "scrabble-fr"),
        ({"lex": "FRA20"}, "scrabble-fr"),
        ({"lex": "osps49"}, "scrabble-pl"),
        ({"lex": "RD29", "bdn": "standard15"}, "scrabble-de"),
        ({"lex": "mine", "ld": "spanish", "bdn": "CrosswordGame"}, "scrabble-es"),
        ({"lex": "CSW2019"}, "scrabble"),
        ({"lex": "CSW21", "bdn": "SuperCrosswordGame"}, "super"),
        ({"ld": "english_super", "bdn": "standard21"}, "super"),
    ],
)
def test_names_choose_the_rules(names, expected):
    rules = Rules.named(expected)
    record, line = gcg.loads(as_gcg(names)), as_cgp(names, rules.rows)
    assert record.rules == cgp.loads(line).rules == rules
    assert record.lexicon == cgp.lexicon_name(line) == names.get("lex")
    assert gcg.loads(gcg.dumps(record)) == record


def test_french_tiles_score_as_french():
    text = as_gcg({"ld": "french"}) + ">ann: AEIKSTW 8G KAW +42 42"
    assert gcg.loads(text).turns[0].move.score == 42
    assert gcg.loads(text, Rules.named("scrabble")).turns[0].move.score == 20


def test_tiles_and_board_are_chosen_apart():
    rules = gcg.loads(as_gcg({"ld": "french", "bdn": "standard21"})).rules
    assert (rules.rows, rules.values["W"]) == (21, 10)


@pytest.mark.parametrize("names", [{"ld": "slovene"}, {"bdn": "round"}, {"lex": "SLV26"}])
def test_an_unknown_name_is_noted_unless_rules_are_given(names):
    (name,), scrabble = names.values(), Rules.named("scrabble")
    for loads, text in (gcg.loads, as_gcg(names)), (cgp.loads, as_cgp(names)):
        with pytest.warns(lexicon.InputWarning, match=f"'{name}'.* scrabble rules") as caught:
            assert loads(text).rules == scrabble
        assert (caught[0].message.option, caught[0].filename) == ("rules", __file__)
        assert loads(text, scrabble).rules == scrabble


def test_options_as_on_magpies_command_line():
    line = as_cgp({}) + "-lex FRA20 -bb 35"
    rules = cgp.loads(line).rules
    assert (cgp.lexicon_name(line), rules.name, rules.bingo) == ("FRA20", "scrabble-fr", 35)


@pytest.mark.parametrize("name", Rules.names())
@pytest.mark.parametrize("words", [None, "NWL23", "FRA20", "my list; 100% -é"])
def test_a_cgp_names_its_rules_and_list(name, words):
    position = Position(Board(Rules.named(name)), "AE?")
    line = cgp.dumps(position, lexicon=words)
    assert (cgp.loads(line), cgp.lexicon_name(line)) == (position, words)


def test_a_cgp_gives_lex_only_for_a_list_that_others_have():
    position = cgp.loads(as_cgp({"ld": "french"}))
    assert cgp.dumps(position, lexicon="FRA20").endswith(" 0 lex FRA20; ld french;")
    assert cgp.dumps(position, lexicon="mots").endswith(" 0 tilewright-lex mots; ld french;")


def test_a_cgp_does_not_pass_off_changed_rules_as_built_in():
    spanish = Rules.named("scrabble-es")
    position = Position(Board(replace(spanish, exchange_minimum=7)), "A")
    assert cgp.loads(cgp.dumps(position)) == position
    position = Position(Board(replace(spanish, values={**spanish.values, "A": 9})), "A")
    with pytest.warns(lexicon.InputWarning, match="tile set 'custom'"):
        cgp.loads(cgp.dumps(position))


def named(name):
    words = lexicon.build(["AT"])
    words.name = name
    return words


@pytest.mark.parametrize("name", [None, "standard", "NWL23", "Zoë's #title list"])
def test_a_game_keeps_the_name_of_its_list(name):
    game = Game(named(name), seed=7)
    record = gcg.loads(gcg.dumps(game.record))
    assert (record.lexicon, dict(record.pragmas)["tilewright-seed"]) == (name, "7")
    record = replace(record, pragmas=(*record.pragmas, ("description", "Club night")))
    resumed = Game.resume(named("other"), record)
    assert resumed.record == pickle.loads(pickle.dumps(resumed)).record == record


@pytest.mark.parametrize("name", ["scrabble-de", "scrabble-es", "scrabble-pl"])
@pytest.mark.parametrize("is_given", [False, True])
def test_a_game_from_the_first_release_ends_as_it_would_have(name, is_given):
    """That release wrote the fixtures, and how each game went on."""
    then = json.loads((FIXTURES / "continued.json").read_text(encoding="utf-8"))[name]
    rules, words = Rules.named(name), lexicon.english()
    record = gcg.load(FIXTURES / f"{name}.gcg", rules if is_given else None)
    record = gcg.loads(gcg.dumps(record))
    game = Game.resume(Solver(words, rules) if is_given else words, record)
    assert (list(map(str, game.racks)), game.record.lexicon) == (then["racks"], None)
    game.play(Exchange(Rack(game.position.rack[:1])))
    assert (game.is_over, list(game.scores)) == (True, then["after_an_exchange"])
    game.undo()
    for move in then["moves"].split(" ; "):
        game.play(move)
    assert (game.is_over, list(game.scores)) == (True, then["scores"])


@pytest.mark.parametrize("name", ["scrabble-de", "scrabble-es", "scrabble-pl"])
def test_exchanges_do_not_end_a_new_game_before_it_starts(name):
    game = Game(lexicon.english(), Rules.named(name), seed=1)
    for _ in range(13):
        game.play(Exchange(Rack(game.position.rack[:1])))
    assert not Game.resume(game.solver, gcg.loads(gcg.dumps(game.record))).is_over


@pytest.mark.parametrize("name", ["scrabble-de", "scrabble-pl"])
def test_four_passes_end_a_german_or_polish_game(name):
    rules = Rules.named(name)
    game = Game(lexicon.build(["DA"], alphabet=rules.alphabet), rules, seed=1)
    for _ in range(4):
        assert not game.is_over
        game.play("pass")
    assert game.is_over
    assert rules.ending.going_out == "transfer"
