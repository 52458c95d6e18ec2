import uuid

from django.db import models

from studio.accounts.models import Member, Owned


def storage_name(upload: "Upload", filename: str) -> str:
    """Where the bytes live. No part of it comes from the person."""
    return f"{upload.organisation_id}/{upload.pk}"


class Upload(Owned):
    """A private file. It has no public address: every download goes through an access check."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    uploader = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    file = models.FileField(upload_to=storage_name)
    name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    personal = models.BooleanField(default=False, help_text="Only the uploader may read it.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
