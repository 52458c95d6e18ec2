from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models import StoredField, StoredTable, Workspace
from studio.accounts.models import Member, Owned


class StructureChange(Owned):
    """One approved change, with the plan as it was on each side of it."""

    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE, related_name="+")
    actor = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    sentences = models.JSONField()
    before = models.JSONField()
    after = models.JSONField()
    renamed_options = models.JSONField(default=dict)
    undone_at = models.DateTimeField(null=True)
    final = models.BooleanField(default=False, help_text="What it removed is gone for good.")

    def __str__(self) -> str:
        return "; ".join(self.sentences)

    @property
    def can_undo(self) -> bool:
        return not (self.undone_at or self.final)


class ReplacedValues(Owned):
    """The values of one field that converting back would not give again."""

    change = models.ForeignKey(StructureChange, on_delete=models.CASCADE, related_name="replaced")
    field = models.ForeignKey(StoredField, on_delete=models.CASCADE, related_name="+")
    kept_in = models.ForeignKey(StoredField, null=True, on_delete=models.SET_NULL, related_name="+")
    values = models.JSONField(help_text="[before, after] as the API writes them, by record id.")

    def __str__(self) -> str:
        return f"Values of {self.field}"


class TrashedPart(Owned):
    """A removed table, or one removed field of it. Its values stay where they were."""

    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE, related_name="+")
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    field = models.OneToOneField(StoredField, null=True, on_delete=models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    name = models.CharField(max_length=MAX_NAME)
    plan = models.JSONField(help_text="The last plan that held it.")
    change = models.ForeignKey(StructureChange, on_delete=models.CASCADE, related_name="+")
    actor = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
