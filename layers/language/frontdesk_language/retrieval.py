"""Ranks articles for a question, by meaning and by words.

The question is rebuilt as a weighted sum of its nearest passages (ridge regression), and an article scores the weights
of its own passages. So what all articles share, such as the name of the shop's product, counts for none of them, and
several wordings that each match in part add up. Nothing is trained on a FAQ: an edit takes effect at once.
"""

import math
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from frontdesk_language.embedding import Embedder
from frontdesk_language.retrieval_certainty import TIE, Signs, Tokens, is_sure, read_signs, read_tokens
from frontdesk_language.retrieval_words import terms, words

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

WORD_SHARE = 0.2
"""How much of two texts' likeness comes from their spelling; the rest comes from their meaning."""
PENALTY = 0.35
FLOORS = (0.18, 0.225)
"""The range of the least score that counts as a fit."""
FLOORS_BY_WORDS = (0.12, 0.16)
MANY_WORDINGS = 10
FEW_ARTICLES, ENOUGH_ARTICLES = 6, 10
RUNNER_UP_SHARE = 0.6
SURE_FLOOR = 1.25
"""How many times the floor an article must score to be sure."""
EXCERPT_PASSAGES = 3
CLOSE_MATCH_POWER = 5
PART_NUMBER = re.compile(r"[a-z]+\d{3}\w*")
PART_NUMBER_BONUS = 0.1
"""For the one article that holds a part number, which says little to a model of meaning."""
SHORTLIST = 48
NEIGHBOURS = 96
SPELLING_DIMENSIONS = 2048
MAX_ANSWER_PASSAGES = 64
MAX_QUERY_CHARACTERS = 2000
EMPTY_PHRASES = """
do you have it | do you do that | do you offer this | do you sell it | is there one | can I do that
| can I get one | can I bring it | how do I do it | what is it | what is your policy | do you take it | I want it
| I need something | I have a problem | I have a question | can you help me | hello | ok | thank you
| yes | no | tell me about it | is that allowed | please give me | why | nothing
"""
"""Ways of asking, with nothing asked. Likeness that these explain is discounted, as stop words are among words."""


@dataclass(frozen=True)
class Match:
    article: int
    """The article's place in the index."""
    score: float
    sure: bool
    """Whether it answers this very question, rather than being related to it."""
    signs: Signs | None = None
    """What the model saw, if it was asked whether the article is sure."""


@dataclass(frozen=True)
class Passages:
    """The texts by which an article is found. Stored vectors follow their order."""

    texts: list[str]
    questions: int
    """How many of them are the title and wordings. The rest come from the answer."""


def passages(title: str, answer: str, wordings: Sequence[str]) -> Passages:
    questions = [title, *wordings]
    sentences = [part for part in re.split(r"(?<=[.!?])\s+|\n+", answer) if len(part.split()) > 2]
    if not sentences:
        return Passages(questions, len(questions))
    step = math.ceil(len(sentences) / MAX_ANSWER_PASSAGES)
    parts = [" ".join(sentences[start : start + step]) for start in range(0, len(sentences), step)]
    return Passages([*questions, f"{title} {answer}", *parts], len(questions))


class Index:
    """Read-only once built, so threads may share it."""

    def __init__(
        self, articles: Sequence[Passages], embedder: Embedder | None = None, vectors: Sequence[Vectors] = ()
    ) -> None:
        """Takes each article's passages and, to search by meaning too, the vectors that `embedder` made of them."""
        self._sizes = np.array([len(article.texts) for article in articles], dtype=np.intp)
        # Without a larger penalty an article would win by its number of wordings. A long answer needs none, since
        # its sentences each say something else.
        self._penalties = PENALTY * np.sqrt([min(len(article.texts), article.questions + 3) for article in articles])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._owners = np.repeat(np.arange(len(articles)), self._sizes)
        texts = [text for article in articles for text in article.texts]
        self._terms = [frozenset(terms(text)) for text in texts]
        self._articles = articles
        self._verbatim = _verbatim(articles)
        rows_with: dict[str, list[int]] = defaultdict(list)
        for row, found in enumerate(self._terms):
            for term in found:
                rows_with[term].append(row)
        owners = self._owners.tolist()
        self._rows_with = {term: np.array(rows) for term, rows in rows_with.items()}
        self._articles_with = {term: len({owners[row] for row in rows}) for term, rows in rows_with.items()}
        self._lengths = np.array([math.hypot(*map(self._rarity, found)) or 1 for found in self._terms])
        self._embedder = embedder if vectors else None
        self._floor = _floor(articles, FLOORS if self._embedder else FLOORS_BY_WORDS)
        if vectors:
            self._vectors = _unit(np.concatenate(vectors))
            self._centres = _unit(np.add.reduceat(self._vectors, self._starts))

    @property
    def by_meaning(self) -> bool:
        return self._embedder is not None

    def search(self, query: str) -> list[Match]:
        """The articles that fit, best first. Runners-up are given only when they come close, and are never sure."""
        query = query[:MAX_QUERY_CHARACTERS]
        if not words(query) or not self._terms:
            return []
        tokens = read_tokens(self._embedder, query) if self._embedder else None
        scores = self._scores(query, tokens.whole if tokens else None)
        ranked = sorted(scores, key=lambda article: (-scores[article], article))
        if not ranked or scores[ranked[0]] < self._floor:
            return []
        best, *others = ranked
        top = scores[best]
        rivalled = max(scores[others[0]], 0) / top if others else 0
        signs = None
        if top == 1 or top < SURE_FLOOR * self._floor:
            sure = top == 1
        elif self._embedder and tokens:
            signs = read_signs(self._embedder, tokens, self._excerpt(best, tokens), rivalled)
            sure = is_sure(signs)
        else:
            sure = rivalled < TIE and self._holds_every_term(best, query)
        floor = max(self._floor, RUNNER_UP_SHARE * top)
        runners_up = [Match(article, scores[article], sure=False) for article in others if scores[article] >= floor]
        return [Match(best, top, sure, signs), *runners_up]

    def _excerpt(self, article: int, asked: Tokens) -> list[str]:
        """The nearest wording and the nearest other passages, so that a long article costs no more to check."""
        own, start = self._articles[article], self._starts[article]
        nearest = np.argsort(-np.vecdot(self._vectors[start : start + len(own.texts)], asked.whole)).tolist()
        wording = next(row for row in nearest if row < own.questions)
        # The passage after the wordings is the whole article, which would only repeat the others.
        more = [row for row in nearest if row not in (wording, own.questions)][:EXCERPT_PASSAGES]
        return [own.texts[row] for row in (wording, *more)]

    def _holds_every_term(self, article: int, query: str) -> bool:
        start = self._starts[article]
        return not set(terms(query)).difference(*self._terms[start : start + self._sizes[article]])

    def _scores(self, query: str, vector: Vectors | None) -> dict[int, float]:
        """A score for each article that was near enough to be weighed. Only an article's very words score 1."""
        plain, asked = " ".join(words(query)), frozenset(terms(query))
        rows = self._neighbours(asked, vector)
        spellings = self._spellings([asked, *(self._terms[row] for row in rows)])
        likeness = _products(spellings, spellings)
        if self._embedder and vector is not None:
            meanings = np.vstack([vector, self._vectors[rows]])
            manner = _products(meanings, _manners(self._embedder))
            in_meaning = _products(meanings, meanings) - _products(manner, manner)
            likeness = WORD_SHARE * likeness + (1 - WORD_SHARE) * in_meaning
        owners, to_query = self._owners[rows], likeness[0, 1:]
        weights = np.linalg.solve(likeness[1:, 1:] + np.diag(self._penalties[owners]), to_query)
        scores: dict[int, float] = defaultdict(float)
        for owner, weight in zip(owners.tolist(), weights.tolist(), strict=True):
            scores[owner] += weight
        for term in asked:
            if self._articles_with.get(term) == 1 and PART_NUMBER.fullmatch(term):
                scores[int(self._owners[self._rows_with[term][0]])] += PART_NUMBER_BONUS
        # Articles that are much alike split the weight between them, so a close match also counts by itself.
        for owner, near in zip(owners.tolist(), to_query.tolist(), strict=True):
            scores[owner] = min(max(scores[owner], near**CLOSE_MATCH_POWER), 0.99)
        if plain in self._verbatim:
            scores[self._verbatim[plain]] = 1.0
        return dict(scores)

    def _neighbours(self, asked: frozenset[str], vector: Vectors | None) -> Rows:
        """The passages worth weighing. Only those of shortlisted articles are compared by meaning."""
        overlap = np.zeros(len(self._terms))
        for term in asked & self._rows_with.keys():
            overlap[self._rows_with[term]] += self._rarity(term) ** 2
        overlap /= self._lengths * (math.hypot(*map(self._rarity, asked)) or 1)
        shared = np.flatnonzero(overlap > 0)
        rows = shared[_largest(overlap[shared], NEIGHBOURS)]
        if vector is None:
            # A small FAQ is weighed whole, so that a misspelt word is still found.
            return np.arange(len(overlap)) if len(overlap) <= NEIGHBOURS else rows
        shortlist = _largest(np.vecdot(self._centres, vector), SHORTLIST)
        spans = zip(self._starts[shortlist].tolist(), self._sizes[shortlist].tolist(), strict=True)
        rows = np.unique(np.concatenate([rows, *(np.arange(start, start + size) for start, size in spans)]))
        nearness = WORD_SHARE * overlap[rows] + (1 - WORD_SHARE) * np.vecdot(self._vectors[rows], vector)
        return rows[_largest(nearness, NEIGHBOURS)]

    def _spellings(self, texts: Sequence[frozenset[str]]) -> Vectors:
        spellings = np.zeros((len(texts), SPELLING_DIMENSIONS), dtype=np.float32)
        for spelling, found in zip(spellings, texts, strict=True):
            for term in sorted(found):
                places, values = _spelling(term)
                spelling[places] += self._rarity(term) * values
        return _unit(spellings)

    def _rarity(self, term: str) -> float:
        return math.log(1 + len(self._sizes) / self._articles_with.get(term, 1))


def _verbatim(articles: Sequence[Passages]) -> dict[str, int]:
    """The article that each text belongs to. A title goes before another's wording, and that before an answer."""
    claims = sorted(
        (row > 0, row >= own.questions, place, text)
        for place, own in enumerate(articles)
        for row, text in enumerate(own.texts)
    )
    return {" ".join(words(text)): place for _, _, place, text in reversed(claims)}


def _floor(articles: Sequence[Passages], floors: tuple[float, float]) -> float:
    """A question that fits nothing scores more when articles have many wordings, or few rivals to share with."""
    wordings = sum(math.log(article.questions, MANY_WORDINGS) for article in articles) / (len(articles) or 1)
    fewness = (ENOUGH_ARTICLES - len(articles)) / (ENOUGH_ARTICLES - FEW_ARTICLES)
    return float(np.interp(max(wordings, fewness), (0, 1), floors))


@cache
def _manners(embedder: Embedder) -> Vectors:
    """Directions that hold the part of a vector which the empty phrases explain, again by ridge regression."""
    phrases = embedder.embed([phrase.strip() for phrase in EMPTY_PHRASES.split("|")])
    root = np.linalg.cholesky(_products(phrases, phrases) + np.eye(len(phrases)))
    return np.linalg.solve(root, phrases).astype(np.float32)


@lru_cache(maxsize=20_000)
def _spelling(term: str) -> tuple[Rows, Vectors]:
    """A word as its hashed runs of three and four letters, most of which a typo leaves as they were."""
    marked = f"<{term[:40]}>"
    runs = {marked, *(marked[start : start + n] for n in (3, 4) for start in range(len(marked) - n + 1))}
    hashes = np.array(sorted(zlib.crc32(run.encode()) for run in runs), dtype=np.int64)
    signs = np.where(hashes >> 20 & 1, 1, -1).astype(np.float32)
    return (hashes % SPELLING_DIMENSIONS).astype(np.intp), signs / np.float32(math.sqrt(len(runs)))


def _products(left: Vectors, right: Vectors) -> Vectors:
    """`left @ right.T` on one thread. For `@`, BLAS waits on other cores, which takes far longer when they are busy."""
    products: Vectors = np.vecdot(left[:, None], right)
    return products


def _largest(values: NDArray[np.floating], count: int) -> Rows:
    return np.arange(len(values)) if len(values) <= count else np.argpartition(-values, count)[:count]


def _unit(vectors: Vectors) -> Vectors:
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    unit: Vectors = vectors / np.maximum(lengths, np.float32(1e-9))
    return unit
