"""A column's type and spelling are settled by all of its cells, or asked about."""

import csv
import io
from decimal import Decimal

import pytest

from builder.records.imports.cells.dates import read_moment
from builder.records.imports.cells.numbers import read_number
from builder.records.imports.cells.survey import new_column, survey
from builder.records.imports.files import batches
from builder.records.imports.planning.types import type_of
from tests.records.imports import helpers as h


def file_of(heading, cells):
    text = io.StringIO()
    csv.writer(text).writerows([["Name", heading], *([f"Row {n}", c] for n, c in enumerate(cells))])
    return text.getvalue()


@pytest.mark.parametrize(
    ("cell", "mark", "number"),
    [
        ("1.200,50", ",", "1200.50"),
        ("$1,200.50", ".", "1200.50"),
        ("($300)", ".", "-300"),
        ("-1 200,5 €", ",", "-1200.5"),
        ("CHF 1'200.50", ".", "1200.50"),
        ("₹12,34,567", ".", "1234567"),
        ("１２．５", ".", "12.5"),
        ("300-", ".", "-300"),
        ("120,-", ",", "120"),
        ("1.5E+3", ".", "1500"),
        ("15 %", ".", "15"),
        *((cell, ".", None) for cell in ("1,5", "1.2.3", "12 kg", "ALL-12", "1-2", "--3", "5+")),
    ],
)
def test_numbers_are_read_as_written(cell, mark, number):
    assert read_number(cell, mark) == (number and Decimal(number))


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *(
            (cell, "2024-03-05T00:00:00")
            for cell in ("5/3/24", "05.03.2024", "2024/3/5", "5-Mar-24")
        ),
        *((cell, "2024-03-05T00:00:00") for cell in ("Tue, March 5th, 2024", "5 de marzo de 2024")),
        ("5. März 2024 14:30", "2024-03-05T14:30:00"),
        ("5/3/2024 12:05am", "2024-03-05T00:05:00"),
        ("Mar 5, 2024 at 3 PM EST", "2024-03-05T15:00:00-05:00"),
        ("2024-03-05T14:30:00.000+0100", "2024-03-05T14:30:00+01:00"),
        ("2024-03-05 14:30:00 UTC", "2024-03-05T14:30:00+00:00"),
        *((cell, None) for cell in ("31/2/2024", "3/13/2024", "March 2024", "1.2.10", "14:30")),
    ],
)
def test_dates_are_read_as_written(cell, moment):
    read = read_moment(cell, "dmy")
    assert (read and read.isoformat()) == moment


@pytest.mark.parametrize(
    ("heading", "cells", "type"),
    [
        ("Weight", ["1", "2.5", "n/a", ""], "number"),
        ("Area", ["02134", "10001"], "text"),
        ("Postcode", ["90210", "10001"], "text"),
        ("CustomerID", ["1", "2"], "text"),
        ("Card", ["4111111111111111"], "text"),
        ("Latitude", ["51.50735091"], "text"),
        ("Sum", ["0.30000000000000004"], "number"),
        ("Unit price", ["3.50", "4"], "currency"),
        ("Owed", ["$3", "€4"], "text"),
        ("Share", ["15%", "2.5%"], "percent"),
        ("Discount (%)", ["15", "2.5"], "percent"),
        ("Reach", ["+15550000001", "+442071234567"], "phone"),
        ("Mobile", ["07700 900123", "5550143"], "phone"),
        ("VIP", ["checked", ""], "checkbox"),
        ("Paid", ["Ja", "nein"], "checkbox"),
        ("Quantity", ["1", "0", "1", "1", "0"], "number"),
        ("Stars", ["5", "3"], "rating"),
        ("Seen", ["2024-01-02 00:00:00"], "date"),
        ("Seen", ["2024-01-02", "2024-01-02 09:30"], "datetime"),
        ("Seen", ["13/1/2024", "1/13/2024"], "text"),
        ("Start date", ["45292", "20240131"], "date"),
        ("Contact", ["ann@example.com", "zoë@example.com"], "email"),
        ("Site", ["https://example.com/a"], "url"),
        ("Stage", ["New", "Won"], "select"),
        ("Colour", ["Red", "Blue"] * 3, "select"),
        ("Diet", ["Vegan, Halal", "Halal", "Kosher;Vegan"], "multi_select"),
        ("Place", ["Austin, TX", "Dallas, TX", "Austin, MN"], "text"),
        ("Said", ["One\nTwo"], "long_text"),
    ],
)
def test_a_type_is_proposed_only_if_it_loses_nothing(heading, cells, type):
    survey(column := new_column(heading), cells)
    assert type_of(column) == type


def test_one_cell_far_down_settles_the_whole_column(owner, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_ROWS", 10)
    job = h.imported(owner, file_of("Due", ["01/02/2024"] * 25 + ["13/02/2024"]))
    assert not job.questions
    assert h.column(h.table_of(job), "Due")[0] == "2024-02-01"


@pytest.mark.parametrize(
    ("cells", "answer", "recommended", "chosen"),
    [
        (["01/02/2024", "03/04/2024"], "dmy", "2024-01-02", "2024-02-01"),
        (["1.234", "2.500"], "comma", "1.234", "1234"),
        (["0.2", "15%"], "percentages", "20", "0.2"),
    ],
)
def test_what_is_ambiguous_is_asked(owner, cells, answer, recommended, chosen):
    job = h.read(owner, file_of("It", cells))
    [question] = job.questions
    assert cells[0] in question["prompt"]
    assert [option["recommended"] for option in question["options"]] == [True, False]
    assert h.column(h.table_of(h.finish(job)), "It")[0] == recommended
    job = h.imported(owner, file_of("It", cells), It=answer)
    assert h.column(h.table_of(job), "It")[0] == chosen


def test_a_mixed_column_stays_text_unless_the_author_insists(owner):
    job = h.read(owner, file_of("Size", ["1", "2", "3", "TBD", "NULL"]))
    assert "Kept as text" in job.notes[0]
    plan = h.plan_of(job)
    plan.objects[0].fields[1].type = "number"
    job = h.finish(job, plan)
    assert h.column(h.table_of(job), "Size") == ["1", "2", "3", None]
    assert job.outcomes[0]["examples"] == [[5, "Size: “TBD” is not a number."]]


def test_a_time_without_a_zone_is_in_the_organisations(owner, organisation):
    organisation.time_zone = "Asia/Tokyo"
    organisation.save()
    job = h.imported(owner, file_of("At", ["2024-01-02 09:30", "2024-01-02T09:30Z"]))
    assert h.column(h.table_of(job), "At") == ["2024-01-02T00:30:00Z", "2024-01-02T09:30:00Z"]
