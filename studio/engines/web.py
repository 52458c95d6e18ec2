"""Web search, by the providers that offer it as a tool of their own."""

from collections.abc import Callable
from functools import partial

from django.conf import settings

from studio.engines import prose
from studio.engines.prose import Findings
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine
from studio.engines.providers.transport import Service
from studio.engines.seam import Engine, Request

__all__ = ["Findings", "searcher_for"]

INSTRUCTION = "Search the web, and answer in at most eight short points from what you find."
MAX_TOKENS = 1000
MAX_SEARCHES = 3


def searcher_for(engine: Engine) -> Callable[[Request], Findings] | None:
    if not settings.WEB_SEARCH:
        return None
    if isinstance(engine, MessagesEngine):
        return partial(_by_messages, engine.service)
    return partial(_by_responses, engine.service) if isinstance(engine, ResponsesEngine) else None


def _by_messages(service: Service, request: Request) -> Findings:
    tool = {"type": "web_search_20250305", "name": "web_search", "max_uses": MAX_SEARCHES}
    return prose.by_messages(service, request, request.text, tools=[tool])


def _by_responses(service: Service, request: Request) -> Findings:
    tool = {"type": "web_search", "search_context_size": "low"}
    limit = {"max_tool_calls": MAX_SEARCHES}
    return prose.by_responses(service, request, request.text, tools=[tool], **limit)
