"""The voice agent. See README.md."""

import json
import os
from pathlib import Path
from typing import Any

import business
import services
from call import Call, say
from dotenv import load_dotenv
from gates import today
from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.evals.transport import EvalTransportParams
from pipecat.frames.frames import LLMRunFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.runner.types import RunnerArguments
from pipecat.runner.utils import create_transport
from pipecat.transports.base_transport import TransportParams
from pipecat.transports.websocket.fastapi import FastAPIWebsocketParams
from pipecat.workers.runner import WorkerRunner

from builder.agents.shapes.config import Config

HERE = Path(__file__).parent
load_dotenv(HERE / ".env")

CONFIG = Config.model_validate_json((HERE / "agent.json").read_bytes())
BRIEFING = json.loads((HERE / "briefing.json").read_bytes())
STACK = BRIEFING["stack"]
AUDIO = {"audio_in_enabled": True, "audio_out_enabled": True}
PHONE_COMPANIES = ("twilio", "telnyx", "plivo", "exotel")
TRANSPORTS = {
    "webrtc": lambda: TransportParams(**AUDIO),
    "eval": lambda: EvalTransportParams(**AUDIO),
    **dict.fromkeys(PHONE_COMPANIES, lambda: FastAPIWebsocketParams(**AUDIO)),
}
ON_THE_PHONE = """
- When a tool's answer has "say", say exactly that, and wait for the caller.
- Once the caller has said yes to a confirmation, call the same tool with the same arguments."""


async def bot(runner_args: RunnerArguments) -> None:
    transport = await create_transport(runner_args, TRANSPORTS)
    on_a_line = getattr(runner_args, "transport_type", None) in PHONE_COMPANIES
    phone = runner_args.call_data if on_a_line else None
    parameters = (phone.body if phone else runner_args.body) or {}
    speech = os.getenv("SPEECH") != "off"
    call = Call(
        CONFIG,
        call_id=phone.call_id if phone else "",
        customer=business.verified_customer(parameters),
        speaks_itself=speech and bool(STACK["speech_to_speech"]),
    )
    llm, context = model_for(call), LLMContext(tools=tools())
    cascaded = speech and not call.speaks_itself
    listening = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer() if cascaded else None)
    caller, agent = LLMContextAggregatorPair(context, user_params=listening)
    ears = [services.speech_to_text(STACK["speech_to_text"])] if cascaded else []
    mouth = [services.text_to_speech(STACK["text_to_speech"])] if cascaded else []
    stages = [transport.input(), *ears, caller, llm, *mouth, transport.output(), agent]
    worker = PipelineWorker(Pipeline(stages))
    runner = WorkerRunner(handle_sigint=runner_args.handle_sigint)

    async def greet(*_: Any) -> None:
        if call.speaks_itself:
            opening = f"Greet the caller: {BRIEFING['greeting']}"
            context.add_message({"role": "developer", "content": opening})
            await worker.queue_frames([LLMRunFrame()])
        else:
            await say(llm, BRIEFING["greeting"])

    async def hang_up(*_: Any) -> None:
        await runner.cancel()

    if phone:
        worker.add_event_handler("on_pipeline_started", greet)
    else:
        worker.rtvi.add_event_handler("on_client_ready", greet)
    transport.add_event_handler("on_client_disconnected", hang_up)
    await runner.add_workers(worker)
    await runner.run()


def model_for(call: Call) -> Any:
    instruction = (
        f"{BRIEFING['instruction']}\n\n# Now\nToday is {today():%A %Y-%m-%d}.{ON_THE_PHONE}"
    )
    backend = STACK["language_model"]
    if call.speaks_itself:
        llm = services.speech_to_speech(STACK["speech_to_speech"], backend, instruction)
    else:
        llm = services.language_model(backend, instruction)
    for tool in CONFIG.tools:
        llm.register_function(tool.name, call.use_tool, timeout_secs=60)
    llm.register_function("end_session", call.end_session)
    return llm


def tools() -> ToolsSchema:
    return ToolsSchema(
        [
            FunctionSchema(
                offer["name"],
                offer["description"],
                offer["parameters"]["properties"],
                offer["parameters"]["required"],
            )
            for offer in BRIEFING["offers"]
        ]
    )


if __name__ == "__main__":
    from pipecat.runner.run import main

    main()
