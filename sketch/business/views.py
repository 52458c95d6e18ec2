"""The page that waits for approval, as visitors would see it."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from builder.workspaces.memory import PLAN
from sketch.business.kind import BusinessKind
from sketch.business.memory import blueprint_at
from sketch.connections.looking import drafted
from sketch.rendering import render_page, serving
from studio.conversations.access import access_design
from studio.errors import NotFound
from studio.pages import MemberRequest, member_required


@require_safe
@never_cache
@member_required
def preview(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    gate = design.gates.filter(type=PLAN).order_by("created_at").last()
    if design.type != BusinessKind.type or gate is None:
        raise NotFound("There is no page to review.")
    blueprint = blueprint_at(gate)
    inbox = blueprint.inbox()
    if (content := blueprint.page(inbox)) is None:
        raise NotFound("This plan has no page.")
    live = drafted([inbox.table])
    live.chat = "#page-top"  # Its button is shown, and leads nowhere yet.
    html = render_page(content, blueprint.sketch.style, live=live)
    return serving.sealed(html, framed=True)
