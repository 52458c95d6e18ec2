from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from builder.agents.access import access_agent
from builder.agents.design.fixing import design_of
from studio.pages import MemberRequest, go_to, member_required


@require_POST
@member_required
def change_by_talking(request: MemberRequest, agent_id: UUID) -> HttpResponse:
    design = design_of(access_agent(request.member, agent_id), actor=request.member)
    return go_to(request, "design", design.pk)
