"""Every `>>>` example in the README and the manual gives the output that it shows."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from solver._cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^ *```.*$", re.MULTILINE)
BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
PROMPT = re.compile(r"^ *>>> ", re.MULTILINE)
TRANSCRIPT = re.compile(r"^```console\n\$ tilewright ([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_COLOR", "1")


def run_examples(page):
    # Doctest would take a closing fence for expected output.
    text = FENCE.sub("", text_of(page))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples, out=report.append)
    assert result.attempted
    assert not result.failed, "".join(report)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PROMPT.search(text_of(page))], ids=lambda page: page.name
)
def test_python_examples(page):
    run_examples(page)


def test_the_move_generation_picture_is_what_its_page_draws():
    """To renew the picture, run the page's first example in docs/."""
    run_examples(ROOT / "docs" / "move-generation.md")
    assert text_of(Path("move-generation.svg")) == text_of(ROOT / "docs" / "move-generation.svg")


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        pytest.param(command, shown, id=f"{page.name}-{number}")
        for page in PAGES
        for number, (command, shown) in enumerate(TRANSCRIPT.findall(text_of(page)), 1)
    ],
)
def test_console_examples(command, shown, capsys):
    """A `console` block is one command and what it prints on standard output."""
    main(shlex.split(command))
    printed = capsys.readouterr().out
    assert doctest.OutputChecker().check_output(shown, printed, FLAGS), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def headings_of(page):
    """The names that links can give after a `#`."""
    titles = re.findall(r"^#+ (.+)$", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    links = re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", text_of(page))
    lost = [
        f"{file}#{heading}"
        for file, heading in links
        if heading not in headings_of(page.parent / (file or page.name))
    ]
    assert lost == []
