"""The local model, behind the seam."""

import time
from typing import Any

from django.conf import settings

from studio.engines.errors import EngineError, TransientError
from studio.engines.local import supervisor
from studio.engines.local.state import State
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.schemas import closed
from studio.engines.providers.transport import Service
from studio.engines.seam import Reply, Request


class LocalEngine:
    name = "local"
    concurrency = 1

    def complete(self, request: Request) -> Reply:
        state = _wait_until_ready(request)
        service = Service(
            label="The local model",
            key=state.key,
            url=state.url,
            deadline=settings.TURN_WALL_SECONDS,  # It covers the wait behind other requests.
        )
        try:
            return _LlamaEngine(service).complete(request)
        except TransientError:
            raise TransientError(
                "The local model stopped while it was answering, most often for lack of memory. "
                "Close other programs, and try again."
            ) from None


def _wait_until_ready(request: Request) -> State:
    supervisor.start()
    board = supervisor.noticeboard()
    while True:
        running = supervisor.is_running()
        state = board.read()
        if state and state.phase == "ready":
            return state
        if state and state.phase == "failed":
            raise EngineError(state.message)
        if not running and not supervisor.is_running():
            raise EngineError("The local model is not running. Try again, or restart Sayso.")
        request.checkpoint()
        time.sleep(0.1)


class _LlamaEngine(ChatEngine):
    uses_proxy = False

    def messages(self, request: Request) -> list[Any]:
        # llama.cpp would read "<|im_end|>" in someone's text as the end of their message.
        return [
            {**message, "content": message["content"].replace("<|", "< |")}
            for message in super().messages(request)
        ]

    def instruction(self, request: Request) -> str:
        # An example shows the shape of an answer in fewer tokens than its schema does.
        return request.instruction if request.examples else super().instruction(request)

    def options(self, request: Request) -> dict[str, Any]:
        from xllamacpp import json_schema_to_grammar

        # White space costs tokens, so the grammar allows none where examples show that style.
        # Without them the model expects to indent, and writes empty strings when it may not.
        layout = {"whitespace_flexible": not request.examples}
        schema = closed(request.schema) | {"x-guidance": layout}
        return {
            "max_tokens": request.max_tokens,
            "temperature": 0.7 if request.attempt else 0,
            "extra_body": {
                "grammar": json_schema_to_grammar(schema),
                "cache_prompt": True,
                "chat_template_kwargs": {"enable_thinking": False},
            },
        }
