"""A dictated phrase is an ordinary message, with an id so that sending it again is safe."""

from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from studio.conversations.access import access_design
from studio.conversations.admission import admit
from studio.conversations.moves import Move
from studio.errors import Conflict
from studio.pages import MemberRequest, member_required


@require_POST
@member_required
def send_phrase(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    move = Move(action="message", text=request.POST.get("text", ""))
    try:
        admit(design, move, request_id=request.POST.get("id", ""), actor=request.member)
    except Conflict as conflict:
        if conflict.code != "duplicate_request":
            raise
    return HttpResponse(status=204)
