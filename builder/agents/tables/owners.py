"""Whose a record is. Only what a customer has proved decides what they can reach."""

from builder.agents.runtime.dialogue.state import TEST_SUBJECT
from builder.agents.shapes.tables import Owner, TableConnection
from builder.agents.tables import columns
from builder.records import sql
from builder.records.fields.base import Sql
from builder.records.names import search_key
from builder.records.region import Region
from builder.records.schema import Field, Table
from studio.accounts.tenancy import current_organisation
from studio.errors import Invalid

TEST_ADDRESS = f"{TEST_SUBJECT}@example.invalid"
MAX_OWNED = 1_000  # The newest are kept.


def ways_to_own(table: Table) -> list[Owner]:
    """The likeliest first: an email before a text, and the table's own before a linked one."""
    links = [link for link in table.links if not link.many and columns.is_personal(link.linked)]
    links.sort(key=lambda link: not link.linked.is_contact)
    places = [(None, table), *((link.id, link.linked) for link in links)]
    return [
        Owner(field=field.id, link=link)
        for type in ("email", "text")
        for link, among in places
        for field in among.fields
        if field.type == type and field.name != "session_name"
    ]


def identity_field(table: Table, connection: TableConnection) -> Field:
    assert connection.owner is not None
    return columns.chosen_field(columns.contact_table(table, connection), connection.owner.field)


def as_stored(field: Field, subject: str) -> str:
    """The subject as this field would hold it. Empty if it cannot, as an id is no address."""
    if field.type == "email" and subject == TEST_SUBJECT:
        return TEST_ADDRESS
    try:
        stored = field.parse(subject, Region.of(current_organisation()))
    except Invalid:
        return ""
    return subject if stored == subject else ""


def own_records(table: Table, connection: TableConnection, subject: str) -> Sql:
    """A test that only this customer's records pass. A blank is nobody's."""
    assert connection.owner is not None
    field = identity_field(table, connection)
    ids = holding(field, as_stored(field, subject))
    link = connection.owner.link
    return sql.among(columns.chosen_field(table, link).column if link else "id", ids)


def holding(field: Field, identity: str) -> list[int]:
    """The records with this identity, newest first. An address may differ in case."""
    if not identity:
        return []
    test, params = field.kind.filter_sql(field, identity)
    if field.type == "email":
        test = f"{sql.contains('search_key')} AND length({field.column}) = %s"
        params = [search_key(identity), len(identity)]
    rows = sql.fetch(
        f"SELECT id, {field.column} FROM {field.table.sql_name} "
        f"WHERE {test} AND {field.table.visible()} ORDER BY id DESC LIMIT %s",
        [*params, MAX_OWNED],
    )
    return [id for id, stored in rows if same_but_for_case(stored, identity)]


def same_but_for_case(one: str, other: str) -> bool:
    """Both ways, since either alone takes some other letters for k, s or i."""
    return one.lower() == other.lower() and one.upper() == other.upper()
