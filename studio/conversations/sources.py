"""References: files that an author attaches to a design. They are data, never instructions."""

import codecs
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from studio.accounts.models import Member
from studio.conversations.access import lock_design, require_idle
from studio.conversations.models import Design, Source
from studio.errors import Conflict, Invalid, NotFound
from studio.references import uploads
from studio.text import UNSTORABLE, quoted

MAX_SOURCES = 8
MAX_PICTURE_BYTES = 5 * 1024 * 1024
MAX_TEXT_BYTES = 80 * 1024
TEXT = "text/plain"


@transaction.atomic
def add_source(
    design: Design, file: UploadedFile, *, source_id: UUID, actor: Member
) -> tuple[Source, bool]:
    """Return the source, and whether it is new. Sending the same file again changes nothing."""
    design = lock_design(actor, design.pk)
    if known := design.sources.filter(source_id=source_id).first():
        if known.upload.sha256 != uploads.digest(file):
            raise Conflict("This source_id was already used for another file.", code="key_reused")
        return known, False
    require_idle(design)
    if design.sources.count() >= MAX_SOURCES:
        raise Invalid(f"A design takes up to {MAX_SOURCES} files. Remove one first.")
    media_type, text = _read(file)
    upload = uploads.save_upload(file, actor=actor, personal=True)
    source = design.sources.create(
        source_id=source_id, upload=upload, media_type=media_type, text=text
    )
    return source, True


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


def _read(file: UploadedFile) -> tuple[str, str]:
    """The file's media type and text, judged by its bytes and not by its name."""
    file.seek(0)
    start = file.read(MAX_TEXT_BYTES)
    if picture := _picture_type(start):
        uploads.check_size(file, MAX_PICTURE_BYTES)
        return picture, ""
    utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if utf16 else "utf-8-sig")()
    try:
        text: str | None = decoder.decode(start, final=len(start) == file.size)
    except UnicodeError:
        text = None
    if text is None or UNSTORABLE.search(text):
        raise Invalid(
            f"{quoted(file.name)} is neither a PNG, JPEG or WebP picture nor UTF-8 text. "
            "Save it as UTF-8 text or CSV, or paste its words into your message."
        )
    uploads.check_size(file, MAX_TEXT_BYTES)
    return TEXT, "\n".join(text.splitlines())


def _picture_type(start: bytes) -> str | None:
    if start.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if start.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    if start.startswith(b"RIFF") and start[8:12] == b"WEBP":
        return "image/webp"
    return None
