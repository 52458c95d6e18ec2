"""A turn's use of an engine: typed answers, retries, concurrency and what it all cost."""

import contextvars
import random
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import connections
from pydantic import BaseModel, ValidationError

from studio.engines.errors import BadReply, Overflow, TransientError
from studio.engines.seam import Engine, Reply, Request, Tier

Answer = TypeVar("Answer", bound=BaseModel)
Item = TypeVar("Item")
Result = TypeVar("Result")

RETRIES = 5
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0


@dataclass
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0


@dataclass
class ModelSession:
    engine: Engine
    models: Mapping[Tier, str]
    checkpoint: Callable[[], None] = lambda: None  # Raises once the turn should stop.
    usage: Usage = field(default_factory=Usage)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def ask(
        self,
        schema: type[Answer],
        *,
        instruction: str,
        text: str,
        examples: Sequence[tuple[str, BaseModel]] = (),
        tier: Tier = "fast",
        max_tokens: int = 400,
        attempt: int = 0,
    ) -> Answer:
        """Ask one question and return the validated answer, or raise an `EngineError`."""
        request = Request(
            model=self.models[tier],
            instruction=instruction,
            examples=[(asked, answer.model_dump_json()) for asked, answer in examples],
            text=text,
            schema=schema,
            max_tokens=max_tokens,
            attempt=attempt,
            checkpoint=self.checkpoint,
        )
        reply = self._complete_with_retries(request)
        if reply.cut_off:
            raise Overflow("The model's answer was too long, and was cut off.")
        try:
            return schema.model_validate_json(reply.text)
        except ValidationError as error:
            raise BadReply("The model's answer could not be understood.") from error

    def each(self, step: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Run independent steps, at the same time where the engine allows. Keeps their order."""
        if self.engine.concurrency == 1:
            return [step(item) for item in items]

        def in_thread(item: Item) -> Result:
            try:
                return step(item)
            finally:
                connections.close_all()

        with ThreadPoolExecutor(self.engine.concurrency) as pool:
            jobs = [pool.submit(contextvars.copy_context().run, in_thread, item) for item in items]
            try:
                return [job.result() for job in jobs]
            finally:
                pool.shutdown(cancel_futures=True)

    def _complete_with_retries(self, request: Request) -> Reply:
        for retry in range(RETRIES):
            try:
                return self._complete(request)
            except TransientError as error:
                backoff = FIRST_PAUSE_SECONDS * 2**retry * random.uniform(0.75, 1.25)
                self._pause(min(error.retry_after or backoff, LONGEST_PAUSE_SECONDS))
        return self._complete(request)

    def _complete(self, request: Request) -> Reply:
        self.checkpoint()
        started = time.monotonic()
        try:
            reply = self.engine.complete(request)
        finally:
            with self._lock:
                self.usage.calls += 1
                self.usage.seconds += time.monotonic() - started
        with self._lock:
            self.usage.input_tokens += reply.input_tokens
            self.usage.output_tokens += reply.output_tokens
        return reply

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self.checkpoint()
            time.sleep(min(left, 0.2))
