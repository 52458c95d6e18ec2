"""Asking a hosted model for prose, with the pages that it cites. No schema applies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from studio.engines.errors import EngineError
from studio.engines.providers import transport
from studio.engines.providers.transport import Service
from studio.engines.seam import Reply, Request

Content = str | list[Any]
CUT_OFF = ("max_tokens", "model_context_window_exceeded", "pause_turn")


class Link(NamedTuple):
    title: str
    url: str


@dataclass(frozen=True)
class Findings(Reply):
    links: Sequence[Link] = ()


def by_messages(service: Service, request: Request, content: Content, **more: Any) -> Findings:
    import anthropic

    async def send() -> Findings:
        options = transport.client_options(anthropic, service)
        async with anthropic.AsyncAnthropic(**options) as client:
            message = await client.messages.create(
                model=request.model,
                system=request.instruction,
                messages=[{"role": "user", "content": content}],
                max_tokens=request.max_tokens + transport.THINKING_TOKENS,
                **more,
            )
        if message.stop_reason == "refusal":
            raise transport.declined()
        blocks = [block for block in message.content if block.type == "text"]
        return Findings(
            text="".join(block.text for block in blocks),
            input_tokens=message.usage.input_tokens,
            output_tokens=message.usage.output_tokens,
            cut_off=message.stop_reason in CUT_OFF,
            links=_links(note for block in blocks for note in block.citations or []),
        )

    return transport.call(anthropic, service, request, send())


def by_responses(service: Service, request: Request, content: Content, **more: Any) -> Findings:
    import openai

    async def send() -> Findings:
        async with openai.AsyncOpenAI(**transport.client_options(openai, service)) as client:
            response = await client.responses.create(
                model=request.model,
                instructions=request.instruction,
                input=[{"role": "user", "content": content}],
                max_output_tokens=request.max_tokens + transport.THINKING_TOKENS,
                store=False,
                **more,
            )
        if response.status in ("failed", "cancelled"):
            raise EngineError(f"{service.label} could not answer.")
        messages = [item for item in response.output if item.type == "message"]
        parts = messages[-1].content if messages else []
        if any(part.type == "refusal" for part in parts):
            raise transport.declined()
        return Findings(
            text="".join(part.text for part in parts),
            input_tokens=response.usage.input_tokens if response.usage else 0,
            output_tokens=response.usage.output_tokens if response.usage else 0,
            cut_off=response.status == "incomplete",
            links=_links(note for part in parts for note in part.annotations or []),
        )

    return transport.call(openai, service, request, send())


def by_chat(service: Service, request: Request, content: Content) -> Findings:
    import openai

    async def send() -> Findings:
        async with openai.AsyncOpenAI(**transport.client_options(openai, service)) as client:
            completion = await client.chat.completions.create(
                model=request.model,
                messages=[
                    {"role": "system", "content": request.instruction},
                    {"role": "user", "content": content},
                ],
                max_tokens=request.max_tokens,
            )
        choice, usage = completion.choices[0], completion.usage
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            raise transport.declined()
        return Findings(
            text=choice.message.content or "",
            input_tokens=(usage and usage.prompt_tokens) or 0,
            output_tokens=(usage and usage.completion_tokens) or 0,
            cut_off=choice.finish_reason == "length",
        )

    return transport.call(openai, service, request, send())


def _links(citations: Iterable[Any]) -> list[Link]:
    """Each web page once. Other citations have no address."""
    titles = {getattr(note, "url", ""): getattr(note, "title", None) for note in citations}
    on_the_web = [url for url in titles if url.startswith(("http://", "https://"))]
    return [Link(titles[url] or url, url) for url in on_the_web]
