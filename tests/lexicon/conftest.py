import pytest

import lexicon


@pytest.fixture(
    scope="session",
    params=[lexicon.Dawg, lexicon.Marisa, lexicon.WordSet],
    ids=lambda b: b.__name__,
)
def backend(request):
    return request.param
