"""A question about a table: which records, and in what order."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from builder.records import filters, limits, sorting, sql
from builder.records.fields.base import Sql, is_blank
from builder.records.names import search_key
from builder.records.region import Region
from builder.records.schema import Table
from studio.accounts.tenancy import current_organisation
from studio.errors import Invalid
from studio.text import clean_text, quoted


@dataclass(frozen=True)
class Query:
    table: Table
    where: Mapping[str, Any] | None = None  # A `plan.views.Group`, with slugs.
    filters: Mapping[str, str] = dataclasses.field(default_factory=dict)  # Equal, by slug.
    sort: str = ""
    search: str = ""
    also: Sequence[Mapping[str, Any]] = ()  # More groups, which must match too.

    @property
    def groups(self) -> list[Mapping[str, Any]]:
        return [group for group in (self.where, *self.also) if group]

    def tests(self) -> list[Sql]:
        return [
            (self.table.visible(), []),
            *(test for group in self.groups for test in filters.tests(self.table, group)),
            *filter_tests(self.table, self.filters),
            *search_tests(self.table, self.search),
        ]

    def order(self) -> list[sorting.Key]:
        return sorting.keys_of(self.table, self.sort)

    def narrowed(self, *conditions: Mapping[str, Any]) -> "Query":
        return dataclasses.replace(self, also=[*self.also, {"conditions": list(conditions)}])


def where(tests: list[Sql]) -> Sql:
    """With nothing to test there is no clause, which lets SQLite count without reading rows."""
    clause, params = sql.joined("AND", tests)
    return "" if clause == "TRUE" else f"WHERE {clause}", params


def filter_tests(table: Table, equal: Mapping[str, str]) -> list[Sql]:
    tests: list[Sql] = []
    for slug, text in equal.items():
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
    places = [sql.contains("search_key"), *map(filters.linked_title_test, table.links)]
    return [(" OR ".join(places), [word] * len(places)) for word in search_words(text)]
