"""Comparing every workspace's stored structure with the tables that the database really has."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from builder.records import sql
from builder.records.ddl import OWN_COLUMNS
from builder.records.models import StoredField, StoredTable
from studio.accounts.tenancy import across_organisations
from studio.text import quoted

RECORD_TABLE = re.compile("(obj|rel)_[0-9]+")
JUNCTION_COLUMNS = ("organisation_id", "source_id", "target_id")
SQLITE_COLUMNS = (
    "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
)
POSTGRESQL_COLUMNS = (
    "SELECT relname, attname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid "
    "WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace "
    "AND attnum > 0 AND NOT attisdropped"
)


class Expected(NamedTuple):
    holds: str
    columns: dict[str, str]  # With what each is for, if it is a field's.


class Mismatch(NamedTuple):
    is_missing: bool  # Or else it is stray.
    text: str


def mismatches() -> list[Mismatch]:
    """Only those that show twice running, as a build may commit between two queries."""
    first = set(_compare())
    return [each for each in _compare() if each in first] if first else []


@across_organisations()
def expected_tables() -> dict[str, Expected]:
    """Tables and junctions, by name. What is in the trash keeps its table or column."""
    own = dict.fromkeys(["id", *(column.split()[0] for column in OWN_COLUMNS)], "")
    tables = StoredTable.objects.values_list("pk", "name", "workspace__name", "workspace")
    expected = {
        f"obj_{id}": Expected(f"{quoted(name)} in {quoted(workspace)}, {workspace_id}", dict(own))
        for id, name, workspace, workspace_id in tables
    }
    for id, table_id, label, type in StoredField.objects.values_list(
        "pk", "table", "label", "type"
    ):
        if table := expected.get(f"obj_{table_id}"):
            field = f"{quoted(label)} of "
            if type == "hasMany":
                columns = dict.fromkeys(JUNCTION_COLUMNS, "")
                expected[f"rel_{id}"] = Expected(field + table.holds, columns)
            else:
                table.columns[f"f_{id}"] = field
    return expected


def _compare() -> Iterator[Mismatch]:
    expected, real = expected_tables(), _real_tables()
    for name, table in expected.items():
        if name not in real:
            yield Mismatch(True, f"Missing {_kind(name)} {name}: {table.holds}")
            continue
        for column, field in table.columns.items():
            if column not in real[name]:
                yield Mismatch(True, f"Missing column {name}.{column}: {field}{table.holds}")
        for column in sorted(real[name] - table.columns.keys()):
            yield Mismatch(False, f"Stray column {name}.{column}: {table.holds}")
    for name in sorted(real.keys() - expected.keys()):
        yield Mismatch(False, f"Stray {_kind(name)} {name}")


def _real_tables() -> dict[str, set[str]]:
    tables = defaultdict(set)
    for table, column in sql.fetch(SQLITE_COLUMNS if sql.is_sqlite() else POSTGRESQL_COLUMNS):
        if RECORD_TABLE.fullmatch(table):
            tables[table].add(column)
    return tables


def _kind(name: str) -> str:
    return "junction" if name.startswith("rel_") else "table"
