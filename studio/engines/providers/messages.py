"""Anthropic's Messages API."""

from studio.engines.errors import BadReply
from studio.engines.providers import schemas, transport
from studio.engines.providers.transport import Service
from studio.engines.seam import Reply, Request


class MessagesEngine:
    name = "anthropic"

    def __init__(self, service: Service) -> None:
        self.service = service
        self.concurrency = service.concurrency

    def complete(self, request: Request) -> Reply:
        import anthropic

        schema = schemas.portable(request.schema)
        return transport.call(anthropic, self.service, request, self._send(request, schema))

    async def _send(self, request: Request, schema: schemas.Schema) -> Reply:
        import anthropic

        options = transport.client_options(anthropic, self.service)
        async with anthropic.AsyncAnthropic(**options) as client:
            message = await client.messages.create(
                model=request.model,
                system=request.instruction,
                messages=transport.turns(request),
                max_tokens=request.max_tokens + transport.THINKING_TOKENS,
                output_config={"format": {"type": "json_schema", "schema": schema}},
            )
        if message.stop_reason == "refusal":
            raise transport.declined()
        if message.stop_reason in ("schema_enforcement_failed", "pause_turn", "tool_use"):
            raise BadReply("The model stopped before it had answered.")
        text = "".join(block.text for block in message.content if block.type == "text")
        usage = message.usage
        cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
        return Reply(
            text=schemas.trimmed(text, request.schema),
            input_tokens=usage.input_tokens + cached,
            output_tokens=usage.output_tokens,
            cut_off=message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
        )
