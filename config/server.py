"""Serving the studio from one process, which also does the work unless Celery workers do."""

import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock, Timeout

from config import process, timers
from config.asgi import application
from config.celery import app
from config.terminal import show_model_progress
from studio import work
from studio.accounts.first_account import setup_path
from studio.conversations.tasks import expire_leases, rescue_turns
from studio.engines import registry

BODY_CHUNK_BYTES = 256 * 1024


class UnparsedRequest(http_protocol.WebRequest):
    """Twisted would parse each upload whole, in memory and on the event loop, for nobody to use."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)


@contextmanager
def sole_use(host: str, port: int) -> Iterator[None]:
    """Refuse early if the port is taken, or if another server does this data folder's work."""
    with ExitStack() as held:
        if not settings.REDIS_URL:
            try:
                held.enter_context(FileLock(settings.DATA_DIR / "server.lock", timeout=3))
            except Timeout:
                message = f"Sayso is already running on the data in {settings.DATA_DIR}."
                raise ImproperlyConfigured(message) from None
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((host, port), family=family).close()
        except OSError as error:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
            raise ImproperlyConfigured(message) from None
        yield


def serve(host: str, port: int, *, browser: bool) -> None:
    """Return after SIGTERM or Ctrl-C. A turn that was running resumes at the next start."""
    name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address, first_account = f"http://{name}:{port}", setup_path()
    public = settings.SITE_URL or address
    settings.ALLOWED_HOSTS.append(name)  # The address that is printed must work.

    def welcome() -> None:
        print(f"Sayso is running at {address}, with its data in {settings.DATA_DIR}")
        if first_account:
            print(f"Create the first account with this one-time link:\n{public}{first_account}")
        if settings.REDIS_URL:
            print("With REDIS_URL set, designs wait until `sayso worker` is running too.")
        sys.stdout.flush()
        threading.Thread(target=show_model_progress, daemon=True).start()
        if browser:
            page = public + (first_account or "/")
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

    registry.prepare()
    if settings.REDIS_URL:
        # Workers run the timers, but a turn must also meet its limit when there is no worker.
        timers.repeat(rescue_turns)
    else:
        app.loader.import_default_modules()
        expire_leases()
        timers.repeat(timers.tick)
    process.settle()
    http_protocol.WebRequest = UnparsedRequest  # Daphne has no setting for this.
    try:
        Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=welcome,
            websocket_timeout=-1,
            request_buffer_size=BODY_CHUNK_BYTES,
            server_name="sayso",
        ).run()
    finally:
        work.stop()
        registry.shutdown()
