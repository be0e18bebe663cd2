import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright's event loop would be in the way of Dask's."""
    with sync_playwright() as playwright:
        names = "chromium", "chromium-browser", playwright.chromium.executable_path
        if not (chromium := next(filter(None, map(shutil.which, names)), None)):
            give_up = pytest.fail if os.environ.get("TILEWRIGHT_TEST_BROWSER") else pytest.skip
            give_up("the pages need Chromium: install it, or run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()
