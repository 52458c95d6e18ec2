"""Native tool calls, on the providers that have them."""

from collections.abc import Callable
from functools import partial

from studio.engines.providers.calling import chat, messages, responses
from studio.engines.providers.calling.seam import Step, Talk
from studio.engines.providers.chat import ChatEngine
from studio.engines.providers.messages import MessagesEngine
from studio.engines.providers.responses import ResponsesEngine
from studio.engines.seam import Engine


def caller_for(engine: Engine) -> Callable[[Talk], Step] | None:
    """Hand it to `ModelSession.exchange`. A compatible server may still raise `Unsupported`."""
    if isinstance(engine, MessagesEngine):
        return partial(messages.take_step, engine.service)
    if isinstance(engine, ResponsesEngine):
        return partial(responses.take_step, engine.service)
    return partial(chat.take_step, engine.service) if isinstance(engine, ChatEngine) else None
