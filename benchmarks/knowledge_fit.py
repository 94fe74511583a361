"""Fits the weights that decide whether an article is sure, and scores them on each FAQ with that FAQ left out.

python -m benchmarks.knowledge_fit
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from frontdesk_language.embedding import Embedder, find_embedder
from frontdesk_language.retrieval import Index, passages
from frontdesk_language.retrieval_certainty import Signs, is_sure
from tests.knowledge.samples import MODEL_FOLDER, NAMES, NEAR, sample_faq

Example = tuple[Signs, bool]

PENALTY = 0.05


def examples(embedder: Embedder, name: str) -> Iterator[Example]:
    articles, questions = sample_faq(name)
    texts = [passages(each["title"], each["answer"], each.get("wordings", [])) for each in articles]
    index = Index(texts, embedder, [embedder.embed(own.texts) for own in texts])
    for question, answer in questions:
        for match in index.search(question):
            if match.signs:
                yield match.signs, articles[match.article]["answer"] == answer


def fit(seen: Sequence[Example]) -> Signs:
    """Logistic regression by Newton's method. The intercept is dropped, since a threshold takes its place."""
    inputs, right = np.array([(*signs, 1) for signs, _ in seen]), np.array([right for _, right in seen])
    weights, penalty = np.zeros(inputs.shape[1]), np.diag([PENALTY] * len(Signs._fields) + [0])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, inputs.T @ (chance - right) + penalty @ weights)
    return Signs(*weights[:-1].round(1).tolist())


def main() -> None:
    embedder = find_embedder(MODEL_FOLDER) or sys.exit("Run frontdesk fetch-model first.")
    faqs = {name: list(examples(embedder, name)) for name in NAMES + NEAR}
    print(fit([each for own in faqs.values() for each in own]))
    sure = []
    for name, own in faqs.items():
        weights = fit([each for other in faqs if other != name for each in faqs[other]])
        sure += [right for signs, right in own if is_sure(signs, weights)]
    print(f"each FAQ left out: {sum(sure)} of {len(sure)} sure articles are right")


if __name__ == "__main__":
    main()
