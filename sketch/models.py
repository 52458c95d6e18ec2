from __future__ import annotations

from functools import cached_property

from django.db import models

from sketch.content import Content
from sketch.look import Style
from sketch.scope import Scope
from studio.accounts.models import Owned
from studio.conversations.models import Design


class Page(Owned):
    """What a page design is making: which version is showing, and what has been agreed."""

    design = models.OneToOneField(Design, on_delete=models.CASCADE, related_name="page")
    number = models.PositiveIntegerField(default=1, help_text="The version that is showing.")
    latest = models.PositiveIntegerField(default=1, help_text="The highest version so far.")
    redo = models.JSONField(default=list, help_text="Undone versions, the next to redo last.")
    scope = models.JSONField()
    held = models.JSONField(default=list, help_text="Phrases that wait for the open question.")
    said_before_question = models.PositiveIntegerField(
        default=0, help_text="The last turn that was admitted before the question was asked."
    )

    def __str__(self) -> str:
        return str(self.design_id)

    @cached_property
    def current(self) -> Version:
        return self.versions.get(number=self.number)

    @property
    def content(self) -> Content:
        return self.current.typed_content

    @property
    def style(self) -> Style:
        return self.current.typed_style

    @property
    def live_scope(self) -> Scope:
        return Scope.model_validate(self.scope)

    @property
    def can_undo(self) -> bool:
        return self.current.parent is not None

    @property
    def can_redo(self) -> bool:
        return bool(self.redo)


class Version(Owned):
    """The page after one change. It is never altered, and lives as long as the design."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True, help_text="Where undo leads.")
    content = models.JSONField()
    style = models.JSONField()
    scope = models.JSONField()
    scope_before = models.JSONField(help_text="Ideas may have been parked since the parent.")
    summary = models.TextField()
    said = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["page", "number"], name="versions_are_in_order")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def typed_content(self) -> Content:
        return Content.model_validate(self.content)

    @property
    def typed_style(self) -> Style:
        return Style.model_validate(self.style)


class Picture(Owned):
    """A copy of an upload, made fit for a page. Old versions need it after the upload is gone."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="pictures")
    digest = models.CharField(max_length=64, help_text="Of the file as it was uploaded.")
    data = models.BinaryField()
    media_type = models.CharField(max_length=20, default="image/webp")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["page", "digest"], name="one_picture_per_digest")
        ]

    def __str__(self) -> str:
        return self.digest
