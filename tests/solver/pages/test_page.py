"""The replay page, in headless Chromium."""

from dataclasses import replace

import pytest

import lexicon
from solver import Rules, Solver, gcg, render, review
from solver._pages.chart import Chart
from solver._pages.page import page as build_page

RECORD = gcg.loads("""\
#player1 a Ada
#player2 b Grace
>a: ACT 8G CAT +10 10
#note A quiet start.
>b: XZ G8 .XZ +21 21
>b: XZ -- -21 0
>a: OW G8 .OW +12 22
""")
STEP = ".step:visible"


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page, and afterwards check that it raised no error and loaded nothing else."""
    tab, errors, requests = browser.new_page(), [], []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda message: errors.append(message.text))
    tab.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "game.html"

    def visit(text, *, step=0, width=1280, height=800):
        path.write_text(text, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": height})
        tab.goto(f"{path.as_uri()}#{step}")
        return tab

    yield visit
    tab.close()
    assert errors == []
    assert set(requests) == {path.as_uri()}


def letters(tab, selector=".tile:visible"):
    return "".join(text[0] for text in tab.locator(selector).all_text_contents())


def test_keys_and_buttons_step_through_the_game(visit):
    tab = visit(render.html(RECORD))
    assert letters(tab) == ""
    for board in ["CAT", "CATXZ", "CAT", "CATOW", "CATOW"]:
        tab.keyboard.press("ArrowRight")
        assert "".join(sorted(letters(tab))) == "".join(sorted(board))
    assert letters(tab, ".latest .tile") == "OW"
    assert tab.locator(f"{STEP} .scores b").all_inner_texts() == ["22", "0"]
    assert "The score should be 9, not 12." in tab.inner_text(STEP)
    for key, address in [("ArrowLeft", "2.1"), ("Home", "0"), ("ArrowLeft", "0"), ("End", "3")]:
        tab.keyboard.press(key)
        assert tab.url.endswith(f"#{address}")
    for button, turn in [("back", 2), ("first", 0), ("next", 1), ("last", 3)]:
        tab.click(f".steps [value={button}]")
        assert tab.inner_text(".steps output") == (f"Turn {turn} of 3" if turn else "Start")
    tab.click(".chart")
    assert tab.url.endswith("#2")
    tab.click(".moves button >> nth=0")
    assert letters(tab, f"{STEP} .rack .spent") == "ACT"
    assert tab.inner_text(f"{STEP} .note") == "A quiet start."


def test_names_and_notes_stay_text(visit):
    text = "</title></script>\"'><img src=x> &amp; $style"
    event = replace(RECORD.events[0], notes=(text, "bell\a"))
    record = replace(RECORD, players=(text, "b"), nicks=(), events=(event,), pragmas=())
    tab = visit(render.html(record), step=1)
    assert tab.title() == f"{text} vs b"
    assert tab.inner_text(f"{STEP} .who") == text
    assert tab.get_attribute(".moves button", "title") == text
    assert tab.locator(f"{STEP} .note").all_inner_texts() == [text, "bell\ufffd"]
    assert tab.locator("img").count() == 0


def test_control_characters_reach_no_part_of_the_page():
    text = "a\u202eb\x1b{{ 7 * 7 }}"
    record = replace(RECORD, players=(text, "b"), nicks=())
    page = build_page(record, notes={0: [text]}, charts=[Chart(text, [[0] * 5])])
    assert not {"\u202e", "\x1b"} & set(page)
    assert "a\ufffdb\ufffd{{ 7 * 7 }}" in page


def test_a_phone_needs_no_sideways_scrolling(visit):
    players = ("W" * 200, "b", "c", "d")
    record = replace(RECORD, rules=Rules.named("super"), players=players, nicks=(), events=())
    tab = visit(render.html(record), width=360)
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    assert tab.locator(f"{STEP} .scores li").count() == 4


def test_more_notes_and_charts(visit):
    chart = Chart("Points lost", [[0, 1.5, 1.5, 1.5, 4], [0, 0, -3, -3, -3]])
    tab = visit(build_page(RECORD, notes={0: ["ACT is as good."]}, charts=[chart]), step=1)
    assert tab.locator(f"{STEP} .note").all_inner_texts() == ["A quiet start.", "ACT is as good."]
    assert tab.locator("figcaption").all_inner_texts() == ["Points lost", "Score"]
    assert tab.locator("polyline").count() == 4


def test_every_step_of_a_real_game_shows_its_board(visit, data):
    record = gcg.load(data / "gcg" / "doug_v_emely.gcg")
    text = render.html(record)
    assert len(text.encode()) < 100_000
    tab = visit(text)
    for board in record.boards:
        tab.keyboard.press("ArrowRight")
        assert sorted(letters(tab)) == sorted(tile.tile for tile in board.placements)
    shown = tab.locator(f"{STEP} .scores b").all_inner_texts()
    assert tuple(map(int, shown)) == record.final_scores


def test_the_address_counts_turns(visit):
    tab = visit(render.html(RECORD), step=3)
    assert tab.inner_text(f"{STEP} h2 span") == "G8 COW"
    tab.evaluate("location.hash = '#1'")
    tab.wait_for_selector("text=Turn 1 of 3")


def test_each_rack_is_named_for_what_it_is(visit, data):
    record = gcg.load(data / "gcg" / "doug_v_emely.gcg")
    tab = visit(render.html(record))
    tab.keyboard.press("End")
    other = record.players[1 - record.events[-1].player]
    assert tab.inner_text(f"{STEP} .whose") == f"Left unplayed by {other}"
    tab = visit(render.html(RECORD), step=1)
    tab.reload()
    assert tab.inner_text(f"{STEP} .whose") == "Part of the rack: 3 of 7 tiles are known"


@pytest.fixture(scope="module")
def reviewed():
    """Both miss a bingo, and Grace plays a phony."""
    record = gcg.loads("""\
#player1 a Ada
#player2 b Grace
>a: AEINRST 8H AT +4 4
>b: DEILORS I7 D.L +8 8
""")
    return render.html(review(Solver(lexicon.named("common")), record, iterations=200, jobs=1))


def test_a_review_draws_the_best_move(visit, reviewed):
    tab = visit(reviewed, step=1)
    assert (letters(tab, ".latest .tile:visible"), tab.locator(".aim .tile").count()) == ("AT", 14)
    tab.click(f"{STEP} .switch [value=best]")
    assert sorted(letters(tab)) == sorted("AEINRST")
    tab.keyboard.press("b")
    assert letters(tab, ".latest .tile:visible") == "AT"


def test_a_review_gives_each_player_their_own_mistakes(visit, reviewed):
    tab = visit(reviewed)
    for seat, name in enumerate(["Ada", "Grace"]):
        section = tab.locator(f".report .seat{seat}").first
        assert section.locator("h2").inner_text() == f"Largest mistakes: {name}"
        assert "By the chance of winning lost" in section.inner_text()
        section.locator("a").click()
        assert tab.url.endswith(f"#{seat + 1}")
        assert len(letters(tab, ".better .tile:visible")) == 7


def test_a_review_names_the_list_that_judged(visit, reviewed):
    tab = visit(reviewed, step=2)
    assert "words judged by the list common" in tab.inner_text("header")
    assert "Phonies, by common" in tab.inner_text(".report")
    notes = tab.locator(f"{STEP} .note").all_inner_texts()
    assert {"Not in the lexicon: DTL.", "Words were judged by this list: common."} <= set(notes)


def test_only_proven_chances_are_drawn_solid(visit):
    chart = Chart("Chance", [[50, 60, 70, 100, 100]], [False, False, False, True, True])
    tab = visit(build_page(RECORD, charts=[chart]))
    lines = tab.locator("[aria-label=Chance] polyline")
    dashes = lines.evaluate_all("all => all.map(each => getComputedStyle(each).strokeDasharray)")
    assert [each == "none" for each in dashes] == [False, True]
    assert [len(line.get_attribute("points").split()) for line in lines.all()] == [3, 3]


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (375, 667)])
def test_the_verdict_is_above_the_fold(visit, reviewed, width, height):
    tab = visit(reviewed, step=1, width=width, height=height)
    box = tab.locator(f"{STEP} .verdict").bounding_box()
    assert 0 < box["y"] + box["height"] <= height
