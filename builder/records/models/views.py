from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models.structure import StoredField, StoredPart, StoredTable
from studio.accounts.models import Owned


class StoredView(StoredPart):
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    type = models.CharField(max_length=30)
    name = models.CharField(max_length=MAX_NAME)
    group_by = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")
    settings = models.JSONField(default=dict, help_text="Filters, sorts and columns, by field id.")

    def __str__(self) -> str:
        return self.name


class AskedIndex(Owned):
    """An index on a record table, for what people filter and sort on: see `indexing`."""

    table = models.ForeignKey(
        StoredTable, on_delete=models.CASCADE, related_name="+", db_index=False
    )
    terms = models.CharField(max_length=200)
    asked_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "terms"], name="indexed_once")]

    def __str__(self) -> str:
        return self.terms

    @property
    def sql_name(self) -> str:
        return f"obj_{self.table_id}_asked_{self.pk}"


class Revision(Owned):
    """Counts the writes to a table, so that an open page can tell that it is out of date."""

    table = models.OneToOneField(
        StoredTable, primary_key=True, on_delete=models.CASCADE, related_name="+"
    )
    number = models.BigIntegerField()
    recent = models.TextField(db_default="", help_text="What they touched, the latest first.")

    def __str__(self) -> str:
        return str(self.number)
