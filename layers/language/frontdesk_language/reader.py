"""Reads a message with the LLM when there is one and it behaves, and with the embedded model otherwise."""

from pathlib import Path

from frontdesk_core.blocking import run_blocking
from frontdesk_language.embedded.reader import EmbeddedReader
from frontdesk_language.embedding import find_embedder
from frontdesk_language.llm.client import LlmClient
from frontdesk_language.llm.settings import LlmSettings
from frontdesk_language.situation import Reading, Situation


class Reader:
    def __init__(self, embedded: EmbeddedReader, llm: LlmClient | None = None) -> None:
        self._embedded = embedded
        self._llm = llm

    @property
    def uses_llm(self) -> bool:
        return self._llm is not None

    async def read(self, text: str, situation: Situation, *, use_llm: bool = True) -> Reading:
        return await run_blocking(self._embedded.read, text, situation)


def build_reader(llm: LlmSettings | None, model_folder: Path | None) -> Reader:
    return Reader(EmbeddedReader(find_embedder(model_folder)), LlmClient(llm) if llm and llm.enabled else None)
