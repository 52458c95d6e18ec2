from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models.structure import StoredField, StoredPart, StoredTable
from studio.accounts.models import Owned


class StoredRule(StoredPart):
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
