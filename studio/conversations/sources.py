"""References: files that an author attaches to a design. They are data, never instructions."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.template.defaultfilters import filesizeformat

from studio.accounts.models import Member
from studio.conversations.access import lock_design, require_going, require_idle
from studio.conversations.models import Design, Source
from studio.errors import Conflict, Invalid, NotFound, TooLarge
from studio.references import uploads
from studio.references.contents import MAX_PDF_BYTES, Content, read_content

MAX_SOURCES = 8
ENVELOPE_BYTES = 10_000  # What a multipart request holds besides the file.


def check_request_size(length: str | None) -> None:
    """Refuse a body that no reference could need, before it is parsed."""
    if length and length.isdecimal() and int(length) > MAX_PDF_BYTES + ENVELOPE_BYTES:
        size, most = filesizeformat(int(length)), filesizeformat(MAX_PDF_BYTES)
        raise TooLarge(f"The file is {size}; no reference may be larger than {most}.")


def add_source(
    design: Design, file: UploadedFile, *, source_id: UUID, actor: Member
) -> tuple[Source, bool]:
    """Return the source, and whether it is new. Sending the same file again changes nothing."""
    actor.require_editor()
    content = read_content(file)  # A long PDF takes seconds, so no lock is held yet.
    with transaction.atomic():
        design = lock_design(actor, design.pk)
        if known := design.sources.filter(source_id=source_id).first():
            if known.upload.sha256 != uploads.digest(file):
                message = "This source_id was already used for another file."
                raise Conflict(message, code="key_reused")
            return known, False
        require_idle(design)
        require_going(design)
        _require_room(design, 1)
        return _keep(design, file, content, source_id, actor), True


def keep_sources(
    design: Design, files: Sequence[tuple[UploadedFile, Content]], *, actor: Member
) -> None:
    """For a design that is being created, in its transaction."""
    if files:
        _require_room(design, len(files))
    for file, content in files:
        _keep(design, file, content, uuid4(), actor)


def access_source(design: Design, source_id: UUID) -> Source:
    source = design.sources.select_related("upload").filter(source_id=source_id).first()
    if source is None:
        raise NotFound("There is no such file.")
    return source


@transaction.atomic
def remove_source(design: Design, source_id: UUID, *, actor: Member) -> None:
    design = lock_design(actor, design.pk)
    source = access_source(design, source_id)
    require_idle(design)
    uploads.delete_upload(source.upload)


def _require_room(design: Design, more: int) -> None:
    if design.sources.count() + more > MAX_SOURCES:
        raise Invalid(f"A design takes up to {MAX_SOURCES} files. Remove one first.")


def _keep(
    design: Design, file: UploadedFile, content: Content, source_id: UUID, actor: Member
) -> Source:
    upload = uploads.save_upload(file, actor=actor, personal=True)
    return design.sources.create(source_id=source_id, upload=upload, **content._asdict())
