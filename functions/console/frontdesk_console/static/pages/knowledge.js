// The articles that the assistant answers from, and the questions that none of them answered.

import { Problem, read, readAll, write } from "../api.js";
import { fill, h, href, icon } from "../dom.js";
import { ago } from "../time.js";
import { badge, button, card, empty, field, formDialog, input, lines, loaded, none, pageHead, pagedList, searchBox, select, toast } from "../ui.js";
import { counted } from "../words.js";

const PAGE = 50;
const LONGEST_WORDING = 500;
const oneLine = (text) => text.replace(/\s+/g, " ").trim().slice(0, LONGEST_WORDING);

function confirmDelete(article, closeEditor, changed) {
  formDialog("Delete this article?", h("p", "The assistant will no longer answer from “", article.title, "”."), {
    submit: "Delete",
    kind: "danger",
    back: "Keep it",
    async action() {
      await write("delete_article", { article_id: article.id });
      toast("Article deleted.");
      closeEditor();
      changed();
    },
  });
}

function editArticle(article, changed, question) {
  const fields = [
    field("Question", input("title", article.title, { required: true, maxlength: LONGEST_WORDING }), question && "Take out anything personal: customers see this as the answer's source."),
    field("Answer", h("textarea", { name: "answer", value: article.answer ?? "", rows: 6, required: true, maxlength: 8000 })),
    field("Other ways to ask", h("textarea", { name: "wordings", value: article.wordings?.join("\n") ?? "", rows: 3 }), "One a line. They help the assistant find this article."),
  ];
  const remove = (close) => article.id && !question && button("Delete", () => confirmDelete(article, close, changed), "risky.apart");
  formDialog(article.id ? "Edit article" : "New article", fields, {
    submit: "Save",
    extra: remove,
    async action({ title, answer, wordings }) {
      const others = wordings.split("\n").map((line) => line.trim()).filter(Boolean);
      await write("save_article", { title, answer, wordings: others, article_id: article.id, resolves: question?.id });
      toast("Saved. The assistant uses it from now on.");
      changed();
    },
  });
}

async function attach(question, articles, changed) {
  const all = await articles;
  if (!all.length) throw new Problem("There are no articles yet.");
  const choice = select("id", all.toSorted((a, b) => a.title.localeCompare(b.title)).map((each) => [each.id, each.title]));
  formDialog("Which article answers it?", [h("p.written", question.question), field("Article", choice)], {
    submit: "Continue",
    action({ id }) {
      const article = all.find((each) => each.id === id);
      // After this dialog has closed, so that focus ends up in the next.
      setTimeout(() => editArticle({ ...article, wordings: [...article.wordings, oneLine(question.question)] }, changed, question));
    },
  });
}

export function show() {
  let articles;
  let sought = "";
  const fetchArticles = async () => (articles ??= await readAll("list_articles"));

  function changed() {
    articles = null;
    list.reload();
    questions.reload();
  }

  function questionRow(question) {
    const { conversation_id: id } = question;
    const dismiss = () => write("dismiss_unanswered", { question_id: question.id }).then(() => questions.reload());
    return h(
      "div.row.question",
      lines(question.question, [ago(question.asked_at), id && [" · ", h("a", { href: href(["inbox", id], { view: "all" }) }, "Conversation")]]),
      h(
        "div.toolbar",
        button("Write answer", () => editArticle({ title: oneLine(question.question) }, changed, question), "small"),
        button("Add to article", () => attach(question, fetchArticles(), changed), "small"),
        button("Dismiss", dismiss, "small.quiet"),
      ),
    );
  }

  async function matching() {
    const [all, found] = await Promise.all([fetchArticles(), sought && read("search_knowledge", { query: sought })]);
    const { title: best, sure } = found?.items?.[0] ?? {};
    const verdict = () => (sure ? badge("Assistant's pick: sure", "good") : badge("Assistant's pick: only related", "warn"));
    const words = sought.toLowerCase().split(/\s+/);
    const holdsWords = (each) => words.every((word) => [each.title, each.answer, ...each.wordings].join(" ").toLowerCase().includes(word));
    const shown = [...all.filter((each) => each.title === best), ...all.filter((each) => each.title !== best && holdsWords(each))];
    const page = (from) => ({ items: shown.slice(from, from + PAGE), next_cursor: from + PAGE < shown.length ? from + PAGE : null });
    const row = (each) =>
      h("button.row", { type: "button", onclick: () => editArticle(each, changed) }, lines(each.title, each.answer), each.title === best && verdict());
    const nothing = sought
      ? empty("search", "No article fits", "The assistant would say that it does not know.")
      : empty("knowledge", "No articles yet", "Write one here, or upload your FAQ under Files.");
    fill(total, counted(all.length, "article"));
    return pagedList((cursor) => page(cursor ?? 0), row, nothing);
  }

  const total = h("small");
  const list = loaded(matching);
  const nothingOpen = none("None. Questions that the assistant cannot answer appear here.");
  const questions = loaded(() => pagedList((cursor) => read("list_unanswered", { limit: 5, cursor }), questionRow, nothingOpen));
  const box = searchBox("Search, or ask as a customer would", "", (text) => {
    sought = text;
    list.reload();
  });
  return [
    pageHead("Knowledge", button([icon("add"), "New article"], () => editArticle({}, changed), "primary")),
    h("div.columns", card("Unanswered questions", questions), card("Articles", [h("div.card-search", box), list], total)),
  ];
}
