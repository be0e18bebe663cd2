import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import lexicon

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """Keep the tests away from the user's own cache and word lists."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("TILEWRIGHT_DATA", str(tmp_path_factory.mktemp("data")))
        patch.delenv("TILEWRIGHT_LEXICON", raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_word_lists(monkeypatch, tmp_path_factory):
    """A list that one test adds or amends must not reach the next."""
    monkeypatch.setenv("TILEWRIGHT_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture
def ctrl_c():
    """Let SIGINT interrupt, as at a terminal. A shell has its background jobs ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("TILEWRIGHT_TEST_DATA")
    if not folder:
        pytest.skip("TILEWRIGHT_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session")
def enable(data):
    return lexicon.load(data / "words" / "enable1.txt")
