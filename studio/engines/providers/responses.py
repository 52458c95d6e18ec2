"""OpenAI's Responses API."""

from typing import TYPE_CHECKING

from studio.engines.errors import EngineError, TransientError
from studio.engines.providers import schemas, transport
from studio.engines.providers.transport import Service
from studio.engines.seam import Reply, Request

if TYPE_CHECKING:
    from openai.types.responses import Response

PASSING_TROUBLE = ("server_error", "rate_limit_exceeded")


class ResponsesEngine:
    name = "openai"

    def __init__(self, service: Service) -> None:
        self.service = service
        self.concurrency = service.concurrency

    def complete(self, request: Request) -> Reply:
        import openai

        schema = schemas.portable(request.schema)
        return transport.call(openai, self.service, request, self._send(request, schema))

    async def _send(self, request: Request, schema: schemas.Schema) -> Reply:
        import openai

        async with openai.AsyncOpenAI(**transport.client_options(openai, self.service)) as client:
            response = await client.responses.create(
                model=request.model,
                instructions=request.instruction,
                input=transport.turns(request),
                max_output_tokens=request.max_tokens + transport.THINKING_TOKENS,
                text={
                    "format": {
                        "type": "json_schema",
                        "name": "answer",
                        "strict": True,
                        "schema": schema,
                    }
                },
                store=False,
            )
        check_ending(response, self.service)
        return Reply(
            text=schemas.trimmed(last_message(response), request.schema),
            input_tokens=response.usage.input_tokens if response.usage else 0,
            output_tokens=response.usage.output_tokens if response.usage else 0,
            cut_off=response.status == "incomplete",
        )


def check_ending(response: "Response", service: Service) -> None:
    reason = response.incomplete_details.reason if response.incomplete_details else None
    code = response.error.code if response.error else None
    if reason == "content_filter":
        raise transport.declined()
    if reason not in (None, "max_output_tokens") or code in PASSING_TROUBLE:
        raise TransientError(f"{service.label} did not finish its answer. Try again.")
    if response.status in ("failed", "cancelled"):
        raise EngineError(f"{service.label} could not answer. Try other words.")


def last_message(response: "Response") -> str:
    """A model may remark on its work in earlier ones."""
    messages = [item for item in response.output if item.type == "message"]
    parts = messages[-1].content if messages else []
    if any(part.type == "refusal" for part in parts):
        raise transport.declined()
    return "".join(part.text for part in parts if part.type == "output_text")
