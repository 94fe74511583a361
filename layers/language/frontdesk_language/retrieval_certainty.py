"""Whether an article answers a question, or is only on the same subject.

One vector for a whole sentence cannot tell: "how deep is the pool" lies close to "do you have a pool". So the two are
compared token by token, in context, where the word that the article lacks stands out.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from frontdesk_language.embedding import Embedder
from frontdesk_language.retrieval_words import STOP_WORDS


class Signs(NamedTuple):
    covered: float
    """How well the article matches the question's worst-matched token."""
    lopsided: float
    """How far the wording's worst-matched token falls below its mean: high when all agrees but one word."""
    alike: float
    """The likeness of the question and the excerpt, each as a whole."""
    rivalled: float
    """The next article's score, as a share of this one's."""


class Tokens(NamedTuple):
    ids: list[int]
    vectors: NDArray[np.float32]
    """A unit vector for each token."""
    whole: NDArray[np.float32]
    """What `Embedder.embed` gives for the text."""


WEIGHTS = Signs(covered=5.9, lopsided=-11.1, alike=5.8, rivalled=-2.4)
"""A logistic regression: `python -m benchmarks.knowledge_fit` fits it."""
SURE = 1.8
LEAST_COVERED = 0.25
"""Below this, the question names something that the article does not, however alike the rest is."""
TIE = 0.9
"""With a rival this close, the question does not say which of the two it means."""


def is_sure(signs: Signs, weights: Sequence[float] = WEIGHTS) -> bool:
    return signs.covered >= LEAST_COVERED and signs.rivalled < TIE and float(np.dot(weights, signs)) >= SURE


def read_tokens(embedder: Embedder, text: str) -> Tokens:
    ids, vectors = embedder.token_vectors(text)
    whole = vectors.mean(axis=0)
    # The start and end marks match in any two texts. They stay only where there is nothing else.
    inner = slice(1, -1) if len(ids) > 2 else slice(None)
    units = vectors[inner] / np.linalg.norm(vectors[inner], axis=1, keepdims=True)
    return Tokens(ids[inner], units, whole / np.linalg.norm(whole))


def read_signs(embedder: Embedder, asked: Tokens, excerpt: Sequence[str], rivalled: float) -> Signs:
    """`excerpt` is the article's nearest wording, and then a few more of its passages."""
    wording, told = read_tokens(embedder, excerpt[0]), read_tokens(embedder, " ".join(excerpt))
    found = np.vecdot(asked.vectors[:, None], np.vstack([wording.vectors, told.vectors])).max(axis=1)
    echoed = np.vecdot(wording.vectors[:, None], asked.vectors).max(axis=1)
    marks, fillers = _ignored(embedder)
    # Stop words count half: "when" and "where" ask different things, but "please" asks nothing.
    covered = (_least(found, asked.ids, marks) + _least(found, asked.ids, fillers)) / 2
    return Signs(covered, float(echoed.mean() - echoed.min()), float(asked.whole @ told.whole), rivalled)


def _least(matches: NDArray[np.float32], ids: list[int], ignored: frozenset[int]) -> float:
    counted = [match for match, token in zip(matches.tolist(), ids, strict=True) if token not in ignored]
    return float(min(counted, default=matches.min()))


@cache
def _ignored(embedder: Embedder) -> tuple[frozenset[int], frozenset[int]]:
    """The token ids of punctuation, and of punctuation and stop words."""
    marks = frozenset(embedder.token_ids("? ! . , ; : ' \u2019 \" - ( )"))
    whole_words = (ids[1] for ids in map(embedder.token_ids, STOP_WORDS) if len(ids) == 3)
    return marks, marks.union(whole_words)
