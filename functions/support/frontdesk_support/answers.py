"""Answers from the FAQ, always with their source. An article that is only related is never passed off as one."""

from frontdesk_core.agents.messages import Job, Outcome
from frontdesk_core.agents.specialist import Work
from frontdesk_core.allowance import Allowance
from frontdesk_core.chat import Citation
from frontdesk_core.errors import Refusal
from frontdesk_core.found_articles import FoundArticle, as_related
from frontdesk_core.phrasing import excerpt
from frontdesk_core.records import Done, Page
from frontdesk_core.replies import Text, paragraphs, say, sentences
from frontdesk_language.llm.answering import Answer, Answerer
from frontdesk_language.llm.settings import LlmSettings

_QUERY_LENGTH = 500


class Answers:
    def __init__(self, llm: LlmSettings, allowance: Allowance) -> None:
        self._answerer = Answerer(llm) if llm.enabled else None
        self._allowance = allowance

    async def answer(self, work: Work, job: Job) -> Outcome:
        """Also tried for a message that was not understood, since it may be a question after all."""
        question = excerpt(job.command.text, _QUERY_LENGTH)
        if not question:
            return Outcome(understood=False)
        articles = (await work.use(Page[FoundArticle], "search_knowledge", query=question)).items
        best, written = next(iter(articles), None), await self._written(question, articles)
        if written.text:
            outcome = _answered(work, written.text, written.titles)
        elif best and best.sure:
            outcome = _answered(work, best.answer, [best.title])
        elif job.command.name != "unknown":
            outcome = await _not_known(work, job, question, [] if written.declined else articles[:1])
        elif best and not written.declined:
            guess = say("support.guess", title=best.title, answer=best.answer)
            outcome = Outcome(text=guess, citations=[Citation(title=best.title)])
        else:
            outcome = Outcome(understood=False)
        return outcome.model_copy(update={"tokens": written.tokens})

    async def _written(self, question: str, articles: list[FoundArticle]) -> Answer:
        if not (articles and self._answerer and await self._allowance.remains()):
            return Answer()
        written = await self._answerer.answer(question, [(each.title, each.answer) for each in articles])
        await self._allowance.spend(written.tokens)
        return written


def _answered(work: Work, text: str, titles: list[str]) -> Outcome:
    # A helpdesk shows only the text.
    source = say("support.source", titles="; ".join(titles)) if work.caller.channel != "web" else ""
    return Outcome(text=paragraphs(text, source), citations=[Citation(title=title) for title in titles])


async def _not_known(work: Work, job: Job, question: str, related: list[FoundArticle]) -> Outcome:
    text: Text = say("support.not_sure") if related else say("support.no_answer")
    if not work.caller.is_staff:
        phone = work.business.phone
        text = sentences(text, await _noted(work, job, question), say("support.call_us", phone=phone) if phone else "")
    if not related:
        return Outcome(text=text, offer_person=not work.caller.is_staff)
    shown, citations = as_related(related)
    return Outcome(text=paragraphs(shown, text), citations=citations)


async def _noted(work: Work, job: Job, question: str) -> Text:
    try:
        await work.use(Done, "record_unanswered", question=question, request_id=job.request_id)
    except Refusal:
        return ""
    return say("support.question_noted")
