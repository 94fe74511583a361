import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from frontdesk_language.retrieval import LEARNED_WORDINGS, MAX_ANSWER_PASSAGES, Index, passages
from frontdesk_language.retrieval_words import terms
from tests.knowledge.samples import NAMES, NEAR, sample_faq


def index_of(embedder, articles):
    texts = [passages(article["title"], article["answer"], article.get("wordings", [])) for article in articles]
    return Index(texts, embedder, [embedder.embed(own.texts) for own in texts if embedder])


def searcher(embedder, articles):
    index = index_of(embedder, articles)
    return lambda query: [articles[match.article]["answer"] for match in index.search(query)]


def test_most_questions_find_their_article_and_most_others_find_none(embedder):
    right, silent = [], []
    for articles, questions in map(sample_faq, NAMES):
        search = searcher(embedder, articles)
        right += [search(question)[:1] == [answer] for question, answer in questions if answer]
        silent += [not search(question) for question, answer in questions if not answer]
    assert sum(right) / len(right) >= 0.8
    assert sum(silent) / len(silent) >= 0.78


def test_sure_articles_are_right(embedder):
    right, answerable = [], 0
    for articles, questions in map(sample_faq, NAMES + NEAR):
        index = index_of(embedder, articles)
        for question, answer in questions:
            right += [articles[match.article]["answer"] == answer for match in index.search(question) if match.sure]
            answerable += bool(answer)
    assert sum(right) / len(right) >= 0.95
    assert sum(right) / answerable >= 0.5


@pytest.mark.parametrize("by_meaning", [True, False])
def test_a_title_is_sure_of_its_own_article_though_another_quotes_it(request, by_meaning):
    quoting = {"title": "Help", "answer": "Is there parking? Ask us.", "wordings": ["Do gift cards expire"]}
    articles = [quoting, *sample_faq("studio")[0]]
    index = index_of(request.getfixturevalue("embedder") if by_meaning else None, articles)
    for place, article in enumerate(articles):
        assert [match.article for match in index.search(article["title"].upper()) if match.sure] == [place]


@pytest.mark.parametrize("wordings", [0, LEARNED_WORDINGS], ids=["learned", "plain"])
@pytest.mark.parametrize(
    ("question", "sure"),
    [
        ("Is there parking?", True),
        ("is the parking free", True),
        ("do you have ev charging in the garage", False),
        ("how do i get there by bus", False),
    ],
)
def test_a_near_miss_is_not_sure_however_many_wordings_there_are(embedder, demo_articles, wordings, question, sure):
    openings = ["Hello.", "Quick question:", "Hi there,", "Sorry,", "One more thing:"][:wordings]
    enough = [*demo_articles, *sample_faq("vet")[0][:6]]
    articles = [{**each, "wordings": [f"{start} {each['title']}" for start in openings]} for each in enough]
    assert any(match.sure for match in index_of(embedder, articles).search(question)) == sure


def test_by_words_alone_an_article_is_sure_only_if_it_holds_every_word():
    index = index_of(None, sample_faq("studio")[0])
    assert index.search("is the garage free")[0].sure
    assert not index.search("is the parking garage guarded")[0].sure


@pytest.mark.parametrize("by_meaning", [True, False])
def test_a_part_number_is_found_among_many_articles_alike(request, by_meaning):
    articles = [{"title": f"How do I descale the KX{n} kettle?", "answer": f"Leaflet-{n}"} for n in range(4100, 4250)]
    search = searcher(request.getfixturevalue("embedder") if by_meaning else None, articles)
    assert search("limescale in my kx4217")[0] == "Leaflet-4217"


def test_a_fact_at_the_end_of_a_long_answer_is_found(embedder):
    rules = " ".join(f"Rule {number} applies." for number in range(100))
    answer = f"{rules} Smoking is allowed only on the terrace."
    assert len(passages("House rules", answer, []).texts) <= MAX_ANSWER_PASSAGES + 2
    articles = [{"title": "House rules", "answer": answer}, *sample_faq("studio")[0]]
    assert searcher(embedder, articles)("where can I smoke")[0] == answer


def test_one_article_does_not_answer_everything(embedder):
    search = searcher(embedder, sample_faq("studio")[0][:1])
    assert search("where do I park")
    assert not search("do you cut hair")


@pytest.mark.parametrize("question", ["Do you take insurance?", "can I bring my dog", "any discount for students?"])
def test_a_tiny_faq_does_not_stretch_to_a_question_that_only_sounds_alike(embedder, demo_articles, question):
    assert searcher(embedder, demo_articles)(question) == []


def test_forms_of_a_word_meet():
    assert terms("Refunds cancelled shipping Cafés deliveries") == terms("refunded cancel ship cafe delivery")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(min_size=1), min_size=1, max_size=8), st.text())
def test_any_text_gives_ordered_scores_in_range(titles, query):
    index = Index([passages(title, title, []) for title in titles])
    for asked in (query, titles[0]):
        scores = [match.score for match in index.search(asked)]
        assert scores == sorted(scores, reverse=True)
        assert all(0 < score <= 1 for score in scores)
