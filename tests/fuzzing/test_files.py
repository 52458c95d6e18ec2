"""Whatever is uploaded for import is read or refused, and never crashes the worker."""

import io
import re
import zipfile
from datetime import date, datetime, time, timedelta
from functools import cache

import openpyxl
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from builder.records.imports import actions
from builder.records.imports.tasks import CRASHED
from studio.errors import Refusal
from tests.fuzzing.effort import effort
from tests.records.imports.helpers import read, worked

AWKWARD = [
    *("", " ", "id", "Name", "Total", "yes", "a, b", "a@b.co", "http://[", "+44 20 7946 0000"),
    *("0", "007", "-0", "1,5", "1.234,56", "(12)", "12%", "$5", "1e400", "1e-400", "NaN", "inf"),
    *("9" * 30, "9" * 5000, "²", "٣", "½", "1_000", "2024-02-30", "31/12/9999", "0001-01-01"),
    *("2024-01-01T00:00+24:00", "0001-01-01 00:00+14:00", "9999-12-31 23:59-12:00", "25:61"),
    *("1 Jan 2024", "_xD800_", "_x0000_", "\x00", "\ufeff", '"', "\n", "{x}", "%s", "ß" * 300),
]
CELLS = st.sampled_from(AWKWARD) | st.text(max_size=6)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "shift_jis", "utf-7"]


@st.composite
def spoilt(draw, content):
    """With a few bytes changed, dropped or added."""
    for _ in range(draw(st.integers(0, 3))):
        # Counted from the end half the time, which is where a zip has its directory.
        place = draw(st.integers(-len(content), len(content)))
        added, dropped = draw(st.binary(max_size=2)), draw(st.sampled_from([0, 1, 2, 2, 2, 50]))
        content = content[:place] + added + content[place:][dropped:]
    return content


@st.composite
def texts(draw):
    columns = draw(st.lists(st.lists(CELLS, min_size=1, max_size=3), min_size=1, max_size=4))
    headings = [draw(st.just(f"Column {n}") | CELLS) for n in range(len(columns))]
    rows = [[cells[n % len(cells)] for cells in columns] for n in range(draw(st.integers(0, 5)))]
    separator, ending = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(["\n", "\r\n", "\r"]))
    start = draw(st.just("") | st.text(max_size=1).map(f"sep={{}}{ending}".format))
    text = start + ending.join(separator.join(row) for row in [headings, *rows])
    return draw(spoilt(text.encode(draw(st.sampled_from(ENCODINGS)), "replace")))


@cache
def workbook_parts():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Name", "Price", "Day", "At", "Time", "Took", "Paid", "Sum"])
    for n in (1, 2):
        when = date(2024, 1, n), datetime.fromisoformat("2024-01-01 09:30"), time(n), timedelta(n)
        book.active.append([f"Row {n}", n / 3, *when, True, "=B2*2"])
    book.active["B2"].number_format = '"$"0.00'
    book.active.merge_cells("G2:G3")
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


def zipped(parts, method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


@st.composite
def workbooks(draw):
    """Sound as a zip, with other values in its XML."""
    parts = dict(workbook_parts())
    read_parts = [name for name in parts if name.startswith("xl/") and name.endswith(".xml")]
    for _ in range(draw(st.integers(1, 4))):
        name = draw(st.just("xl/worksheets/sheet1.xml") | st.sampled_from(read_parts))
        values = list(re.finditer(rb'(?<=>)[^<>]+(?=<)|(?<==")[^"]*', parts[name]))
        start, end = values[draw(st.integers(0, len(values) - 1))].span()
        value = draw(CELLS | st.sampled_from(["XFD1", "A1:XFD9", "e", "d", "str", "-1", "3e6"]))
        parts[name] = parts[name][:start] + value.encode() + parts[name][end:]
    return zipped(parts, zipfile.ZIP_DEFLATED)


@st.composite
def archives(draw):
    names = st.sampled_from(["a.csv", "é/b.tsv", "../c.txt", "a .csv"])
    parts = draw(
        st.dictionaries(names, texts(), min_size=1, max_size=2) | st.builds(workbook_parts)
    )
    methods = [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
    return draw(spoilt(zipped(parts, draw(st.sampled_from(methods)))))


@effort(15)
@given(content=texts() | workbooks() | archives())
def test_any_file_is_imported_or_refused(owner, caplog, content):
    caplog.clear()
    with transaction.atomic():
        try:
            job = read(owner, content)
            if job.status == "review":
                answers = {each["id"]: each["options"][0]["value"] for each in job.questions}
                job = worked(actions.confirm(job, actor=owner, plan=None, answers=answers))
        except Refusal:
            job = None
        transaction.set_rollback(True)

    for record in caplog.records:
        if record.exc_info:
            raise record.exc_info[1]
    assert job is None or job.error != CRASHED
