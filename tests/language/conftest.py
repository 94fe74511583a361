import pytest

from frontdesk_language.embedded.reader import EmbeddedReader
from frontdesk_language.embedding import find_embedder


@pytest.fixture(scope="session")
def with_minilm():
    embedder = find_embedder()
    if embedder is None:
        pytest.skip("MiniLM is not installed: run `frontdesk fetch-model`")
    return EmbeddedReader(embedder)


@pytest.fixture(scope="session", params=["with MiniLM", "by words alone"])
def reader(request):
    return request.getfixturevalue("with_minilm") if request.param == "with MiniLM" else EmbeddedReader(None)
