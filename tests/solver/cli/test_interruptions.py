"""Closed streams and an early Ctrl-C give one line, or silence."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")
# Ctrl-C arrives just as the named module is first imported.
INTERRUPTED = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have set it to be ignored.
module = sys.argv.pop(1)
def hook(event, arguments):
    if event == "import" and arguments[0] == module:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(hook)
runpy.run_module("solver", run_name="__main__")
"""


def shell(line, folder):
    command = ["sh", "-c", f'"$0" -m solver {line}', sys.executable]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "line", ["play", "guess play", "best --rack A --board -", "words info --lexicon -"]
)
def test_closed_input_gets_one_line(line, tmp_path):
    done = shell(f"{line} <&-", tmp_path)
    assert (done.returncode, done.stderr.count("\n"), "closed" in done.stderr) == (2, 1, True)


@pytest.mark.parametrize("line", ["match --games 2", "play --json", "guess tree --game mastermind"])
def test_closed_outputs_change_nothing_else(line, tmp_path):
    done = shell(f"{line} </dev/null 2>&-", tmp_path)
    assert (done.returncode, bool(done.stdout)) == (0, True)
    done = shell(f"{line} </dev/null >&-", tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


@pytest.mark.parametrize(
    "module", ["click", "lexicon._graph.spelling", "solver._model.rules", "rich.console"]
)
def test_ctrl_c_while_loading_is_silent(module):
    command = [sys.executable, "-c", INTERRUPTED, module, "best", "--rack", "AT"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.strip()) == (130, "")
