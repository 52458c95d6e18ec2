"""Looking up what a page's forms, lists and agent show now, for the current organisation."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.utils.text import Truncator

from builder.agents.publishing.models import PUBLIC_TYPES
from builder.agents.publishing.models import Publication as PublicAgent
from builder.records import outside, reading, saved_views, storage
from builder.records.fields.base import Sql
from builder.records.querying import Query
from builder.records.region import Region
from builder.records.schema import Field, Table, View
from sketch.connections import choosing
from sketch.content import ChatButton, Content, Form, Listing
from sketch.rendering.live import Live, Rows
from studio.accounts.tenancy import current_organisation
from studio.errors import Invalid
from studio.text import quoted

MAX_ROWS = 100
MAX_CELL = 500


@dataclass(frozen=True)
class RealRecords(Query):
    """Sample records are made up, so their prices must not reach a page."""

    def tests(self) -> list[Sql]:
        return [*super().tests(), ("NOT sample", [])]


def look_up(content: Content) -> Live:
    """Whatever has been deleted is left out. A page with no connections takes no query."""
    live = Live()
    for section in content.sections:
        with suppress(outside.Gone, Invalid):
            if form := section.form:
                live.fields |= _by_id(asked_fields(form, table_of(form)))
            elif listing := section.listing:
                view = view_of(listing)
                fields = shown_fields(listing, view)
                live.rows[section.id] = _rows(view, fields)
                live.fields |= _by_id(fields)
    if content.assistant and (agent := public_agent(content.assistant)):
        live.chat = agent.get_absolute_url()
    return live


def drafted(tables: Iterable[Table]) -> Live:
    """For showing a page whose tables and agent are not built yet."""
    return Live(_by_id(f for table in tables for f in table.fields if choosing.can_ask(f)))


def table_of(source: Form | Listing) -> Table:
    return outside.find_table(source.workspace, source.table)


def view_of(listing: Listing) -> View:
    table = table_of(listing)
    for view in table.views:
        if view.id == listing.view:
            return view
    raise outside.Gone(f"The view that was chosen in {quoted(table.name)} has been deleted.")


def link_of(form: Form, table: Table) -> Field | None:
    return next((f for f in table.links if f.id == form.link and not f.many), None)


def asked_fields(form: Form, table: Table) -> list[Field]:
    """In the form's order, without any that a visitor can no longer be asked for."""
    fields = _by_id(choosing.askable(table, link_of(form, table)))
    return [fields[asked.field] for asked in form.fields if asked.field in fields]


def shown_fields(listing: Listing, view: View) -> list[Field]:
    fields = _by_id(filter(choosing.can_show, view.table.fields))
    return [fields[column.field] for column in listing.columns if column.field in fields]


def public_agent(assistant: ChatButton) -> PublicAgent | None:
    live = PublicAgent.objects.filter(agent=assistant.agent, agent__type__in=PUBLIC_TYPES)
    return live.exclude(agent__published=None).first()


def _by_id(fields: Iterable[Field]) -> dict[int, Field]:
    return {field.id: field for field in fields}


def _rows(view: View, fields: list[Field]) -> Rows:
    query = saved_views.query_of(view)
    ids = reading.matching_ids(RealRecords(view.table, query.where, sort=query.sort), MAX_ROWS + 1)
    records = storage.by_id(view.table, ids[:MAX_ROWS]) if ids else []
    columns = {f.id: _texts(f, [record.values[f.slug] for record in records]) for f in fields}
    cells = [
        {id: Truncator(texts[row]).chars(MAX_CELL) for id, texts in columns.items()}
        for row in range(len(records))
    ]
    return Rows(cells, f"These are the first {MAX_ROWS}." if len(ids) > MAX_ROWS else "")


def _texts(field: Field, values: list[object]) -> list[str]:
    if field.target is None:
        region = Region.of(current_organisation())
        return [field.display(value, region) for value in values]
    linked = [field.linked_ids(value) for value in values]
    titles = reading.titles(field.target, {id for ids in linked for id in ids})
    return [", ".join(titles[id] for id in ids if id in titles) for ids in linked]
