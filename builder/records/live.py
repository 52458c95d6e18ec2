"""A workspace's WebSocket. It says only that something changed; listeners then ask for it."""

import asyncio
import json
import logging
from contextlib import aclosing
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import path

from builder.records.loading import schemas_of
from builder.records.models import Revision, Workspace
from builder.records.signals import live_group
from builder.records.workspaces import access_workspace
from studio.accounts.sockets import member_for_socket
from studio.accounts.tenancy import acting_for
from studio.errors import NotFound
from studio.live import listen

logger = logging.getLogger(__name__)

# Access is checked before each message, and this often besides.
QUIET_SECONDS = 15.0
PAUSE_SECONDS = 0.05  # So that a burst of writes costs a listener few reads.

CLOSE_NO_TOKEN = 4401
CLOSE_NOT_FOUND = 4404
CLOSE_TRY_AGAIN = 4503


def state_of(workspace: Workspace) -> dict[str, Any]:
    """`version` changes whenever anything else here does."""
    tables = schemas_of([workspace])[0].tables
    revisions = Revision.objects.filter(table_id__in=[table.id for table in tables])
    numbers = dict(revisions.values_list("table_id", "number"))
    return {
        "version": f"{workspace.schema_version}.{sum(numbers.values())}",
        "structure": str(workspace.schema_version),
        "objects": {table.slug: numbers.get(table.id, 0) for table in tables},
    }


class WorkspaceSocket(AsyncWebsocketConsumer):
    channel_layer_alias = ""  # `listen` has a channel of its own.
    scope: Any
    relay: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        await self.accept()
        self.relay = asyncio.create_task(self._relay())

    async def disconnect(self, code: int) -> None:
        if self.relay:
            self.relay.cancel()

    async def _relay(self) -> None:
        workspace_id, sent = self.scope["url_route"]["kwargs"]["workspace_id"], None
        try:
            async with aclosing(listen(live_group(workspace_id), QUIET_SECONDS)) as wakings:
                async for _ in wakings:
                    state = await database_sync_to_async(self._state)(workspace_id)
                    if state is None:
                        await self.close(CLOSE_NO_TOKEN)
                        return
                    if state != sent:
                        await self.send(json.dumps(sent := state))
                        await asyncio.sleep(PAUSE_SECONDS)
        except NotFound:
            await self.close(CLOSE_NOT_FOUND)
        except Exception:
            logger.exception("The socket of workspace %s failed.", workspace_id)
            await self.close(CLOSE_TRY_AGAIN)

    def _state(self, workspace_id: UUID) -> dict[str, Any] | None:
        if (actor := member_for_socket(self.scope)) is None:
            return None
        with acting_for(actor.organisation):
            return state_of(access_workspace(actor, workspace_id))


_socket: Any = WorkspaceSocket.as_asgi()

urlpatterns = [
    path("workspaces/<uuid:workspace_id>/socket", _socket),
    path("api/v1/workspaces/<uuid:workspace_id>/socket", _socket),
]
