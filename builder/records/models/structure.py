"""Workspaces, their tables and their fields."""

import uuid

from django.db import models

from builder.records.limits import MAX_CREATION_KEY, MAX_NAME
from studio.accounts.models import Member, Owned


class Workspace(Owned):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    category = models.CharField(max_length=MAX_NAME, blank=True)
    description = models.TextField(blank=True)
    creator = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    creation_key = models.CharField(max_length=MAX_CREATION_KEY)
    plan_digest = models.CharField(max_length=64)
    # Random, not counted, so that the version of a change that was rolled back never comes again.
    schema_version = models.UUIDField(default=uuid.uuid4)
    # The day that formulas using today() were last computed for; empty when there are none.
    calculated_on = models.DateField(null=True, db_index=True)
    hidden = models.BooleanField(default=False, help_text="Until its import is done.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "creation_key"], name="one_workspace_per_creation_key"
            )
        ]

    def __str__(self) -> str:
        return self.name


class StoredPart(Owned):
    """A table, field, view or rule. A removed one keeps its id, so that it can come back."""

    position = models.PositiveIntegerField(default=0)
    removed_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class StoredTable(StoredPart):
    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE, related_name="tables")
    name = models.CharField(max_length=MAX_NAME)
    slug = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    is_contact = models.BooleanField(default=False)
    source_file = models.TextField(blank=True)
    hidden_imports = models.JSONField(default=list, help_text="Their rows are not seen.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "slug"], name="one_table_slug")]

    def __str__(self) -> str:
        return self.name


class StoredField(StoredPart):
    """A field, or a relation that starts from the table."""

    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    label = models.CharField(max_length=MAX_NAME)
    slug = models.CharField(max_length=80)
    type = models.CharField(max_length=30)
    required = models.BooleanField(default=False)
    messaging = models.BooleanField(default=False)
    options = models.JSONField(default=list)
    target = models.ForeignKey(StoredTable, null=True, on_delete=models.CASCADE, related_name="+")
    formula = models.TextField(blank=True, help_text="With ids between the braces.")
    source_column = models.TextField(blank=True)
    last_serial = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "slug"], name="one_field_slug")]

    def __str__(self) -> str:
        return self.name
