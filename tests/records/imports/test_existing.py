"""Importing into a table that has records, and undoing it."""

import pytest

from builder.records import erasing, history, reading
from builder.records.imports.downloads import rejected_rows
from builder.records.imports.models import Overwrite
from builder.records.loading import schema_of
from builder.records.models import Workspace
from studio.errors import Conflict, NotFound
from tests.records.imports import helpers as h

DEALS = """Title,Stage,Price,Client name,Watchers,Source
Second,won,$10,ada,"Ada, Bo",Web
Third,Lost,20,Bo,,Fair
Fourth,New,=lots,Nobody,,Web
"""
CLIENTS = """E-mail,Name,City
ADA@example.com,Ada King,
bo@example.com,Bo,Bergen
cy@example.com,Cy,Rome
"""


def everything(crm):
    return [
        ([field.options for field in table.fields], h.rows_of(table))
        for table in schema_of(crm.workspace).tables
    ]


def test_columns_find_their_fields_and_everything_is_computed_but_no_rule_runs(owner, crm):
    job = h.imported(owner, DEALS, crm.workspace, "deal")

    assert h.rows_of(crm["deal"])[1] == {
        **{"title": "Second", "number": "2", "stage": "Won", "price": "10.00", "total": "20.00"},
        **{"note": None, "client": "Ada", "watchers": ["Ada", "Bo"], "Source": "Web"},
    }
    assert crm["deal"].field("stage").options == ["New", "Won", "Lost"]
    assert h.column(crm["client"], "owed") == ["30.00", "40.00"]
    assert (job.created, job.rejected) == (2, 1)
    assert crm.add("deal", title="Next").values["number"] == 4


def test_rejected_rows_come_back_with_reasons_and_can_be_corrected(owner, crm):
    job = h.imported(owner, DEALS, crm.workspace, "deal", Stage="reject")

    text = b"".join(rejected_rows(job).chunks).decode()
    assert "“Lost” is not one of the options" in text
    assert "'=lots" in text
    assert "Price: “=lots” is not a number. Client name: “Client” has no record “Nobody”." in text

    fixed = text.replace("'=lots", "3").replace('"Nobody"', "Bo")
    h.imported(owner, fixed, crm.workspace, "deal")
    assert crm.titles("deal") == ["First", "Second", "Third", "Fourth"]
    assert [field.name for field in crm["deal"].fields if field.source_column] == ["Source"]


def test_rows_update_by_key_and_an_empty_cell_clears_nothing(owner, crm):
    job = h.imported(
        owner,
        CLIENTS + "cy@example.com,Again,\ndi@example.com,,\n",
        crm.workspace,
        "client",
        Client="0",
    )

    assert h.column(crm["client"], "name") == ["Ada King", "Bo", "Cy"]
    assert h.column(crm["client"], "city") == ["London", "Bergen", "Rome"]
    assert crm.titles("client", search="bergen") == ["Bo"]
    assert [reason for _, reason in job.outcomes[0]["examples"]] == [
        "E-mail: an earlier row has “cy@example.com” too.",
        "Name: This field is required.",
    ]
    latest = history.history_of(crm.bo, actor=owner)[0]
    assert (latest.who, latest.changes[0][1:]) == ("The import of “data.csv”", ("Oslo", "Bergen"))


def test_updating_is_recommended_only_where_keys_match(owner, crm):
    def recommended(text):
        return h.read(owner, text, crm.workspace, "client").questions[0]["options"][0]["label"]

    assert recommended(CLIENTS) == "Update the record with the same E-mail"
    assert recommended("Name,City\nDi,Oslo\n") == "Add every row as a new record"


def test_undoing_puts_back_records_values_fields_and_options(owner, crm):
    before = everything(crm)
    deals = DEALS + "First,Won,7,Bo,Bo,Web\n"
    job = h.imported(
        owner, {"deal.csv": deals, "client.csv": CLIENTS, "pets.csv": "Name\nRex\n"}, crm.workspace
    )
    assert (job.created, job.updated) == (4, 3)

    job = h.undone(job)

    assert everything(crm) == before
    assert (job.status, job.kept) == ("undone", 0)
    with pytest.raises(Conflict):
        h.undone(job)


def test_undoing_keeps_what_was_edited_or_linked_to_since(owner, crm):
    more = "di@example.com,Di,\ned@example.com,Ed,\n"
    job = h.imported(owner, CLIENTS + more, crm.workspace, "client")
    _, _, cy, di, _ = crm.all("client")
    crm.edit(crm.bo, city="Paris")
    crm.edit(cy, city="Milan")
    crm.add("deal", title="With Di", client=di.id)

    assert h.undone(job).kept == 3
    assert h.column(crm["client"], "name") == ["Ada", "Bo", "Cy", "Di"]
    assert h.column(crm["client"], "city") == ["London", "Paris", "Milan", None]


def test_undoing_a_new_workspace_deletes_it(owner):
    h.undone(h.imported(owner, CLIENTS))
    assert not Workspace.objects.exists()


def test_erasing_a_contact_erases_what_imports_kept_of_them(owner, crm):
    job = h.imported(owner, CLIENTS + "bo@example.com,Bo,\n", crm.workspace, "client", Client="0")
    erasing.erase(crm["client"], crm.bo.id, actor=owner)

    assert not Overwrite.objects.filter(record_id=crm.bo.id).exists()
    job.refresh_from_db()
    with pytest.raises(NotFound):
        rejected_rows(job)
    assert reading.list_records(crm["client"]).count == 2


def test_a_column_finds_its_field_under_a_usual_other_name(owner):
    first = h.imported(owner, "Name,Phone,Email\nAda,+44 20 7946 0001,ada@example.com\n")
    [table] = schema_of(first.workspace).tables
    text = (
        "Full name,Fax,Mobile no,Contact e-mail,Pet name\n"
        "Bo,+44 20 7946 0002,+44 7700 900123,bo@example.com,Rex\n"
    )

    h.imported(owner, text, first.workspace, table.slug)

    first.workspace.refresh_from_db()
    [table] = schema_of(first.workspace).tables
    filled = {name: value for name, value in h.rows_of(table)[1].items() if value}
    assert filled.keys() == {"Name", "Phone", "Email", "Fax", "Pet name"}
    assert (filled["Name"], filled["Email"]) == ("Bo", "bo@example.com")
