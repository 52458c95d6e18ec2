"""A workspace's stored structure and logs. Its records live in tables of their own: see `ddl`."""

import uuid

from django.db import models

from builder.records.limits import MAX_CREATION_KEY, MAX_NAME
from studio.accounts.models import Member, Owned
from studio.references.models import Upload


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

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organisation", "creation_key"], name="one_workspace_per_creation_key"
            )
        ]

    def __str__(self) -> str:
        return self.name


class StoredTable(Owned):
    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE, related_name="tables")
    name = models.CharField(max_length=MAX_NAME)
    slug = models.CharField(max_length=80)
    description = models.TextField(blank=True)
    is_contact = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "slug"], name="one_table_slug")]

    def __str__(self) -> str:
        return self.name


class StoredField(Owned):
    """A field, or a relation that starts from the table."""

    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    label = models.CharField(max_length=MAX_NAME)
    slug = models.CharField(max_length=80)
    type = models.CharField(max_length=30)
    required = models.BooleanField(default=False)
    messaging = models.BooleanField(default=False)
    options = models.JSONField(default=list)
    target = models.ForeignKey(StoredTable, null=True, on_delete=models.CASCADE, related_name="+")
    formula = models.TextField(blank=True, help_text="With ids between the braces.")
    last_serial = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "slug"], name="one_field_slug")]

    def __str__(self) -> str:
        return self.name


class StoredView(Owned):
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    type = models.CharField(max_length=30)
    name = models.CharField(max_length=MAX_NAME)
    group_by = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.name


class StoredRule(Owned):
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    trigger = models.CharField(max_length=30)
    watched = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")
    to_value = models.TextField(blank=True)
    action = models.CharField(max_length=30)
    target = models.ForeignKey(StoredTable, null=True, on_delete=models.CASCADE, related_name="+")
    field = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class Event(models.TextChoices):
    CREATED = "created"
    UPDATED = "updated"
    DELETED = "deleted"


class Change(Owned):
    """One write to one record. `before` and `after` hold the API's values, by field id."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    event = models.CharField(max_length=10, choices=Event)
    actor = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    rule_name = models.CharField(max_length=MAX_NAME, blank=True)
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["table", "record_id"], name="changes_of_a_record")]

    def __str__(self) -> str:
        return f"Record {self.record_id} {self.event}"


class Attachment(Owned):
    """A file that a record holds, or that its history names. It is kept as long as the record."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    record_id = models.BigIntegerField()
    upload = models.ForeignKey(Upload, on_delete=models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "record_id", "upload"], name="attached_once")
        ]

    def __str__(self) -> str:
        return f"{self.upload} on record {self.record_id}"


class Outcome(models.TextChoices):
    DONE = "done"
    FAILED = "failed"
    CUT = "cut"


class RuleRun(Owned):
    rule = models.ForeignKey(StoredRule, on_delete=models.CASCADE, related_name="+")
    record_id = models.BigIntegerField(help_text="The record that set the rule off.")
    outcome = models.CharField(max_length=10, choices=Outcome)
    message = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.rule}: {self.outcome}"
