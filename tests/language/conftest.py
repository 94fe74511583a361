import pytest

from frontdesk_language.embedded.reader import EmbeddedReader
from frontdesk_language.embedding import find_embedder


@pytest.fixture(scope="session")
def reader():
    """Plain MiniLM only matches services and a trade's own emergencies by meaning, so most tests hold without it."""
    return EmbeddedReader(find_embedder())
