"""Searching every table of a workspace."""

from builder.records import querying, reading
from builder.records.querying import Query
from builder.records.reading import Page
from builder.records.schema import Schema, Table

PER_TABLE = 5


def search_workspace(schema: Schema, text: str, limit: int = PER_TABLE) -> dict[Table, Page]:
    """The tables that have matches: first those in which a title has every word."""
    words = querying.search_words(text)
    if not words:
        return {}
    found = {}
    for table in schema.tables:
        page = reading.find(Query(table, search=text), limit=limit)
        if page.count:
            named = reading.search_titles(table, text, limit=limit)
            records = {record.id: record for record in [*named, *page.records]}
            found[table] = not named, Page(list(records.values())[:limit], page.count)
    return {table: found[table][1] for table in sorted(found, key=lambda table: found[table][0])}
