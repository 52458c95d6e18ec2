"""Files as people save them."""

import io
import random
import zipfile
from datetime import date, datetime

import pytest
import xlsxwriter

from builder.records.imports import actions, limits
from builder.records.imports.files import encodings
from builder.records.imports.files.batches import batches_of
from builder.records.imports.files.framing import Frame
from builder.records.imports.files.opening import grids_in
from builder.records.imports.files.surveying import Choices
from builder.records.imports.tasks import CRASHED
from studio.errors import Invalid, TooLarge
from tests.records.imports import helpers as h

PLAIN = "Name,City,Age\nZoë,Köln,31\nJosé,Málaga,45\n"
TABLE = [["Name", "City", "Age"], ["Zoë", "Köln", "31"], ["José", "Málaga", "45"]]


def cells(content):
    data = content.encode() if isinstance(content, str) else content
    grids = grids_in("data.csv", io.BytesIO(data), {})
    frame = Frame(next(grids), None, keep_footer=False)
    rows = [list(row) for b in batches_of(frame) for row in zip(*b.columns, strict=True)]
    return [frame.headings, *rows]


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        PLAIN.encode("mac_roman"),
        *(PLAIN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", ",,\n")),
        "\ufeffsep=;\r\n" + PLAIN.replace(",", ";"),
        "Customer list\n\n" + PLAIN,
        "Customer list,,\nExported:,2026-01-02,\n,,\n" + PLAIN,
        PLAIN + "Total,,76\n",
        PLAIN + '\n\n"Customers"\n"Confidential. Do not distribute"\n',
        PLAIN.replace("José", "Name,City,Age\nJosé"),
        PLAIN.replace("Köln", '"Köln" ') + "\x1a",
    ],
)
def test_however_it_was_saved_the_same_table_is_read(content):
    assert cells(content) == TABLE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Иван Петров,Москва\nМария Смирнова,Новосибирск", "cp1251"),
        ("山田太郎,東京都の会社です\n鈴木花子,大阪府にあります", "cp932"),
        ("Łukasz Wąsik,Gdańsk\nMałgorzata Żółć,Świnoujście", "cp1250"),
        ("François’s café – 5 €,Besançon\nJürgen Groß,São Paulo", "cp1252"),
        ("Ann,called—no answer\nBob,paid £45", "cp1252"),
        ("Ann,maybe…later", "cp1252"),
        ("Ann,•Cut •Colour", "cp1252"),
        ("Ramón,Gijón", "mac_roman"),
        ("Wien,Österreich", "mac_roman"),
        ("Ana Muñoz,España", "mac_roman"),
    ],
)
def test_older_encodings_are_told_apart(text, encoding):
    assert encodings.detect(io.BytesIO(text.encode(encoding))) == (encoding, True)


def test_quoted_cells_keep_their_separators_quotes_and_line_breaks():
    read = cells('Name,Note\r\n"Lee, Ann","Said ""hi""\r\nthen left"\r\nBo,5" pipe\r\n')
    assert read[1:] == [["Lee, Ann", 'Said "hi"\nthen left'], ["Bo", '5" pipe']]


def test_blank_and_repeated_headings_get_names_and_short_rows_are_filled():
    assert cells("Name,,Phone,phone\nAnn,x,1,2\nBo,y\n") == [
        ["Name", "Column 2", "Phone", "phone 2"],
        ["Ann", "x", "1", "2"],
        ["Bo", "y", "", ""],
    ]


def test_a_file_without_headings_loses_no_row():
    assert cells("Ann,ann@example.com,3\nBo,bo@example.com,4\n")[1][0] == "Ann"
    assert cells("Region,2024,2025\nNorth,3,4\nSouth,5,6\n")[0] == ["Region", "2024", "2025"]


def test_a_quote_left_open_is_refused_by_row_rather_than_swallowing_the_rest():
    with pytest.raises(Invalid, match=r"Row 3 of “data.csv” has a quote"):
        cells('Name,City\nAnn,Rome\n"Bo,Oslo\nCy,Bern\n')


def test_a_row_with_too_many_cells_is_left_out_and_spoils_no_type(owner):
    job = h.imported(owner, "Name,Age\nAnn,3\nLee, Bo,4\nCy,5\nDi,6\n")
    assert h.column(h.table_of(job), "Age") == ["3", "5", "6"]
    assert job.outcomes[0]["examples"][0][0] == 3


def test_the_author_can_overrule_the_headings_the_footer_and_the_encoding(owner):
    job = h.read(owner, "Ærø,x\nName,Age\nAnn,3\nBo,4\nTotal,7\n".encode("cp850"))
    assert "totals" in " ".join(job.notes)
    choices = Choices(encodings={"data.csv": "cp850"}, header_rows={0: 0}, kept_footers=[0])
    job = h.finish(h.worked(actions.read_again(job, choices, actor=owner)))
    assert h.column(h.table_of(job), "Column 1") == ["Ærø", "Name", "Ann", "Bo", "Total"]


def test_a_workbook_gives_what_its_cells_show(owner):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet, style = book.add_worksheet("Jobs"), lambda f: book.add_format({"num_format": f})
        sheet.merge_range("A1:H1", "All jobs")
        sheet.write_row("A2", ["Team", "Zip", "Share", "Fee", "Due", "At", "Ratio", "Done"])
        sheet.merge_range("A3:A4", "North")
        for row in (2, 3):
            sheet.write(row, 1, 501, style("00000"))
            sheet.write(row, 2, 0.155, style("0%"))
            sheet.write(row, 3, -1.234, style('"$"#,##0.00'))
            sheet.write(row, 4, date(2026, 2, 1), style("mm/dd/yy"))
            sheet.write(row, 5, datetime.fromisoformat("2026-02-01 09:30"), style("d/m/yy h:mm"))
            sheet.write_formula(row, 6, "=1/3", None, 1 / 3)
            sheet.write(row, 7, True)
        book.add_worksheet("Empty")
        (hidden := book.add_worksheet("Lists")).write_column("A1", ["Team", "North"])
        hidden.hide()

    job = h.imported(owner, {"jobs.xlsx": file.getvalue()})

    assert not job.questions
    assert len(job.outcomes) == 1
    assert h.rows_of(h.table_of(job))[1] == {
        **{"Team": "North", "Zip": "00501", "Share": "15.5", "Fee": "-1.234", "Due": "2026-02-01"},
        **{"At": "2026-02-01T09:30:00Z", "Ratio": "0.333333", "Done": True},
    }
    notes = " ".join(job.notes)
    assert all(said in notes for said in ("Rounded to 6", "merged", "“Lists” is hidden"))


def test_formulas_saved_without_results_are_reported(owner):
    job = h.read(owner, {"a.xlsx": h.workbook(A=[["Name", "Sum"], ["Ann", "=1+1"]])})
    assert "without their results" in " ".join(job.notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n \n", "has no rows"),
        (b"%PDF-1.7\n1,2", "not a spreadsheet"),
        (b"<html><table>", "not a spreadsheet"),
        (random.Random(1).randbytes(3000), "not a spreadsheet"),
        (",".join(["a"] * 501), "the limit is 500"),
    ],
    ids=range(5),
)
def test_what_is_no_table_fails_with_its_cause(owner, content, cause):
    job = h.read(owner, content)
    assert job.status == "failed"
    assert cause in job.error


def test_limits_are_refused_with_their_figures(owner, monkeypatch):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 5000)
    monkeypatch.setattr(limits, "MAX_UNPACKED", 4096)
    with pytest.raises(TooLarge, match="unpacks to"):
        h.read(owner, {"big.xlsx": file.getvalue()})
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    assert "more than 3 rows" in h.read(owner, {"a.csv": PLAIN, "b.csv": PLAIN}).error
    assert h.read(owner, PLAIN + "\n" * 100).status == "review"
    early = h.read(owner, PLAIN * 40)
    assert ("more than 3 rows" in early.error, early.rows_done) == (True, 0)
    monkeypatch.setattr(limits, "MAX_BYTES", 60)
    with pytest.raises(TooLarge, match="Together"):
        h.read(owner, {"a.csv": PLAIN, "b.csv": PLAIN})


def test_damaged_files_are_imported_or_refused_and_never_crash(owner):
    dice = random.Random(7)
    text = b'Id,Name,Due,Fee,Tags\n1,"Ann",1/2/24,"$1,200.50","a,b"\n2,Bo,3/2/24,(4),b\n'
    for number in range(40):
        data = bytearray(h.workbook(A=TABLE) if number % 5 == 0 else text)
        for _ in range(dice.randint(1, 6)):
            place = dice.randrange(len(data))
            data[place : place + dice.randint(0, 3)] = dice.choice(
                [*(bytes([b]) for b in b'",;\n\0\xff9'), b""]
            )
        try:
            job = h.read(owner, bytes(data))
        except Invalid:
            continue
        assert job.error != CRASHED, data
        if job.status == "review":
            total = job.rows_total
            job = h.finish(job)
            assert job.created + job.rejected == total, data


@pytest.mark.parametrize(
    "first, is_left_out",
    [
        (",kg,€", True),
        ("(name),[g],EUR/kg", True),
        (",m²,", True),
        ("Figs,kg,€", False),
        (",TBD,n/a", False),
        (",-,?", False),
        ("(none yet),,", False),
        (",(300),", False),
    ],
)
def test_a_row_of_units_under_the_headings_is_no_record(first, is_left_out):
    rows = cells(f"Item,Weight,Price\n{first}\nPears,2,3.50\nPlums,1.5,4\n")

    assert len(rows) == (3 if is_left_out else 4)
