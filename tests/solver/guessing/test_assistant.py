"""The assistant: its words, its choices, the replies that it reads and the slips that it finds."""

import functools
import math
import pickle
import random

import pytest

import lexicon
from lexicon import _scowl
from solver import SolverError, guessing
from solver.guessing._assistant import choosing
from solver.guessing._puzzle import Puzzle, split

IGHT = ["TIGHT", "MIGHT", "LIGHT", "NIGHT", "SIGHT", "FIGHT"]
SLURS = _scowl.choices("slurs")


@pytest.fixture(scope="module")
def default():
    return guessing.assistant()


def history_of(guesses, target, feedback=guessing.wordle):
    return [(guess, feedback(guess, target)) for guess in guesses]


def is_slur(word):
    return _scowl.digest(word) in SLURS


def test_it_is_not_sure_of_libel_while_pixel_fits(default):
    advice = default.advise([("TARES", "...G."), ("INDOL", "Y...G")])
    assert list(advice.chances)[:2] == ["LIBEL", "PIXEL"]
    assert advice.chances["PIXEL"] > 0.1
    assert math.fsum(advice.chances.values()) == pytest.approx(1)
    assert (advice.guesses_left, advice.solved, advice.slips) == (4, (False,), ())


def test_every_known_word_that_fits_is_listed_or_counted(default):
    known = {w for name in ("standard", "wide") for w in lexicon.named(name).matching("?????")}
    chance = random.Random(1)
    for target in [*chance.sample(sorted(known), 6), min(filter(is_slur, known))]:
        history = history_of(["SLATE", "CORNY"], target)
        fitting = {word for word in known if history_of(["SLATE", "CORNY"], word) == history}
        advice = default.advise(history, top=0)
        assert set(advice.chances) == {word for word in fitting if not is_slur(word)}
        assert advice.hidden == (sum(map(is_slur, fitting)),)


def test_common_words_weigh_most_and_inflections_little(default):
    chances = default.advise(top=0).chances
    falling = [chances[word] for word in ("HOUSE", "PIXEL", "GIMEL", "ZIZEL")]
    assert falling == sorted(set(falling), reverse=True)
    assert chances["HOUSE"] > 10 * chances["ASKED"] > 10 * chances["BOOKS"]
    assert chances["HOUSE"] > 10 * max(chances["TRIED"], chances["BOXES"], chances["FLIES"])
    assert min(chances[word] for word in ("GREED", "FOCUS", "GLASS")) > chances["HOUSE"] / 2


def test_it_suggests_a_doubtful_word_only_when_no_other_fits(default):
    standard = lexicon.named("standard")
    history = history_of(["TARES", "INDOL"], "ZIZEL")
    assert all(each.guess in standard for each in default.advise(history, top=50).best)
    assert "ZIZEL" not in standard
    assert guessing.play(default, ["ZIZEL"], max_guesses=8).won


def test_a_slur_is_never_advised_but_a_game_against_one_ends(default):
    slur = min(filter(is_slur, lexicon.english().matching("?????")))
    game = guessing.play(default, [slur], max_guesses=12)
    assert game.won
    advice = default.advise(game.history[:-1])
    assert (advice.best, dict(advice.chances), advice.hidden) == ((), {}, (1,))


def test_a_word_that_is_struck_out_is_neither_suggested_nor_expected(default):
    history = [("TARES", "...G."), ("INDOL", "Y...G")]
    assert default(history) == "LIBEL"
    advice = guessing.assistant(exclude=["libel", "limps"]).advise(history, top=30)
    assert {"LIBEL", "LIMPS"}.isdisjoint([*advice.chances, *(each.guess for each in advice.best)])


def test_a_word_that_the_user_keeps_excluded_is_out_of_play():
    lexicon.lists.amend("standard", exclude=["PIXEL"])
    assert "PIXEL" not in guessing.assistant().advise("tares ...G. indol Y...G").chances


def test_it_does_not_peek_at_the_remaining_targets(default):
    assert default((), ["QUEEN"]) == default() == default.advise(top=1).best[0].guess != "QUEEN"


def test_it_solves_a_sample_of_common_words_within_six(default):
    words = random.Random(2).sample(list(default.advise(top=0).chances)[:1500], 40)
    assert guessing.evaluate(default, words, max_guesses=6).mean < 3.8


def test_it_gives_up_a_likely_win_so_as_not_to_lose():
    weights = {"TIGHT": 7, "MIGHT": 1, "LIGHT": 1, "NIGHT": 1}
    how = {"targets": list(weights), "guesses": ["MELON"], "weights": weights}
    firsts = [guessing.assistant(**how, max_guesses=limit)() for limit in (9, 2, 1)]
    assert firsts == ["TIGHT", "MELON", "TIGHT"]


def cost(guess, weight_of, guesses, turns):
    """Of the best play from here, by brute force, with the assistant's price for a loss."""

    @functools.cache
    def after(guess, left, turns):
        others = [word for word in left if word != guess]
        if turns == 1:
            return sum(map(weight_of.get, left)) + choosing.LOSS * sum(map(weight_of.get, others))
        parts = split(guess, others, guessing.wordle).values()
        best = (min(after(g, tuple(part), turns - 1) for g in guesses) for part in parts)
        return sum(map(weight_of.get, left)) + sum(best)

    return after(guess, tuple(weight_of), turns)


@pytest.mark.parametrize("seed", range(12))
def test_with_two_guesses_left_its_choice_is_that_of_brute_force(seed):
    chance = random.Random(seed)
    words = chance.sample([a + b + c for a in "ABCD" for b in "ABC" for c in "AB"], 14)
    weight_of = {word: chance.randint(1, 9) for word in words[:10]}
    choice = guessing.assistant(words[:10], words, weights=weight_of, max_guesses=2)()
    costs = {guess: cost(guess, weight_of, words, 2) for guess in words}
    assert costs[choice] == min(costs.values())


@pytest.mark.parametrize("mode", ["hard", "consistent"])
def test_the_mode_is_kept(mode):
    lists = [*IGHT, "CRANE"], ["MELON", "FLINT"]
    guesser = guessing.assistant(*lists, mode=mode)
    assert guesser("eight .GGGG") in IGHT
    assert guessing.assistant(*lists)("eight .GGGG") in ("MELON", "FLINT")
    assert sum(guessing.evaluate(guesser, IGHT, mode=mode).histogram.values()) == 6


def test_with_a_metric_it_agrees_with_rank_guesses():
    words = random.Random(3).sample(list(lexicon.named("common").matching("?????")), 200)
    ratings = guessing.rank_guesses(words[:60], words, metric="largest")[:5]
    best = guessing.assistant(words[:60], words, metric="largest").advise(top=5).best
    for rating, suggestion in zip(ratings, best, strict=True):
        assert vars(suggestion) == pytest.approx(vars(rating) | {"chance": rating.is_target / 60})


@pytest.mark.parametrize("feedback", [guessing.wordle, guessing.jotto, guessing.mastermind])
def test_the_compiled_split_is_the_plain_one(feedback):
    chance = random.Random(4)
    for length in (1, 4, 9, 41):
        words = ["".join(chance.choices("ABCÑ", k=length)) for _ in range(40)]
        puzzle = Puzzle.of(words, None, feedback)
        for guess in (words[0], "Z" * length):
            assert puzzle.split(guess, puzzle.targets) == split(guess, puzzle.targets, feedback)


@pytest.mark.parametrize(
    "typed",
    [
        "crane G..Y. ghost ..GY.",
        "CRANE: g - - y -, GHOST: x x g y x",
        "crane 🟩⬛⬛🟨⬛\r\nghost ⬜️⬜️🟧🟦⬜️",
        "🟩⬛⬛🟨⬛ CRANE (23)\n⬛⬛🟩🟨⬛ GHOST (1)",
        "crane ghost\nWordle 1,234 X/6*\n\n🟩 ⬛ ⬛ 🟨 ⬛\n⬛ ⬛ 🟩 🟨 ⬛",
        "crane :large_green_square::black_large_square::white_large_square::yellow_square:"
        ":black_large_square: ghost 00210",
        [("crane", [2, 0, 0, 1, 0]), "ghost —GY-"],
    ],
)
def test_replies_are_read_as_people_paste_them(typed):
    read = guessing.assistant(IGHT).advise(typed, top=0).history
    assert read == (("CRANE", "G..Y."), ("GHOST", "..GY."))


@pytest.mark.parametrize(
    "reply", ["1,2", "1 2", "12", "1/2", "(1, 2)", "1b2w", "2W 1B", "1A2B", "1 bull, 2 cows", "WBW"]
)
def test_pegs_are_read_as_people_write_them(reply):
    guesser = guessing.assistant(feedback=guessing.mastermind)
    read = guesser.advise(f"1123 {reply} 1234 {reply}", top=0).history
    assert read == (("1123", (1, 2)), ("1234", (1, 2)))
    assert guesser.advise([("1123", reply), ("1234", (1, 2))], top=0).history == read


@pytest.mark.parametrize(
    ("feedback", "history", "cause"),
    [
        (guessing.wordle, "🟩⬛⬛🟨⬛", "type the words too"),
        (guessing.wordle, [("crane",)], "a guess and its reply"),
        (guessing.wordle, [("crane", None)], "not a reply to CRANE"),
        (guessing.wordle, [(5, ".....")], "not a word"),
        (guessing.wordle, [([], ".....")], "hashable"),
        (guessing.wordle, [("crane", ".....")] * 201, "the limit is 200"),
        (guessing.wordle, "crane ..... " * 10_000, "too much text"),
        (guessing.wordle, 7, "history"),
        (guessing.jotto, "crane 6", "from 0 to 5"),
        (guessing.mastermind, "1123 3,2", "more than 4"),
        (guessing.mastermind, "RGBY 1,2", "not made of 123456"),
        (guessing.mastermind, "1123", "needs its reply"),
    ],
)
def test_a_bad_history_is_named(feedback, history, cause):
    targets = None if feedback is guessing.mastermind else IGHT
    with pytest.raises(SolverError, match=cause):
        guessing.assistant(targets, feedback=feedback).advise(history)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"boards": 0}, "boards"),
        ({"boards": 2, "mode": "hard"}, "several boards"),
        ({"length": 60}, "no such word of length 60"),
        ({"targets": IGHT, "length": 5}, "bundled words"),
        ({"feedback": lambda guess, target: 0}, "give the targets"),
        ({"targets": IGHT, "exclude": IGHT}, "no targets"),
        ({"exclude": "crane"}, "words to exclude"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(SolverError, match=cause):
        guessing.assistant(**options)


def test_the_mistyped_reply_is_usually_named_first_with_what_was_meant(default):
    chance, named, trials = random.Random(5), 0, 0
    for target in chance.sample(list(default.advise(top=0).chances)[:1500], 30):
        history = history_of(["SLATE", "CORNY", "HUMID", "BEWIG"], target)
        turn, at = chance.randrange(4), chance.randrange(5)
        guess, reply = history[turn]
        wrong = chance.choice("GY.".replace(reply[at], ""))
        history[turn] = guess, reply[:at] + wrong + reply[at + 1 :]
        advice = default.advise(history, top=0)
        if not advice.chances:
            trials += 1
            assert turn in [slip.turn for slip in advice.slips]
            named += advice.slips[0] == guessing.Slip(turn, 0, reply)
    assert trials > 20 and named > 0.6 * trials


def test_when_only_a_rare_word_fits_a_slip_is_likelier():
    weights = {"TIGHT": 1e-6}
    advice = guessing.assistant(IGHT, weights=weights).advise("eight .GGGG tulip G..Y.")
    assert list(advice.chances) == ["TIGHT"]
    assert advice.slips == (guessing.Slip(1, 0, "Y..Y."),)
    assert guessing.assistant(IGHT).advise("eight .GGGG tulip G..Y.").slips == ()


def test_a_guesser_with_nothing_to_guess_says_why():
    guesser = guessing.assistant(IGHT)
    with pytest.raises(SolverError, match="reply to guess 2"):
        guesser("eight .GGGG crane GGGG.")
    with pytest.raises(SolverError, match="won"):
        guesser("eight .GGGG bight GGGGG")


def test_an_anagram_does_not_win_jotto():
    guesser = guessing.assistant(["STARE", "TEARS", "BLIMP"], feedback=guessing.jotto)
    advice = guesser.advise("stare 5")
    assert (dict(advice.chances), advice.solved) == ({"TEARS": 1}, (False,))
    assert guesser.advise("stare 5 tears 5").solved == (True,)


@pytest.mark.parametrize(
    ("feedback", "target", "most"),
    [
        (guessing.jotto, "PLUMB", 10),
        (guessing.mastermind, "6522", 6),
        (guessing.bulls_and_cows, "9027", 7),
    ],
)
def test_it_plays_the_other_games(feedback, target, most):
    guesser = guessing.assistant(feedback=feedback)
    assert guessing.play(guesser, [target], feedback=feedback, max_guesses=most).won


def test_it_plays_a_game_of_your_own():
    def is_higher(guess, target):
        return target > guess

    guesser = guessing.assistant(range(100), feedback=is_higher)
    assert guessing.evaluate(guesser, range(100), feedback=is_higher).worst == 7


@pytest.mark.parametrize("boards", [2, 4, 8])
def test_it_solves_several_boards_within_the_limit(boards):
    guesser = guessing.assistant(boards=boards)
    secrets = random.Random(boards).sample(list(guesser.advise(top=0).chances)[:1500], boards)
    history = []
    for _ in range(boards + 5):
        if todo := [word for word in secrets if word not in dict(history)]:
            guess = guesser(history)
            history.append((guess, [guessing.wordle(guess, word) for word in todo]))
    advice = guesser.advise(history)
    assert all(advice.solved) and [list(board) for board in advice.boards] == [[w] for w in secrets]
    assert advice.history[-1][1].count(None) == boards - 1
    assert guesser.advise(advice.history) == advice


def test_each_board_has_its_own_chances_and_slips():
    guesser = guessing.assistant([*IGHT, "CRANE"], boards=2)
    advice = guesser.advise("eight .GGGG Y.... melon G.... .Y.YY")
    assert [list(board) for board in advice.boards] == [["MIGHT"], []]
    assert advice.slips == (guessing.Slip(1, 1, ".Y..Y"),)
    with pytest.raises(SolverError, match="each board still to solve: 2, not 1"):
        guesser("eight .GGGG")


def test_the_compiled_rating_of_boards_is_the_plain_one():
    words = random.Random(6).sample(list(lexicon.named("common").matching("?????")), 60)
    weight_of = {word: 40 - place for place, word in enumerate(words[:30])}
    boards = [{w: weight_of[w] / 1000 for w in part} for part in (words[:20], words[12:30])]

    def left_to_do(guess):
        total = 0
        for board in boards:
            whole = sum(board.values())
            for part in split(guess, board, guessing.wordle).values():
                chances = [board[word] / whole for word in part]
                total += choosing.PER_BIT * sum(chances) * math.log2(sum(chances))
                total += choosing.PER_MISS * sum(chances[1:]) - (part == [guess]) * chances[0]
        return total

    order = choosing.for_boards(
        Puzzle.of(words[:30], words, guessing.wordle, "free", weight_of), boards, words, None
    )
    ratings = list(map(left_to_do, order))
    assert ratings == pytest.approx(sorted(ratings))


def test_it_and_its_advice_can_be_pickled():
    guesser = guessing.assistant(IGHT, ["MELON"], metric="parts", max_guesses=4)
    advice = guesser.advise("eight .GGGG")
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert pickle.loads(pickle.dumps(guesser)).advise("eight .GGGG") == advice
    assert b"_assistant" not in pickle.dumps((guesser, advice))
