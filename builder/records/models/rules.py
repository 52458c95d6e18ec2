from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models.structure import StoredField, StoredPart, StoredTable
from studio.accounts.models import Owned
from studio.outbound.models import Delivery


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
    enabled = models.BooleanField(default=True)
    only_if = models.TextField(blank=True, help_text="A formula, with ids between the braces.")
    offset_days = models.IntegerField(default=0)
    hour = models.PositiveSmallIntegerField(default=0)
    link = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")
    to = models.TextField(blank=True, help_text="This and the next two have ids in braces.")
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)
    url = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class RuleState(Owned):
    """What belongs to a rule but not to its plan, and so is never shared or undone."""

    rule = models.OneToOneField(StoredRule, on_delete=models.CASCADE, related_name="+")
    sealed_secret = models.TextField(blank=True)
    watching = models.CharField(max_length=60, blank=True, help_text="Which date, and when.")
    checked_on = models.DateField(null=True, help_text="Earlier days have been dealt with.")

    def __str__(self) -> str:
        return str(self.rule)


class DateArrival(Owned):
    """That a rule has dealt with one date of one record."""

    rule = models.ForeignKey(StoredRule, on_delete=models.CASCADE, related_name="+", db_index=False)
    record_id = models.BigIntegerField()
    date = models.CharField(max_length=40, help_text="The field's value, as the API writes it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rule", "record_id", "date"], name="arrives_once")
        ]

    def __str__(self) -> str:
        return f"{self.rule}: {self.date}"


class Outcome(models.TextChoices):
    DONE = "done"
    FAILED = "failed"
    CUT = "cut"


class RuleRun(Owned):
    rule = models.ForeignKey(StoredRule, on_delete=models.CASCADE, related_name="+")
    record_id = models.BigIntegerField(help_text="The record that set the rule off.")
    outcome = models.CharField(max_length=10, choices=Outcome)
    message = models.TextField(blank=True)
    delivery = models.ForeignKey(Delivery, null=True, on_delete=models.SET_NULL, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.rule}: {self.outcome}"
