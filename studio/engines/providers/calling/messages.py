"""Tool calls on Anthropic's Messages API."""

from typing import Any

from studio.engines.providers import transport
from studio.engines.providers.calling.seam import Call, Step, Talk, read_arguments
from studio.engines.providers.transport import Service


def take_step(service: Service, talk: Talk) -> Step:
    import anthropic

    return transport.call(anthropic, service, talk, _send(service, talk))


async def _send(service: Service, talk: Talk) -> Step:
    import anthropic

    tools: list[Any] = [
        {"name": offer.name, "description": offer.description, "input_schema": offer.parameters}
        for offer in talk.offers
    ]
    async with anthropic.AsyncAnthropic(**transport.client_options(anthropic, service)) as client:
        message = await client.messages.create(
            model=talk.model,
            system=talk.instruction,
            messages=_messages(talk),
            tools=tools,
            max_tokens=talk.max_tokens + transport.THINKING_TOKENS,
        )
    if message.stop_reason == "refusal":
        raise transport.declined()
    usage = message.usage
    cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
    return Step(
        text="".join(block.text for block in message.content if block.type == "text"),
        calls=[
            Call(block.id, block.name, read_arguments(block.input))
            for block in message.content
            if block.type == "tool_use"
        ],
        items=[block.to_dict() for block in message.content],
        input_tokens=usage.input_tokens + cached,
        output_tokens=usage.output_tokens,
        cut_off=message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
    )


def _messages(talk: Talk) -> list[Any]:
    messages = talk.messages()
    for taken in talk.rounds:
        results = [
            {"type": "tool_result", "tool_use_id": call.id, "content": answer}
            for call, answer in taken.pairs()
        ]
        messages.append({"role": "assistant", "content": list(taken.step.items)})
        messages.append({"role": "user", "content": results})
    return messages
