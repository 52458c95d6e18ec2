"""Give the record tables that exist already the column that tags a row with its import."""

from typing import Any

from django.db import migrations


def add_tags(apps: Any, editor: Any) -> None:
    for name in _record_tables(apps):
        editor.execute(f"ALTER TABLE {name} ADD COLUMN import_id bigint")


def drop_tags(apps: Any, editor: Any) -> None:
    for name in _record_tables(apps):
        editor.execute(f"ALTER TABLE {name} DROP COLUMN import_id")


def _record_tables(apps: Any) -> list[str]:
    tables = apps.get_model("records", "StoredTable")._base_manager
    return [f"obj_{id}" for id in tables.values_list("pk", flat=True)]


class Migration(migrations.Migration):
    dependencies = [("records", "0002_sources_and_trash")]
    operations = [migrations.RunPython(add_tags, drop_tags)]
