"""Saving, fetching and serving private files."""

import hashlib
import re
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import FileResponse
from django.template.defaultfilters import filesizeformat

from studio.accounts.models import Member
from studio.errors import Invalid, NotFound, TooLarge
from studio.references.models import Upload
from studio.text import quoted

MAX_BYTES = 25 * 1024 * 1024
UNSAFE_IN_NAMES = re.compile("[\x00-\x1f\x7f/\\\\\ud800-\udfff]")


def save_upload(file: UploadedFile, *, actor: Member, personal: bool = False) -> Upload:
    actor.require_editor()
    name = UNSAFE_IN_NAMES.sub("_", file.name or "")[-200:] or "file"
    check_size(file, MAX_BYTES)
    upload = Upload(
        organisation=actor.organisation,
        uploader=actor,
        name=name,
        size=file.size or 0,
        sha256=digest(file),
        personal=personal,
    )
    # Apart from the row, so that a refusal does not spoil the caller's transaction.
    upload.file.save(name, file, save=False)
    upload.save(force_insert=True)
    return upload


def check_size(file: UploadedFile, limit: int) -> None:
    if not file.size:
        raise Invalid(f"{quoted(file.name)} is empty.")
    if file.size > limit:
        size, most = filesizeformat(file.size), filesizeformat(limit)
        raise TooLarge(f"{quoted(file.name)} is {size}; the limit is {most}.")


def digest(file: UploadedFile) -> str:
    sha256 = hashlib.sha256()
    for chunk in file.chunks():
        sha256.update(chunk)
    return sha256.hexdigest()


def readable_uploads(actor: Member) -> QuerySet[Upload]:
    uploads = Upload.objects.filter(organisation=actor.organisation)
    return uploads.filter(Q(personal=False) | Q(uploader=actor))


def access_upload(actor: Member, upload_id: UUID) -> Upload:
    upload = readable_uploads(actor).filter(pk=upload_id).first()
    if upload is None:
        raise NotFound("There is no such file.")
    return upload


def delete_upload(upload: Upload) -> None:
    """Remove the row now, and the bytes once that is committed."""
    storage, name = upload.file.storage, str(upload.file.name)
    upload.delete()
    transaction.on_commit(lambda: storage.delete(name), robust=True)


def download(upload: Upload) -> FileResponse:
    """Always an attachment, so that an uploaded page never runs on our origin."""
    return FileResponse(
        upload.file.open("rb"),
        as_attachment=True,
        filename=upload.name,
        content_type="application/octet-stream",
        headers={"Cache-Control": "private, no-store"},
    )
