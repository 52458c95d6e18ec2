"""One phone call: what happens when the model asks for a tool, or for the end."""

import asyncio
from typing import Any

import business
from gates import Gates, Outcome
from loguru import logger
from pipecat.frames.frames import (
    EndWorkerFrame,
    FunctionCallResultProperties,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
)
from pipecat.services.llm_service import FunctionCallParams

from builder.agents.shapes.config import Config

NO_PERSON = "I'm sorry, I can't put you through to a person. Is there anything I can do?"


class Call:
    def __init__(self, config: Config, *, call_id: str, customer: str, speaks_itself: bool) -> None:
        """A speech-to-speech model `speaks_itself`, so it can only be told what to say."""
        self.config, self.id, self.speaks_itself = config, call_id, speaks_itself
        self.gates = Gates(config, customer)
        self._one_at_a_time = asyncio.Lock()

    async def use_tool(self, params: FunctionCallParams) -> None:
        running = asyncio.create_task(self._run(params))
        try:
            outcome = await asyncio.shield(running)
        except asyncio.CancelledError:
            # The caller talked over it. It may have changed something, so the model must know.
            running.add_done_callback(lambda done: _tell_late(params, done.result()))
            raise
        await self._answer(params, outcome)

    async def end_session(self, params: FunctionCallParams) -> None:
        capabilities = self.config.capabilities
        if params.arguments.get("session_escalated") is not True:
            farewell = capabilities.ending or "Thank you for calling. Goodbye."
        elif capabilities.handoff and await business.hand_over(self._handoff(params)):
            farewell = "I'm putting you through to a person now."
        else:
            await self._answer(params, Outcome("blocked", {"reason": "handoff"}, NO_PERSON))
            return
        await self._answer(params, Outcome("ok", {}, farewell))
        await params.llm.push_frame(EndWorkerFrame())

    async def _run(self, params: FunctionCallParams) -> Outcome:
        name, said = params.function_name, _said(params)
        async with self._one_at_a_time:
            outcome = await asyncio.to_thread(self.gates.call, name, params.arguments, said)
        logger.info("Tool {}: {} {}", name, outcome.status, outcome.result.get("reason", ""))
        return outcome

    async def _answer(self, params: FunctionCallParams, outcome: Outcome) -> None:
        answer = {"status": outcome.status, "result": outcome.result}
        if outcome.say and not self.speaks_itself:
            silent = FunctionCallResultProperties(run_llm=False)
            await params.result_callback(answer, properties=silent)
            await say(params.llm, outcome.say)
        else:
            await params.result_callback(answer | ({"say": outcome.say} if outcome.say else {}))

    def _handoff(self, params: FunctionCallParams) -> dict[str, Any]:
        more = params.arguments.get("params")
        summary = more.get("summary") if isinstance(more, dict) else ""
        return {
            "call_id": self.id,
            "customer": self.gates.context.subject,
            "reason": params.arguments.get("reason", ""),
            "summary": summary or " ".join(_said(params)),
            "tool_calls": self.gates.log,
        }


async def say(llm: Any, text: str) -> None:
    """As if the model had said it, so that it is both spoken and remembered."""
    for frame in (LLMFullResponseStartFrame(), LLMTextFrame(text), LLMFullResponseEndFrame()):
        await llm.push_frame(frame)


def _tell_late(params: FunctionCallParams, outcome: Outcome) -> None:
    if outcome.status == "ok":
        news = f"{params.function_name} was interrupted, but did run: {outcome.result}"
        params.context.add_message({"role": "developer", "content": news})


def _said(params: FunctionCallParams) -> list[str]:
    messages = [each for each in params.context.get_messages() if isinstance(each, dict)]
    return [str(message["content"]) for message in messages if message.get("role") == "user"]
