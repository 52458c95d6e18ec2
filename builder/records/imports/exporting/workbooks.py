"""XLSX. It is written to a temporary file, a row at a time."""

from datetime import date, datetime
from decimal import Decimal
from tempfile import TemporaryFile
from typing import IO, Any

from xlsxwriter import Workbook

from builder.records.imports import manifests
from builder.records.imports.escaping import escape, unescape
from builder.records.imports.exporting.listings import Listing
from builder.records.imports.exporting.texts import as_text
from builder.records.region import Region
from studio.errors import TooLarge
from studio.text import quoted

MAX_ROWS = 1_048_575
MAX_CHARACTERS = 32_767
DIGITS = 15
FIRST_YEAR = 1901  # Excel has no earlier dates, and gets 1900 wrong.


def workbook_of(
    listings: list[Listing], manifest: manifests.Manifest | None, region: Region
) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        for listing in listings:
            _Sheet(book, listing, region).write()
        if manifest:
            sheet = book.add_worksheet(manifests.SHEET)
            for row, piece in enumerate(manifests.pieces(manifest)):
                sheet.write_string(row, 0, piece)
            sheet.very_hidden()
    file.seek(0)
    return file


class _Sheet:
    def __init__(self, book: Any, listing: Listing, region: Region) -> None:
        self.listing, self.region, self.zone = listing, region, region.zone
        self.sheet, self.bold = book.add_worksheet(listing.name), book.add_format({"bold": True})
        patterns = {
            "currency": f"#,##0.00## [${region.currency}]",
            "percent": "0.00####%",
            "date": "yyyy-mm-dd",
            "datetime": "yyyy-mm-dd hh:mm",
        }
        self.formats = {type: book.add_format({"num_format": p}) for type, p in patterns.items()}

    def write(self) -> None:
        types, number = self.listing.types, 0
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, len(types) - 1, 20)
        for place, heading in enumerate(self.listing.headings):
            self._text(0, place, heading, self.bold)
        for rows in self.listing.batches():
            if number + len(rows) > MAX_ROWS:
                raise self._too_large(f"more than the {MAX_ROWS:,} rows that a sheet holds")
            for row in rows:
                number += 1
                for place, value in enumerate(row):
                    if value is not None:
                        self._cell(number, place, value, types[place])

    def _cell(self, row: int, place: int, value: Any, type: str) -> None:
        """A value that a spreadsheet would change is written as text."""
        if isinstance(value, str):
            self._text(row, place, value)
        elif isinstance(value, bool):
            self.sheet.write_boolean(row, place, value)
        elif isinstance(value, Decimal | int) and _fits_a_float(Decimal(value)):
            number = float(value / 100 if type == "percent" else value)
            self.sheet.write_number(row, place, number, self.formats.get(type))
        elif isinstance(value, date) and (local := self._local(value)):
            self.sheet.write_datetime(row, place, local, self.formats[type])
        else:
            self.sheet.write_string(row, place, as_text(type, self.region)(value))

    def _text(self, row: int, place: int, text: str, format: Any = None) -> None:
        # A text cell never runs, so only what an import would alter needs its apostrophe.
        text = text if unescape(text) == text else escape(text)
        if len(text) > MAX_CHARACTERS:
            raise self._too_large(f"a text of over the {MAX_CHARACTERS:,} characters of a cell")
        # XlsxWriter copies text of this shape into the file as markup. Importing trims the space.
        is_markup = text.startswith("<r>") and text.endswith("</r>")
        self.sheet.write_string(row, place, f"{text} " if is_markup else text, format)

    def _local(self, value: date) -> date | None:
        if not isinstance(value, datetime):
            return value if value.year >= FIRST_YEAR else None
        local = value.astimezone(self.zone)
        is_plain = local.year >= FIRST_YEAR and not (local.microsecond or local.fold)
        return local.replace(tzinfo=None) if is_plain else None

    def _too_large(self, what: str) -> TooLarge:
        return TooLarge(f"{quoted(self.listing.name)} has {what}. Export it as CSV.")


def _fits_a_float(number: Decimal) -> bool:
    return len(number.normalize().as_tuple().digits) <= DIGITS
