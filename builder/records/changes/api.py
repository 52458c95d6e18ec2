from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from builder.records.api import answers
from builder.records.changes import actions, restoring, trash, undoing
from builder.records.changes.keys import version_of
from builder.records.changes.preparing import Edit
from builder.records.changes.serializers import (
    DifferenceSerializer,
    EditSerializer,
    StructureChangeSerializer,
    StructureSerializer,
    TrashedPartSerializer,
)
from builder.records.models import Workspace
from builder.records.validation import parse_plan
from builder.records.workspaces import access_workspace
from studio.api.views import MemberAPIView


@extend_schema(tags=["changes"])
class ChangeView(MemberAPIView):
    def workspace(self, *, edit: bool = False) -> Workspace:
        return access_workspace(self.actor, self.kwargs["workspace_id"], edit=edit)

    def sent_edit(self) -> tuple[Edit, str]:
        sent = self.read(EditSerializer)
        edit = Edit(plan=parse_plan(sent["plan"]), renamed_options=sent["renamed_options"])
        return edit, sent["version"]


class Structure(ChangeView):
    @extend_schema(operation_id="structure_retrieve", responses=answers({200: StructureSerializer}))
    def get(self, request: Request, **route: Any) -> Response:
        """Get the plan to edit, and its version."""
        plan = actions.current_plan(self.workspace())
        version = version_of(plan)
        for rule in [] if self.actor.can_edit else plan.automations:
            rule.action.url = None  # A webhook's address is often its secret.
        return Response({"version": version, "plan": plan.model_dump(mode="json")})


class Preview(ChangeView):
    @extend_schema(
        operation_id="changes_preview",
        request=EditSerializer,
        responses=answers({200: DifferenceSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Say what an edited plan would change, and what that does to the records."""
        workspace, (edit, version) = self.workspace(edit=True), self.sent_edit()
        preview = actions.preview(workspace, edit, actor=self.actor, version=version)
        return Response(DifferenceSerializer(preview).data)


class Changes(ChangeView):
    @extend_schema(
        operation_id="changes_list", responses=answers({200: StructureChangeSerializer(many=True)})
    )
    def get(self, request: Request, **route: Any) -> Response:
        """List the changes, newest first."""
        return self.listing(undoing.changes_of(self.workspace()), StructureChangeSerializer)

    @extend_schema(
        operation_id="changes_create",
        request=EditSerializer,
        responses=answers({201: StructureChangeSerializer}),
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Make the change, all or nothing. A version that is not the current one gets 409."""
        workspace, (edit, version) = self.workspace(edit=True), self.sent_edit()
        change = actions.make_change(workspace, edit, actor=self.actor, version=version)
        return Response(StructureChangeSerializer(change).data, 201)


class Undo(ChangeView):
    @extend_schema(
        operation_id="changes_undo_preview", responses=answers({200: DifferenceSerializer})
    )
    def get(self, request: Request, change_id: int, **route: Any) -> Response:
        """Say what undoing the change would do."""
        change = undoing.access_change(self.workspace(), change_id)
        return Response(DifferenceSerializer(undoing.preview_undo(change, actor=self.actor)).data)

    @extend_schema(
        operation_id="changes_undo",
        request=None,
        responses=answers({200: StructureChangeSerializer}),
    )
    def post(self, request: Request, change_id: int, **route: Any) -> Response:
        """Undo the change as a whole."""
        change = undoing.access_change(self.workspace(), change_id)
        undone = undoing.undo_change(change, actor=self.actor)
        return Response(StructureChangeSerializer(undone).data)


class Removed(ChangeView):
    @extend_schema(
        operation_id="removed_list", responses=answers({200: TrashedPartSerializer(many=True)})
    )
    def get(self, request: Request, **route: Any) -> Response:
        """List the tables and fields in the trash, newest first."""
        return self.listing(trash.trash_of(self.workspace()), TrashedPartSerializer)


class OneRemoved(ChangeView):
    @extend_schema(operation_id="removed_destroy", responses=answers({204: None}))
    def delete(self, request: Request, item_id: int, **route: Any) -> Response:
        """Delete a table or a field in the trash for good."""
        trash.purge(trash.access_item(self.workspace(), item_id), actor=self.actor)
        return Response(status=204)


class Restore(ChangeView):
    @extend_schema(
        operation_id="removed_restore",
        request=None,
        responses=answers({201: StructureChangeSerializer}),
    )
    def post(self, request: Request, item_id: int, **route: Any) -> Response:
        """Bring a table or a field back, with its values and what was removed with it."""
        change = restoring.restore(trash.access_item(self.workspace(), item_id), actor=self.actor)
        return Response(StructureChangeSerializer(change).data, 201)
