"""Attaching files to a conversation, and taking them away."""

import uuid
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from studio.conversations import sources
from studio.conversations.access import access_design
from studio.conversations.models import Design
from studio.pages import MemberRequest, member_required


@require_POST
@member_required
def attach(request: MemberRequest, design_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    if file := request.FILES.get("file"):
        sources.add_source(design, file, source_id=uuid.uuid4(), actor=request.member)
    return _attached(request, design)


@require_POST
@member_required
def detach(request: MemberRequest, design_id: UUID, source_id: UUID) -> HttpResponse:
    design = access_design(request.member, design_id)
    sources.remove_source(design, source_id, actor=request.member)
    return _attached(request, design)


def _attached(request: MemberRequest, design: Design) -> HttpResponse:
    context = {"design": design, "sources": design.sources.select_related("upload")}
    return render(request, "conversations/_sources.html", context)
