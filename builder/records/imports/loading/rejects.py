"""Rows that were left out, as a file that can be corrected and imported."""

import csv
import io
import re
import tempfile

from django.core.files import File
from django.core.files.storage import default_storage

from builder.records.imports.escaping import escape
from builder.records.imports.files.batches import Batch
from builder.records.imports.loading.feeds import Problems
from builder.records.imports.sheets import REASON, ROW, Sheet
from studio.text import UNSTORABLE

EXAMPLES = 10
NEGATIVE = re.compile("-[0-9][0-9.,]*")


class Rejects:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.count = sheet, 0
        self.examples: list[tuple[int, str]] = []
        self._file = tempfile.SpooledTemporaryFile(1024 * 1024)  # noqa: SIM115
        self._file.write("\ufeff".encode())
        self._write([[*sheet.headings, ROW, REASON]])

    def add(self, batch: Batch, problems: Problems) -> None:
        overhangs, rows = dict(batch.overhangs), []
        for place in sorted(problems):
            number, reason = batch.numbers[place], " ".join(problems[place])
            cells = [column[place] for column in batch.columns]
            rows.append([*cells, str(number), reason, *overhangs.get(place, [])])
            if len(self.examples) < EXAMPLES:
                self.examples.append((number, reason[:500]))
        self.count += len(rows)
        self._write(rows)

    def save(self, folder: str) -> str:
        """Where it is stored, if any row was left out."""
        name = f"{folder}/rejected_{self.sheet.index}"
        return default_storage.save(name, File(self._file)) if self.count else ""

    def close(self) -> None:
        self._file.close()

    def _write(self, rows: list[list[str]]) -> None:
        text = io.StringIO()
        # Semicolons go with decimal commas, for a spreadsheet program and for us.
        separator = ";" if self.sheet.separator == ";" else ","
        writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
        writer.writerows(map(_safe, row) for row in rows)
        self._file.write(UNSTORABLE.sub("\ufffd", text.getvalue()).encode())


def _safe(cell: str) -> str:
    return cell if NEGATIVE.fullmatch(cell) else escape(cell)
