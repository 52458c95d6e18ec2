"""Changing records that exist, and changing them back."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from builder.records import reading, recalculation, sql
from builder.records.imports.loading import bulk
from builder.records.imports.loading.converters import stored_moment
from builder.records.imports.loading.feeds import Columns
from builder.records.imports.loading.site import Site
from builder.records.imports.models import Overwrite
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.region import Region
from builder.records.schema import Field, Table


def overwrite(site: Site, table: Table, ids: list[int], columns: Columns) -> list[int]:
    """An empty cell leaves its value alone. Gives the records that changed."""
    records = bulk.read(table, _with_searched(table, list(columns)), ids)
    notes: dict[str, list[Any]] = {"record_id": [], "cells": [], "edited_at": []}
    fields: set[Field] = set()
    for place, id in enumerate(ids):
        record = records.get(id, {})
        new = {
            f: v for f in columns if record and (v := columns[f][place]) not in (None, record[f])
        }
        if new:
            cells = {field.id: [field.type, record[field], value] for field, value in new.items()}
            notes["record_id"].append(id)
            notes["cells"].append(json.dumps(cells))
            notes["edited_at"].append(record["updated_at"])
            record.update(new)
            record["updated_at"] = stored_moment(site.now)
            fields.update(new)
    changed = notes["record_id"]
    if changed:
        same = {"organisation_id": site.actor.organisation_id, "table_id": table.id}
        bulk.insert(Overwrite._meta.db_table, notes, same | {"job_id": site.tag})
        _store(table, {id: records[id] for id in changed}, fields, site.region)
        test, params = sql.among("id", changed)
        sql.run(f"UPDATE {table.sql_name} SET sample = FALSE WHERE sample AND {test}", params)
    return changed


def put_back(table: Table, overwrites: Sequence[Overwrite], made_at: str, region: Region) -> int:
    """Restore each cell that is still as the import left it. Gives how many records had others."""
    noted = {each.record_id: json.loads(each.cells) for each in overwrites}
    ids = {id for cells in noted.values() for id in cells}
    fields = {str(field.id): field for field in table.fields if str(field.id) in ids}
    records = bulk.read(table, _with_searched(table, list(fields.values())), list(noted))
    alive = {
        field: reading.titles(field.linked, _linked(field, noted)).keys()
        for field in fields.values()
        if field.target
    }
    kept = 0
    for each in (each for each in overwrites if each.record_id in records):
        record, cells, restored = records[each.record_id], noted[each.record_id], 0
        for id, (type, before, after) in cells.items():
            field = fields.get(id)
            if (
                field
                and field.type == type
                and record[field] == after
                and _is_option(field, before)
            ):
                if field.target:
                    left = [target for target in field.linked_ids(before) if target in alive[field]]
                    before = (left if field.many else left[0]) if left else None
                record[field], restored = before, restored + 1
        kept += restored < len(cells)
        if record["updated_at"] == made_at:
            record["updated_at"] = stored_moment(each.edited_at)
    _store(table, records, set(fields.values()), region)
    return kept


def _is_option(field: Field, stored: Any) -> bool:
    """False for a choice that has been taken away since."""
    if stored is None or not field.kind.has_options:
        return True
    return set(stored.strip("\n").split("\n")) <= set(field.options)


def _linked(field: Field, noted: Mapping[int, Any]) -> set[int]:
    cells = [each[str(field.id)] for each in noted.values() if str(field.id) in each]
    return {
        id for type, before, _ in cells if type == field.type for id in field.linked_ids(before)
    }


def _with_searched(table: Table, fields: list[Field]) -> list[Field]:
    return [field for field in table.fields if field in fields or bulk.is_searched(field)]


def _store(table: Table, records: Mapping[int, Any], fields: set[Field], region: Region) -> None:
    # Calculations go by the newest schema, in which this import's rows are shown.
    [schema] = schemas_of([Workspace.objects.get(pk=table.workspace_id)])
    current = schema.table(table.slug)
    with recalculation.removing(current, list(records), region):
        bulk.rewrite(table, records, fields)
    recalculation.recalculate(current, region, list(records))
