from django.db import models

from builder.records.limits import MAX_NAME
from builder.records.models.structure import StoredField, StoredPart, StoredTable


class StoredView(StoredPart):
    table = models.ForeignKey(StoredTable, on_delete=models.CASCADE, related_name="+")
    type = models.CharField(max_length=30)
    name = models.CharField(max_length=MAX_NAME)
    group_by = models.ForeignKey(StoredField, null=True, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.name
