"""Give the record tables that exist already the columns that tag a row's import and deletion."""

from typing import Any

from django.db import migrations


def add_tags(apps: Any, editor: Any) -> None:
    for name in _record_tables(apps):
        editor.execute(f"ALTER TABLE {name} ADD COLUMN import_id bigint")
        editor.execute(f"ALTER TABLE {name} ADD COLUMN trash_id bigint")
        editor.execute(f"CREATE INDEX {name}_trash ON {name} (trash_id) WHERE trash_id IS NOT NULL")


def drop_tags(apps: Any, editor: Any) -> None:
    for name in _record_tables(apps):
        editor.execute(f"DROP INDEX {name}_trash")
        editor.execute(f"ALTER TABLE {name} DROP COLUMN import_id")
        editor.execute(f"ALTER TABLE {name} DROP COLUMN trash_id")


def _record_tables(apps: Any) -> list[str]:
    tables = apps.get_model("records", "StoredTable")._base_manager
    return [f"obj_{id}" for id in tables.values_list("pk", flat=True)]


class Migration(migrations.Migration):
    dependencies = [("records", "0002_sources_and_trash")]

    operations = [migrations.RunPython(add_tags, drop_tags)]
