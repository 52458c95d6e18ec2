"""Django's ASGI handler, for a project whose views are all synchronous.

The stock handler starts a thread for each request, and crosses between it and the event loop
half a dozen times, which takes longer than most views do. This one crosses once.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections
from django.http import FileResponse
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix

from config.pacing import Pacer

# Threads are started only as they are needed. Some requests wait for a model, so allow many.
MAX_THREADS = 1_000


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="request")
        self.respond = sync_to_async(self._respond, thread_sensitive=False, executor=threads)
        self.pacer = Pacer()

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response = await self.pacer.run(lambda: self.respond(scope, body))
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            set_script_prefix(get_script_prefix(scope))
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
        assert response is not None
        if response.streaming:
            close_old_connections()  # This thread's: the response is closed on another.
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends, or the client leaves."""
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        tasks = [
            asyncio.create_task(self.listen_for_disconnect(receive)),
            asyncio.create_task(self.send_response(response, send)),
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            endings = await asyncio.gather(*tasks, return_exceptions=True)
            await sync_to_async(response.close)()
        if isinstance(endings[1], Exception):
            raise endings[1]
