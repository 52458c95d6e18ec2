"""Tool calls on OpenAI's Responses API."""

from typing import Any

from studio.engines.providers import transport
from studio.engines.providers.calling.seam import Call, Step, Talk, read_arguments
from studio.engines.providers.responses import check_ending, last_message
from studio.engines.providers.transport import Service


def take_step(service: Service, talk: Talk) -> Step:
    import openai

    return transport.call(openai, service, talk, _send(service, talk))


async def _send(service: Service, talk: Talk) -> Step:
    import openai

    tools: list[Any] = [
        {"type": "function", "strict": False, **vars(offer)} for offer in talk.offers
    ]
    async with openai.AsyncOpenAI(**transport.client_options(openai, service)) as client:
        response = await client.responses.create(
            model=talk.model,
            instructions=talk.instruction,
            input=_input(talk),
            tools=tools,
            max_output_tokens=talk.max_tokens + transport.THINKING_TOKENS,
            # Nothing is stored, so the reasoning has to travel with the request.
            store=False,
            include=["reasoning.encrypted_content"],
        )
    check_ending(response, service)
    return Step(
        text=last_message(response),
        calls=[
            Call(item.call_id, item.name, read_arguments(item.arguments))
            for item in response.output
            if item.type == "function_call"
        ],
        items=[item.to_dict() for item in response.output],
        input_tokens=response.usage.input_tokens if response.usage else 0,
        output_tokens=response.usage.output_tokens if response.usage else 0,
        cut_off=response.status == "incomplete",
    )


def _input(talk: Talk) -> list[Any]:
    items = talk.messages()
    for taken in talk.rounds:
        items += taken.step.items
        items += [
            {"type": "function_call_output", "call_id": call.id, "output": answer}
            for call, answer in taken.pairs()
        ]
    return items
