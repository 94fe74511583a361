"""A scripted Chat Completions server on loopback. Like the real ones, it refuses schemas outside strict mode."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key"
# The narrowest documented set, which is Azure's.
_SCHEMA_KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum", "anyOf", "description"}


@dataclass
class Reply:
    output: object = None
    """The message's content: text as it is, anything else as JSON."""
    finish_reason: str = "stop"
    refusal: str | None = None
    tokens: int | None = 100
    status: int = 200
    body: bytes | None = None
    """Sent in place of a completion."""
    drips: bool = False
    """Sends a space at short intervals, and never finishes."""

    def content(self):
        if self.body is not None:
            return self.body
        if self.status != 200:
            return json.dumps({"error": {"message": "Scripted failure", "type": "error", "code": None}}).encode()
        text = self.output if isinstance(self.output, str | None) else json.dumps(self.output)
        message = {"role": "assistant", "content": text, "refusal": self.refusal}
        completion = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "scripted"}
        completion["choices"] = [{"index": 0, "message": message, "finish_reason": self.finish_reason}]
        if self.tokens is not None:
            completion["usage"] = {
                "prompt_tokens": self.tokens - 1,
                "completion_tokens": 1,
                "total_tokens": self.tokens,
            }
        return json.dumps(completion).encode()


def act(name, text="", /, **details):
    """With no text, the act is taken to quote the whole message."""
    return {"act": name, "text": text, "details": [{"key": key, "value": str(value)} for key, value in details.items()]}


def reading(*acts):
    return {"acts": list(acts)}


def _is_strict(schema, depth=1):
    properties = schema.get("properties", {})
    if depth > 5 or not schema.keys() <= _SCHEMA_KEYWORDS:
        return False
    if schema.get("type") == "object":
        closed = schema.get("additionalProperties") is False and set(schema.get("required", ())) == set(properties)
        return closed and all(_is_strict(inner, depth + 1) for inner in properties.values())
    return "items" not in schema or _is_strict(schema["items"], depth)


class OpenAIServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.script, self.unscripted = [], [], 0
        self.stopping = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def settings(self):
        return {"FRONTDESK_MODEL": "scripted", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}

    def will(self, *replies):
        self.script += [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]

    def __exit__(self, *error):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def reply_to(self, path, authorization, request):
        self.requests.append(request)
        if path != "/v1/chat/completions":
            return Reply(status=404)
        if authorization != f"Bearer {KEY}":
            return Reply(status=401)
        if not _is_strict(request["response_format"]["json_schema"]["schema"]):
            return Reply(status=400)
        if not self.script:
            self.unscripted += 1
            return Reply(status=500)
        return self.script.pop(0)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.reply_to(self.path, self.headers["authorization"], request)
        self.send_response(reply.status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        try:
            while reply.drips and not self.server.stopping.wait(0.02):
                self.wfile.write(b" ")
            self.wfile.write(reply.content())
        except ConnectionError:
            pass

    def log_message(self, *arguments):
        pass
