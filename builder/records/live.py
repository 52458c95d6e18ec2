"""A workspace's WebSocket. It says only that something changed; listeners then ask for it."""

import asyncio
import json
from contextlib import aclosing
from typing import Any
from uuid import UUID

from django.urls import path

from builder.records.loading import schemas_of
from builder.records.models import Revision, Workspace
from builder.records.signals import live_group
from builder.records.workspaces import access_workspace
from studio.accounts.tenancy import acting_for
from studio.live import listen
from studio.relays import Relay, reading

# Access is checked before each message, and this often besides.
QUIET_SECONDS = 15.0
PAUSE_SECONDS = 0.05  # So that a burst of writes costs a listener few reads.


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


class WorkspaceSocket(Relay):
    async def relay(self) -> None:
        workspace_id, sent = self.scope["url_route"]["kwargs"]["workspace_id"], None
        async with aclosing(listen(live_group(workspace_id), QUIET_SECONDS)) as wakings:
            async for _ in wakings:
                state = await reading(self._state)(workspace_id)
                if state != sent:
                    await self.send(json.dumps(sent := state))
                    await asyncio.sleep(PAUSE_SECONDS)

    def _state(self, workspace_id: UUID) -> dict[str, Any]:
        actor = self.actor()
        with acting_for(actor.organisation):
            return state_of(access_workspace(actor, workspace_id))


_socket: Any = WorkspaceSocket.as_asgi()

urlpatterns = [
    path("workspaces/<uuid:workspace_id>/socket", _socket),
    path("api/v1/workspaces/<uuid:workspace_id>/socket", _socket),
]
