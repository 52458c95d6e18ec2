"""Tool calls on Chat Completions."""

from typing import Any

from studio.engines.providers import transport
from studio.engines.providers.calling.seam import Call, Step, Talk, read_arguments
from studio.engines.providers.chat import THINKING_TOKENS, WRAPPING
from studio.engines.providers.transport import Service


def take_step(service: Service, talk: Talk) -> Step:
    import openai

    return transport.call(openai, service, talk, _send(service, talk))


async def _send(service: Service, talk: Talk) -> Step:
    import openai

    tools: list[Any] = [{"type": "function", "function": vars(offer)} for offer in talk.offers]
    async with openai.AsyncOpenAI(**transport.client_options(openai, service)) as client:
        completion = await client.chat.completions.create(
            model=talk.model,
            messages=_messages(talk),
            tools=tools,
            max_tokens=talk.max_tokens + THINKING_TOKENS,
        )
    choice, usage = completion.choices[0], completion.usage
    if choice.finish_reason == "content_filter" or choice.message.refusal:
        raise transport.declined()
    return Step(
        text=WRAPPING.sub("", choice.message.content or ""),
        calls=[
            Call(call.id, call.function.name, read_arguments(call.function.arguments))
            for call in choice.message.tool_calls or []
            if call.type == "function"
        ],
        items=[choice.message.to_dict(exclude_none=True)],
        input_tokens=(usage and usage.prompt_tokens) or 0,
        output_tokens=(usage and usage.completion_tokens) or 0,
        cut_off=choice.finish_reason == "length",
    )


def _messages(talk: Talk) -> list[Any]:
    messages = [{"role": "system", "content": talk.instruction}, *talk.messages()]
    for taken in talk.rounds:
        messages += taken.step.items
        messages += [
            {"role": "tool", "tool_call_id": call.id, "content": answer}
            for call, answer in taken.pairs()
        ]
    return messages
