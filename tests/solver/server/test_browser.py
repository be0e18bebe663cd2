"""The page's views, in headless Chromium against a real server, at both widths."""

import re

import pytest
from playwright.sync_api import expect

from solver import gcg

SCREENS = {
    "desk": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
}
EMPTY = "/".join(["15"] * 7)
CGP = f"{EMPTY}/6CAT6/{EMPTY} AEINRS?/ 0/10 0"
GCG = """\
#player1 a <b>Ada</b>
#player2 b Grace
>a: AEINRST 8H AT +4 4
#note <img src=x> stays text
>b: DEILORS I7 I.S +5 5
"""
SPOT = """([svg, row, col]) => {
    svg.scrollIntoView({ block: "nearest" });
    const margin = (svg.viewBox.baseVal.width - 15 * 40) / 2;
    const spot = new DOMPoint(margin + 40 * col + 20, margin + 40 * row + 20);
    const { x, y } = spot.matrixTransform(svg.getScreenCTM());
    return [x, y];
}"""
SEND = """([kind, name, text]) => {
    const data = new DataTransfer(), how = { bubbles: true, cancelable: true };
    if (name) data.items.add(new File([text], name));
    else data.setData("text", text);
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent(kind, { ...how, dataTransfer: data })
        : new ClipboardEvent(kind, { ...how, clipboardData: data }));
}"""

expect.set_options(timeout=30_000)


class Tab:
    """A page, and what a person does with it: by touch on a phone, and otherwise by mouse."""

    def __init__(self, page, server, is_phone):
        self.page, self.server, self.is_phone = page, server, is_phone

    def open(self, address):
        self.page.goto(f"{self.server.url}#{address}")
        self.page.wait_for_selector("main > *")

    def __getitem__(self, part):
        return self.page.locator(f"[data-is={part}]")

    def press(self, target):
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target, exact=True)
        target.tap() if self.is_phone else target.click()

    def spot(self, square):
        svg = self.page.wait_for_selector(".board > svg")
        return self.page.evaluate(SPOT, [svg, int(square[1:]) - 1, ord(square[0]) - ord("A")])

    def choose(self, square):
        (self.page.touchscreen.tap if self.is_phone else self.page.mouse.click)(*self.spot(square))

    def write(self, letters, tiles="palette"):
        for letter in letters:
            if self.is_phone:
                self[tiles].get_by_label(letter, exact=True).and_(self.unused).first.tap()
            else:
                self.page.keyboard.press(letter.lower())

    @property
    def unused(self):
        return self.page.locator(":not(.used)")

    def shows(self, layer, letters):
        tiles = self.page.locator(f".board {layer} .tile:visible")
        expect(tiles).to_have_text([re.compile(f"^{letter}") for letter in letters])

    def send(self, kind, text, name=""):
        self.page.evaluate(SEND, [kind, name, text])


@pytest.fixture(params=SCREENS)
def tab(browser, server, request):
    """Afterwards it must have raised no error, called no other host, and fit its screen."""
    screen, errors, urls = SCREENS[request.param], [], []
    page = browser.new_page(**screen)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: urls.append(request.url))
    yield Tab(page, server, request.param == "phone")
    width = page.evaluate("document.documentElement.scrollWidth")
    page.close()
    assert (errors, width) == ([], screen["viewport"]["width"])
    assert [url for url in urls if not url.startswith(server.url)] == []


def test_solve_a_typed_position(tab):
    tab.open("solve")
    tab.choose("H7")
    tab.choose("H7")
    tab.write("CAT")
    tab.page.fill("[name=rack]", "quiz")
    cgp = "15/15/15/15/15/15/7C7/7A7/7T7/15/15/15/15/15/15 IQUZ/ 0/0 0"
    best, rows = tab.server.ask("plays", cgp=cgp)["plays"][0], tab["choices"].locator("button")
    expect(rows.first).to_contain_text(f"{best['move']}{best['score']}")
    rows.first.tap() if tab.is_phone else rows.first.hover()
    tab.shows(".better", [each["tile"] for each in best["placements"]])
    tab.press(rows.first)
    tab.press(f"Strike out {best['word']}")
    expect(rows.first).not_to_contain_text(best["move"])
    tab.page.reload()
    tab.shows(".standing", "CAT")
    tab.press(f"Allow {best['word']} again")
    expect(rows.first).to_contain_text(best["move"])
    tab.press("Equity")
    expect(tab["choices"]).to_contain_text("Exchange")


def test_solve_by_keyboard_alone(tab):
    tab.open("solve")
    tab["board"].focus()
    for key in ["ArrowLeft", "ArrowLeft", "c", "Shift+A", "x", "Backspace", "t", "Enter", "s"]:
        tab.page.keyboard.press(key)
    expect(tab["choices"]).to_contain_text("8G CaTS")
    assert "/6CaT6/" in tab.page.url


def test_an_analysis_refines_the_list_until_it_is_stopped(tab):
    tab.open(f"solve?cgp={CGP}&rack=AEIOUDG")
    tab.press("Analyse")
    expect(tab["status"]).to_contain_text("Estimated on")
    expect(tab["choices"].locator("button").first).to_contain_text("%")
    tab.press("Stop")
    expect(tab["status"]).to_contain_text("Stopped.")
    expect(tab["analyse"]).to_have_text("Analyse")


def test_files_are_pasted_and_dropped(tab):
    tab.open("solve")
    tab.send("paste", CGP)
    tab.shows(".standing", "CAT")
    expect(tab.page.locator("[name=theirs]")).to_have_value("10")
    name = f"own{tab.is_phone}"
    tab.page.once("dialog", lambda dialog: dialog.accept(name))
    tab.send("drop", "cat\nscat\n", "my words.txt")
    expect(tab["status"]).to_have_text(f"6 plays, from the list {name}.")
    tab.send("drop", GCG, "game.gcg")
    tab.shows(".standing", "IATS")
    tab.page.select_option("[name=turn]", "turn 2")
    expect(tab.page.locator("[name=rack]")).to_have_value("DEILORS")
    tab.send("paste", "15/15/15 AB/ 0/0 0")
    expect(tab.page.get_by_role("alert")).to_contain_text("rows")


def test_follow_a_game(tab):
    tab.open("follow")
    tab.page.fill("[name=first]", "<b>Ada</b>")
    tab.press("Begin")
    tab.choose("G8")
    tab.write("CAT")
    expect(tab["status"]).to_have_text("8G CAT for 10")
    tab.press("Add move")
    expect(tab["heading"]).to_have_text("Player 2 to move")
    tab.page.fill("[name=move]", "8g cats")
    tab.page.fill("[name=note]", "<i>dull</i>")
    tab.press("Add move")
    expect(tab["scores"].locator("li")).to_have_text(["<b>Ada</b>10", "Player 26"])
    expect(tab["unseen"]).to_contain_text("82 in the bag")
    tab.press(tab["moves"].locator("button").first)
    expect(tab["scores"].locator("b")).to_have_text(["10", "0"])
    tab.page.fill("[name=move]", "8G HAT")
    tab.press("Correct")
    expect(tab["scores"].locator("b")).to_have_text(["12", "7"])
    tab.press("Withdrawn")
    tab.shows("", "HAT")
    with tab.page.expect_download() as download:
        tab.press(tab["export"])
    record = gcg.load(download.value.path())
    assert (record.final_scores, record.events[1].notes) == ((12, 0), ("<i>dull</i>",))


def test_follow_counts_the_typed_rack_and_keeps_every_note(tab):
    record = tab.server.ask("records")
    tab.server.ask(f"records/{record['id']}/moves", move="8G CAT", note="one")
    tab.open(f"follow?id={record['id']}")
    tab.page.fill("[name=note]", "two")
    tab.press("Add move")
    expect(tab["moves"].locator("abbr")).to_have_attribute("title", "one\ntwo")
    tab.page.fill("[name=rack]", "QZXJK??")
    expect(tab["unseen"]).to_contain_text("90 tiles unseen by Player 2")


def test_an_address_with_a_missing_list_keeps_its_position(tab):
    tab.open(f"solve?lexicon=gone&cgp={CGP}")
    expect(tab["notes"]).to_contain_text("No word list is named gone, so standard stands in")
    tab.shows("", "CAT")


def test_a_hidden_word_is_shown_on_request(tab):
    tab.open("guess?clues=slate+YY..Y+loser+Y.YY.+whelp+GYYY.")
    tab.press("Show")
    expect(tab["left"]).to_contain_text("Only one word fits")


def test_play_the_computer(tab):
    game = tab.server.ask("games", seed=1)
    assert game["rack"] == "AADENRW"
    tab.open(f"play?id={game['id']}")
    tab.choose("D8")
    tab.write("WANDER", "rack")
    expect(tab["status"]).to_have_text("8D WANDER for 28")
    tab.press("Play")
    moves = tab["moves"].locator("li")
    expect(moves).to_have_count(2)
    tab.press("Undo")
    expect(moves).to_have_count(0)
    tab.press("Shuffle")
    tab.press("Exchange")
    tab.press(tab["rack"].get_by_label("W"))
    tab.press("Swap 1")
    expect(moves.first).to_contain_text("-W")
    tab.press("Hint")
    tab.press(tab["hints"].locator("button").first)
    tab.press(tab["submit"])
    expect(moves).to_have_count(4)
    tab.press(tab.page.get_by_text("All games"))
    expect(tab["saved"].locator("a").first).to_have_attribute("href", f"#play?id={game['id']}")


def test_a_tile_is_dragged_and_a_stale_tab_catches_up(tab):
    game = tab.server.ask("games", seed=1)
    tab.open(f"play?id={game['id']}")
    for letter, square in ["W", "H8"], ["E", "I8"]:
        spot = tab.spot(square)
        tab["rack"].get_by_label(letter).hover()
        tab.page.mouse.down()
        tab.page.mouse.move(*spot, steps=3)
        tab.page.mouse.up()
    expect(tab["status"]).to_have_text("8H WE for 10")
    tab.server.ask(f"games/{game['id']}/moves", move="8D WANDER")
    tab.press("Play")
    expect(tab.page.get_by_role("alert")).to_contain_text("another tab")
    expect(tab["moves"].locator("li").first).to_contain_text("WANDER")


def test_a_new_game_with_challenges(tab):
    tab.open("play")
    tab.page.select_option("[name=challenge]", "five")
    tab.page.select_option("[name=opponent]", "greedy")
    tab.press("New game")
    expect(tab["challenge"]).to_be_disabled()
    tab.press("Pass")
    tab.press("Challenge")
    expect(tab["moves"].locator("li").last).to_contain_text("+5")


def test_review_a_game(tab):
    tab.open("review")
    tab.page.set_input_files("#file", {"name": "a", "mimeType": "", "buffer": GCG.encode()})
    mistakes = tab.page.locator(".report .seat0").first
    expect(mistakes.locator("h2")).to_have_text("Largest mistakes: <b>Ada</b>")
    expect(tab.page.get_by_role("img", name="Chance of winning")).to_be_visible()
    tab.press(mistakes.locator("a"))
    expect(tab.page.locator(".better .tile:visible")).to_have_count(7)
    expect(tab.page.locator(".note:visible").first).to_have_text("<img src=x> stays text")
    tab.press("Next")
    expect(tab.page).to_have_url(re.compile("turn=2$"))


def test_a_guess_is_typed_and_its_colours_are_tapped(tab):
    tab.open("guess")
    field = tab.page.get_by_label("Your guess", exact=True)
    field.fill("tares")
    tab.press("Add")
    tab.press("E, grey")
    tab.press("E, yellow")
    field.fill("indol 🟨⬛⬛⬛🟩")
    field.press("Enter")
    expect(tab["left"]).to_contain_text(re.compile("6 words left.*LIBEL66%PIXEL33%"))
    tab.press("Strike out LIBEL")
    expect(tab["left"]).to_contain_text("5 words left")
    tab.page.reload()
    tab.press(tab["next"].get_by_role("button", name=re.compile("^PIXEL")))
    expect(tab["left"]).to_contain_text("No word fits")
    for letter in "PIXE":
        tab.press(tab["grids"].locator("li").last.get_by_label(f"{letter}, grey"))
        tab.press(tab["grids"].locator("li").last.get_by_label(f"{letter}, yellow"))
    tab.press("Make it GGGGG")
    expect(tab["status"]).to_have_text("Solved in 3.")


def test_the_assistant_has_several_boards_and_other_games(tab):
    tab.open("guess?boards=4&clues=crane+GGGGG+G..Y.+.....+....Y+moist+.G...+.....+Y....")
    expect(tab["left"]).to_contain_text("Board 1: Solved: CRANE")
    expect(tab["grids"].locator("li")).to_have_count(7)
    tab.page.get_by_label("Game").select_option("mastermind")
    tab.page.get_by_label("Your guess", exact=True).fill("1123")
    tab.press("Add")
    tab.page.get_by_label("Black").select_option("1")
    tab.page.get_by_label("White").select_option("2")
    expect(tab["left"]).to_contain_text("84 codes left")
