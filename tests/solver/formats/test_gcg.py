import warnings
from dataclasses import replace

import pytest

from solver import Board, Event, Mismatch, NotationError, Record, Rules, SolverError, gcg

HEAD = "#player1 ann Ann Lée\n#player2 bob Bob\n"
WINDY = ">ann: DINNVWY 8D WINDY +32 32\n"
GAME = HEAD + WINDY + ">bob: ADEEGIL 7C GALE +16 16\n"


def read(text, rules=None):
    """Read a record, and check that writing it loses nothing."""
    record = gcg.loads(text, rules)
    assert gcg.loads(gcg.dumps(record)) == record
    return record


def test_real_records_recompute_and_round_trip(data):
    paths, plays, warned = sorted((data / "gcg").glob("*.gcg")), 0, []
    for path in paths:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            record = gcg.load(path, Rules.named("scrabble-pl") if "polish" in path.name else None)
        warned += [path.stem] * len(caught)
        assert record.mismatches == (), path.name
        assert gcg.loads(gcg.dumps(record)) == record, path.name
        lines = path.read_bytes().splitlines()
        assert len(record.events) == sum(line.startswith(b">") for line in lines)
        notes = sum(len(event.notes) for event in record.events)
        assert notes == sum(line.startswith(b"#note") for line in lines), path.name
        for turn, event in enumerate(record.turns, 1):
            if event.kind == "play":
                assert record.position(turn).board.score(str(event.move)) == event.points
                plays += 1
    assert (len(paths), plays, warned) == (27, 553, ["name_weird_encoding_with_header"])


@pytest.mark.parametrize(
    ("ending", "kinds", "scores"),
    [
        (">bob: (challenge) +5 21\n>bob: (QI) +22 43", ["challenge", "going_out"], (32, 43)),
        (">bob: (QI) +11 27\n>ann: QI (QI) -11 21", ["going_out", "rack_penalty"], (21, 27)),
        (">ann: QI (QI) -11 21\n>bob: (QI) +11 27", ["rack_penalty", "going_out"], (21, 27)),
        (">ann: ? (?) -0 32\n>bob: QZ (QZ) -20 -4", ["rack_penalty"] * 2, (32, -4)),
        (">bob: (TIME) +12 28\n>ann: (time) +-10 22", ["going_out", "time"], (22, 28)),
        (">ann: ABC -3 +0 32\n>bob: -0 +0 16", ["exchange", "pass"], (32, 16)),
    ],
)
def test_totals_survive(ending, kinds, scores):
    record = read(GAME + ending)
    assert [event.kind for event in record.events[2:]] == kinds
    assert (record.final_scores, record.mismatches) == (scores, ())


def test_notes_and_unknown_pragmas_survive():
    record = read("#style wsc\n#note early\n" + GAME + "#note a #1\n\n b\n#- >c\n#note d\n")
    assert record.events[1].notes == ("a #1\n\n b\n>c", "d")
    assert record.pragmas == (("style", "wsc"), ("note", "early"))


@pytest.mark.parametrize("word", [".....S", "WINDYS", "windyS", "(WINDY)S"])
def test_through_tiles(word):
    record = read(f"{HEAD}{WINDY}>bob: S 8d {word} +13 13 CROSS\n")
    assert (str(record.events[1].move), record.mismatches) == ("8D WINDYS", ())
    assert ">bob: S 8D .....S +13 13" in gcg.dumps(record)


def test_a_withdrawn_play_is_lifted_and_scoreless():
    record = read(GAME + ">bob: ADEEGIL -- -16 0\n>ann: Q - +0 32\n#rack2 ADEEGIL\n")
    position = record.position(4)
    assert record.board == position.board == record.boards[0] != record.boards[1]
    assert (str(position.rack), position.scores) == ("ADEEGIL", (0, 32))
    assert (position.scoreless_turns, position.passes) == (2, 1)
    for turn in (0, 5):
        with pytest.raises(SolverError, match="from 1 to 4"):
            record.position(turn)


def test_racks_from_pragmas():
    record = read(HEAD + "#rack1 DINNVWY\n>ann: WINDY 8D WINDY +32 32\n#incomplete ZA\n")
    assert [str(record.position(turn).rack) for turn in (1, 2)] == ["DINNVWY", "AZ"]


def test_each_slip_is_reported_once():
    record = read(GAME.replace("+32 32", "+30 30").replace("16 16", "16 61") + ">ann: - +0 30")
    assert record.mismatches == (
        Mismatch(index=0, field="points", recorded=30, expected=32),
        Mismatch(index=1, field="total", recorded=61, expected=16),
    )


def test_four_players_and_a_shared_nick():
    record = read(HEAD + "#player3 c\n#player4 d\n" + WINDY + ">bob: (AAAAAAAAA) +18 18")
    assert record.position(2).scores == (18, 0, 0, 32)
    shared = read(GAME.replace("bob", "ann") + ">ann: (time) -10 22")
    assert [event.player for event in shared.events] == [0, 1, 0]


def test_custom_rules_and_digraphs_are_saved():
    rules = replace(Rules.named("scrabble-es"), bingo=9)
    record = read(HEAD + ">ann: [CH]OO 8H O[CH]O +14 14\n>bob: CH? 9H [C]Ha +0 0", rules)
    assert [len(event.move.placements) for event in record.events] == [3, 3]
    assert gcg.loads(gcg.dumps(record)).rules.bingo == 9


def test_the_saved_format_still_opens():
    text = "#character-encoding UTF-8\n" + HEAD + "#tilewright-rules wwf\n>ann: AB -A +0 0\n"
    assert read(text).rules == Rules.named("wwf")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ann: A - +0 0", "not GCG"),
        (">eve: A - +0 0", "nick 'eve'"),
        (">ann: A 8D WINDY", "cannot read"),
        (">ann: A WINDY +1 1", "needs its square"),
        (">ann: A 8D WANDY +1 1", "holds I"),
        (">ann: Ż - +0 32", "not a tile"),
        (">ann: A -- -16 0", "straight after"),
        (">ann: A -9 +0 32", "exchange 9"),
        ("#player5 e", "1 to 4"),
        ("#player1 e", "one game"),
        ("#rack3 A", "no player 3"),
        ('#tilewright-rules "a', "damaged"),
    ],
)
def test_a_malformed_line_is_named(line, cause):
    with pytest.raises(NotationError, match=f"^line 5: .*{cause}"):
        gcg.loads(GAME + line)


def test_limits(monkeypatch):
    with pytest.raises(NotationError, match="at most 2,000,000"):
        gcg.loads(" " * 2_000_001)
    monkeypatch.setattr("solver._formats.gcg_reader.MAX_EVENTS", 1)
    with pytest.raises(NotationError, match=r"line 4: .* at most 1 events"):
        gcg.loads(GAME)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", " \n\n"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    path = tmp_path / "game.gcg"
    path.write_bytes(GAME.replace(" ", "\t").replace("\n", newline).encode(encoding))
    assert gcg.load(path) == gcg.loads(GAME)


def test_a_declared_encoding_is_obeyed_if_it_fits(tmp_path):
    path = tmp_path / "game.gcg"
    text = "#character-encoding ISO-8859-2\n" + GAME.replace("Lée", "Łoś")
    path.write_bytes(text.encode("iso-8859-2"))
    assert gcg.load(path).players[0] == "Ann Łoś"
    path.write_bytes(text.encode())
    with pytest.warns(UnicodeWarning, match="read as UTF-8"):
        assert gcg.load(path).players[0] == "Ann Łoś"


def test_records_made_by_hand():
    record = Record(rules=Rules.named("scrabble"), players=("A: b", "A: b"))
    event = Event(player=1, kind="time", points=-10, total=-10, notes=("a\n>b\n#c",))
    record = replace(record, events=(event,))
    assert gcg.loads(gcg.dumps(record)) == record
    with pytest.raises(SolverError, match="does not follow"):
        replace(record, events=(replace(event, kind="withdrawn"),))
    with pytest.raises(NotationError, match="name of a pragma"):
        gcg.dumps(replace(record, pragmas=(("player3", "x"),)))


def test_a_withdrawn_play_shows_its_tiles_until_they_may_be_gone():
    record = read(
        HEAD + ">ann: DINNVWY 8D WINNY +30\n>ann: DINNVWY -- -30\n>bob: - +0\n"
        ">ann: DINNVWY 8G WIN +12\n>bob: - +0\n>ann: -V +0"
    )
    known = [str(record.position(turn).other_racks[0]) for turn in range(1, 7)]
    assert known == ["", "INNWY", "", "NY", "", ""]


def test_shown_tiles_that_cannot_be_unseen_are_not_known():
    record = read(HEAD + ">ann: 8G ZAP +28\n>ann: -- -28\n#rack2 Z")
    assert str(record.position(2).other_racks[0]) == "AP"


@pytest.mark.parametrize(
    ("typed", "notes"),
    [
        (">ann: S 8D WINDYS +13", ()),
        (">Ann: S 8D WINDYS 13 45", ()),
        (">ann: S 8D WINDYS +13 45 best of 3 plays", ("best of 3 plays",)),
        (">ann: S 8D WINDYS +13 45 2nd best, not +20 52", ("2nd best, not +20 52",)),
        (">ann: S 8D WINDYS +13 (dull)", ("(dull)",)),
    ],
)
def test_lines_typed_by_hand(typed, notes):
    event = read(HEAD + WINDY + typed).events[1]
    assert (str(event.move), event.points, event.total) == ("8D WINDYS", 13, 45)
    assert event.notes == notes


def test_dashes_from_a_word_processor():
    typed = ">ann: DINNVWY \u2014 \u221232\n>bob: AB \u2013A +0\n>ann: A Pass +0"
    clean = ">ann: DINNVWY -- -32 0\n>bob: AB -A +0 0\n>ann: A - +0 0"
    assert read(HEAD + WINDY + typed) == read(HEAD + WINDY + clean)


def test_cross_words_after_the_total_are_no_note():
    assert read(GAME.replace("16 16", "16 16 AW, LI, EN")) == read(GAME)


@pytest.mark.parametrize("numbers", ["+13 4x5", "+13 45 6"])
def test_a_slip_in_a_total_is_not_a_remark(numbers):
    with pytest.raises(NotationError, match="line 4"):
        gcg.loads(f"{HEAD}{WINDY}>ann: S 8D WINDYS {numbers}")


def test_whatever_is_written_is_read():
    layout, scrabble = ("Q" * 25,) * 25, Rules.named("scrabble")
    rules = replace(
        scrabble, layout=layout, start=(12, 12), rack_size=9, values={**scrabble.values, "Z": 1000}
    )
    play = Board(rules).parse("13J " + "Z" * 9)
    event = Event(player=0, kind="play", move=play, points=play.score, total=10**30)
    record = Record(rules=rules, players=("a" * 3000, "b"), events=[event])
    assert len(str(play.score)) == 10
    assert gcg.loads(gcg.dumps(record)) == record
    for events, cause in [
        ([replace(event, total=10**100)], "100 digits"),
        ([event] * 10_001, "10,000 events"),
        ([replace(event, notes=("é" * 1_000_000,))], "2,000,000 bytes"),
    ]:
        with pytest.raises(NotationError, match=cause):
            gcg.dumps(replace(record, events=events))


def test_saved_racks_lapse_when_turns_are_added():
    text = gcg.dumps(read(GAME + "#rack1 A\n#rack2 B"))
    assert gcg.loads(text + ">ann: A - +0 32\n>bob: B -B +0 16").racks == ()
