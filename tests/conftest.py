import os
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


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("TILEWRIGHT_TEST_DATA")
    if not folder:
        pytest.skip("TILEWRIGHT_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@pytest.fixture(scope="session")
def enable(data):
    return lexicon.load(data / "words" / "enable1.txt")
