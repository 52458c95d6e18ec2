"""A tool's table and fields in the author's words, by the names that they have now."""

from collections.abc import Iterable
from typing import Any

from builder.agents.shapes.tables import Owner, RecordEvent, TableConnection, ToolColumn
from builder.agents.tables import columns
from builder.agents.tables.fitting import table_at
from builder.records import outside
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.schema import Field, Table
from builder.records.workspaces import list_workspaces
from studio.accounts.models import Member
from studio.text import listed, quoted

VERBS = {"find": "Looks in", "create": "Adds a record to", "update": "Changes a record of"}
REACH = {"public": "Anyone may look up any record.", "all": "It reaches every record."}


def connection_in_words(connection: TableConnection) -> str:
    try:
        return " ".join(filter(None, _sentences(connection, table_at(connection))))
    except outside.Gone as gone:
        return gone.message


def event_in_words(event: RecordEvent) -> str:
    try:
        table = table_at(event)
        watched = [field.label for field in outside.find_fields(table, event.fields)]
    except outside.Gone:
        return "When a record changes, in a table or field that has been deleted"
    changed = f"has its {' or '.join(watched)} changed" if watched else "is changed"
    happenings = ["is added"] * event.created + [changed] * event.updated
    return f"When a record of {place_in_words(table)} {' or '.join(happenings)}"


def place_in_words(table: Table) -> str:
    return f"{quoted(table.name)} in {quoted(Workspace.objects.get(pk=table.workspace_id).name)}"


def owner_in_words(table: Table, owner: Owner) -> str:
    if owner.link is None:
        return columns.label_of(table, owner.field)
    link = columns.chosen_field(table, owner.link)
    return f"{columns.label_of(link.target or table, owner.field)} of its {link.label}"


def on_offer(actor: Member) -> list[dict[str, Any]]:
    """Every table of the organisation, with the ids by which a tool names its parts."""
    workspaces = list(list_workspaces(actor))
    return [
        {
            "workspace": str(workspace.pk),
            "workspace_name": workspace.name,
            "table": table.id,
            "name": table.name,
            "personal": columns.is_personal(table),
            "fields": [_offered(field) for field in table.fields],
        }
        for workspace, schema in zip(workspaces, schemas_of(workspaces), strict=True)
        for table in schema.tables
    ]


def _offered(field: Field) -> dict[str, Any]:
    return {
        "id": field.id,
        "name": field.label,
        "type": field.type,
        "required": field.required,
        "options": field.options,
        "links_to": field.target.id if field.target else None,
    }


def _sentences(connection: TableConnection, table: Table) -> Iterable[str]:
    contacts = columns.contact_table(table, connection)
    yield f"{VERBS[connection.action]} {place_in_words(table)}."
    yield _naming("Picks it by", table, connection.match)
    yield _naming("Saves", table, connection.write)
    for fixed in connection.fixed:
        value = columns.followed(table, fixed).value
        yield f"Sets {columns.label_of(table, fixed.field)} to {quoted(value)}."
    yield _naming(
        f"For someone new to {quoted(contacts.name)}, saves", contacts, connection.contact
    )
    yield _naming("Tells them", table, connection.show)
    if connection.whose != "own":
        yield REACH[connection.whose]
    elif connection.owner:
        whose = owner_in_words(table, connection.owner)
        reach = "It is tied to a verified customer"
        reach = reach if connection.action == "create" else "Only the customer's own records"
        yield f"{reach}, by the {whose}."


def _naming(opening: str, table: Table, chosen: Iterable[ToolColumn]) -> str:
    labels = dict.fromkeys(columns.label_of(table, column.field) for column in chosen)
    return f"{opening} {listed(labels)}." if labels else ""
