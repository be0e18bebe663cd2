import sys
from types import SimpleNamespace

import pytest

from solver._cli.shared import progress
from solver._cli.shared.progress import progress_line, status_line

ERASE_LINE = "\x1b[2K"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setenv("TERM", "xterm")
    return clock


@pytest.fixture
def no_rich(monkeypatch):
    monkeypatch.setitem(sys.modules, "rich.progress", None)


@pytest.mark.parametrize("is_dumb_terminal", [False, True])
def test_a_log_gets_a_plain_line_now_and_then(
    clock, no_rich, capsys, monkeypatch, is_dumb_terminal
):
    monkeypatch.setenv("FORCE_COLOR", "1")
    if is_dumb_terminal:
        monkeypatch.setattr("sys.stderr.isatty", lambda: True)
        monkeypatch.setenv("TERM", "dumb")
    with progress_line(25, "games") as show:
        for clock.now in range(26):
            show(clock.now)
    lines = "10 of 25 games (40%), 0:00:15 left\n20 of 25 games (80%), 0:00:05 left\n"
    assert capsys.readouterr() == ("", lines)


def test_earlier_work_says_nothing_of_the_speed(clock, capsys):
    with progress_line(100, "games", may_resume=True) as show:
        show(80)
        clock.now = 60
        show(90)
    assert capsys.readouterr().err == "90 of 100 games (90%), 0:01:00 left\n"


def test_short_work_shows_nothing(clock, no_rich, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with progress_line(2, "games") as show:
        show(1)
    assert capsys.readouterr() == ("", "")


def test_a_terminal_gets_plain_text_that_is_wiped_even_on_ctrl_c(clock, capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with pytest.raises(KeyboardInterrupt), status_line() as show:
        clock.now = 1
        show("[/bold] {x} :smile:")
        print("result")
        raise KeyboardInterrupt
    out, err = capsys.readouterr()
    assert out == "result\n"
    assert "[/bold] {x} :smile:" in err
    assert err.endswith(ERASE_LINE)
