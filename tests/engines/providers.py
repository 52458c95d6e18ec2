"""Loopback servers that speak each provider's wire format, and refuse what the provider refuses.

    with ChatServer(lambda asked: {"tables": ["Patients"]}) as server:
        start_sayso(env=os.environ | server.environment)

An answer is a dict (sent as the model's JSON), a `Said` (which may call tools), a `Failure`, a
function of `Asked` that gives one of those, or a list of them to use in turn (the last repeats).
"""

import json
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-loopback-only"
PROVIDER_WORDS = "words of the provider"
THINKING = {"type": "thinking", "thinking": PROVIDER_WORDS, "signature": "x"}


@dataclass
class Said:
    text: str
    stop: str | None = None  # In the provider's own terms; None is an ordinary ending.
    calls: list = field(default_factory=list)  # Pairs of a tool's name and its arguments.


@dataclass
class Failure:
    status: int
    code: str = "error"
    message: str = PROVIDER_WORDS
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    body: bytes
    content_type: str


class Silence:
    """Never answers, and notes when the client hangs up."""

    def __init__(self):
        self.reached = threading.Event()
        self.hung_up = threading.Event()


@dataclass
class Asked:
    body: dict
    instruction: str
    text: str
    schema: dict  # Empty when tools are offered.
    tools: list = field(default_factory=list)  # Their names.
    results: list = field(default_factory=list)  # Of the calls so far.


class Loopback(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class QuietHandler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()


class _Handler(QuietHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answer_to(self.path, self.headers, body)
        if isinstance(answer, Silence):
            answer.reached.set()
            if select.select([self.connection], [], [], 60)[0]:
                answer.hung_up.set()
        elif isinstance(answer, Raw):
            self.send(200, answer.body, {"Content-Type": answer.content_type})
        elif isinstance(answer, Failure):
            error = {"type": answer.code, "code": answer.code, "message": answer.message}
            payload = json.dumps({"type": "error", "error": error}).encode()
            self.send(answer.status, payload, answer.headers)
        else:
            self.send(200, json.dumps(self.server.wrap(answer)).encode(), {})

    def send(self, status, payload, headers):
        usual = {"Content-Type": "application/json", "Content-Length": len(payload)}
        self.begin(status, usual | headers)
        self.wfile.write(payload)


class Provider(Loopback):
    def __init__(self, answers=None):
        super().__init__(_Handler)
        self.answers = answers
        self.requests = []

    def answer_to(self, path, headers, body):
        key = headers["X-Api-Key"] or headers.get("Authorization", "").removeprefix("Bearer ")
        if path != self.route:
            return Failure(404, "not_found_error")
        if key != KEY:
            return Failure(401, "authentication_error", f"{PROVIDER_WORDS}: {key}")
        try:
            asked = self.read_talk(body) if "tools" in body else self.read(body)
        except (AssertionError, KeyError) as error:
            return Failure(400, "invalid_request_error", repr(error))
        self.requests.append(asked)
        answer = self.answers
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(asked)
        return Said(json.dumps(answer)) if isinstance(answer, dict) else answer


def check_strict(node):
    """What OpenAI's strict mode and Anthropic's structured output refuse, between them."""
    refused = {"oneOf", "allOf", "default", "minLength", "maxLength", "maxItems", "prefixItems"}
    assert not node.keys() & (refused | {"minimum", "maximum", "multipleOf"}), node
    assert node.get("minItems", 0) <= 1, node
    assert node.keys() & {"type", "anyOf", "$ref"}, node
    assert "$ref" not in node or len(node) == 1, node
    if node.get("type") == "object":
        assert node["additionalProperties"] is False, node
        assert set(node["required"]) == set(node["properties"]), node
    children = [*node.get("$defs", {}).values(), *node.get("properties", {}).values()]
    for child in [*children, *node.get("anyOf", []), *filter(None, [node.get("items")])]:
        check_strict(child)


def function_call(name, arguments):
    as_text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"name": name, "arguments": as_text}


class ChatServer(Provider):
    route = "/v1/chat/completions"

    @property
    def environment(self):
        url = f"{self.url}/v1"
        return {"SAYSO_ENGINE": "openai", "OPENAI_BASE_URL": url, "OPENAI_API_KEY": KEY}

    def read(self, body):
        schema = body["response_format"]["json_schema"]["schema"]
        assert body["response_format"]["type"] == "json_schema"
        check_strict(schema)
        return Asked(body, body["messages"][0]["content"], body["messages"][-1]["content"], schema)

    def read_talk(self, body):
        messages = body["messages"]
        assert all(tool["type"] == "function" for tool in body["tools"])
        made = [call["id"] for turn in messages for call in turn.get("tool_calls", [])]
        answers = [turn for turn in messages if turn["role"] == "tool"]
        assert made == [turn["tool_call_id"] for turn in answers]
        text = [turn["content"] for turn in messages if turn["role"] == "user"][-1]
        names = [tool["function"]["name"] for tool in body["tools"]]
        results = [turn["content"] for turn in answers]
        return Asked(body, messages[0]["content"], text, {}, names, results)

    def wrap(self, said):
        message = {"role": "assistant", "content": said.text}
        if said.calls:
            message["tool_calls"] = [
                {"id": f"call_{n}", "type": "function", "function": function_call(*call)}
                for n, call in enumerate(said.calls)
            ]
        return {
            "object": "chat.completion",
            "choices": [{"index": 0, "message": message, "finish_reason": said.stop or "stop"}],
            "usage": {"prompt_tokens": 30, "completion_tokens": 7, "total_tokens": 37},
        }


class ResponsesServer(Provider):
    route = "/v1/responses"

    @property
    def environment(self):
        return {
            "SAYSO_ENGINE": "openai",
            "SAYSO_OPENAI_RESPONSES": "true",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
        }

    def read(self, body):
        form = body["text"]["format"]
        assert form["type"] == "json_schema" and form["name"] and form["strict"]
        assert "temperature" not in body and body["max_output_tokens"] >= 16
        check_strict(form["schema"])
        return Asked(body, body["instructions"], body["input"][-1]["content"], form["schema"])

    def read_talk(self, body):
        def of_type(kind):
            return [item for item in body["input"] if item.get("type") == kind]

        assert body["store"] is False
        for tool in body["tools"]:
            if tool.get("strict", True):
                check_strict(tool["parameters"])
        calls, answers = of_type("function_call"), of_type("function_call_output")
        assert [call["call_id"] for call in calls] == [answer["call_id"] for answer in answers]
        # What was not stored cannot be looked up by its id.
        assert not calls or all(item["encrypted_content"] for item in of_type("reasoning"))
        assert not calls or of_type("reasoning")
        text = [item["content"] for item in body["input"] if item.get("role") == "user"][-1]
        names = [tool["name"] for tool in body["tools"]]
        return Asked(body, body["instructions"], text, {}, names, [a["output"] for a in answers])

    def wrap(self, said):
        calls = [
            {"type": "function_call", "id": f"fc_{n}", "call_id": f"call_{n}"}
            | function_call(*call)
            for n, call in enumerate(said.calls)
        ]
        part = {"type": "output_text", "text": said.text, "annotations": []}
        ending = {"status": "completed"}
        if said.stop == "refusal":
            part = {"type": "refusal", "refusal": PROVIDER_WORDS}
        elif said.stop in ("server_error", "invalid_prompt"):
            ending = {"status": "failed", "error": {"code": said.stop, "message": PROVIDER_WORDS}}
        elif said.stop:
            ending = {"status": "incomplete", "incomplete_details": {"reason": said.stop}}
        return ending | {
            "object": "response",
            "output": [
                {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "x"},
                {"type": "message", "id": "msg_1", "role": "assistant", "content": [part]},
                *calls,
            ],
            "usage": {"input_tokens": 30, "output_tokens": 7, "total_tokens": 37},
        }


class MessagesServer(Provider):
    route = "/v1/messages"

    @property
    def environment(self):
        url = self.url
        return {"SAYSO_ENGINE": "anthropic", "ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY}

    def read(self, body):
        messages, schema = body["messages"], body["output_config"]["format"]["schema"]
        assert body["max_tokens"] and not body.keys() & {"temperature", "tool_choice"}
        assert all(turn["role"] != "system" and turn["content"].strip() for turn in messages)
        assert messages[-1]["role"] == "user"
        check_strict(schema)
        return Asked(body, body["system"], messages[-1]["content"], schema)

    def read_talk(self, body):
        messages = body["messages"]
        assert body["max_tokens"] and not body.keys() & {"temperature", "tool_choice"}
        assert messages[0]["role"] == messages[-1]["role"] == "user"
        assert all(turn["content"] for turn in messages)
        assert all(tool["input_schema"]["type"] == "object" for tool in body["tools"])
        plain = [turn for turn in messages if isinstance(turn["content"], str)]
        rounds, results = messages[len(plain) :], []
        # Thinking is bound to all that came before it.
        before = [body["system"], body["tools"], plain]
        assert not rounds or before == self.before
        self.before = before
        for step, answer in zip(rounds[::2], rounds[1::2], strict=True):
            assert step["content"][0] == THINKING
            made = [block["id"] for block in step["content"] if block["type"] == "tool_use"]
            assert made == [block["tool_use_id"] for block in answer["content"]]
            results += [block["content"] for block in answer["content"]]
        names = [tool["name"] for tool in body["tools"]]
        return Asked(body, body["system"], plain[-1]["content"], {}, names, results)

    def wrap(self, said):
        calls = [
            {"type": "tool_use", "id": f"toolu_{n}", "name": name, "input": arguments}
            for n, (name, arguments) in enumerate(said.calls)
        ]
        return {
            "type": "message",
            "role": "assistant",
            "content": [THINKING, {"type": "text", "text": said.text}, *calls],
            "stop_reason": said.stop or ("tool_use" if calls else "end_turn"),
            "usage": {"input_tokens": 20, "cache_read_input_tokens": 10, "output_tokens": 7},
        }
