"""Exports import as the same data, and never hold a formula."""

import csv
import io
import json
import random
import zipfile
from datetime import UTC, date, datetime, timedelta

import openpyxl
import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from builder.records import reading
from builder.records.imports.exporting.actions import export_workspace
from builder.records.loading import schema_of
from tests.records import plans as p
from tests.records.imports import helpers as h

TEXTS = [
    *("=1+1", "+SUM(A1)", "-2", "@x", "'=x", "'", '="007"', "NULL", "\\N", "n/a", "007", "1,5"),
    *(
        "Total",
        "a, b",
        'say "hi"',
        "a;=b",
        "two\nlines",
        "a\rb",
        "é漢🙂",
        "_x0041_",
        "Ann #2",
        "#1",
    ),
    *("<r>x</r>", "{=1}", "7", "7.0", "ANN", "Ann", "01/02/2024", "https://example.com", None),
]
OPTIONS = ["a, b", "a", "b", "=x", "NULL", "-", 'q"', "c;d", "01"]
NUMBERS = ["0", "-1", "1.234", "0.5", "1000", "999999999999.9999", "-0.0001", None]


def varied(owner, dice):
    types = ("long_text", "number", "currency", "percent", "date", "datetime", "checkbox", "rating")
    fields = [p.field(type, type) for type in (*types, "email", "phone", "url", "serial_number")]
    fields += [p.field(type, type, options=OPTIONS) for type in ("select", "multi_select")]
    fields += [p.formula("double", "{rating} * 2"), p.field("=odd", label="Record ID")]
    fields += [p.field("pick", "smart_catalog", source_object="A/B?")]
    links = [p.link("parent", "Item", "Item"), p.link("tags", "Item", "A/B?", "hasMany")]
    tags = p.table("A/B?", p.field("name"), p.formula("uses", "count({Item by tags})"))
    built = p.Built(p.plan(p.table("Item", p.field("name"), *fields), tags, links=links), owner)
    tag_ids = [built.add("ab", name=name).id for name in dice.choices(TEXTS, k=12)]
    items = [built.add("item")]
    for _ in range(14):
        moment = datetime(2025, 10, 26, 1, 30, tzinfo=UTC)  # An hour that Berlin has twice.
        moment -= timedelta(hours=dice.choice([0, 1, 5000]), microseconds=dice.choice([0, 0, 7]))
        values = {slug: dice.choice(TEXTS) for slug in ("name", "long_text", "odd")}
        values |= {slug: dice.choice(NUMBERS) for slug in ("number", "currency", "percent")}
        values |= {
            "date": str(date(dice.choice([1066, 1900, 2024]), 2, 1)),
            "datetime": str(moment),
        }
        values |= {"checkbox": dice.random() < 0.5, "rating": dice.choice([0, 5, None])}
        values |= {"email": "+a@example.com", "phone": "+1 202 555 0143", "url": "example.com"}
        values |= {
            "select": dice.choice(OPTIONS),
            "multi_select": dice.sample(OPTIONS, dice.randrange(3)),
        }
        values |= {"pick": dice.choice(tag_ids), "tags": dice.sample(tag_ids, dice.randrange(4))}
        items.append(built.add("item", **values))
    for item in items[1:]:
        built.edit(item, parent=dice.choice(items).id)
    return built


def contents(workspace):
    """Fields and values, with each link as the place of its record."""
    tables = schema_of(workspace).tables
    records = {table: reading.list_records(table).records for table in tables}

    def value(field, held):
        if field.target is None:
            return held
        return [
            [each.id for each in records[field.target]].index(id) for id in field.linked_ids(held)
        ]

    return [
        (
            table.name,
            field.name,
            field.label,
            field.type,
            field.options,
            field.formula,
            [value(field, record.values[field.slug]) for record in records[table]],
        )
        for table in tables
        for field in table.fields
    ]


@pytest.mark.parametrize("seed", range(3))
def test_importing_an_export_gives_the_same_data(owner, organisation, seed):
    organisation.time_zone, organisation.locale = "Europe/Berlin", "de_DE"
    organisation.save()
    workspace = varied(owner, random.Random(seed)).workspace
    before = contents(workspace)
    for format in ("csv", "xlsx"):
        export = export_workspace(workspace, format, actor=owner)
        files = {export.name: b"".join(export.chunks)}

        copy = h.imported(owner, files)
        assert contents(copy.workspace) == before
        assert not copy.questions

        again = h.imported(owner, files, workspace)
        assert (again.created, again.updated, again.rejected) == (0, 0, 0)


def test_no_cell_becomes_a_formula(owner):
    workspace = varied(owner, random.Random(1)).workspace
    data = b"".join(export_workspace(workspace, "csv", actor=owner).chunks)
    text = zipfile.ZipFile(io.BytesIO(data)).read("Item.csv").decode("utf-8-sig")
    cells = {cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row}
    assert "'+1 202 555 0143" in cells
    risky = {cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))}
    assert all(float(cell.removesuffix("%")) < 0 for cell in risky)

    data = b"".join(export_workspace(workspace, "xlsx", actor=owner).chunks)
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert {cell.data_type for row in book["Item"] for cell in row} == {"s", "n", "d", "b"}


def test_a_view_is_exported_with_its_filter_and_order(crm, api_as, viewer):
    crm.add("client", name="Cy", city="Oslo")
    where = json.dumps({"conditions": [{"field": "city", "operator": "is", "value": "Oslo"}]})
    url = crm.url("client").replace("/records", "/export")

    answer = api_as(viewer).get(url, {"where": where, "sort": "-name", "format": "csv"})

    assert answer["Content-Disposition"] == 'attachment; filename="Client.csv"'
    rows = list(csv.reader(answer.getvalue().decode("utf-8-sig").splitlines()))
    assert [row[0] for row in rows] == ["Name", "Cy", "Bo"]
    assert api_as(viewer).get(url, {"sort": "nope"}).status_code == 400
    assert "“pdf”" in api_as(viewer).get(url, {"format": "pdf"}).json()["message"]


def test_a_text_too_long_for_a_cell_is_refused_rather_than_cut(owner, api):
    built = p.Built(p.plan(p.table("Note", p.field("body", "long_text"))), owner)
    built.add("note", body="x" * 40_000)
    answer = api.get(f"/api/v1/workspaces/{built.workspace.pk}/export?format=xlsx")
    assert (answer.status_code, "as CSV" in answer.json()["message"]) == (413, True)


def test_the_server_sends_an_export_piece_by_piece(owner, crm):
    (client := AsyncClient()).force_login(owner.user)

    async def pieces():
        answer = await client.get(f"/workspaces/{crm.workspace.pk}/tables/client/export")
        return [piece async for piece in answer.streaming_content]

    headings, rows = async_to_sync(pieces)()
    assert (b"Name" in headings, b"Ada" in rows) == (True, True)
