from uuid import UUID

from django.http import FileResponse
from django.views.decorators.http import require_GET

from studio.pages import MemberRequest, member_required
from studio.references import uploads


@require_GET
@member_required
def download(request: MemberRequest, upload_id: UUID) -> FileResponse:
    return uploads.download(uploads.access_upload(request.member, upload_id))
