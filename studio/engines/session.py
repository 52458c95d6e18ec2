"""A turn's use of an engine: typed answers, retries, concurrency and what it all cost."""

import contextvars
import random
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, TypeVar

from django.db import connection, connections
from pydantic import BaseModel, ValidationError

from studio.engines import pictures, web
from studio.engines.errors import BadReply, EngineError, Overflow, TransientError
from studio.engines.seam import Engine, Reply, Request, Tier

Answer = TypeVar("Answer", bound=BaseModel)
Asked = TypeVar("Asked")
Replied = TypeVar("Replied", bound=Reply)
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


class Metering(Protocol):
    def allow(self) -> None:
        """Raises an `EngineError` if no more may be spent."""

    def record(self, reply: Reply) -> None: ...


@dataclass
class ModelSession:
    engine: Engine
    models: Mapping[Tier, str]
    checkpoint: Callable[[], None] = lambda: None  # Raises once the turn should stop.
    meter: Metering | None = None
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
        reply = self.exchange(self.engine.complete, request)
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

        if not connection.in_atomic_block:
            connection.close()  # Or enough waiting turns would leave their own steps none.
        with ThreadPoolExecutor(self.engine.concurrency) as pool:
            jobs = [pool.submit(contextvars.copy_context().run, in_thread, item) for item in items]
            try:
                return [job.result() for job in jobs]
            finally:
                pool.shutdown(cancel_futures=True)

    @property
    def can_see(self) -> bool:
        """A compatible server may still refuse a picture: only trying tells."""
        return pictures.reader_for(self.engine) is not None

    def read_picture(self, data: bytes, media_type: str) -> str:
        """The words in a picture, and what it shows."""
        read = pictures.reader_for(self.engine)
        if read is None:
            raise EngineError("This model cannot see pictures.")
        request = self._plain(pictures.INSTRUCTION, "", pictures.MAX_TOKENS)
        reply = self.exchange(partial(read, pictures.Picture(data, media_type)), request)
        if reply.cut_off:
            raise Overflow("The picture holds more text than can be read at once.")
        return reply.text.strip()

    @property
    def can_search(self) -> bool:
        return web.searcher_for(self.engine) is not None

    def search(self, query: str) -> web.Findings:
        """What the public web says. It is evidence, with no authority."""
        search = web.searcher_for(self.engine)
        if search is None:
            raise EngineError("This model cannot search the web.")
        return self.exchange(search, self._plain(web.INSTRUCTION, query, web.MAX_TOKENS))

    def exchange(self, send: Callable[[Asked], Replied], request: Asked) -> Replied:
        """Send until it gets through, and count what it costs."""
        for retry in range(RETRIES):
            try:
                return self._counted(send, request)
            except TransientError as error:
                backoff = FIRST_PAUSE_SECONDS * 2**retry * random.uniform(0.75, 1.25)
                self._pause(min(error.retry_after or backoff, LONGEST_PAUSE_SECONDS))
        return self._counted(send, request)

    def _plain(self, instruction: str, text: str, max_tokens: int) -> Request:
        """A request that is answered in prose, so its schema goes unused."""
        model = self.models["fast"]
        return Request(model, instruction, (), text, BaseModel, max_tokens, 0, self.checkpoint)

    def _counted(self, send: Callable[[Asked], Replied], request: Asked) -> Replied:
        self.checkpoint()
        if self.meter:
            self.meter.allow()
        started = time.monotonic()
        try:
            reply = send(request)
        finally:
            with self._lock:
                self.usage.calls += 1
                self.usage.seconds += time.monotonic() - started
        with self._lock:
            self.usage.input_tokens += reply.input_tokens
            self.usage.output_tokens += reply.output_tokens
        if self.meter:
            self.meter.record(reply)
        return reply

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self.checkpoint()
            time.sleep(min(left, 0.2))
