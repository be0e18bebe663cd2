"""The replay page, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest

from solver import Rules, gcg, render
from solver._pages.chart import Chart
from solver._pages.page import page as build_page

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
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


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page, and afterwards check that it raised no error and loaded nothing else."""
    tab, errors, requests = browser.new_page(), [], []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("console", lambda message: errors.append(message.text))
    tab.on("request", lambda request: requests.append(request.url))
    path = tmp_path / "game.html"

    def visit(text, *, step=0, width=1280):
        path.write_text(text, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(f"{path.as_uri()}#{step}")
        return tab

    yield visit
    tab.close()
    assert errors == []
    assert requests == [path.as_uri()]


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
    for key, step in [("ArrowLeft", 3), ("Home", 0), ("ArrowLeft", 0), ("End", 4)]:
        tab.keyboard.press(key)
        assert tab.inner_text("#count") == f"{step} / 4"
    for target, step in [("#back", 3), ("#first", 0), ("#next", 1), ("#last", 4), (".chart", 2)]:
        tab.click(target)
        assert tab.inner_text("#count") == f"{step} / 4"
    tab.click("#moves button >> nth=0")
    assert letters(tab, f"{STEP} .rack .spent") == "ACT"
    assert tab.inner_text(f"{STEP} .note") == "A quiet start."


def test_names_and_notes_stay_text(visit):
    text = "</title></script>\"'><img src=x> &amp; $style"
    event = replace(RECORD.events[0], notes=(text, "bell\a"))
    record = replace(RECORD, players=(text, "b"), nicks=(), events=(event,), pragmas=())
    tab = visit(render.html(record), step=1)
    assert tab.title() == f"{text} vs b"
    assert tab.inner_text(f"{STEP} .who") == text
    assert tab.get_attribute("#moves button", "title") == text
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
    assert tab.locator("figcaption").all_inner_texts() == ["Score", "Points lost"]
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
