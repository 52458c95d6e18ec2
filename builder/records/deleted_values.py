"""One field's values in the deleted records, which follow its changes as the others do."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from builder.records.models import TrashedRecord
from builder.records.region import Region
from builder.records.schema import Field, Table
from studio.errors import Invalid

BATCH = 500


def ids_in(table: Table) -> set[int]:
    return set(TrashedRecord.objects.filter(table_id=table.id).values_list("record_id", flat=True))


def read(field: Field) -> dict[int, Any]:
    """By record id. Empty values are left out."""
    rows, cells, region = TrashedRecord.objects.filter(table_id=field.table.id), {}, Region()
    for id, values in rows.values_list("record_id", "values").iterator():
        if (written := values.get(str(field.id))) and not field.formula:
            with suppress(Invalid):
                cells[id] = field.parse(written, region)
    return cells


def write(field: Field, cells: Mapping[int, Any]) -> None:
    rows = [
        r for r in TrashedRecord.objects.filter(table_id=field.table.id) if r.record_id in cells
    ]
    for row in rows:
        row.values[str(field.id)] = field.to_json(cells[row.record_id])
    TrashedRecord.objects.bulk_update(rows, ["values"], batch_size=BATCH)


def clear(field: Field) -> None:
    write(field, dict.fromkeys(ids_in(field.table)))
