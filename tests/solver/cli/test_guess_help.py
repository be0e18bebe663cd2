"""The Wordle assistant."""

import io
from pathlib import Path

import pytest

from solver import guessing


@pytest.fixture
def assist(run, monkeypatch):
    Path("answers.txt").write_text("tight\nmight\nlight\nnight\ncrane\n")
    Path("guesses.txt").write_text("melon\nbalsa\n")

    def assist(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return run("guess", "help", "--targets", "answers.txt", "--guesses", "guesses.txt", *args)

    return assist


@pytest.mark.parametrize(
    "typed",
    [
        "CRANE G..Y.",
        "crane g..y.",
        "crane gbbyb",
        "crane 20010",
        "crane=G--Y-",
        "crane 🟩⬛⬛🟨⬛",
        "crane🟧⬜\ufe0f⬜\ufe0f🟦⬜\ufe0f",
    ],
)
def test_every_spelling_of_a_reply(assist, typed):
    assert assist(*typed.split(), "--json").json["clues"] == [{"guess": "CRANE", "reply": "G..Y."}]


def test_the_bundled_lists_are_the_default(run):
    found = run("guess", "help", "crane", "G..Y.", "--json").json
    assert "COLON" in found["words"]
    assert found["remaining"] == len(found["words"]) < 30
    assert len(found["best"]) == 10
    assert found["best"][0]["guess"] == guessing.assistant()([("CRANE", "G..Y.")])
    assert list(found["boards"][0]["chances"]) == found["words"]


def test_each_word_has_its_chance(run):
    shown = run("guess", "help", "tares", "...G.", "indol", "Y...G").out
    assert "6 words left: LIBEL 66%, PIXEL 33%" in shown


def test_a_word_can_be_struck_out(assist):
    Path("refused.txt").write_text("Melon\n")
    for option in ("melon,crane", "refused.txt"):
        best = assist("fight", ".GGGG", "--exclude", option, "--json").json["best"]
        assert "MELON" not in [each["guess"] for each in best]
    replies = assist(typed="fight .gggg\nstrike\nstrike might, light\n").out.split("> ")
    assert ["MELON" in reply for reply in replies[1:3]] == [True, False]
    assert "2 words left: TIGHT NIGHT (50% each)" in replies[3]


def test_the_last_listed_answer_is_not_the_only_word(assist):
    Path("guesses.txt").write_text("bight\n")
    shown = assist("tight", ".GGGG", "melon", ".....", "--targets", "answers.txt").out
    assert "BIGHT" in shown
    Path("answers.txt").write_text("sight\ncrane\n")
    assert "1 more word: BIGHT" in assist("tight", ".GGGG").out


def test_a_reply_alone_is_to_the_suggestion_and_a_slip_can_be_mended(assist):
    replies = assist(typed="fight .gggg\ngy...\nmend\n").out.split("> ")
    assert "guess 2, MELON GY... (was it G.... ?)" in replies[2]
    assert "1 word left: MIGHT" in replies[3]


def test_several_boards(assist):
    typed = "fight .gggg ..... crane ..... ggggg\nundo\nmelon g.... .y..y\ncrane ..... ggggg\n"
    replies = assist("--boards", 2, typed=typed + "might ggggg\n").out.split("> ")
    assert "Board 1: 3 words left" in replies[1] and "Board 2: Solved: CRANE" in replies[1]
    assert "Board 1: Solved: MIGHT" in replies[-1]
    clues = assist("--boards", 2, "crane", "ggggg", ".....", "fight", ".gggg", "--json").json[
        "clues"
    ]
    assert clues[1] == {"guess": "FIGHT", "reply": ".GGGG", "replies": [None, ".GGGG"]}


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("--game jotto stare 5", {"TEARS", "RATES"}),
        ("--game mastermind --pegs 3 --colours 3 123 0,3", {"231", "312"}),
        ("--game bulls 1234 2 2", {"1243", "2134"}),
        ("planet GGGG..", {"PLANAR"}),
    ],
)
def test_other_games_and_lengths(run, typed, left):
    assert left <= set(run("guess", "help", *typed.split(), "--json").json["words"])


def test_hard_mode_narrows_the_suggestions(assist):
    free = assist("fight", ".GGGG", "--json").json
    assert (free["remaining"], free["best"][0]["guess"]) == (4, "MELON")
    hard = assist("fight", ".GGGG", "--mode", "hard", "--json").json
    assert {each["guess"] for each in hard["best"]} == set(hard["words"])


def test_replies_that_no_listed_answer_fits_offer_the_larger_list(assist):
    shown = assist("salsa", ".GGGG").out
    assert all(text in shown for text in ("No listed answer fits", "BALSA", "--all"))
    assert assist("salsa", ".GGGG", "--all", "--json").json["words"] == ["BALSA"]
    assert "1 word left: BALSA" in assist(typed="salsa .gggg\nall\n").out


def test_the_wrong_reply_is_blamed_even_if_it_is_not_the_last(assist):
    clues = ["crane", "YY...", "fight", ".GGGG", "melon", "G...."]
    assert assist(*clues, "--json").json["suspects"] == [1]
    assert "guess 1, CRANE YY..." in assist(*clues).out
    assert "1 word left: MIGHT" in assist(typed=" ".join(clues) + "\nundo 1\n").out


def test_with_two_wrong_replies_the_first_is_blamed(assist):
    clues = ["fight", ".GGGG", "crane", "YY...", "melon", "YYYYY"]
    assert assist(*clues, "--json").json["suspects"] == [2]


def test_a_conversation(assist):
    typed = "undo\ncrane\nfight .gggg\nmelon g....\nundo\nundo 7\nlist\nsight ggggg\nlist\n"
    replies = assist(typed=typed).out.split("> ")[1:]
    expected = ["nothing to undo", "needs its reply", "4 words left", "1 word left", "4 words left"]
    expected += ["from 1 to 1", "TIGHT MIGHT LIGHT NIGHT", "Solved: SIGHT"]
    for reply, text in zip(replies, expected, strict=True):
        assert text in reply


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("crane", "needs its reply"),
        ("crane G..Y", "needs 5 marks"),
        ("crane slate", "not a reply"),
        ("G..Y. crane", "not a word"),
        ("crane ..... cat ...", "CAT has 3 letters"),
        ("\x1b[2J .....", "\\x1b"),
    ],
)
def test_bad_clues_are_named(assist, typed, cause):
    assert cause in assist(*typed.split()).error


@pytest.mark.parametrize("reply", ["--y--", "-y--g", "-----"])
def test_a_reply_may_start_with_a_dash(run, reply):
    found = run("guess", "help", "crane", reply, "--top", 1, "--json").json
    assert found["clues"] == [{"guess": "CRANE", "reply": reply.upper().replace("-", ".")}]


def test_a_mistyped_option_is_still_named(run):
    assert "No such option" in run("guess", "help", "crane", "-y---", "--tpo", 1).error


@pytest.mark.parametrize("title", ["Wordle 1,234 3/6", "Wordle 1,000 🎉 3/6*"])
def test_a_shared_result_at_the_prompt_waits_for_its_words(assist, title):
    shown = assist(typed=f"{title}\n\n⬛⬛⬛⬛⬛\n⬛🟩🟩🟩🟩\nbalsa fight\n").out
    assert "1  BALSA  .....\n2  FIGHT  .GGGG" in shown


def test_slurs_are_shown_on_request(run):
    clues = ["slate", "YY..Y", "loser", "Y.YY.", "whelp", "GYYY."]
    assert "1 slur, which --show-slurs would show" in run("guess", "help", *clues).out
    assert run("guess", "help", *clues, "--show-slurs", "--json").json["remaining"] == 1


def test_the_prompt_says_why_it_cannot_strike_or_undo(assist):
    assert "'ZZZZZ' is not in the list" in assist(typed="strike zzzzz\n").out
    shown = assist("--boards", 2, typed="crane GGGGG .....\nmight .GGGG\nundo 1\n").out
    assert "guess 1 solved a board" in shown


def test_jotto_keeps_anagrams_but_not_repeated_letters(assist):
    Path("answers.txt").write_text("tight\nnight\nthing\n")
    assert assist("--game", "jotto", "--json").json["words"] == ["NIGHT", "THING"]


def test_a_metric_or_a_list_turns_off_looking_ahead(run):
    def best(*options):
        return run("guess", "help", "crane", "..Y..", *options, "--json").json["best"]

    assert best() == best("--search", "lookahead") != best("--search", "greedy")
    assert best("--metric", "entropy") == best("--search", "greedy")
    lists = "--targets", "common"
    assert (
        best(*lists) == best(*lists, "--search", "greedy") != best(*lists, "--search", "lookahead")
    )
