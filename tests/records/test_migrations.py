from importlib import import_module

from django.apps import apps
from django.db import connection

from tests.records.plans import Built, sales

row_tags = import_module("builder.records.migrations.0003_row_tags")


def test_record_tables_from_before_imports_gain_their_tag_and_keep_their_rows(owner):
    built = Built(sales(), owner)
    name = built["deal"].sql_name

    with connection.cursor() as cursor:
        row_tags.drop_tags(apps, cursor)
        old = connection.introspection.get_table_description(cursor, name)
        row_tags.add_tags(apps, cursor)
        cursor.execute(f"SELECT import_id FROM {name}")
        tags = cursor.fetchall()

    assert "import_id" not in [column.name for column in old]
    assert (tags, built.titles("deal")) == ([(None,)], ["First"])
