"""Filters, searches and sorts as SQL."""

from collections.abc import Mapping

from builder.records import limits, sql
from builder.records.fields.base import Sql, is_blank
from builder.records.names import search_key
from builder.records.region import Region
from builder.records.schema import Table
from studio.accounts.tenancy import current_organisation
from studio.errors import Invalid
from studio.text import clean_text, quoted


def where(tests: list[Sql]) -> Sql:
    clause = " AND ".join(f"({test})" for test, _ in tests)
    return f"WHERE {clause}" if tests else "", [param for _, params in tests for param in params]


def filter_tests(table: Table, filters: Mapping[str, str]) -> list[Sql]:
    tests: list[Sql] = []
    for slug, text in filters.items():
        field = table.field(slug)
        try:
            value = field.parse(text, Region.of(current_organisation()))
        except Invalid as refusal:
            raise Invalid(f"The filter on {quoted(slug)}: {refusal.message}") from None
        if is_blank(value):
            tests.append((field.kind.empty_sql(field), []))
        else:
            tests.append(field.kind.filter_sql(field, value))
    return tests


def search_words(text: str) -> list[str]:
    text = clean_text(text, what="The search", limit=limits.MAX_SEARCH, required=False)
    words = search_key(text).split()
    # Past this many words the rest is looked for as a phrase, which bounds the statement.
    last = limits.MAX_SEARCH_WORDS - 1
    return [*words[:last], " ".join(words[last:])] if words[last:] else words


def search_tests(table: Table, text: str) -> list[Sql]:
    """Each word is in the record's own text, or in the title of a record that it links to."""
    places = [sql.contains("search_key")]
    for link in table.links:
        found = f"SELECT id FROM {link.linked.sql_name} WHERE {sql.contains('title_key')}"
        if link.many:
            places.append(
                f"id IN (SELECT source_id FROM {link.junction} WHERE target_id IN ({found}))"
            )
        else:
            places.append(f"{link.column} IN ({found})")
    return [(" OR ".join(places), [word] * len(places)) for word in search_words(text)]


def order(table: Table, sort: str) -> Sql:
    """Empty values come last either way, and ties go to the older record."""
    terms, params = [], []
    for term in dict.fromkeys(part.strip() for part in sort.split(",") if part.strip()):
        field = table.field(term.removeprefix("-"))
        if not field.kind.sortable:
            raise Invalid(f"Records cannot be sorted by {quoted(field.slug)}.")
        expression, more = field.kind.order_sql(field)
        terms.append(f"{expression} {'DESC' if term.startswith('-') else 'ASC'} NULLS LAST")
        params += more
    if len(terms) > limits.MAX_SORTS:
        raise Invalid(f"Records can be sorted by at most {limits.MAX_SORTS} fields at once.")
    return f"ORDER BY {', '.join([*terms, 'id'])}", params
