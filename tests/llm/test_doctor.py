from frontdesk_cli.checks import Examination
from frontdesk_cli.checks.language import check
from frontdesk_language.embedding import TOKENIZER, WEIGHTS, model_home
from tests.fakes.openai_server import Reply, act, reading


def findings(folder, settings):
    examination = Examination(settings | {"FRONTDESK_MODEL_DIR": str(folder)}, wiring=None, tools=None)
    return {finding.subject: finding for finding in check(examination)}


def test_an_absent_model_is_a_warning_and_a_damaged_one_a_failure(tmp_path):
    assert findings(tmp_path, {})["Embedding model"].state == "warn"
    model_home(tmp_path).mkdir()
    for name in (WEIGHTS, TOKENIZER):
        (model_home(tmp_path) / name).write_text("half a download")
    damaged = findings(tmp_path, {})["Embedding model"]
    assert damaged.state == "fail"
    assert "frontdesk fetch-model" in damaged.remedy


def test_the_llm_is_tried_with_a_real_request(llm, tmp_path):
    llm.will(reading(act("start.book")), Reply({"reply": "Certainly!"}))
    assert findings(tmp_path, llm.settings)["LLM"].state == "ok"
    assert "JSON-schema" in findings(tmp_path, llm.settings)["LLM"].remedy


def test_each_wrong_setting_is_named(llm, tmp_path):
    for name, value in [("OPENAI_API_KEY", "wrong"), ("OPENAI_BASE_URL", llm.url[:-3]), ("FRONTDESK_LLM_TIMEOUT", "x")]:
        finding = findings(tmp_path, llm.settings | {name: value})["LLM"]
        assert finding.state == "fail"
        assert name in finding.detail + finding.remedy
