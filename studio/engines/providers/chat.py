"""Chat Completions, as spoken by Ollama, vLLM, llama.cpp and other OpenAI-compatible servers."""

import json
import re
from typing import Any

from studio.engines.providers import schemas, transport
from studio.engines.providers.transport import Service
from studio.engines.seam import Reply, Request

THINKING_TOKENS = 2000  # These servers often have small contexts, and refuse to overbook them.
WRAPPING = re.compile(r"\A\s*(<think>.*?</think>)?\s*(```(json)?)?|```\s*\Z", re.DOTALL)


class ChatEngine:
    name = "openai"
    uses_proxy = True

    def __init__(self, service: Service) -> None:
        self.service = service
        self.concurrency = service.concurrency

    def complete(self, request: Request) -> Reply:
        import openai

        body = {"model": request.model, "messages": self.messages(request), **self.options(request)}
        return transport.call(openai, self.service, request, self._send(request, body))

    def messages(self, request: Request) -> list[Any]:
        return [{"role": "system", "content": self.instruction(request)}, *transport.turns(request)]

    def instruction(self, request: Request) -> str:
        # Most of these servers enforce the schema without ever showing it to the model.
        schema = json.dumps(schemas.portable(request.schema), separators=(",", ":"))
        return f"{request.instruction}\n\nAnswer with JSON in this schema: {schema}"

    def options(self, request: Request) -> dict[str, Any]:
        schema = {"name": "answer", "strict": True, "schema": schemas.portable(request.schema)}
        return {
            "max_tokens": request.max_tokens + THINKING_TOKENS,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }

    async def _send(self, request: Request, body: dict[str, Any]) -> Reply:
        import openai

        options = transport.client_options(openai, self.service, proxy=self.uses_proxy)
        async with openai.AsyncOpenAI(**options) as client:
            completion = await client.chat.completions.create(**body)
        choice, usage = completion.choices[0], completion.usage
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            raise transport.declined()
        return Reply(
            text=schemas.trimmed(WRAPPING.sub("", choice.message.content or ""), request.schema),
            input_tokens=(usage and usage.prompt_tokens) or 0,
            output_tokens=(usage and usage.completion_tokens) or 0,
            cut_off=choice.finish_reason == "length",
        )
